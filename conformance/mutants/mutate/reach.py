"""Which units must be compiled again for an edit to take effect."""

import functools
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from .builds import Build
from .coverage import Coverage, Function
from .edits import Edit, source_of
from .project import ROOT, run


def units_to_rebuild(edits: Sequence[Edit], build: Build, coverage: Coverage) -> set[str]:
    units: set[str] = set()
    for edit in edits:
        if edit.file.endswith(".cpp"):
            units.add(edit.file)
            continue
        lines = edit.lines()
        around = [function for function in coverage[edit.file].functions
                  if lines[0] in function.lines and lines[-1] in function.lines]
        units |= units_that_hold(around) if around else units_that_use(edit, build)
    return units


def units_that_hold(functions: list[Function]) -> set[str]:
    """A few that have a copy of every instance between them; the linker drops the other copies."""
    held: dict[str, set[str]] = defaultdict(set)
    for function in functions:
        is_local = "_GLOBAL__N_" in function.symbol
        held[function.unit].add(function.symbol + (function.unit if is_local else ""))
    wanted = set().union(*held.values())
    chosen = set()
    while wanted:
        # The adapter's units take longest, since they read JSON.
        best = max(sorted(held), key=lambda unit: len(held[unit] & wanted)
                   / (1 if unit.startswith("reference/") else 4))
        chosen.add(best)
        wanted -= held[best]
    return chosen


def units_that_use(edit: Edit, build: Build) -> set[str]:
    """For a constant or a declaration, which is compiled into whatever uses it."""
    includes = headers_by_unit(build.folder)
    units = {unit for unit, headers in includes.items() if edit.file in headers}
    line = source_of(edit.file).splitlines()[edit.lines()[0] - 1]
    if constant := re.search(r"constexpr .*?(\w+) =", line):
        name = re.compile(rf"\b{constant[1]}\b")
        headers = set().union(*(includes[unit] for unit in units)) - units
        if sum(len(name.findall(source_of(header))) for header in headers) == 1:
            return {unit for unit in units if name.search(source_of(unit))} or units
    return units


@functools.cache
def headers_by_unit(build_folder: Path) -> dict[str, set[str]]:
    found = {}
    for block in run("ninja", "-t", "deps", folder=build_folder).split("\n\n"):
        paths = [(build_folder / line.strip()).resolve() for line in block.splitlines()[1:]]
        own = [str(path.relative_to(ROOT)) for path in paths if path.is_relative_to(ROOT)]
        if own:
            found[own[0]] = set(own[1:])
    return found
