"""Walks a function, and adds the probes for its loops, refusals and statements."""

import itertools
import re
from dataclasses import dataclass, field

from .blocks import probe_places
from .expressions import (EQUALITIES, ORDERS, SIDES, binary_of, probe_call, probe_comparison,
                          probe_condition, probe_product, searched_for)
from .faults import Fault, Site, Situation, shortened
from .probing import Probing
from .source import Span
from .subjects import probe_subjects
from .syntax import Node

# What computes nothing that a port must: macros, assertions, capacity and the text of messages.
INERT = re.compile(r"(static |inline )?constexpr |(static_)?assert\(|[A-Z_]{4,}\(|requires\b|"
                   r"(if \([^;{]*\) (\{\s*)?)?panic\(|[\w.()>-]+\.reserve\(")
MESSAGE_TYPES = re.compile(r"(const )?(std::basic_string<char>|char ?(\*|\[\d+\]))")
REFUSES = re.compile(r"Refusal|Result<|optional<Reason>|Outcome|Settlement")
ERROR_NAME = re.compile(r"(?:ErrorCode|Reason|Outcome)::(\w+)|\b(undeclared|no_such_body)\(")
LOOP_SITUATIONS = ("none", "one", "the first of several", "the last of several", "their order")


@dataclass(frozen=True)
class RefusalSite:
    site: Site
    probe: int
    error: str | None  # Its name, unless another function chooses it.


