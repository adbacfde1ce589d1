"""Which clause a piece of the reference implements, from the citations in its comments."""

import functools
import re
from pathlib import Path

from .source import ROOT, Source, read_source
from .syntax import Function

CITATION = re.compile(r"\[([a-z_0-9]+\.[a-z0-9-]+)\]")
COMMENT_ABOVE = re.compile(r"(?:^ *//.*\n)+(?:^ *template <.*\n)?[^\n]*\Z", re.MULTILINE)
OPENING_COMMENT = re.compile(r"(?:#pragma once\n\n)?((?://.*\n)+)\n")


@functools.cache
def all_clauses() -> list[str]:
    chapters = sorted((ROOT / "conformance/spec").glob("*.md"))
    return [clause for chapter in chapters
            for clause in re.findall(r"^### `(.+?)`", chapter.read_text("utf-8"), re.MULTILINE)]


def first_citation(comment: str) -> str | None:
    return next((one for one in CITATION.findall(comment) if one in all_clauses()), None)


@functools.cache
def text_of(path: Path) -> str:
    return read_source(path).text


def clause_of_function(function: Function) -> str | None:
    """The first that is cited above its definition, its declaration or its class; or else in the
    comment that opens one of their files."""
    for path, offset in function.places:
        above = COMMENT_ABOVE.search(text_of(path)[max(offset - 1500, 0):offset])
        if above and (clause := first_citation(above[0])):
            return clause
    for path, _ in function.places:
        opening = OPENING_COMMENT.match(text_of(path))
        if opening and (clause := first_citation(opening[1])):
            return clause
    return None


def clauses_of_lines(source: Source, function: Function) -> dict[int, str]:
    """A citation inside a function holds for the line that it ends. On a line of its own, it holds
    up to the next empty line, or to the end of its block."""
    found: dict[int, str] = {}
    holding: list[tuple[int, str]] = []  # Each with its indentation.
    first = source.line_of(function.body.span.start)
    for number, line in enumerate(source.at(function.body.span).split("\n"), first):
        code, _, comment = line.partition("//")
        depth = len(line) - len(line.lstrip())
        holding = [one for one in holding if line and one[0] <= depth]
        cited = first_citation(comment)
        if cited and not code.strip():
            holding.append((depth, cited))
        if clause := cited or (holding[-1][1] if holding else None):
            found[number] = clause
    return found
