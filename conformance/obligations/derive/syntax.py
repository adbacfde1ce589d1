"""The reference's functions as Clang parses them."""

import ctypes
import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from clang import cindex  # type: ignore[import]

from .source import ROOT, DeriveError, Span

FUNCTIONS = {"FUNCTION_DECL", "FUNCTION_TEMPLATE", "CXX_METHOD", "CONSTRUCTOR",
             "CONVERSION_FUNCTION"}
CLASSES = {"CLASS_DECL", "STRUCT_DECL", "CLASS_TEMPLATE", "CLASS_TEMPLATE_PARTIAL_SPECIALIZATION"}
SIGNED = {"SCHAR", "CHAR_S", "SHORT", "INT", "LONG", "LONGLONG"}
UNSIGNED = {"BOOL", "UCHAR", "CHAR_U", "USHORT", "UINT", "ULONG", "ULONGLONG"}
EVALUATED_AS_INTEGER = 1  # CXEval_Int


@dataclass(frozen=True)
class Integer:
    """An integer type, or the one that an enumeration is stored in."""
    bits: int
    is_signed: bool


@dataclass
class Node:
    kind: str
    span: Span
    cursor: Any
    children: list["Node"] = field(default_factory=list)

    @property
    def type_name(self) -> str:
        return str(self.cursor.type.get_canonical().spelling)

    @property
    def integer(self) -> Integer | None:
        canonical = self.cursor.type.get_canonical()
        if canonical.kind.name == "ENUM":
            canonical = canonical.get_declaration().enum_type.get_canonical()
        if canonical.kind.name not in SIGNED | UNSIGNED:
            return None
        return Integer(8 * canonical.get_size(), canonical.kind.name in SIGNED)

    @property
    def constant(self) -> int | None:
        """Its value, if the compiler knows that."""
        library = evaluator()
        result = library.clang_Cursor_Evaluate(self.cursor) if self.integer else None
        if not result:
            return None
        is_integer = library.clang_EvalResult_getKind(result) == EVALUATED_AS_INTEGER
        value = int(library.clang_EvalResult_getAsLongLong(result)) if is_integer else None
        library.clang_EvalResult_dispose(result)
        return value


@dataclass(frozen=True)
class Function:
    path: Path
    name: str  # With its classes, such as "Peers::receive".
    result: str  # Its return type.
    body: Node
    # Where it is defined, where it is declared, and where its classes are: each a file and offset.
    places: tuple[tuple[Path, int], ...]


@functools.cache
def evaluator() -> Any:
    """Clang's Python module has no binding for these."""
    library = cindex.conf.lib
    library.clang_Cursor_Evaluate.argtypes = [cindex.Cursor]
    library.clang_Cursor_Evaluate.restype = ctypes.c_void_p
    library.clang_EvalResult_getAsLongLong.restype = ctypes.c_longlong
    for name in ("getKind", "getAsLongLong", "dispose"):
        getattr(library, f"clang_EvalResult_{name}").argtypes = [ctypes.c_void_p]
    return library


def kind_of(cursor: Any) -> str:
    try:
        return str(cursor.kind.name)
    except ValueError:  # The module lags behind the library.
        return "UNKNOWN"


def node_of(cursor: Any) -> Node:
    """Without the wrappers, such as implicit conversions, that have no text of their own."""
    span = Span(cursor.extent.start.offset, cursor.extent.end.offset)
    kind = kind_of(cursor)
    children = [node_of(child) for child in cursor.get_children()
                if not kind_of(child).endswith("_REF") or kind_of(child) == "MEMBER_REF_EXPR"]
    if kind in ("UNEXPOSED_EXPR", "CALL_EXPR") and [child.span for child in children] == [span]:
        return children[0]
    return Node(kind, span, cursor, children)


def place_of(cursor: Any) -> tuple[Path, int]:
    # Clang gives no start to a function that has an `auto` parameter.
    offset = cursor.extent.start.offset or cursor.location.offset
    return Path(cursor.location.file.name).resolve(), offset


def function_of(cursor: Any) -> Function | None:
    bodies = [child for child in cursor.get_children() if kind_of(child) == "COMPOUND_STMT"]
    # Clang's module knows a defaulted member, but not a defaulted friend.
    if not bodies or cursor.is_default_method() or cursor.spelling == "operator<=>":
        return None
    names, places = [cursor.spelling], [place_of(cursor), place_of(cursor.canonical)]
    parent = cursor.semantic_parent
    while kind_of(parent) in CLASSES:
        names.insert(0, parent.spelling)
        places.append(place_of(parent))
        parent = parent.semantic_parent
    return Function(places[0][0], "::".join(names), cursor.result_type.spelling,
                    node_of(bodies[0]), tuple(places))


def functions_under(cursor: Any, wanted: set[Path]) -> Iterator[Function]:
    for child in cursor.get_children():
        if child.location.file is None or not child.location.file.name.startswith(str(ROOT)):
            continue
        if kind_of(child) in CLASSES | {"NAMESPACE", "FRIEND_DECL"}:
            yield from functions_under(child, wanted)
        elif kind_of(child) in FUNCTIONS and place_of(child)[0] in wanted:
            if function := function_of(child):
                yield function


def parse(units: Sequence[Sequence[Path]], wanted: set[Path]) -> list[Function]:
    """Each unit is a list of files that compile together. Gives the wanted files' functions."""
    flags = ["-std=c++20", "-DNDEBUG", f"-I{ROOT}/reference/include", f"-I{ROOT}/reference/src"]
    found: dict[tuple[Path, int], Function] = {}
    for files in units:
        text = "".join(f'#include "{file}"\n' for file in files)
        parsed = cindex.Index.create().parse("unit.cpp", flags, [("unit.cpp", text)])
        for problem in parsed.diagnostics:
            if problem.severity >= cindex.Diagnostic.Error:
                raise DeriveError(f"the reference does not compile: {problem}")
        for function in functions_under(parsed.cursor, wanted):
            found.setdefault(function.places[0], function)
    return [found[place] for place in sorted(found)]
