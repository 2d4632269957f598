"""Which resources are events, and what they are called."""

from __future__ import annotations

from collections import defaultdict
from typing import Any, NamedTuple

from reasoner import rdf
from reasoner.english.meanings import word_class
from reasoner.english.words.morphology import lemma
from reasoner.evidence import Source, Statement
from reasoner.knowledge.graph import Dataset
from reasoner.knowledge.graph.time.intervals import term_of
from reasoner.knowledge.graph.time.network import TimeNetwork
from reasoner.knowledge.iris import is_thing_iri
from reasoner.knowledge.timeline.english import UnnamedEvents
from reasoner.knowledge.timeline.results import LeftOut
from reasoner.rdf import RDF, RDFS, TIME, R, Term, Triple


class Role(NamedTuple):
    term: Term
    label: str
    description: str
    source: Source | None


class Cast:
    """The actual events of a dataset, in reading order, and the network that they are in.

    Dates, and events that are not actual, stay in the network: they can order the others.
    """

    def __init__(self, dataset: Dataset) -> None:
        self._closure = closure = dataset.closure
        self._about: dict[tuple[Term, Term], list[Triple]] = defaultdict(list)
        for predicate in (RDFS.label, R.subject, R.object, R.context):
            for triple in closure.match(p=predicate):
                self._about[triple[:2]].append(triple)
        self.reasons: list[Statement[Any]] = []
        """Why the events are there, and are described as they are."""

        unnamed = UnnamedEvents(dataset.text) if dataset.text else None
        self.time = dataset.time
        if unnamed and unnamed.facts:
            self.time = TimeNetwork(closure, [*dataset.other_times, *unnamed.facts])

        shared = {
            term: Role(term, label, description, statement.source)
            for term, label, description, statement in (unnamed.shared if unnamed else ())
        }
        mentions = self._mentions(dataset)
        roles = [self._role(term, mentions[term]) for term in sorted(mentions.keys() - shared)]
        self.roles = sorted([*roles, *shared.values()], key=_position)
        left_out = [
            LeftOut(closure.name(s), rdf.value(o), self._source(self._label(s) or (s, p, o)))
            for s, p, o in closure.match(p=R.context)
        ]
        self.left_out = sorted([*left_out, *(unnamed.left_out if unnamed else ())], key=_position)

    def _mentions(self, dataset: Dataset) -> dict[Term, Triple | None]:
        """Each event, and some triple about it."""
        closure, times = self._closure, self.time.times
        found: dict[Term, Triple | None] = dict.fromkeys(
            filter(None, map(term_of, self.time.network.intervals))
        )
        for _, (triple, *_) in reversed(times.readings):
            found |= {term: triple for term in triple[::2] if term in found}
        found |= times.declarations()
        # A TIMEX3 is the only thing that is read from a text and is said to be a temporal entity.
        timexes = (s for s, _, _ in closure.match(None, RDF.type, TIME.TemporalEntity))
        dates = {*filter(is_thing_iri, timexes), *(dataset.text.dates if dataset.text else ())}
        hidden = times.auxiliary() | dates
        events = {
            term: triple
            for term, triple in found.items()
            if term not in hidden and (self._label(term) or not is_thing_iri(term))
        }
        events |= {triple[0]: triple for triple in closure.match(None, RDF.type, R.Event)}
        return {term: each for term, each in events.items() if (term, R.context) not in self._about}

    def _role(self, term: Term, mention: Triple | None) -> Role:
        label = self._closure.name(term)
        doer, target = (self._about.get((term, role), [])[:1] for role in (R.subject, R.object))
        if not doer and lemma(label, "VBD") in word_class("alternating"):
            doer, target = target, doer  # "the crane collapsed"
        words = [*map(self._participant, doer), label, *map(self._participant, target)]
        if mention and mention[2] == R.Event:
            self._cite(mention)
        return Role(term, label, " ".join(words), self._source(self._label(term) or mention))

    def _participant(self, triple: Triple) -> str:
        self._cite(triple)
        term = triple[2]
        is_nameless = is_thing_iri(term) and not self._label(term)
        return "something" if is_nameless else self._closure.name(term)

    def _cite(self, triple: Triple) -> None:
        self.reasons += filter(None, [self._closure.explain(triple)])

    def _label(self, term: Term) -> Triple | None:
        return next(iter(self._about.get((term, RDFS.label), ())), None)

    def _source(self, triple: Triple | None) -> Source | None:
        return next(iter(self._closure.sources(triple)), None) if triple else None


def _position(item: Role | LeftOut) -> tuple[str, int, int]:
    return item.source.position if item.source else ("", 0, 0)
