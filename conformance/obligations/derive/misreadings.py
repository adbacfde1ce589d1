"""The faults that are written from a clause's text: the ways to misread it, which a vector must
catch, and the choices that it leaves to a port, which no vector may catch."""

import tomllib
from pathlib import Path
from typing import Any

from .citations import all_clauses
from .faults import Fault, Faults
from .source import ENCODING, ROOT, DeriveError, Source, Span

FOLDER = ROOT / "conformance/spec/obligations"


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
    if right.endswith(";") or (right.endswith("}") and ";" in right):
        around = f"{{ if (probe::reached({probe})) {{ {wrong} }} else {{ ", " } }"
    else:
        around = f"(probe::reached({probe}) ? ({wrong}) : (", "))"
    source.wrap(Span(start, start + len(right)), *around)
    return f"{source.name}:{source.line_of(start)}"


def add_entry(entry: dict[str, Any], kind: str, sources: dict[str, Source], faults: Faults) -> None:
    if entry["clause"] not in all_clauses():
        raise DeriveError(f"there is no clause {entry['clause']}")
    key = f"{entry['clause']} | {entry['show' if kind == 'misreading' else 'allows']}"
    if faults.unique(key) != key:
        raise DeriveError("another entry says the same")
    probe, faults.probes = faults.probes, faults.probes + 1
    places = [add_edit(edit, probe, sources) for edit in entry.get("edits", [entry])]
    faults.all.append(Fault(key, entry["clause"], places[0], probe,
                            is_obligation=kind == "misreading", is_choice=kind == "choice"))


def entries_in(path: Path, kind: str) -> list[dict[str, Any]]:
    try:
        return list(tomllib.loads(path.read_text("utf-8")).get(kind, []))
    except tomllib.TOMLDecodeError as problem:
        raise DeriveError(f"{path.name}: {problem}") from None


def add_written_faults(sources: dict[str, Source], faults: Faults) -> None:
    problems = []
    for kind in ("misreading", "choice"):
        for path in sorted((FOLDER / f"{kind}s").glob("*.toml")):
            for entry in entries_in(path, kind):
                name = f"{path.name}, {entry.get('show', entry.get('allows'))}"
                try:
                    add_entry(entry, kind, sources, faults)
                except KeyError as lacking:
                    problems.append(f"{name}: it lacks {lacking}")
                except DeriveError as problem:
                    problems.append(f"{name}: {problem}")
    if problems:
        raise DeriveError("\n".join(problems))
