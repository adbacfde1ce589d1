"""Builds a copy of the adapter with some edits in it, and certifies that."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .builds import COMMON_FLAGS, Unit, build_adapter
from .coverage import Coverage
from .edits import Edit
from .project import ACTIONNET, MUTANTS, ROOT, WORK, ToolError, run
from .reach import units_to_rebuild

COPIED = ("reference/include", "reference/src", "conformance/adapter", "conformance/include")
INCLUDED = ("reference/include", "reference/src", "conformance", "conformance/include")
# An index past the end of a list is a crash, as it is in most languages.
COMPILER = ("g++", "-std=c++20", "-D_GLIBCXX_ASSERTIONS", *COMMON_FLAGS.split())
MOST_BYTES = 2 << 30  # A mutant may allocate without end.

Failure = dict[str, Any]  # As in the JSON report.


class DoesNotCompile(ToolError):
    pass


class MutantBuilder:
    def __init__(self, coverage: Coverage) -> None:
        self.coverage = coverage
        self.base = build_adapter("base", "-O1")
        self.prelude = WORK / "prelude.hpp"
        shutil.copy(MUTANTS / "prelude.hpp", self.prelude)
        run(*COMPILER, "-x", "c++-header", self.prelude)
        if failures := certify(self.base.adapter):
            raise ToolError(f"the reference itself fails {failures[0]['case']}")

    @contextmanager
    def mutant(self, edits: Sequence[Edit]) -> Iterator[Path]:
        """Gives its adapter. Raises DoesNotCompile."""
        with tempfile.TemporaryDirectory(dir=WORK) as name:
            folder = Path(name)
            for part in COPIED:
                shutil.copytree(ROOT / part, folder / part)
            for edit in sorted(edits, key=lambda edit: -edit.start):
                file = folder / edit.file
                file.write_text(edit.applied_to(file.read_text("utf-8")), "utf-8")
            sources = units_to_rebuild(edits, self.base, self.coverage)
            self.compile(folder, [unit for unit in self.base.units if unit.source in sources])
            kept = [unit.compiled for unit in self.base.units if unit.source not in sources]
            run("g++", "-fuse-ld=gold", "-s", "edited.o", *kept, "-o", "adapter", folder=folder)
            yield folder / "adapter"

    def compile(self, folder: Path, units: Sequence[Unit]) -> None:
        (folder / "edited.cpp").write_text("".join(f'#include "{one.source}"\n' for one in units))
        defines = sorted({define for unit in units for define in unit.defines})
        try:
            run(*COMPILER, *defines, *(f"-I{part}" for part in INCLUDED), "-include", self.prelude,
                "-Wfatal-errors", "-c", "edited.cpp", folder=folder)
        except ToolError as error:
            raise DoesNotCompile(str(error)) from None


def certify(adapter: Path, most: int = 1, layer: str | None = None) -> list[Failure]:
    """The first cases that it does not pass."""
    report = adapter.with_suffix(".json")
    layers = ["--layer", layer] if layer else []
    done = subprocess.run(
        [str(ACTIONNET), "certify", *layers, f"--max-failures={most}", f"--json={report}", "--",
         "prlimit", f"--as={MOST_BYTES}", "--core=0", str(adapter)],
        capture_output=True, text=True, errors="replace")
    if done.returncode == 3:
        return [{"case": "hello", "verdict": "crashed"}]
    if done.returncode not in (0, 1):
        raise ToolError(f"certify ended with {done.returncode}: {done.stderr}")
    failures: list[Failure] = json.loads(report.read_text())["failures"]
    return failures
