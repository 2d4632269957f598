"""A temporal network as Turtle."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from fractions import Fraction
from urllib.parse import quote

from reasoner.formats.owltime.vocabulary import ORDERING, TO_INSTANT, property_for
from reasoner.rdf import PREFIXES, Term, literal, shorten
from reasoner.temporal import EPOCH, Constraint, Endpoint, Gap, Instant, Network, Relation, calendar
from reasoner.temporal.constraints import Amount
from reasoner.temporal.links import as_seen

_NANOSECONDS = 10**9


def dumps(network: Network, labels: Mapping[Hashable, str] | None = None) -> str:
    """Write every fact, so that reading the result back gives an equivalent network.

    IRIs are relative to the document. What OWL-Time cannot say is in our own vocabulary. Sources,
    contexts and the standing of assumptions are lost. Whatever has a label is written, even if
    no fact mentions it.

    >>> print(dumps(Network([Constraint("storm", Relation.MEETS, "flood")])).split("\\n\\n")[2])
    <#storm> a time:ProperInterval ;
        rdfs:label "storm" ;
        time:intervalMeets <#flood> .
    <BLANKLINE>
    """
    writer, labels = _Writer(), labels or {}
    for interval in sorted({*network.intervals, *labels} - {EPOCH}, key=repr):
        writer.declare(interval, labels.get(interval, str(interval)))
    for statement in network.statements:
        if isinstance(fact := statement.content, Gap):
            writer.add_gap(fact)
        else:
            writer.add_constraint(fact)
    return writer.text()


class _Writer:
    def __init__(self) -> None:
        self._names: dict[Hashable, str] = {}
        self._uses: Counter[str] = Counter()
        self._about: dict[str, dict[str, None]] = defaultdict(dict)
        self._reified: list[list[str]] = []

    def declare(self, interval: Hashable, label: str) -> str:
        # Quoting leaves no "/", so neither a number nor an endpoint can make two names one.
        stem = quote(str(interval), safe="", errors="replace")
        self._uses[stem] += 1
        number = f"/{self._uses[stem]}" if self._uses[stem] > 1 else ""
        name = self._names[interval] = f"<#{stem}{number}>"
        self._say(name, "a", f"time:{'Instant' if _is_instant(interval) else 'ProperInterval'}")
        self._say(name, "rdfs:label", literal(label.encode(errors="replace").decode()))
        return name

    def add_constraint(self, constraint: Constraint) -> None:
        first, relation, second = constraint
        possible = as_seen(first, Relation.ANY, second)
        if possible in relation:
            return
        constraint = Constraint(first, relation := relation & possible, second)
        for side in (constraint, constraint.converse):
            if predicate := _property(side):
                self._say(self._name(side.first), shorten(predicate), self._name(side.second))
                return
        choices = ", ".join(shorten(property_for(basic) or "") for basic in relation)
        details = [f"r:oneOf {choices}"] if relation else []
        self._reify("r:Alternatives", self._name(first), self._name(second), details)

    def add_gap(self, gap: Gap) -> None:
        first, second, least, most = gap
        if first.interval == EPOCH != second.interval:
            limits = {"r:earliest": least, "r:latest": most}
            if least == most:
                limits = {"time:inXSDDateTimeStamp": least}
            for predicate, limit in limits.items():
                if math.isfinite(limit):
                    self._say(self._instant(second), predicate, _timestamp(limit))
        elif first == (second.interval, False) and second.is_end and least == most > 0:
            duration = f'"PT{_decimal(least)}S"^^xsd:duration'
            self._say(self._name(first.interval), "time:hasXSDDuration", duration)
        else:
            limits = {"r:atLeast": least, "r:atMost": most}
            details = [f"{p} {_decimal(n)}" for p, n in limits.items() if math.isfinite(n)]
            self._reify("r:Gap", self._instant(first), self._instant(second), details)

    def text(self) -> str:
        used = ("r", "rdfs", "time", "xsd")
        heading = "\n".join(f"@prefix {prefix}: <{PREFIXES[prefix]}> ." for prefix in used)
        subjects = [*self._about.items(), *(("[]", each) for each in self._reified)]
        blocks = (f"{subject} " + " ;\n    ".join(said) + " ." for subject, said in subjects)
        return "\n\n".join([heading, *blocks]) + "\n"

    def _say(self, subject: str, predicate: str, target: str) -> None:
        self._about[subject][f"{predicate} {target}"] = None

    def _reify(self, class_: str, first: str, second: str, details: list[str]) -> None:
        self._reified.append([f"a {class_}", f"r:from {first}", f"r:to {second}", *details])

    def _name(self, interval: Hashable) -> str:
        if interval == EPOCH and EPOCH not in self._names:
            self._say(self.declare(EPOCH, str(EPOCH)), "time:inXSDDateTimeStamp", _timestamp(0))
        return self._names[interval]

    def _instant(self, point: Endpoint) -> str:
        owner = self._name(point.interval)
        if _is_instant(point.interval):
            return owner
        name = f"{owner[:-1]}/{'end' if point.is_end else 'start'}>"
        self._say(owner, "time:hasEnd" if point.is_end else "time:hasBeginning", name)
        self._say(name, "a", "time:Instant")
        return name


def _is_instant(interval: Hashable) -> bool:
    return isinstance(interval, Instant)


def _property(constraint: Constraint) -> Term | None:
    first, relation, second = constraint
    if not (_is_instant(first) or _is_instant(second)):
        return property_for(relation)
    candidates = ORDERING if _is_instant(first) else ORDERING | TO_INSTANT
    return next((name for name, meaning in candidates.items() if meaning is relation), None)


def _timestamp(seconds: Amount) -> str:
    return f'"{calendar.iso(seconds).removesuffix("Z")}Z"^^xsd:dateTimeStamp'


def _decimal(amount: Amount) -> str:
    """Write a number to the nanosecond, which is as far as a network tells times apart."""
    whole, part = divmod(abs(round(Fraction(amount) * _NANOSECONDS)), _NANOSECONDS)
    return f"{'-' * (amount < 0)}{whole}.{part:09}".rstrip("0").rstrip(".")
