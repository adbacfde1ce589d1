"""What each command does and prints. Each gives whether its target was met."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from .catalogue import SIGNATURE_CASES, Mistake, read_catalogue, write_signatures
from .coverage import measure_coverage
from .edits import short_name
from .mechanical import Mutant, every_mutant, read_equivalents, shuffled
from .project import CORES, WORK, ToolError, known_layers
from .specified import specified_files
from .mutant_builder import DoesNotCompile, Failure, MutantBuilder, certify

LEAST_LINES_RUN = 0.95
LEAST_CAUGHT = 0.97


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} {part * 1000 // whole / 10:5.1f}%" if whole else "-"


def print_table(heads: Sequence[str], rows: dict[str, Sequence[object]]) -> None:
    for name, cells in [("", heads), *rows.items()]:
        print(f"  {name:<10}" + "".join(f"{cell:>20}" for cell in cells))


def by_layer(counts: dict[str, Counter[str]]) -> dict[str, Counter[str]]:
    layers = {layer: counts[layer] for layer in known_layers() if layer in counts}
    return layers | {"all": sum(layers.values(), Counter())}


def coverage_command(lists_lines: bool) -> bool:
    coverage = measure_coverage()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for file in specified_files(coverage):
        covered = coverage[file.file]
        lines = {n: is_run for n, is_run in covered.lines.items() if n not in file.left_out}
        branches = [is_taken for (n, _), is_taken in covered.branches.items() if n in lines]
        counts[file.layer].update(lines=len(lines), run=sum(lines.values()),
                                  branches=len(branches), taken=sum(branches))
        if lists_lines and not all(lines.values()):
            print(short_name(file.file), *sorted(n for n in lines if not lines[n]))
    rows = by_layer(counts)
    print_table(["lines", "branches"], {
        layer: [share(n["run"], n["lines"]), share(n["taken"], n["branches"])]
        for layer, n in rows.items()})
    return rows["all"]["run"] >= LEAST_LINES_RUN * rows["all"]["lines"]


def catalogue_command(ids: Sequence[str], writes_signatures: bool) -> bool:
    catalogue = read_catalogue()
    refuse_unknown(ids, {mistake.id for mistake in catalogue})
    chosen = [mistake for mistake in catalogue if not ids or mistake.id in ids]
    builder = MutantBuilder(measure_coverage())

    def try_mistake(mistake: Mistake) -> list[Failure]:
        try:
            with builder.mutant(mistake.edits) as adapter:
                failed = certify(adapter, SIGNATURE_CASES if writes_signatures else 1)
        except DoesNotCompile as error:
            print(f"  {mistake.id} does not compile: {error}", flush=True)
            return []
        print(f"  {mistake.id:<28}{failed[0]['case'] if failed else 'SURVIVED'}", flush=True)
        return failed

    with ThreadPoolExecutor(CORES) as pool:
        failures = dict(zip((one.id for one in chosen), pool.map(try_mistake, chosen)))
    if writes_signatures:
        write_signatures(catalogue, failures)
    print(f"Caught: {share(sum(map(bool, failures.values())), len(chosen))}")
    return all(failures.values())


def refuse_unknown(ids: Sequence[str], known: set[str]) -> None:
    if unknown := [one for one in ids if one not in known]:
        raise ToolError(f"there is no mutant {', '.join(unknown)}")


def sample_command(seed: int, count: int, ids: Sequence[str]) -> bool:
    coverage = measure_coverage()
    mutants = every_mutant(specified_files(coverage), coverage)
    refuse_unknown(ids, {mutant.id for mutant in mutants})
    chosen = [mutant for mutant in shuffled(mutants, seed) if not ids or mutant.id in ids]
    equivalents = read_equivalents()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    log = WORK / ("chosen.jsonl" if ids else f"sample-{seed}.jsonl")
    with log.open("w") as lines:
        for mutant, failed in trials(MutantBuilder(coverage), chosen, len(ids) or count):
            verdict = "caught" if failed else "equivalent" if mutant.id in equivalents else "missed"
            counts[mutant.layer][verdict] += 1
            print(json.dumps({"id": mutant.id, "place": mutant.place, "verdict": verdict,
                              "by": failed[0]["case"] if failed else None}), file=lines, flush=True)
            if verdict == "missed" or (failed and mutant.id in equivalents):
                note = "is listed as equivalent, but was caught" if failed else "survived"
                print(f"{mutant.id} {mutant.place} {note}\n  - {mutant.right}\n  + {mutant.wrong}",
                      flush=True)
    rows = by_layer(counts)
    print_table(["tried", "equivalent", "caught of the rest"], {
        layer: [n.total(), n["equivalent"], share(n["caught"], n["caught"] + n["missed"])]
        for layer, n in rows.items()})
    print(f"There are {len(mutants)} in all.")
    return rows["all"]["caught"] >= LEAST_CAUGHT * (rows["all"]["caught"] + rows["all"]["missed"])


def trials(builder: MutantBuilder, mutants: list[Mutant],
           count: int) -> Iterator[tuple[Mutant, list[Failure]]]:
    """Of the first so many that compile."""
    def try_mutant(mutant: Mutant) -> tuple[Mutant, list[Failure] | None]:
        try:
            with builder.mutant([mutant.edit]) as adapter:
                return mutant, certify(adapter, layer=mutant.layer) or certify(adapter)
        except DoesNotCompile:
            return mutant, None

    waiting = iter(mutants)
    with ThreadPoolExecutor(CORES) as pool:
        while batch := list(islice(waiting, count)):
            for mutant, failed in pool.map(try_mutant, batch):
                if failed is not None:
                    count -= 1
                    yield mutant, failed
