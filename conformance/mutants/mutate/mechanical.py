"""Every mechanical mutant of the specified code, and seeded samples of them."""

import hashlib
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from .coverage import Coverage, FileCoverage
from .edits import Edit, short_name, source_of
from .operators import changes_to
from .project import MUTANTS
from .specified import SpecifiedFile


@dataclass(frozen=True)
class Mutant:
    id: str  # It lasts for as long as its line reads the same, wherever that moves.
    layer: str
    kind: str
    place: str
    right: str
    wrong: str
    edit: Edit


def every_mutant(files: list[SpecifiedFile], coverage: Coverage) -> list[Mutant]:
    return [mutant for file in files for mutant in mutants_of(file, coverage[file.file])]


def mutants_of(specified: SpecifiedFile, covered: FileCoverage) -> Iterator[Mutant]:
    name = short_name(specified.file)
    in_functions = {line for function in covered.functions for line in function.lines}
    seen: Counter[str] = Counter()
    offset, previous = 0, ""
    for number, line in enumerate(source_of(specified.file).split("\n"), 1):
        # The rest of a header only declares.
        computes = name.endswith(".cpp") or number in in_functions or "constexpr " in line
        seen[line] += 1
        if computes and number not in specified.left_out:
            for change in changes_to(line, previous):
                wrong = (line[:change.start] + change.wrong + line[change.end:]).strip()
                yield Mutant(
                    digest(name, line.strip(), seen[line], wrong)[:8], specified.layer,
                    change.kind, f"{name}:{number}", line.strip(), wrong,
                    Edit(specified.file, offset + change.start, offset + change.end, change.wrong))
        offset, previous = offset + len(line) + 1, line


def digest(*parts: object) -> str:
    return hashlib.sha256("\n".join(map(str, parts)).encode()).hexdigest()


def shuffled(mutants: list[Mutant], seed: int) -> list[Mutant]:
    """An edit to the reference moves no other mutant ahead of another."""
    return sorted(mutants, key=lambda mutant: digest(seed, mutant.id))


def read_equivalents() -> dict[str, str]:
    """The reason why each that is listed is no mistake, by its id."""
    return {
        entry.split()[0]: group["reason"]
        for path in sorted((MUTANTS / "equivalent").glob("*.toml"))
        for group in tomllib.loads(path.read_text("utf-8"))["equivalent"]
        for entry in group["mutants"]
    }
