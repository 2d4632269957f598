"""One temporal network for text, TimeML and OWL-Time, and the triples that follow from it."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import cache, cached_property
from itertools import islice
from typing import Any

from reasoner.errors import LimitError
from reasoner.evidence import Finding, Statement
from reasoner.knowledge.graph import intervals
from reasoner.knowledge.graph.citing import deferred, resolve, worded
from reasoner.owl import Closure
from reasoner.rdf import Term, Triple
from reasoner.temporal import Constraint, Network, Relation

MAX_TRIPLES = 3_000_000
"""The closure of n intervals in a row has n² pairs, so this is reached at about 1,700 of them."""

_MAX_QUOTED = 8


class Timeline:
    """What a closure says about time, and `others` that no property can express."""

    def __init__(self, closure: Closure, others: Iterable[Statement[Constraint]] = ()) -> None:
        self._closure = closure
        stated = [deferred(c, closure, triple) for triple, c in intervals.constraints(closure)]
        self._whole = Network([*stated, *others], label=self._name)
        self._conflicts = self._whole.conflicts()

    def __len__(self) -> int:
        return len(self._whole.intervals)

    def findings(self) -> list[Finding]:
        findings = []
        for conflict in self._conflicts:
            claims = "; ".join(worded(each).claim for each in conflict[:_MAX_QUOTED])
            more = f"; and {len(conflict) - _MAX_QUOTED} more" if conflict[_MAX_QUOTED:] else ""
            message = f"these cannot all hold: {claims}{more}"
            findings.append(
                Finding.from_conflict("time/inconsistent", message, map(resolve, conflict))
            )
        return findings

    def triples(self, properties: Collection[Term]) -> list[Triple]:
        """Everything that follows, for some of the temporal properties."""
        triples = list(islice(self._derive(properties), MAX_TRIPLES + 1))
        if len(triples) > MAX_TRIPLES:
            raise LimitError(
                f"the query needs more than {MAX_TRIPLES:,} triples about the order of events;"
                " name the properties that it uses, or load fewer sources"
            )
        return triples

    def explain(self, triple: Triple) -> Statement[Any] | None:
        first, predicate, second = triple
        relation = intervals.PROPERTIES.get(predicate)
        if relation is None or first == second or {first, second} & self._instants:
            return None
        if self._sound.relation(first, second) not in relation:
            return None
        return self._sound.explain(first, second, relation)

    def _derive(self, properties: Collection[Term]) -> Iterator[Triple]:
        @cache
        def implied(relation: Relation) -> list[Term]:
            return [each for each in sorted(properties) if relation in intervals.PROPERTIES[each]]

        for first, relation, second in self._sound.closure():
            if first != second and first not in self._instants and second not in self._instants:
                yield from ((str(first), each, str(second)) for each in implied(relation))

    @cached_property
    def _instants(self) -> set[Term]:
        return intervals.instants(self._closure)

    @cached_property
    def _sound(self) -> Network:
        """The network without its conflicts, from which anything at all would follow."""
        if not self._conflicts:
            return self._whole
        doubted = {each for conflict in self._conflicts for each in conflict}
        return Network((s for s in self._whole.statements if s not in doubted), label=self._name)

    def _name(self, interval: Hashable) -> str:
        return self._closure.name(str(interval))
