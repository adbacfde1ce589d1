"""How many of the catalogued mistakes `actionnet fuzz port` finds, and how small it makes them."""

import json
import statistics
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .catalogue import Mistake, read_catalogue
from .commands import refuse_unknown, share
from .coverage import measure_coverage
from .project import ACTIONNET, CORES, ToolError
from .mutant_builder import MOST_BYTES, Failure, MutantBuilder

LEAST_FOUND = 0.9
LARGEST_MEDIAN = 3  # Bodies, and ticks.


def seconds_for(mistake: Mistake) -> int:
    return 10 if mistake.layer == "math" else 60


def fuzz(adapter: Path, seed: int, seconds: int) -> Failure | None:
    """In every layer, as one who did not know where the mistake is would."""
    done = subprocess.run(
        [str(ACTIONNET), "fuzz", "port", "--json", f"--seed={seed}", f"--seconds={seconds}",
         "--timeout=5", f"--out={adapter.parent}", "--",
         "prlimit", f"--as={MOST_BYTES}", "--core=0", str(adapter)],
        capture_output=True, text=True, errors="replace")
    if done.returncode not in (0, 1):
        raise ToolError(f"fuzz port ended with {done.returncode}: {done.stderr}")
    failures: list[Failure] = json.loads(done.stdout)["failures"]
    return failures[0] if failures else None


def in_words(found: Failure | None) -> str:
    if found is None:
        return "NOT FOUND"
    return (f"{found['seconds']:5.1f} s  {found['case']:<44}"
            f"{found['requests']:3} requests {found['bodies']:3} bodies {found['ticks']:3} ticks")


def fuzz_command(seed: int, ids: Sequence[str]) -> bool:
    catalogue = read_catalogue()
    refuse_unknown(ids, {mistake.id for mistake in catalogue})
    chosen = [mistake for mistake in catalogue if not ids or mistake.id in ids]
    builder = MutantBuilder(measure_coverage())

    def try_mistake(mistake: Mistake) -> Failure | None:
        with builder.mutant(mistake.edits) as adapter:
            found = fuzz(adapter, seed, seconds_for(mistake))
        print(f"  {mistake.id:<28}{in_words(found)}", flush=True)
        return found

    with ThreadPoolExecutor(CORES) as pool:
        found = [(mistake, one) for mistake, one in zip(chosen, pool.map(try_mistake, chosen))
                 if one is not None]
    print(f"Found: {share(len(found), len(chosen))}")
    physics = [one for mistake, one in found if mistake.layer == "physics"]
    medians = [statistics.median(one[key] for one in physics)
               for key in ("bodies", "ticks") if physics]
    if physics:
        print(f"The median physics failure has {medians[0]:g} bodies and {medians[1]:g} ticks.")
    return len(found) >= LEAST_FOUND * len(chosen) and max(medians, default=0) <= LARGEST_MEDIAN
