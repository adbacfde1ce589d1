"""The obligations that are written from a clause's text, each as a way to misread it."""

import tomllib
from typing import Any

from .citations import all_clauses
from .faults import Fault, Faults
from .source import ENCODING, ROOT, DeriveError, Source, Span

FOLDER = ROOT / "conformance/spec/obligations/misreadings"


def add_edit(edit: dict[str, str], probe: int, sources: dict[str, Source]) -> str:
    """Gives its file and line."""
    if edit["file"] not in sources:
        raise DeriveError(f"the reference has no file {edit['file']}")
    source = sources[edit["file"]]
    right, wrong, after = (edit.get(key, "").encode().decode(ENCODING).strip()
                           for key in ("right", "wrong", "after"))
    start = source.text.find(right, source.text.find(after) + len(after))
    if start < 0 or source.text.count(after or right) != 1:
        raise DeriveError(f"{source.name} must have this exactly once: {after or right}"
                          + (f"\nand then: {right}" if after else ""))
    span = Span(start, start + len(right))
    if edit.get("is_statement", right.endswith(";") or right.endswith("}") and ";" in right):
        source.wrap(span, f"{{ if (probe::reached({probe})) {{ {wrong} }} else {{ ", " } }")
    else:
        source.wrap(span, f"(probe::reached({probe}) ? ({wrong}) : (", "))")
    return f"{source.name}:{source.line_of(start)}"


def add_misreading(entry: dict[str, Any], sources: dict[str, Source], faults: Faults) -> None:
    if entry["clause"] not in all_clauses():
        raise DeriveError(f"there is no clause {entry['clause']}")
    key = f"{entry['clause']} | {entry['show']}"
    if faults.unique(key) != key:
        raise DeriveError("another entry shows the same")
    probe, faults.probes = faults.probes, faults.probes + 1
    places = [add_edit(edit, probe, sources) for edit in entry.get("edits", [entry])]
    faults.all.append(Fault(key, entry["clause"], places[0], probe, is_obligation=True))


def add_misreadings(sources: dict[str, Source], faults: Faults) -> None:
    problems = []
    for path in sorted(FOLDER.glob("*.toml")):
        try:
            entries = tomllib.loads(path.read_text("utf-8"))["misreading"]
        except tomllib.TOMLDecodeError as problem:
            raise DeriveError(f"{path.name}: {problem}") from None
        for entry in entries:
            try:
                add_misreading(entry, sources, faults)
            except KeyError as lacking:
                problems.append(f"{path.name}, {entry.get('show')}: it lacks {lacking}")
            except DeriveError as problem:
                problems.append(f"{path.name}, {entry['show']}: {problem}")
    if problems:
        raise DeriveError("\n".join(problems))
