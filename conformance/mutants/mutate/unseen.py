"""Mistakes that were made in the TypeScript port by authors who had not seen the vectors."""

import json
import shutil
import subprocess
import tempfile
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from .commands import by_layer, print_table, refuse_unknown, share
from .project import ACTIONNET, CORES, MUTANTS, ROOT, WORK, ToolError, run

SETS = MUTANTS / "unseen"
PORT = ROOT / "conformance/ports/typescript"
# Each core runs one port, so Node's background threads would only slow the others.
ADAPTER = ("node", "--single-threaded", "dist/adapter/node.js")
LEAST_CAUGHT = 0.95
LEAST_LOCATED = 0.9
LEAST_FUZZED = 0.8


@dataclass(frozen=True)
class PortMistake:
    id: str
    clause: str
    edits: list[dict[str, str]]  # Each has a file, and its right and its wrong text.


def set_numbers() -> list[int]:
    return sorted(int(path.name.removeprefix("set-")) for path in SETS.glob("set-*"))


def read_mistakes(set_number: int) -> list[PortMistake]:
    return [PortMistake(entry["id"], entry["clause"], entry.get("edits", [entry]))
            for path in sorted((SETS / f"set-{set_number}").glob("*.toml"))
            for entry in tomllib.loads(path.read_text("utf-8"))["mistake"]]


def apply_edits(mistake: PortMistake, sources: Path) -> None:
    for edit in mistake.edits:
        text = (sources / edit["file"]).read_text("utf-8")
        if text.count(edit["right"]) != 1:
            raise ToolError(f"{mistake.id}: {edit['file']} must have this once: {edit['right']}")
        (sources / edit["file"]).write_text(text.replace(edit["right"], edit["wrong"]), "utf-8")


@contextmanager
def port_with(mistake: PortMistake) -> Iterator[Path]:
    """Gives the folder that it is built in."""
    WORK.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=WORK) as name:
        folder = Path(name)
        shutil.copytree(PORT / "src", folder / "src")
        for file in ("package.json", "tsconfig.json", "node_modules"):
            (folder / file).symlink_to(PORT / file)
        apply_edits(mistake, folder / "src")
        run(PORT / "node_modules/.bin/tsc", "--noCheck", "--declaration", "false", folder=folder)
        yield folder


def report_on(mistake: PortMistake, *command: str) -> dict[str, Any]:
    with port_with(mistake) as folder:
        done = subprocess.run([ACTIONNET, *command, "--", *ADAPTER],
                              cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode not in (0, 1):
        raise ToolError(f"{mistake.id}: the kit ended with {done.returncode}: {done.stderr}")
    (WORK / f"{mistake.id}.{command[0]}.json").write_text(done.stdout, "utf-8")
    report: dict[str, Any] = json.loads(done.stdout)
    return report


def certified(mistake: PortMistake, layers: Sequence[str]) -> Counter[str]:
    report = report_on(mistake, "certify", "--json", "-", *(f"--layer={one}" for one in layers))
    named = report["causes"][0]["clause"] if report["causes"] else None
    verdict = "SURVIVED" if named is None else "" if named == mistake.clause else f"named {named}"
    print(f"  {mistake.id:<44} {mistake.clause:<26}{report['totals']['failed']:>5} {verdict}",
          flush=True)
    return Counter(tried=1, caught=int(named is not None), located=int(named == mistake.clause))


def fuzzed(mistake: PortMistake, seed: int) -> Counter[str]:
    found = report_on(mistake, "fuzz", "port", "--json", f"--seed={seed}")["failures"]
    words = f"{found[0]['seconds']:5.1f} s  {found[0]['case']}" if found else "NOT FOUND"
    print(f"  {mistake.id:<44} {words}", flush=True)
    return Counter(tried=1, caught=len(found))


def unseen_command(set_number: int, ids: Sequence[str], layers: Sequence[str],
                   fuzzing_seed: int | None) -> bool:
    mistakes = read_mistakes(set_number)
    refuse_unknown(ids, {mistake.id for mistake in mistakes})
    chosen = [mistake for mistake in mistakes if not ids or mistake.id in ids]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with ThreadPoolExecutor(CORES) as pool:
        results = (pool.map(partial(certified, layers=layers), chosen) if fuzzing_seed is None
                   else pool.map(partial(fuzzed, seed=fuzzing_seed), chosen))
        for mistake, result in zip(chosen, results):
            counts[mistake.clause.split(".")[0]].update(result)
    rows = by_layer(counts)
    total = rows["all"]
    if fuzzing_seed is not None:
        print_table(["found"], {
            layer: [share(n["caught"], n["tried"])] for layer, n in rows.items()})
        return total["caught"] >= LEAST_FUZZED * total["tried"]
    print_table(["caught", "right clause first"], {
        layer: [share(n["caught"], n["tried"]), share(n["located"], n["caught"])]
        for layer, n in rows.items()})
    return (total["caught"] >= LEAST_CAUGHT * total["tried"]
            and total["located"] >= LEAST_LOCATED * total["caught"])
