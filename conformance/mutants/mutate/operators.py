"""The mechanical ways to make a line of C++ wrong.

They rely on clang-format, which puts spaces around a binary operator and around nothing else.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

SWAPS = {
    "operator": {
        " + ": " - ", " - ": " + ", " * ": " + ", " / ": " * ", " % ": " / ", " += ": " -= ",
        " -= ": " += ", " << ": " >> ", " >> ": " << ", " & ": " | ", " | ": " & ", " ^ ": " | ",
        " |= ": " = ", " && ": " || ", " || ": " && ", " == ": " != ", " != ": " == ",
        "std::min": "std::max", "std::max": "std::min",
        "div_trunc(": "div_floor(", "div_floor(": "div_trunc(", "div_ceil(": "div_floor(",
        "div_nearest(": "div_trunc(", "shift_round(": "shift_floor(",
        "shift_floor(": "shift_trunc(", "shift_ceil(": "shift_floor(",
    },
    "bound": {" < ": " <= ", " <= ": " < ", " > ": " >= ", " >= ": " > "},
}
NUMBER = re.compile(r"(?<![\w.'])(0x[0-9A-Fa-f']+|\d[\d']*)(?=U?(?![\w.]))")
TRUTH = re.compile(r"\b(true|false)\b")
NEGATION = re.compile(r"!(?=[\w(*])")
TEXT = re.compile(r'"(?:\\.|[^"\\])*"' r"|(?<!\w)'(?:\\.|[^'\\])'|//.*|/\*.*?\*/")
# What computes nothing: assertions, room that is set aside, and the heads of templates.
INERT = re.compile(r"\s*(#|template |using |(static_)?assert\(|.*\.reserve\(|.*\boperator\W)")
DECLARATION = re.compile(r"[\w:]+(<.*>)?[&*]? (\[.*\]|\w+)|(return|else|case|default)\b")


@dataclass(frozen=True)
class Change:
    kind: str
    start: int
    end: int
    wrong: str


def code_of(line: str) -> str:
    """With its strings and comments blanked out, and everything else where it was."""
    return TEXT.sub(lambda text: (" " if text[0][0] == "/" else "_") * len(text[0]), line)


def changes_to(line: str, previous: str) -> Iterator[Change]:
    code = code_of(line).rstrip()
    if INERT.match(code):
        return
    for kind, swaps in SWAPS.items():
        for right, wrong in swaps.items():
            for found in re.finditer(re.escape(right), code + " "):
                yield Change(kind, found.start(), min(found.end(), len(code)), wrong)
    for found in NEGATION.finditer(code):
        yield Change("operator", *found.span(), "")
    for found in NUMBER.finditer(code):
        yield Change("constant", *found.span(), str(int(found[0].replace("'", ""), 0) + 1))
    for found in TRUTH.finditer(code):
        yield Change("constant", *found.span(), "false" if found[0] == "true" else "true")
    if is_whole_statement(code, code_of(previous).rstrip()):
        yield Change("statement", len(code) - len(code.lstrip()), len(code), ";")


def is_whole_statement(code: str, previous: str) -> bool:
    statement = code.strip()
    return (code.startswith(" ") and statement.endswith(";")
            and previous[-1:] in ("", ";", "{", "}")
            and all(statement.count(a) == statement.count(b) for a, b in zip("({", ")}"))
            and not statement.startswith("}") and not DECLARATION.match(statement))
