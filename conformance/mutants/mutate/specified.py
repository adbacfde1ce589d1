"""The part of the reference that the specification defines, from specified.toml."""

import re
import tomllib
from dataclasses import dataclass

from .coverage import Coverage, FileCoverage
from .edits import short_name, source_of
from .project import MUTANTS, ROOT, ToolError


@dataclass(frozen=True)
class SpecifiedFile:
    file: str
    layer: str
    left_out: frozenset[int]  # Lines.


def specified_files(coverage: Coverage) -> list[SpecifiedFile]:
    """Every file of a layer's folders, less what is listed as unspecified."""
    listed = tomllib.loads((MUTANTS / "specified.toml").read_text())
    files, functions, words = (
        {name for part in listed["unspecified"] for name in part.get(key, [])}
        for key in ("files", "functions", "lines_with"))
    unused = files | functions
    found = []
    for path in sorted((ROOT / "reference").glob("[si]*/**/*.?pp")):
        file = str(path.relative_to(ROOT))
        name = short_name(file)
        if matches := {start for start in files if name.startswith(start)}:
            unused -= matches
            continue
        left_out = {number for number, line in enumerate(source_of(file).split("\n"), 1)
                    if any(word in line for word in words)}
        for function in functions:
            if lines := lines_of(function, coverage[file]):
                left_out |= lines
                unused.discard(function)
        layer = next((layer for start, layer in listed["layers"].items() if name.startswith(start)),
                     name.split("/")[0])
        found.append(SpecifiedFile(file, layer, frozenset(left_out)))
    if unused:
        lacking = ", ".join(sorted(unused))
        raise ToolError(f"specified.toml lists what the reference lacks: {lacking}")
    return found


def lines_of(name: str, covered: FileCoverage) -> set[int]:
    """Of every overload and instance of a function such as "Peers::stats"."""
    named = re.compile(rf"^([^(]|\(anonymous namespace\))*::{re.escape(name)}[(<\[]")
    return {line for one in covered.functions if named.match(one.name) for line in one.lines}
