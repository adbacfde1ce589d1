"""Where things are, and how programs are run."""

import os
import subprocess
from pathlib import Path

MUTANTS = Path(__file__).resolve().parents[1]
ROOT = MUTANTS.parents[1]
WORK = ROOT / "build/mutants"
ACTIONNET = ROOT / "build/release/bin/actionnet"
CORES = os.cpu_count() or 1


class Trouble(Exception):
    """Something that the user must mend; its text says what."""


def run(*command: str | Path, folder: Path = ROOT) -> str:
    """Gives its output, and raises Trouble if it fails."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        words = " ".join(str(word) for word in command[:6])
        raise Trouble(f"{words} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout
