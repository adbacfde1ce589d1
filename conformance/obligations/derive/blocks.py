"""Probes for where a statement is: a port may run it in another order, or under another condition.

Such a port is right in most cases, and neither side of any condition shows it.
"""

import itertools
import re

from .expressions import searched_for
from .faults import shortened
from .probing import Probing
from .source import Span
from .syntax import Node

# How many statements apart two may be, and still be confused.
REACH = 3
LEAVES = re.compile(r"\b(return|continue|break)\b")


def body_of(probing: Probing, statement: Node) -> Node | None:
    """What an `if` runs when its condition holds."""
    if statement.kind != "IF_STMT":
        return None
    end = probing.head_of(statement).end
    return next(one for one in statement.children if one.span.start > end)


def head_words(probing: Probing, statement: Node) -> str:
    """Enough to tell it from its neighbours."""
    if statement.kind != "IF_STMT":
        return shortened(probing.source.words(statement.span), 40)
    return f"if ({shortened(probing.source.words(probing.head_of(statement)), 40)})"


def probe_swap(probing: Probing, first: Node, second: Node) -> None:
    source, span = probing.source, probing.statement_span(second)
    probe = probing.add(span, [searched_for("after the statement before")],
                        f"...; {source.words(span)}")
    source.wrap(probing.statement_span(first),
                f"if (probe::reached({probe})) {{ {source.words(span)} }} ", "")
    source.wrap(span, f"if (!probe::is_on({probe})) {{ ", " }")


def probe_delay(probing: Probing, moved: Node, place: Span, words: str, is_inside: bool) -> None:
    """The fault runs the statement at the start of `place` if `is_inside`, or else after it."""
    source, span = probing.source, probing.statement_span(moved)
    if "#" in probing.code_of(moved):  # A directive cannot be copied onto one line.
        return
    probe = probing.add_to_statement(span, [searched_for(words)])
    source.wrap(span, f"if (!probe::reached({probe})) {{ ", " }")
    again = f" if (probe::is_on({probe})) {{ {source.words(span)} }} "
    source.wrap(place, *(("{" + again, " }") if is_inside else ("", again)))


def probe_earlier_condition(probing: Probing, block: Node, body: Node, head: str,
                            later: list[Node]) -> None:
    source, flag = probing.source, f"held_at_{body.span.start}"
    source.wrap(Span(block.span.start + 1, block.span.end - 1), f" bool {flag} = false;", "")
    source.wrap(probing.statement_span(body), f"{{ {flag} = true; ", " }")
    for statement in later:
        span = probing.statement_span(statement)
        probe = probing.add_to_statement(
            span, [searched_for(f"{words} {head}") for words in ("with", "without")])
        source.wrap(span, f"if (probe::condition({probe}, {flag}) == {flag}) {{ ", " }")


def probe_places(probing: Probing, block: Node, movable: list[Node]) -> None:
    neighbours = {(first.span, second.span) for first, second in itertools.pairwise(block.children)}
    # A declaration cannot be put before the labels of a switch, nor a statement moved past one.
    has_labels = any(one.kind in ("CASE_STMT", "DEFAULT_STMT") for one in block.children)
    for index, first in enumerate(movable):
        later = movable[index + 1:index + 1 + REACH]
        for second in later:
            head, body = head_words(probing, second), body_of(probing, second)
            if (first.span, second.span) in neighbours:
                probe_swap(probing, first, second)
            elif not has_labels:
                probe_delay(probing, first, probing.statement_span(second), f"before {head}", False)
            if body and not has_labels and not LEAVES.search(probing.code_of(body)):
                probe_delay(probing, first, probing.statement_span(body), f"outside {head}", True)
        body = body_of(probing, first)
        if body and later and not has_labels and not LEAVES.search(probing.code_of(body)):
            probe_earlier_condition(probing, block, body, head_words(probing, first), later)
