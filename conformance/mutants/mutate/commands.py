"""What each command does and prints. Each gives whether its target was met."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from .catalogue import SIGNATURE_CASES, Mistake, read_catalogue, write_signatures
from .coverage import measure_coverage
from .edits import short_name
from .project import CORES, ToolError, known_layers
from .specified import specified_files
from .mutant_builder import DoesNotCompile, Failure, MutantBuilder, certify

LEAST_LINES_RUN = 0.95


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
