"""Probes for what a statement acts on: a port may leave it out for one kind of body or value.

The order of each list of kinds is that of `kinds_of` in probe/subjects.hpp.
"""

import re
from collections.abc import Iterator

from .expressions import searched_for
from .faults import Situation
from .probing import Probing
from .syntax import Node

OF_A_BODY = ["kinematic", "static", "asleep", "a sensor", "locked", "owned", "past id 2^31"]
OF_A_RECORD = {
    "Body": OF_A_BODY, "stages::Actor": OF_A_BODY, "Vector<int>": ["(0, 0)"],
    "Member": ["a spectator", "not playing", "away", "a bot"],
    "Peer": ["pending", "dropped"],
}
# Any other expression may be unsafe to evaluate before the statement's own checks.
PLAIN_NAME = re.compile(r"\w+(\.\w+)*")


def kinds_of(node: Node) -> list[str | None]:
    if (integer := node.integer) is None:
        return list(OF_A_RECORD.get(re.sub(r"^(const )?actionnet::", "", node.type_name), []))
    if node.type_name.endswith(("bool", "unsigned long")) or node.constant is not None:
        return []  # A flag has its conditions, and a size its loops.
    if integer.bits == 8:
        return ["0"]
    return ["0", "negative" if integer.is_signed else f"past 2^{integer.bits - 1}",
            f"past 2^{integer.bits // 2}"]


def names_in(probing: Probing, node: Node, statement: Node) -> Iterator[Node]:
    """The variables and fields that exist before the statement."""
    if node.kind in ("LAMBDA_EXPR", "COMPOUND_STMT", "DECL_STMT", "VAR_DECL"):
        return
    is_a_name = node.kind in ("DECL_REF_EXPR", "MEMBER_REF_EXPR")
    if is_a_name and PLAIN_NAME.fullmatch(code := probing.code_of(node)):
        declared = re.compile(rf"[\w&*\]>] ?[ \[]{code.split('.')[0]}(?= =|[,\]{{]| :)")
        if not declared.search(probing.code_of(statement)) or statement.kind != "IF_STMT":
            yield node
    for child in node.children:
        yield from names_in(probing, child, statement)


def probe_subjects(probing: Probing, statement: Node) -> None:
    """`statement` is an expression or an `if`."""
    span = probing.statement_span(statement)
    names = {probing.code_of(one): one for one in names_in(probing, statement, statement)}
    for name, node in names.items():
        situations: list[Situation | None] = [
            searched_for(f"where {name} is {kind}") for kind in kinds_of(node)]
        if situations:
            probe = probing.add_to_statement(span, situations)
            probing.source.wrap(
                span, f"{{ if (!probe::omits({probe}, {len(situations)}, {name})) {{ ", " } }")
