"""Closed formulas that are known to hold, how each is known, and matching against them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from reasoner.evidence import Statement
from reasoner.logic.terms import Apply, Constant, Equals, Not, Term, Variable
from reasoner.prover.formulas import is_event, shape

Bindings = Mapping[Term, Term]


@dataclass(frozen=True, slots=True, eq=False)
class Derivation:
    """Literals that belong together, and why they hold."""

    literals: tuple[Term, ...]
    rule: str
    premises: tuple[Reason, ...]


Reason = Statement[Term] | Derivation
Match = tuple[Bindings, tuple[Reason, ...]]


@dataclass(frozen=True, slots=True)
class Fact:
    formula: Term
    fillers: tuple[Term, ...]
    reason: Reason


_shape = lru_cache(maxsize=1 << 12)(shape)


class Facts:
    """Facts by their skeletons. Matching treats individuals that are known to be equal as one."""

    def __init__(self) -> None:
        self.atoms: dict[Term, list[Fact]] = defaultdict(list)
        """The atoms in which each individual is an argument."""
        self._by_skeleton: dict[str, list[Fact]] = defaultdict(list)
        self._by_filler: dict[tuple[str, int, Term], list[Fact]] = defaultdict(list)
        self._events: dict[tuple[Term, Term], dict[Term, int]] = defaultdict(dict)
        """The events in which an individual has a role, numbered as they were learnt."""
        self._equations: dict[Term, list[tuple[Term, Reason]]] = defaultdict(list)
        self._aliases: dict[Term, dict[Term, tuple[Reason, ...]]] = {}
        self._are_events_equated = False

    def add(self, formula: Term, reason: Reason) -> None:
        match formula:
            case Equals(Constant() as left, Constant() as right):
                self._equations[left].append((right, reason))
                self._equations[right].append((left, reason))
                self._aliases.clear()
                self._are_events_equated |= is_event(left) or is_event(right)
            case Apply(role, (event, Constant() as participant)) if is_event(event):
                events = self._events[role, participant]
                events.setdefault(event, len(events))
            case Not(Equals(left, right)):
                self._index(Not(Equals(right, left)), reason)
        fact = self._index(formula, reason)
        if isinstance(formula, Apply):
            for filler in dict.fromkeys(fact.fillers):
                self.atoms[filler].append(fact)

    def aliases(self, individual: Term) -> dict[Term, tuple[Reason, ...]]:
        """All that equals an individual, itself first, each with a shortest chain of reasons."""
        if individual not in self._aliases:
            found = self._aliases[individual] = {individual: ()}
            for current in (queue := [individual]):
                for other, reason in self._equations.get(current, ()):
                    if other not in found:
                        found[other] = (*found[current], reason)
                        queue.append(other)
        return self._aliases[individual]

    def candidates(self, pattern: Term, bindings: Bindings) -> Sequence[Fact]:
        """A short list that includes every fact that matches."""
        skeleton, fillers = _shape(pattern)
        shortest = self._by_skeleton.get(skeleton, [])
        for place, filler in enumerate(fillers):
            if len(shortest) > 1 and isinstance(value := bindings.get(filler, filler), Constant):
                keys = ((skeleton, place, alias) for alias in self.aliases(value))
                lists = [self._by_filler.get(key, []) for key in keys]
                if sum(map(len, lists)) < len(shortest):
                    shortest = [fact for facts in lists for fact in facts]
        return shortest

    def events_with(self, roles: Sequence[tuple[Term, Term]]) -> list[Term] | None:
        """The events that have all these roles and fillers. None if equations may hide some."""
        if self._are_events_equated or any(len(self.aliases(each)) > 1 for _, each in roles):
            return None
        first, *others = sorted((self._events.get(each, {}) for each in roles), key=len)
        shared = set(first)
        for each in others:
            shared.intersection_update(each)
        return sorted(shared, key=first.__getitem__)

    def match(self, pattern: Term, bindings: Bindings) -> Iterator[Match]:
        _, fillers = _shape(pattern)
        for fact in self.candidates(pattern, bindings):
            if unified := self.unify(fillers, fact.fillers, bindings):
                yield unified[0], (fact.reason, *unified[1])

    def unify(
        self, patterns: Sequence[Term], values: Sequence[Term], bindings: Bindings
    ) -> Match | None:
        extended = dict(bindings)
        equations: tuple[Reason, ...] = ()
        for pattern, value in zip(patterns, values, strict=True):
            wanted = extended.get(pattern, pattern)
            if isinstance(wanted, Variable):
                if is_event(wanted) and not is_event(value):
                    return None
                extended[wanted] = value
            elif (chain := self.aliases(wanted).get(value)) is None:
                return None
            else:
                equations += chain
        return extended, equations

    def _index(self, formula: Term, reason: Reason) -> Fact:
        skeleton, fillers = shape(formula)
        fact = Fact(formula, fillers, reason)
        self._by_skeleton[skeleton].append(fact)
        for place, filler in enumerate(fillers):
            self._by_filler[skeleton, place, filler].append(fact)
        return fact
