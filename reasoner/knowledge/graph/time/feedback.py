"""The rules and the temporal network, where each has premises that only the other derives."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from reasoner.errors import LimitError
from reasoner.evidence import Finding, Severity, Source, Statement
from reasoner.knowledge.graph.citing import resolve
from reasoner.knowledge.graph.time.network import DERIVED, TimeNetwork
from reasoner.knowledge.graph.time.settling import TimeFact
from reasoner.owl import Closure, Rule
from reasoner.owl.closure import Reason
from reasoner.owl.rules import is_variable
from reasoner.rdf import OWL, RDF, RDFS, TIME, R, Term, Triple, is_blank, shorten

MAX_FED = 200_000
"""The most triples that the network hands to the rules."""

MAX_TURNS = 20
"""The most times that it does so."""

_AS_SUBJECT = frozenset(
    [
        RDFS.subPropertyOf,
        OWL.equivalentProperty,
        OWL.inverseOf,
        OWL.propertyDisjointWith,
        OWL.sameAs,
    ]
)
_AS_OBJECT = _AS_SUBJECT - {RDFS.subPropertyOf} | {OWL.onProperty, OWL.assertionProperty, RDF.first}
_TRAITS = frozenset([OWL.FunctionalProperty, OWL.InverseFunctionalProperty])


class Feedback:
    """Closes triples and time in turn, until neither has news for the other.

    `close` gives the closure of the same triples and rules as `closure`, with more facts.
    """

    def __init__(
        self,
        closure: Closure,
        close: Callable[[list[tuple[Triple, Reason]]], Closure],
        rules: Sequence[Rule],
        other_times: Sequence[TimeFact],
    ) -> None:
        self.closure, self.time = closure, TimeNetwork(closure, other_times)
        self._rules = rules
        self._fed: dict[Triple, Reason] = {}
        self._refused: set[Term] = set()
        for turn in range(MAX_TURNS + 1):
            if not (news := self._news(MAX_FED - len(self._fed) if turn < MAX_TURNS else 0)):
                break
            self._fed |= {triple: partial(_proof, self.time, triple) for triple in news}
            self.closure = close([*self._fed.items()])
            self.time = TimeNetwork(self.closure, other_times, known=self._fed)

    def findings(self) -> list[Finding]:
        """What the network does without, and what the rules were not given."""
        return [*self._omissions(), *self.time.findings()]

    def _news(self, budget: int) -> list[Triple]:
        """All that is new of each property that the rules use, or none of it if it is too much."""
        news: list[Triple] = []
        for predicate in sorted({each for each, _ in self._uses()} - self._refused):
            triples = self.time.match(None, frozenset([predicate]), None)
            try:
                known = set(self.closure.match(p=predicate))
                more = [*islice((t for t in triples if t not in known), budget - len(news) + 1)]
            except LimitError:
                more = None
            if more is None or len(news) + len(more) > budget:
                self._refused.add(predicate)
            else:
                news += more
        return news

    def _uses(self) -> Iterator[tuple[Term, Triple | Rule]]:
        """Each temporal property from which more may follow than the network knows, and by what."""
        temporal, match = frozenset(DERIVED), self.closure.match
        for rule in self._rules:
            named = {p for _, p, _ in rule.body}
            used = temporal if any(map(is_variable, named)) else temporal & named
            yield from ((each, rule) for each in sorted(used))
        if not (self.closure.count(s=temporal) or self.closure.count(o=temporal)):
            return
        yield from ((t[0], t) for t in match(temporal, _AS_SUBJECT) if _is_foreign(t[2]))
        yield from ((t[2], t) for t in match(None, _AS_OBJECT, temporal) if _is_foreign(t[0]))
        yield from ((t[0], t) for t in match(temporal, RDF.type, _TRAITS))
        typing = match(temporal, [RDFS.domain, RDFS.range])
        yield from ((t[0], t) for t in typing if _is_foreign(t[2]) and not is_blank(t[2]))

    def _omissions(self) -> Iterator[Finding]:
        uses = dict(reversed([each for each in self._uses() if each[0] in self._refused]))
        for predicate, use in sorted(uses.items()):
            message = (
                f"this is applied where {shorten(predicate)} is stated, but not to every pair"
                f" that the order of events gives it: the limit is {MAX_FED:,} triples"
                f" in {MAX_TURNS} turns"
            )
            proof = use.reason if isinstance(use, Rule) else self.closure.explain(use)
            parts = resolve(proof).support() if proof else ()
            cited = [each.source for each in parts if each.source] or [Source("<derived>")]
            yield Finding.at(cited[-1], "owl/not-applied", Severity.WARNING, message, cited)


def _proof(time: TimeNetwork, triple: Triple) -> Statement[Any]:
    proof = time.explain(triple)
    assert proof
    return resolve(proof)


def _is_foreign(term: Term) -> bool:
    return not any(term in each for each in (TIME, R, OWL, RDF, RDFS))
