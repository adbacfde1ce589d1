"""Usage: python3 -m derive FOLDER

Writes the probed copy of the reference into FOLDER, and the list of its faults into faults.json.
"""

import dataclasses
import json
import sys
import tomllib
from pathlib import Path

from .citations import clause_of_function, clauses_of_lines
from .faults import Faults
from .misreadings import add_written_faults
from .probing import Probing
from .source import ENCODING, ROOT, DeriveError, Source, read_source
from .statements import Walk
from .syntax import parse

SPECIFIED = tomllib.loads((ROOT / "conformance/mutants/specified.toml").read_text("utf-8"))


def unspecified(key: str) -> list[str]:
    return [name for part in SPECIFIED["unspecified"] for name in part.get(key, [])]


def add_probes(sources: list[Source], faults: Faults) -> None:
    specified = {one.path: one for one in sources
                 if not one.name.startswith(tuple(unspecified("files")))}
    compiled = [path for path in specified if path.suffix == ".cpp"]
    physics = [path for path in compiled if specified[path].name.startswith(("math/", "physics/"))]
    # These two groups use some of the same private names.
    units = [physics, [path for path in compiled if path not in physics]]
    uncited = []
    for function in parse(units, set(specified)):
        if any(f"::{function.name}".endswith(f"::{name}") for name in unspecified("functions")):
            continue
        source = specified[function.path]
        left_out = frozenset(number for number, line in enumerate(source.text.split("\n"), 1)
                             if any(word in line for word in unspecified("lines_with")))
        known = len(faults.all)
        probing = Probing(source, function, clause_of_function(function) or "",
                          clauses_of_lines(source, function), left_out, faults)
        Walk(probing, frozenset(SPECIFIED["refusals_keep_the_state"])).run()
        if any(not fault.clause for fault in faults.all[known:]):
            uncited.append(f"  {faults.all[known].place} {function.name}")
    if uncited:
        raise DeriveError("these functions cite no clause. Cite one above each, above its class or "
                          "at the top of its file; or list it in specified.toml.\n"
                          + "\n".join(uncited))


def write_if_changed(path: Path, text: str) -> None:
    """So that the build compiles only what has changed."""
    if not path.exists() or path.read_text(ENCODING) != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, ENCODING)


def derive(folder: Path) -> None:
    sources = [read_source(path) for path in sorted((ROOT / "reference").glob("[si]*/**/*.?pp"))]
    faults = Faults()
    add_probes(sources, faults)
    add_written_faults({source.name: source for source in sources}, faults)
    for source in sources:
        write_if_changed(folder / source.path.relative_to(ROOT), source.edited())
    listed = ",\n".join(json.dumps(dataclasses.asdict(fault)) for fault in faults.all)
    (folder / "faults.json").write_text(f'{{"probes": {faults.probes}, "faults": [\n{listed}]}}\n')


try:
    derive(Path(sys.argv[1]))
except DeriveError as error:
    sys.exit(f"Cannot derive the obligations: {error}")
