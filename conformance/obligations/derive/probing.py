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

    def is_left_out(self, node: Node) -> bool:
        return self.source.line_of(node.span.start) in self.left_out

    def code_of(self, node: Node) -> str:
        return self.source.code[node.span.start:node.span.end]
