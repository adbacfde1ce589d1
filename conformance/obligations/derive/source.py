"""The text of one file of the reference, and the edits that add probes to it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
FOLDERS = ("reference/src/", "reference/include/actionnet/internal/",
           "reference/include/actionnet/")
# Clang counts bytes, and in this encoding a character is a byte.
ENCODING = "latin-1"
TEXT = re.compile(r'"(?:\\.|[^"\\])*"' r"|(?<!\w)'(?:\\.|[^'\\])'|//[^\n]*|/\*.*?\*/", re.DOTALL)


class DeriveError(Exception):
    """Something that the user must mend; its text says what."""


@dataclass(frozen=True)
class Span:
    start: int
    end: int


@dataclass
class Source:
    path: Path
    text: str
    code: str  # The same with its strings and comments blanked out.
    wraps: list[tuple[Span, str, str, bool]] = field(default_factory=list)
    replacements: dict[int, tuple[int, str]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """Such as "net/endpoint.cpp", whether it is a source or a header."""
        file = str(self.path.relative_to(ROOT))
        return next(file.removeprefix(one) for one in FOLDERS if file.startswith(one))

    def words(self, span: Span) -> str:
        """On one line, without comments."""
        text = TEXT.sub(lambda found: "" if found[0][0] == "/" else found[0], self.at(span))
        return " ".join(text.split()).replace("( ", "(")

    def at(self, span: Span) -> str:
        return self.text[span.start:span.end]

    def line_of(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def closing(self, opening: int) -> int:
        """The offset of the bracket that closes the one at `opening`."""
        depth = 0
        for offset in range(opening, len(self.code)):
            depth += (self.code[offset] in "([{") - (self.code[offset] in ")]}")
            if depth == 0:
                return offset
        raise DeriveError(f"{self.name}:{self.line_of(opening)}: a bracket is not closed")

    def wrap(self, span: Span, before: str, after: str, is_innermost: bool = False) -> None:
        """Otherwise, of two wraps of one span, the earlier is outside."""
        self.wraps.append((span, before, after, is_innermost))

    def replace(self, span: Span, text: str) -> None:
        self.replacements[span.start] = (span.end, text)

    def edited(self) -> str:
        opened: dict[int, str] = defaultdict(str)
        closed: dict[int, str] = defaultdict(str)
        outer_first = sorted(self.wraps, key=lambda one: (one[0].start - one[0].end, one[3]))
        for span, before, after, _ in outer_first:
            opened[span.start] += before
            closed[span.end] = after + closed[span.end]
        parts, done = [], 0
        for offset in sorted({*opened, *closed, *self.replacements}):
            end, text = self.replacements.get(offset, (offset, ""))
            parts += [self.text[done:offset], closed[offset], opened[offset], text]
            done = end
        return "".join(parts) + self.text[done:]


def read_source(path: Path) -> Source:
    text = path.read_text(ENCODING)
    blanked = TEXT.sub(lambda found: (" " if found[0][0] == "/" else "_") * len(found[0]), text)
    return Source(path, text, blanked)
