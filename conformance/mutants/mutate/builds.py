"""Builds of the unchanged adapter, a file at a time."""

import json
import shlex
from dataclasses import dataclass
from pathlib import Path

from .project import CORES, ROOT, WORK, run

# Without assertions, since only a vector may catch a mutant. Without inlining, so that the linker
# takes a header's function from whichever object comes first.
COMMON_FLAGS = "-DNDEBUG -fno-exceptions -fno-inline -w"


@dataclass(frozen=True)
class Unit:
    source: str  # From the project's root.
    compiled: Path
    defines: tuple[str, ...]


@dataclass(frozen=True)
class Build:
    folder: Path
    units: tuple[Unit, ...]

    @property
    def adapter(self) -> Path:
        return self.folder / "bin/actionnet-adapter"


def build_adapter(name: str, flags: str) -> Build:
    """On the plain code path, which is the one that a port follows."""
    folder = WORK / name
    run("cmake", "--preset", "release", "-B", folder, "-DCMAKE_BUILD_TYPE=",
        "-DCMAKE_CXX_COMPILER=g++", f"-DCMAKE_CXX_FLAGS={COMMON_FLAGS} {flags}",
        "-DCMAKE_UNITY_BUILD=OFF", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
        "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON", "-DACTIONNET_COMMAND=OFF", "-DACTIONNET_AVX2=OFF")
    run("cmake", "--build", folder, f"--parallel={CORES}", "--target", "actionnet-adapter")
    units = []
    for entry in json.loads((folder / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        compiled = folder / words[words.index("-o") + 1]
        if compiled.exists():
            defines = tuple(word for word in words if word.startswith("-D"))
            units.append(Unit(str(Path(entry["file"]).relative_to(ROOT)), compiled, defines))
    return Build(folder, tuple(units))