@dataclass
class Walk:
    probing: Probing
    keeps_state: frozenset[str]  # The clauses whose refusals could leave a state changed.
    refusals: list[RefusalSite] = field(default_factory=list)

    def run(self) -> None:
        self.visit(self.probing.function.body)
        for first, second in itertools.combinations(self.refusals, 2):
            if first.error is None or first.error != second.error:
                self.add_refusal_fault(first, f"together with {shortened(second.site.code)}",
                                       then_probe=second.probe)
        for refusal in self.refusals:
            if refusal.site.clause in self.keeps_state:
                self.add_refusal_fault(refusal, "the state is unchanged", shows_state=True)

    def add_refusal_fault(self, refusal: RefusalSite, words: str, then_probe: int | None = None,
                          shows_state: bool = False) -> None:
        site, faults = refusal.site, self.probing.faults
        code = f"{shortened(site.code)} | {words}"
        faults.all.append(Fault(faults.unique(f"{site.function} | {code}"), site.clause, site.place,
                                refusal.probe, True, then_probe, shows_state))

    def is_inert(self, node: Node) -> bool:
        return (node.span.start >= node.span.end or self.probing.is_left_out(node)
                or INERT.match(self.probing.code_of(node)) is not None
                or (node.kind == "CONDITIONAL_OPERATOR"
                    and MESSAGE_TYPES.fullmatch(node.type_name) is not None))

    def visit(self, node: Node) -> None:
        if self.is_inert(node):
            return
        binary = binary_of(self.probing, node)
        if node.kind == "COMPOUND_STMT":
            self.visit_block(node)
        elif node.kind in ("IF_STMT", "WHILE_STMT", "FOR_STMT"):
            self.visit_control(node)
        elif node.kind == "CXX_FOR_RANGE_STMT":
            self.visit_range_loop(node)
        elif node.kind == "CONDITIONAL_OPERATOR":
            self.visit_condition(node.children[0])
            self.visit_all(node.children[1:])
        elif binary and binary.operator in ("&&", "||"):
            self.visit_condition(binary.left)
            self.visit_condition(binary.right)
        elif binary and binary.operator in ORDERS | EQUALITIES:
            probe_comparison(self.probing, node, binary)
            self.visit_all([binary.left, binary.right])
        else:
            if binary and binary.operator == "*":
                probe_product(self.probing, node, binary)
            elif node.kind == "CALL_EXPR" and node.children and not binary:
                probe_call(self.probing, node)
            self.visit_all(node.children)

    def visit_all(self, nodes: list[Node]) -> None:
        # Clang lists some nodes twice, such as the items of a braced list.
        for node in {(one.span, one.kind): one for one in nodes}.values():
            self.visit(node)

    def visit_condition(self, node: Node) -> None:
        if self.is_inert(node):
            return
        binary = binary_of(self.probing, node)
        is_negation = self.probing.code_of(node).startswith("!") and not binary
        if node.kind == "PAREN_EXPR" or (is_negation and node.children[-1].kind == "PAREN_EXPR"):
            self.visit_condition(node.children[-1])
            return
        if not binary or binary.operator not in {"&&", "||", *ORDERS, *EQUALITIES}:
            probe_condition(self.probing, node)
        self.visit(node)

    def visit_block(self, block: Node) -> None:
        probe_places(self.probing, block, [one for one in block.children if self.can_move(one)])
        for statement in block.children:
            self.visit_statement(statement)

    def can_move(self, statement: Node) -> bool:
        return not self.is_inert(statement) and (
            statement.cursor.kind.is_expression()
            or statement.kind in ("IF_STMT", "WHILE_STMT", "FOR_STMT", "CXX_FOR_RANGE_STMT")
        ) and not self.probing.code_of(statement).startswith("if constexpr")

    def visit_statement(self, node: Node) -> None:
        is_expression = not self.is_inert(node) and node.cursor.kind.is_expression()
        if is_expression or (node.kind == "IF_STMT" and self.can_move(node)):
            probe_subjects(self.probing, node)
        if is_expression:
            span = self.probing.statement_span(node)
            probe = self.probing.add(span, [searched_for("its effect")])
            self.probing.source.wrap(node.span, f"(probe::reached({probe}) ? void() : void(", "))")
        self.visit(node)

    def visit_control(self, node: Node) -> None:
        head = self.probing.head_of(node)
        inside = [one for one in node.children if one.span.start < head.end]
        bodies = [one for one in node.children if one.span.start > head.end]
        if not self.probing.code_of(node).startswith("if constexpr"):
            self.visit_head(node, head, inside, bodies[0])
        for body in bodies:
            self.visit_statement(body)

    def visit_head(self, node: Node, head: Span, inside: list[Node], body: Node) -> None:
        source = self.probing.source
        declared = [one for one in inside if one.kind == "VAR_DECL" and one.span == head]
        if declared:
            # The probe of a loop is in its body, where the condition is never false.
            probe = self.probing.add(head, SIDES if node.kind == "IF_STMT" else [SIDES[0], None])
            test = f"probe::condition({probe}, static_cast<bool>({declared[0].cursor.spelling}))"
            if node.kind == "IF_STMT":
                before, after = self.refusal_probe(node, head, body)
                source.wrap(head, "", f"; {before}{test}{after}")
            else:
                span = self.probing.statement_span(body)
                source.wrap(span, f"{{ if (!{test}) break; ", " }")
            self.visit(declared[0])
            return
        for part in inside:
            is_condition = part.cursor.kind.is_expression() and (
                source.code[part.span.end] == ";" and part.span.start > head.start
                if node.kind == "FOR_STMT" else part.span.end == head.end)
            if is_condition:
                source.wrap(part.span, *self.refusal_probe(node, part.span, body))
            (self.visit_condition if is_condition else self.visit)(part)

    def refusal_probe(self, node: Node, condition: Span, body: Node) -> tuple[str, str]:
        """What goes around the condition, if this statement refuses something."""
        action = self.probing.code_of(body).lstrip("{ \n")
        named = ERROR_NAME.search(action)
        returns = action.startswith("return") and REFUSES.search(self.probing.function.result) and (
            named or re.search(r"refusal|error\(|Error|check_|unknown_", action))
        fails = re.match(r"(return )?[\w.]*(fail|drop)\(", action)
        if node.kind != "IF_STMT" or not (returns or fails):
            return "", ""
        probe = self.probing.add(condition, [None])
        self.refusals.append(RefusalSite(self.probing.site(condition), probe,
                                         named[named.lastindex or 0] if named else None))
        return f"probe::refuses({probe}, static_cast<bool>(", "))"

    def visit_range_loop(self, node: Node) -> None:
        head = self.probing.head_of(node)
        source = self.probing.source
        items = Span(source.code.index(" :", head.start) + 2, head.end)
        is_listed = source.words(items).startswith("{")
        inside = [one for one in node.children if items.start <= one.span.start < items.end]
        is_fixed = is_listed or any("std::array<" in one.type_name[:17] for one in inside)
        probe = self.probing.add(head, [
            None if is_fixed and words in ("none", "one") else Situation(words)
            for words in LOOP_SITUATIONS] + [searched_for("more than 16", not is_fixed)],
            f"for ({source.words(head)})")
        source.wrap(items, f" probe::{'each_listed' if is_listed else 'each'}({probe}, ", ")")
        self.visit_all(inside)
        self.visit_statement(node.children[-1])
