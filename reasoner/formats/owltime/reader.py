"""What triples in OWL-Time say, as constraints and gaps."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from reasoner.evidence import Finding, Severity
from reasoner.formats.owltime import values
from reasoner.formats.owltime.values import Position
from reasoner.formats.owltime.vocabulary import PROPERTIES, TO_INSTANT
from reasoner.rdf import RDF, TIME, R, Term, Triple, is_literal, shorten, value
from reasoner.temporal import Constraint, Gap, Instant, Relation, end, start
from reasoner.temporal.constraints import Amount
from reasoner.temporal.relations import WITHIN, union

if TYPE_CHECKING:
    from reasoner.owl import Closure

_Value = TypeVar("_Value")

_WRITTEN_POSITIONS = (
    *(TIME.inXSDDateTimeStamp, TIME.inXSDDateTime, TIME.inXSDDate),
    *(TIME.inXSDgYearMonth, TIME.inXSDgYear),
)
_DESCRIBED_POSITIONS = (TIME.inDateTime, TIME.inTimePosition, TIME.inTemporalPosition)
_DESCRIBED_DURATIONS = (TIME.hasDuration, TIME.hasDurationDescription, TIME.hasTemporalDuration)
_CLASSES = (
    TIME.TemporalEntity,
    TIME.Interval,
    TIME.ProperInterval,
    TIME.DateTimeInterval,
    TIME.Instant,
)
_TOUCHING = {
    (True, True): (Relation.EQUALS, Relation.EQUALS),
    (True, False): (Relation.STARTS, Relation.FINISHES),
    (False, True): (Relation.FINISHED_BY, Relation.STARTED_BY),
}
"""What "meets" and "is met by" come to, by whether the first and the second are instants."""


class Reading(NamedTuple):
    """One fact, and the triples that state it."""

    fact: Constraint | Gap
    triples: tuple[Triple, ...]


class Times:
    """The temporal entities of a closure. One not known to be an instant is taken to have length.

    In facts, an interval is its term, and an instant is an `Instant` of its term.
    """

    def __init__(self, closure: Closure) -> None:
        self._closure = closure
        self._used = closure.properties()
        self._faults: dict[Triple, ValueError] = {}
        self._descriptions: dict[Term, list[Triple]] = defaultdict(list)
        for triple in self._with(*values.DESCRIBING):
            self._descriptions[triple[0]].append(triple)
        positions = self._positions()
        durations = [
            *self._written(values.written_duration, TIME.hasXSDDuration),
            *self._described(values.described_duration, *_DESCRIBED_DURATIONS),
        ]

        self.proper = self._instances(TIME.ProperInterval)
        """What is declared to have length."""
        self.instants = {
            *self._instances(TIME.Instant),
            *(s for s, _, _ in self._with(*_WRITTEN_POSITIONS, *_DESCRIBED_POSITIONS)),
            *(s for s, _, _ in self._with(R.earliest, R.latest)),
            *(o for _, _, o in self._with(*TO_INSTANT)),
        }
        """The time:Instants, which do not include intervals of no length."""
        brief = {triples[0][0] for (_, most), triples in durations if most == 0}
        self._points = self.instants | ({*brief, *self._degenerate(positions)} - self.proper)
        self._points |= {s for s, _, o in self._with(TIME.hasTime) if o in self._points}

        self.readings = [
            *self._relations(),
            *self._occasions(),
            *self._alternatives(),
            *self._dates(positions),
            *self._periods(),
            *(Reading(Gap.lasting(self.node(t[0][0]), *limits), t) for limits, t in durations),
            *self._gaps(),
        ]

    def node(self, term: Term) -> Hashable:
        return Instant(term) if term in self._points else term

    def declarations(self) -> dict[Term, Triple]:
        """The triple that makes each thing a temporal entity, whether or not a fact places it."""
        return {t[0]: t for each in _CLASSES for t in self._closure.match(None, RDF.type, each)}

    def auxiliary(self) -> set[Term]:
        """The entities that are the time, an end or the length of something else."""
        holding = TIME.hasBeginning, TIME.hasEnd, TIME.hasTime, *_DESCRIBED_DURATIONS
        return {o for _, _, o in self._with(*holding)}

    def findings(self) -> Iterator[Finding]:
        """An error for each impossible value, and a warning for each that is not applied."""
        for triple, fault in self._faults.items():
            is_error = isinstance(fault, values.InvalidValueError)
            code = "time/invalid-value" if is_error else "time/not-applied"
            severity = Severity.ERROR if is_error else Severity.WARNING
            yield Finding.at(self._closure.sources(triple)[-1], code, severity, str(fault))

    def _with(self, *properties: Term) -> Iterator[Triple]:
        return (t for p in properties if p in self._used for t in self._closure.links(p))

    def _by_subject(self, predicate: Term) -> dict[Term, list[Triple]]:
        found = defaultdict(list)
        for triple in self._with(predicate):
            found[triple[0]].append(triple)
        return found

    def _instances(self, class_: Term) -> set[Term]:
        return {s for s, _, _ in self._closure.match(None, RDF.type, class_)}

    def _written(
        self, read: Callable[[str], _Value], *properties: Term
    ) -> Iterator[tuple[_Value, tuple[Triple, ...]]]:
        for triple in self._with(*properties):
            try:
                yield read(value(triple[2])), (triple,)
            except values.InvalidValueError as fault:
                self._faults[triple] = fault

    def _described(
        self, read: Callable[[Mapping[Term, Term]], _Value], *properties: Term
    ) -> Iterator[tuple[_Value, tuple[Triple, ...]]]:
        # Where the ontology is loaded, each of these triples implies another.
        pairs = {(t[0], t[2]): t for t in reversed([*self._with(*properties)])}
        for triple in reversed(pairs.values()):
            details = self._descriptions.get(triple[2], [])
            try:
                if len(about := {p: o for _, p, o in details}) < len(details):
                    raise values.UnsupportedValueError("a field with several values is not applied")
                yield read(about), (triple, *details)
            except (values.InvalidValueError, values.UnsupportedValueError) as fault:
                self._faults[triple] = fault

    def _positions(self) -> list[tuple[Position, tuple[Triple, ...]]]:
        found = [
            *self._written(values.written_position, *_WRITTEN_POSITIONS),
            *self._described(values.described_position, *_DESCRIBED_POSITIONS),
        ]
        # A position with no zone is in UTC, unless its instant has another that has a zone.
        zoned = {triples[0][0] for position, triples in found if position.has_zone}
        return [(at.in_any_zone() if t[0][0] in zoned else at, t) for at, t in found]

    def _degenerate(self, positions: list[tuple[Position, tuple[Triple, ...]]]) -> set[Term]:
        """The intervals that begin and end at one instant, or at two with the same time."""
        exact = {t[0][0]: at.start for at, t in positions if at.limits == (at.start, at.start)}
        beginnings = {(s, exact.get(o, o)) for s, _, o in self._with(TIME.hasBeginning)}
        return {s for s, _, o in self._with(TIME.hasEnd) if (s, exact.get(o, o)) in beginnings}

    def _relations(self) -> Iterator[Reading]:
        for predicate, relation in (PROPERTIES | TO_INSTANT).items():
            for triple in self._with(predicate):
                s, _, o = triple
                if is_literal(o):
                    message = f"{shorten(predicate)} needs a resource, not a literal"
                    self._faults[triple] = values.InvalidValueError(message)
                elif s in self._points and predicate in (TIME.hasBeginning, TIME.hasEnd):
                    yield Reading(self.constraint(s, Relation.EQUALS, o), (triple,))
                else:
                    yield Reading(self.constraint(s, relation, o), (triple,))

    def constraint(self, first: Term, relation: Relation, second: Term) -> Constraint:
        """Relate two entities. To meet an instant is to end at it, which has another name."""
        is_point = first in self._points, second in self._points
        if any(is_point):
            touching = _TOUCHING[is_point]
            relation |= touching[0] if Relation.MEETS in relation else Relation.NONE
            relation |= touching[1] if Relation.MET_BY in relation else Relation.NONE
        return Constraint(self.node(first), relation, self.node(second))

    def _occasions(self) -> Iterator[Reading]:
        for s, (triple, *others) in self._by_subject(TIME.hasTime).items():
            if others or is_literal(triple[2]):
                message = "time:hasTime is applied only where it has one value, a resource"
                self._faults[triple] = values.UnsupportedValueError(message)
            else:
                yield Reading(self.constraint(s, WITHIN, triple[2]), (triple,))

    def _dates(self, positions: list[tuple[Position, tuple[Triple, ...]]]) -> Iterator[Reading]:
        for position, triples in positions:
            yield Reading(Gap.dated(start(Instant(triples[0][0])), *position.limits), triples)
        for position, triples in self._written(values.written_position, R.earliest, R.latest):
            [(s, p, _)], (first, last) = triples, position.limits
            limits = (first, math.inf) if p == R.earliest else (-math.inf, last)
            yield Reading(Gap.dated(start(Instant(s)), *limits), triples)

    def _periods(self) -> Iterator[Reading]:
        """A time:DateTimeInterval is the very day or month that describes it."""
        for at, triples in self._written(values.written_position, TIME.xsdDateTime):
            yield Reading(Gap.dated(start(self.node(triples[0][0])), *at.limits), triples)
        for at, triples in self._described(values.described_position, TIME.hasDateTimeDescription):
            node = self.node(triples[0][0])
            is_whole = values.is_whole({p: o for _, p, o in triples[1:]})
            for point, time in ((start(node), at.start), (end(node), at.end)):
                first, last = (time, time) if is_whole else (at.start, at.end)
                yield Reading(Gap.dated(point, first - at.leeway, last + at.leeway), triples)

    def _pairs(self, class_: Term) -> Iterator[tuple[Triple, Triple]]:
        """The r:from and r:to of each resource that reifies a fact."""
        firsts, seconds = self._by_subject(getattr(R, "from")), self._by_subject(R.to)
        for node in sorted(self._instances(class_) if firsts or seconds else ()):
            match firsts.get(node), seconds.get(node):
                case [first], [second] if not (is_literal(first[2]) or is_literal(second[2])):
                    yield first, second
                case _:
                    message = f"an {shorten(class_)} needs one r:from and one r:to"
                    self._faults[node, RDF.type, class_] = values.InvalidValueError(message)

    def _alternatives(self) -> Iterator[Reading]:
        choices = self._by_subject(R.oneOf)
        for first, second in self._pairs(R.Alternatives):
            listed = choices.get(first[0], [])
            if strangers := [each for each in listed if each[2] not in PROPERTIES]:
                message = f"{shorten(strangers[0][2])} is not a temporal relation"
                self._faults[strangers[0]] = values.InvalidValueError(message)
            else:
                relation = union(PROPERTIES[o] for _, _, o in listed)
                fact = self.constraint(first[2], relation, second[2])
                yield Reading(fact, (first, second, *listed))

    def _gaps(self) -> Iterator[Reading]:
        lower, upper = self._by_subject(R.atLeast), self._by_subject(R.atMost)
        for first, second in self._pairs(R.Gap):
            least, most = lower.get(first[0], []), upper.get(first[0], [])
            try:
                limits: tuple[Amount, Amount] = (
                    max((values.number(o) for _, _, o in least), default=-math.inf),
                    min((values.number(o) for _, _, o in most), default=math.inf),
                )
            except values.InvalidValueError as fault:
                self._faults[first] = fault
            else:
                gap = Gap(end(self.node(first[2])), start(self.node(second[2])), *limits)
                yield Reading(gap, (first, second, *least, *most))
