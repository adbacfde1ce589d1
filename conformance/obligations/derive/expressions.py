"""Probes for conditions, comparisons, clamps, products, roundings and limits.

The order of each list of situations is that of the probes in probe/probe.hpp.
"""

import re
from dataclasses import dataclass

from .faults import Situation
from .probing import Probing
from .source import Span
from .syntax import Integer, Node

ORDERS = {"<": "less", "<=": "at_most", ">": "greater", ">=": "at_least"}
EQUALITIES = {"==": "equal", "!=": "unequal"}
SIDES: list[Situation | None] = [Situation("true"), Situation("false")]
BOUNDED: dict[str, tuple[str, int, list[str]]] = {
    "std::min": ("min", 2, ["the first is less", "the second is less"]),
    "std::max": ("max", 2, ["the first is greater", "the second is greater"]),
    "std::clamp": ("clamp", 3, ["below", "above"]),
    "clamp_to": ("clamp_to", 2, ["below", "above"]),
    "std::abs": ("abs", 1, ["negative"]),
}
DIRECTED = {"div_trunc", "div_floor", "div_ceil", "shift_floor", "shift_ceil", "shift_trunc"}
NEAREST = {"div_nearest", "shift_round", "shift_nearest"}
WRAPPING = re.compile(r"(ticks|subticks|us)_between")
OPTIONAL_NUMBER = r"(const )?std::optional<(actionnet::(Tick|Time|Seat|PeerId)|(unsigned )?\w+)>"
CASTS = {"CXX_FUNCTIONAL_CAST_EXPR", "CXX_STATIC_CAST_EXPR", "INIT_LIST_EXPR", "PAREN_EXPR"}


@dataclass(frozen=True)
class Binary:
    left: Node
    operator: str
    operator_span: Span
    right: Node


def binary_of(probing: Probing, node: Node) -> Binary | None:
    """By its text, so that an overloaded operator is one too."""
    starts = [one for one in node.children if one.span.start == node.span.start]
    ends = [one for one in node.children if one.span.end == node.span.end]
    if not starts or not ends or starts[0].span.end >= ends[-1].span.start:
        return None
    between = Span(starts[0].span.end, ends[-1].span.start)
    operator = probing.source.code[between.start:between.end].strip()
    return Binary(starts[0], operator, between, ends[-1])


def searched_for(words: str, applies: bool = True) -> Situation | None:
    return Situation(words, is_obligation=False) if applies else None


def call_with(probing: Probing, node: Node, binary: Binary, call: str) -> None:
    probing.source.wrap(node.span, f"{call}, ", ")", is_innermost=True)
    probing.source.replace(binary.operator_span, ", ")


def probe_condition(probing: Probing, node: Node) -> None:
    if node.constant is None:
        # A port that tests a number for truth takes 0 for no value.
        holds_a_number = re.fullmatch(OPTIONAL_NUMBER, node.type_name) is not None
        first = probing.add(node.span, SIDES + [searched_for("holds 0", holds_a_number)])
        probing.source.wrap(node.span, *(
            (f"probe::has_value({first}, ", ")") if holds_a_number
            else (f"probe::condition({first}, static_cast<bool>(", "))")))


def probe_comparison(probing: Probing, node: Node, binary: Binary) -> None:
    types = (binary.left.integer, binary.right.integer)
    widest = max(one.bits if one else 0 for one in types)
    if binary.operator in EQUALITIES and not all(types):
        probe_condition(probing, node)
    elif binary.operator in EQUALITIES:
        first = probing.add(node.span, SIDES + [
            searched_for("less"), searched_for("greater"),
            *(searched_for(f"the same low {bits} bits", widest > bits) for bits in (8, 16))])
        call_with(probing, node, binary, f"probe::{EQUALITIES[binary.operator]}({first}")
    else:
        is_limit = binary.left.constant is not None or binary.right.constant is not None
        beside = "one less" if binary.operator in ("<", ">=") else "one more"
        first = probing.add(node.span, SIDES + [
            Situation("equal"), Situation(beside, is_limit) if all(types) else None,
            searched_for("across 2^31", types[0] == types[1] == Integer(32, False)),
            searched_for("over 2^31 apart", all(types) and widest >= 32 and not is_limit)])
        call_with(probing, node, binary,
                  f"probe::compare(probe::Order::{ORDERS[binary.operator]}, {first}")


