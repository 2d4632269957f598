"""Content selection: which of a graph's triples describe an entity, and as what facts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from reasoner.english.label_shapes import head_of
from reasoner.english.realisation import words_for
from reasoner.generation.economy import in_order, shortened, without_repetition
from reasoner.generation.facts import Fact, Predicate, Thing
from reasoner.generation.graphs import Graph, is_gender, is_unsaid, naming_properties
from reasoner.generation.labels import has_converse
from reasoner.generation.names import bare_name
from reasoner.linking.names import plain_words
from reasoner.owl.labels import is_foreign
from reasoner.rdf import OWL, RDF, RDFS, Term, Triple, is_blank, is_iri, is_literal, value
from reasoner.rdf.terms import local_name

LONGEST_QUOTATION = 50
"""In words."""
DEEPEST_NESTING = 3
"""How far blank nodes are followed."""


class Selection(NamedTuple):
    facts: list[Fact]
    omitted: list[Triple]


def select(entity: Term, graph: Graph) -> Selection:
    """The facts from an entity and to it, under any IRI that is the same as it."""
    selector = _Selector(graph, entity)
    facts = [*selector.outgoing(entity, DEEPEST_NESTING), *selector.incoming()]
    facts = in_order(shortened(without_repetition(facts)))
    if not facts:  # "Pump 3 is a pump" is better than nothing
        facts = selector.evident
    said = {triple for fact in facts for triple in fact.triples} | selector.naming
    return Selection(facts, sorted(selector.seen - said))


class _Selector:
    def __init__(self, graph: Graph, entity: Term) -> None:
        self._graph, self._entity = graph, entity
        self._aliases = graph.same(entity)
        self._visited = {*self._aliases}
        self.seen: set[Triple] = set()
        self.naming: set[Triple] = set()
        """The triples that a text says by using a name."""
        self.evident: list[Fact] = []
        """The classes that a name gives away."""

    def outgoing(self, node: Term, depth: int) -> Iterator[Fact]:
        terms = self._aliases if node == self._entity else [node]
        triples = [triple for each in terms for triple in self._graph.about(each)]
        self.seen.update(triples)
        subject = self._thing(node)
        if node == self._entity or not subject.label:
            yield from self._classes(node, [each for each in triples if each[1] == RDF.type])
        for triple in triples:
            _, p, o = triple
            if is_literal(o) and self._is_naming(p) and _is_in_name(value(o), subject):
                self.naming.add(triple)
            elif p != RDF.type and self._is_worth_saying(subject, triple):
                yield from self._facts(subject, triple, depth)

    def incoming(self) -> Iterator[Fact]:
        """Turned round to be about the entity, where the label allows."""
        entity = self._thing(self._entity)
        for triple in (each for alias in self._aliases for each in self._graph.mentioning(alias)):
            s, p, o = triple
            if s in self._aliases:
                continue
            self.seen.add(triple)
            if not is_iri(s) or is_unsaid(s) or is_unsaid(p):
                continue
            predicate, other = self._graph.predicate(p), self._thing(s)
            opposites = [
                each for each in sorted(self._graph.inverses(p)) if (o, each, s) in self.seen
            ]
            if opposites:
                yield Fact(entity, self._graph.predicate(opposites[0]), other, (triple,))
            elif self._mirrors(triple):
                continue
            elif p == RDF.type:
                yield Fact(entity, Predicate(f"^{value(p)}", "instance of"), other, (triple,))
            elif has_converse(predicate.label):
                yield Fact(entity, replace(predicate, iri=f"^{predicate.iri}"), other, (triple,))
            else:
                yield Fact(other, predicate, entity, (triple,))

    def _is_naming(self, p: Term) -> bool:
        label = self._graph.predicate(p).label
        return p in naming_properties() or label in words_for("parts_of_names")

    def _mirrors(self, triple: Triple) -> bool:
        """Whether the entity's own facts have its other side, as "next stop" is "previous stop"."""
        s, p, o = triple
        head = head_of(self._graph.predicate(p).label)
        heads = {
            head_of(self._graph.predicate(q).label) for _, q, t in self._graph.about(o) if t == s
        }
        return head in heads or {head, *heads} >= {"predecessor", "successor"}

    def _thing(self, term: Term) -> Thing:
        return self._graph.thing(self._entity if term in self._aliases else term)

    def _classes(self, node: Term, triples: list[Triple]) -> Iterator[Fact]:
        """Only the most specific. Each stands also for the classes that it implies."""
        graph, subject = self._graph, self._thing(node)
        named = {*graph.classes(node)}
        kinds = [triple for triple in triples if triple[2] in named]
        for _, _, kind in kinds:
            if any(graph.is_implied(kind, other) for _, _, other in kinds if other != kind):
                continue
            said = tuple(t for t in kinds if t[2] == kind or graph.is_implied(t[2], kind))
            target = Thing(value(kind), graph.words(kind))
            fact = Fact(subject, graph.predicate(RDF.type), target, said)
            if _gives_away(subject, target.label):
                self.naming.update(said)
                self.evident += [fact] * (node == self._entity)
            else:
                yield fact

    def _is_worth_saying(self, subject: Thing, triple: Triple) -> bool:
        _, p, o = triple
        if is_unsaid(p) or is_unsaid(o) or (subject.gender and is_gender(self._graph.predicate(p))):
            return False
        if o.startswith(f"{triple[0][:-1]}__"):  # DBpedia numbers the parts of a record so
            return False
        if is_literal(o):
            return not is_foreign(triple) and 0 < len(value(o).split()) <= LONGEST_QUOTATION
        # An axiom's class expression is no thing to talk about.
        return o != RDF.nil and not (is_blank(o) and (p in OWL or p in RDFS))

    def _facts(self, subject: Thing, triple: Triple, depth: int) -> Iterator[Fact]:
        predicate = self._graph.predicate(triple[1])
        for target, path in self._items(triple):
            if amount := self._amount(target):
                yield Fact(subject, predicate, amount, (*path, *self._graph.about(target)))
            elif is_iri(target) and self._is_address(target, predicate):
                address = value(target).removeprefix("mailto:").removeprefix("tel:")
                yield Fact(subject, predicate, Thing(None, address), path)
            else:
                yield Fact(subject, predicate, self._thing(target), path)
                if is_blank(target) and depth and target not in self._visited:
                    self._visited.add(target)
                    yield from self.outgoing(target, depth - 1)

    def _items(self, triple: Triple) -> Iterator[tuple[Term, tuple[Triple, ...]]]:
        """An object, or each item if it is a list, with the triples that lead to it."""
        cell = triple[2]
        cells: set[Term] = set()
        while cell not in cells and (items := self._graph.values(cell, RDF.first)):
            yield items[0], (*[triple] * (not cells), *self._graph.about(cell))
            cells.add(cell)
            cell = next(iter(self._graph.values(cell, RDF.rest)), RDF.nil)
        if not cells:
            yield cell, (triple,)

    def _amount(self, node: Term) -> Thing | None:
        """A node that is only a value and its unit, as QUDT, Brick and schema.org write them."""
        parts = {
            self._graph.predicate(p).label.removeprefix("has "): o
            for _, p, o in self._graph.about(node)
            if p != RDF.type
        }
        number = parts.pop("value", None) or parts.pop("numeric value", None)
        unit = parts.pop("unit", None) or parts.pop("unit text", None)
        if not is_blank(node) or parts or not number or not is_literal(number):
            return None
        if not unit:
            return self._graph.thing(number)
        symbol = value(unit) if is_literal(unit) else self._graph.label(unit) or local_name(unit)
        return Thing(None, f"{bare_name(self._graph.thing(number))} ({symbol})")

    def _is_address(self, target: Term, predicate: Predicate) -> bool:
        is_link = head_of(predicate.label) in words_for("addresses") and value(target).startswith(
            "http"
        )
        is_link |= value(target).endswith("/") and not any(
            map(str.isalpha, self._thing(target).label)
        )
        return not self._graph.about(target) and (
            is_link or value(target).startswith(("mailto:", "tel:"))
        )


def _is_in_name(text: str, thing: Thing) -> bool:
    """Whether a name has no word that the thing's own lacks, as "Holt, Mira" has not."""
    return {*plain_words(text)} <= {*plain_words(thing.label)}


def _gives_away(thing: Thing, kind: str) -> bool:
    """Whether a thing is called by its class, as "Room 12" and "the pump" are."""
    words, start = plain_words(re.sub(r"(\d+)", r" \1", bare_name(thing))), plain_words(kind)
    rest = words[len(start) :]
    return words[: len(start)] == start and not any(word.isalpha() and word[1:] for word in rest)
