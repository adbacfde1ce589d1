"""The mistakes that porters make, and the wrong answers by which reports know them."""

import json
import re
import tomllib
from dataclasses import dataclass

from .edits import Edit, reference_file, source_of
from .project import MUTANTS, ToolError
from .mutant_builder import Failure

SIGNATURES = MUTANTS / "signatures.json"
SIGNATURE_CASES = 8


@dataclass(frozen=True)
class Mistake:
    id: str
    layer: str
    says: str
    how: str
    edits: tuple[Edit, ...]


def read_catalogue() -> list[Mistake]:
    """Raises ToolError if one no longer applies to the reference."""
    return [
        Mistake(entry["id"], path.stem,
                f"The first wrong values fit this mistake: {entry['gives']}. "
                f"The clause asks for {entry['asks']}.",
                entry["how"],
                tuple(locate(entry["id"], **edit) for edit in entry["edit"]))
        for path in sorted((MUTANTS / "catalogue").glob("*.toml"))
        for entry in tomllib.loads(path.read_text("utf-8"))["mistake"]
    ]


def locate(mistake: str, file: str, right: str, wrong: str) -> Edit:
    """However the file's lines are broken."""
    path = reference_file(file)
    found = list(re.finditer(r"\s+".join(map(re.escape, right.split())), source_of(path)))
    if len(found) != 1:
        raise ToolError(f"{mistake} needs this once in {file}, which has it {len(found)} times: "
                        f"{right}")
    return Edit(path, *found[0].span(), wrong)


def write_signatures(catalogue: list[Mistake], failures: dict[str, list[Failure]]) -> None:
    """A mistake that has not been tried keeps the cases that it had."""
    cases = {one["id"]: one["cases"] for one in json.loads(SIGNATURES.read_text("utf-8"))}
    for mistake, failed in failures.items():
        cases[mistake] = {one["case"]: one["fingerprint"] for one in failed if "fingerprint" in one}
    lines = [
        json.dumps({"id": one.id, "says": one.says, "how": one.how, "cases": cases.get(one.id, {})})
        for one in catalogue
    ]
    SIGNATURES.write_text("[\n" + ",\n".join(lines) + "\n]\n", "utf-8")