def bits_of(probing: Probing, node: Node) -> int:
    """How many its magnitude can have, by its types alone."""
    if (constant := node.constant) is not None:
        return max(abs(constant) - 1, 0).bit_length()
    own = node.integer.bits - node.integer.is_signed if node.integer else 63
    if node.kind in CASTS and node.children:
        return min(own, bits_of(probing, node.children[-1]))
    if (binary := binary_of(probing, node)) and binary.operator == "*":
        return min(own, bits_of(probing, binary.left) + bits_of(probing, binary.right))
    return own


def widths(bits: int) -> list[Situation | None]:
    return [Situation(f"beyond {width} bits") if bits >= width else None for width in (32, 53)]


def probe_product(probing: Probing, node: Node, binary: Binary) -> None:
    if node.integer == Integer(64, True) and node.constant is None:
        first = probing.add(node.span, widths(bits_of(probing, node)))
        call_with(probing, node, binary, f"probe::product({first}")


def roundings(is_nearest: bool) -> list[Situation | None]:
    return [searched_for("negative", not is_nearest), searched_for("positive", not is_nearest),
            searched_for("exact", not is_nearest), searched_for("a negative half", is_nearest),
            searched_for("a positive half", is_nearest)]


def probe_limits(probing: Probing, node: Node, callee: Node, arguments: list[Node]) -> None:
    """Of a RangeCheck's `between` or `within`."""
    value = arguments[1]
    is_within = callee.cursor.spelling == "within"
    least = 0 if value.integer and not value.integer.is_signed else None
    can_be_less = is_within or least is None or arguments[2].constant != least
    situations: list[Situation | None] = []
    for axis in [""] if value.integer else ["x ", "y "]:
        situations += [Situation(f"{axis}at the lower limit"),
                       Situation(f"{axis}just below") if can_be_less else None,
                       Situation(f"{axis}at the upper limit"), Situation(f"{axis}just above")]
    first = probing.add(node.span, situations)
    probing.source.wrap(callee.children[0].span, f"probe::limits({first}, ", ")")


def probe_call(probing: Probing, node: Node) -> None:
    callee, *given = node.children
    # A default argument has no text.
    arguments = [one for one in given if one.span.start > node.span.start]
    name = probing.code_of(callee).split("<")[0]
    if not arguments or callee.span.start != node.span.start or node.constant is not None:
        return
    opening = Span(callee.span.end, callee.span.end + 1)
    named = Span(callee.span.start, callee.span.start + len(name))

    def rename(to: str, situations: list[Situation | None], passed: str = "") -> None:
        probing.source.replace(named, f"probe::{to}")
        probing.source.replace(opening, f"({probing.add(node.span, situations)}, {passed}")

    if callee.children and "RangeCheck" in callee.children[0].type_name:
        probe_limits(probing, node, callee, arguments)
    elif name in BOUNDED and len(arguments) == BOUNDED[name][1]:
        rename(BOUNDED[name][0], [Situation(words) for words in BOUNDED[name][2]])
    elif not node.integer:
        return
    elif name in DIRECTED | NEAREST:
        rename("divide" if name.startswith("div") else "shift", roundings(name in NEAREST),
               f"{name}, ")
    elif name == "ratio":
        rename("ratio", roundings(True), "ratio, ")
    elif name == "scale":
        rename("scale", widths(sum(bits_of(probing, one) for one in arguments)) + roundings(True))
    elif name in ("dot", "cross"):
        rename(name, widths(63))
    elif WRAPPING.fullmatch(name):
        rename("wrapping", [searched_for("across 2^32"), searched_for("across 2^31")], f"{name}, ")
