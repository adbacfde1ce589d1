"""What the probes of one function share."""

from dataclasses import dataclass

from .faults import Faults, Site, Situation
from .source import Source, Span
from .syntax import Function, Node


@dataclass
class Probing:
    source: Source
    function: Function
    clause: str
    clauses_of_lines: dict[int, str]
    left_out: frozenset[int]  # Lines.
    faults: Faults

    def site(self, span: Span, code: str | None = None) -> Site:
        line = self.source.line_of(span.start)
        return Site(self.clauses_of_lines.get(line, self.clause),
                    f"{self.source.path.name} {self.function.name}",
                    code or self.source.words(span), f"{self.source.name}:{line}")

    def add(self, span: Span, situations: list[Situation | None], code: str | None = None) -> int:
        return self.faults.add_site(self.site(span, code), situations)

    def add_to_statement(self, span: Span, situations: list[Situation | None]) -> int:
        """One of the many sites that a whole statement has."""
        return self.faults.add_site(self.site(span), situations, is_apart=True)

    def is_left_out(self, node: Node) -> bool:
        return self.source.line_of(node.span.start) in self.left_out

    def statement_span(self, node: Node) -> Span:
        """With its semicolon."""
        ends_later = self.source.code[node.span.end] == ";"
        return Span(node.span.start, node.span.end + ends_later)

    def head_of(self, node: Node) -> Span:
        """What is between the brackets of an `if`, a `while` or a `for`."""
        opening = self.source.code.index("(", node.span.start)
        return Span(opening + 1, self.source.closing(opening))

    def code_of(self, node: Node) -> str:
        return self.source.code[node.span.start:node.span.end]
