"""Where things are, and how programs are run."""

import json
import os
import subprocess
from pathlib import Path

MUTANTS = Path(__file__).resolve().parents[1]
ROOT = MUTANTS.parents[1]
WORK = ROOT / "build/mutants"
ACTIONNET = ROOT / "build/release/bin/actionnet"
CORES = os.cpu_count() or 1


class ToolError(Exception):
    """Something that the user must mend; its text says what."""


def run(*command: str | Path, folder: Path = ROOT) -> str:
    """Gives its output, and raises ToolError if it fails."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        words = " ".join(str(word) for word in command[:6])
        raise ToolError(f"{words} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def known_layers() -> list[str]:
    """In their order, as the reference's adapter lists them."""
    done = subprocess.run([ACTIONNET.with_name("actionnet-adapter")], input='{"op":"hello"}',
                          capture_output=True, text=True, check=True)
    layers: list[str] = json.loads(done.stdout)["ok"]["layers"]
    return layers
