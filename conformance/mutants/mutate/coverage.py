"""What of the reference the vectors alone run, by gcov."""

import json
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .builds import Build, build_adapter
from .project import ACTIONNET, ROOT, run


@dataclass(frozen=True)
class Function:
    """One unit's copy of a function, or of one instance of a template."""

    unit: str
    symbol: str
    name: str
    lines: range


@dataclass
class FileCoverage:
    functions: list[Function] = field(default_factory=list)
    lines: dict[int, bool] = field(default_factory=dict)  # Whether it was run.
    branches: dict[tuple[int, int], bool] = field(default_factory=dict)  # By line and number.


Coverage = dict[str, FileCoverage]


def measure_coverage() -> Coverage:
    build = build_adapter("covered", "-O0 --coverage")
    answer_every_request(build)
    coverage: Coverage = defaultdict(FileCoverage)
    for unit in build.units:
        report = json.loads(run("gcov", "--json-format", "--stdout", "-b", unit.compiled))
        for file in report["files"]:
            path = (build.folder / file["file"]).resolve()
            if path.is_relative_to(ROOT / "reference"):
                add_file(coverage[str(path.relative_to(ROOT))], unit.source, file)
    return coverage


def answer_every_request(build: Build) -> None:
    requests = build.folder / "requests.jsonl"
    answered = build.folder / "answered.jsonl"
    run(ACTIONNET, "certify", "--write-requests", requests)
    if is_newer(answered, build.adapter) and answered.read_bytes() == requests.read_bytes():
        return
    for counts in build.folder.rglob("*.gcda"):
        counts.unlink()
    with requests.open("rb") as lines:
        subprocess.run([build.adapter], stdin=lines, stdout=subprocess.DEVNULL, check=True)
    requests.replace(answered)


def is_newer(file: Path, other: Path) -> bool:
    return file.exists() and file.stat().st_mtime > other.stat().st_mtime


def add_file(covered: FileCoverage, unit: str, file: dict[str, Any]) -> None:
    """A line or a branch counts as run if it was in any unit or instance."""
    bodies = {}
    for function in file["functions"]:
        bodies[function["name"]] = lines = range(function["start_line"], function["end_line"] + 1)
        covered.functions.append(
            Function(unit, function["name"], function["demangled_name"], lines))
    for line in file["lines"]:
        number = line["line_number"]
        # A comparison that the compiler writes is put down to the lines that declare the members.
        if number not in bodies.get(line.get("function_name"), ()):
            continue
        covered.lines[number] = covered.lines.get(number, False) or line["count"] > 0
        for index, branch in enumerate(line["branches"]):
            key = (number, index)
            covered.branches[key] = covered.branches.get(key, False) or branch["count"] > 0
