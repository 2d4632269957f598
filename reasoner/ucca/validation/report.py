"""Findings in words that an annotator can act on."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from reasoner.evidence import Finding, Severity, Source
from reasoner.ucca.categories import Category
from reasoner.ucca.nodes import Edge, Node, Token, Unit
from reasoner.ucca.passage import Passage
from reasoner.ucca.restrictions import RESTRICTIONS, Profile

QUOTED_TOKENS = 12
QUOTED_CHARACTERS = 120
NAMED_PARTS = 4


class Report:
    """The findings of one passage under one profile."""

    def __init__(self, passage: Passage, profile: Profile | None) -> None:
        self.passage, self.profile = passage, profile
        self.findings = [replace(each, message=_explained(each)) for each in passage.faults]
        self.is_whole = all(each.severity is not Severity.ERROR for each in passage.faults)
        """If not, the reader lost edges, and what seems to be missing may be among them."""
        self._openings: dict[Node, list[Token]] = {}

    def add(self, code: str, at: Node | Edge, what: str, related: Iterable[Edge] = ()) -> None:
        rule = RESTRICTIONS[code]
        if rule.holds_in(self.profile):
            sources = (self._source(edge, self.link(edge)) for edge in related)
            found = Finding.at(self._source(at), rule.code, rule.severity, what, sources)
            self.findings.append(replace(found, message=_explained(found)))

    def name(self, node: Node) -> str:
        """Its id and words, as in `unit 1.4 "the dog"`."""
        kind = "token" if isinstance(node, Token) else "unit"
        return f"{kind} {node.id} {self._quote(node)}".rstrip()

    def parts(self, edges: list[Edge]) -> str:
        """Children with their labels, as in `A "Omar", remote P "left"`."""
        named = [
            f"{role(edge)} {self._quote(edge.child) or edge.child.id}"
            for edge in edges[:NAMED_PARTS]
        ]
        more = len(edges) - len(named)
        return ", ".join(named) + (f" and {more} more" if more else "")

    def link(self, edge: Edge) -> str:
        return f"{self.name(edge.parent)} has {self.parts([edge])}"

    def _words(self, node: Node) -> str:
        """Its first few tokens, with "…" for whatever is passed over."""
        tokens = self._opening(node)
        shown = tokens[:QUOTED_TOKENS]
        gaps = {b for a, b in pairwise(shown) if b.position > a.position + 1}
        text = " ".join(f"… {each.text}" if each in gaps else each.text for each in shown)
        is_cut = len(tokens) > len(shown) or len(text) > QUOTED_CHARACTERS
        return text[:QUOTED_CHARACTERS] + " …" * is_cut

    def _quote(self, node: Node) -> str:
        if words := self._words(node):
            return f'"{words}"'
        return "(implicit)" if isinstance(node, Unit) and node.is_implicit else ""

    def _opening(self, top: Node) -> list[Token]:
        # Kept for each node, so that a finding at every level of a deep passage stays linear.
        known = self._openings
        stack = [(top, False)]
        while stack:
            node, is_ready = stack.pop()
            if isinstance(node, Token):
                known[node] = [node]
            elif isinstance(node, Unit) and (is_ready or node not in known):
                children = [edge.child for edge in node.outgoing if not edge.is_remote]
                if is_ready:
                    tokens = {token for child in children for token in known[child]}
                    ordered = sorted(tokens, key=lambda token: token.position)
                    known[node] = ordered[: QUOTED_TOKENS + 1]
                else:
                    known[node] = []
                    stack += [(node, True), *((child, False) for child in children)]
        return known[top]

    def _source(self, part: Node | Edge, text: str | None = None) -> Source:
        return Source(self.passage.file, part.line or self.passage.line, part.column, text)


def role(edge: Edge) -> str:
    is_token = edge.labels == (Category.TERMINAL,) and isinstance(edge.child, Token)
    labels = "token" if is_token else "|".join(edge.labels) or "unlabelled"
    return f"remote {labels}" if edge.is_remote else labels


def _explained(finding: Finding) -> str:
    what = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in finding.message)
    rule = RESTRICTIONS.get(finding.code)
    return f"{what}: {rule.reason[0].lower()}{rule.reason[1:]}" if rule else what
