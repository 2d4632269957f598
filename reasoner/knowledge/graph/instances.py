"""What only a query is told: doubtful members and subsets, and exemplifying sentences."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from reasoner.discourse import Document
from reasoner.discourse.instances.assumptions import DOUBTFUL, assumed
from reasoner.discourse.instances.constructions import Instantiation
from reasoner.discourse.instances.exclusions import connectives_of
from reasoner.discourse.instances.linking import Passage
from reasoner.discourse.instances.words import words
from reasoner.english.syntax import Node
from reasoner.evidence import Standing, Statement
from reasoner.knowledge.graph.annotations import Fact
from reasoner.knowledge.iris import thing_iri
from reasoner.logic.terms import Term
from reasoner.rdf import RDF, RDFS, R, literal

_LIKELY = 0.5
_CONTINUING = ("ellipsis", "comparison", "conjunct")
"""These go on with a story, and do not illustrate it."""


class Instances:
    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def _inferred(self) -> list[Instantiation]:
        """What a construction states is left to the logic, which knows when it is denied."""
        from reasoner.learning.sets.model import shipped

        passage = Passage(each.tree for each in self._document.sentences)
        stated = {link.rule for link in passage.stated}
        by_rule = (link for link in passage.links if link.rule not in stated)
        return [*by_rule, *shipped().links(passage, _LIKELY)]

    @cached_property
    def doubtful(self) -> list[Statement[Term]]:
        known = {each.content for each in self._document.statements}
        found = assumed(self._inferred, self._document.sentences, DOUBTFUL)
        return [each for each in found if each.content not in known]

    def examples(self, *, assume: bool) -> Iterator[Fact]:
        """Mark a sentence that says "for example", or whose subject is in a set just before it."""
        subjects = {
            item.sentence
            for whole, item, rule, _ in (self._inferred if assume else ())
            if whole.sentence == item.sentence - 1 and whole.role == item.role == "nsubj"
            if rule not in _CONTINUING
        }
        for index, (general, example) in enumerate(pairwise(self._document.sentences), start=1):
            is_stated = example.tree and _says_so(example.tree.root)
            if not (is_stated or index in subjects):
                continue
            claim = "it gives an instance of the sentence before"
            reason: Statement[object] = Statement(None, claim, example.source)
            if not is_stated:
                standing, kind = Standing.ASSUMED, "instantiation"
                reason = Statement(None, claim, example.source, standing, kind, confidence=DOUBTFUL)
            yield (self._iri(index), R.exemplifies, self._iri(index - 1)), reason
            for place, each in ((index - 1, general), (index, example)):
                text = each.source.text or ""
                written = Statement(None, text, each.source)
                yield (self._iri(place), RDF.type, R.Sentence), written
                yield (self._iri(place), RDFS.label, literal(text)), written

    def _iri(self, index: int) -> str:
        scope = self._document.history.now.name.rpartition("#")[0]
        return f"<{thing_iri(f'{scope}#sentence.{index + 1}')}>"


def _says_so(root: Node) -> bool:
    opening = (root, *root.all("nsubj"))
    return any(connectives_of(each) & words("example") for each in opening)
