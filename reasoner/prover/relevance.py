"""Which statements bear on a claim, nearest first.

Statements are linked by the symbols that they share, and a rare symbol is a shorter link than a
common one, as in SInE (Hoder and Voronkov 2011). Roles, tenses and the fixed symbols occur
everywhere, so they link only a formula that has nothing else to say of one of its variables.
"""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from reasoner.evidence import Statement
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, START, SYMBOLS
from reasoner.logic.terms import Apply, Constant, Count, Equals, Term, Variable, children
from reasoner.logic.types import EVENT, TRUTH, Function

FIRST_SLICE = 100
GROWTH = 4
COUNT_WEIGHT = 10
"""A statement that counts is as hard for the solver as so many others."""

_TIME_SYMBOLS = {START.name, END.name, *INTERVAL_RELATIONS}
_TIME, _IDENTITY = START.name, "="


@dataclass(slots=True)
class _Vocabulary:
    """The names in a formula."""

    predicates: set[str] = field(default_factory=set)
    things: set[str] = field(default_factory=set)
    events: set[str] = field(default_factory=set)
    common: set[str] = field(default_factory=set)
    variables: set[str] = field(default_factory=set)
    described: set[str] = field(default_factory=set)
    """The variables that share an atom with a name that is not common."""
    weight: int = 1

    @classmethod
    def of(cls, formula: Term) -> _Vocabulary:
        vocabulary = cls()
        vocabulary._read(formula)
        return vocabulary

    @property
    def names(self) -> set[str]:
        return self.predicates | self.things | self.events | self.common

    @property
    def links(self) -> set[str]:
        """The names that tie this formula to every other that has them."""
        specific = self.predicates | self.things | self.events
        return specific if specific and self.variables <= self.described else self.names

    @property
    def topics(self) -> set[str]:
        """What the formula says, whatever things it says it of."""
        return (self.links - self.things) | (self.common & SYMBOLS.keys())

    def _read(self, term: Term) -> None:
        if isinstance(term, Constant):
            individuals = self.events if term.type is EVENT else self.things
            (self.predicates if term.type is TRUTH else individuals).add(term.name)
        elif isinstance(term, Variable):
            self.variables.add(term.name)
        elif isinstance(term, Apply) and isinstance(function := term.function, Constant):
            if common := is_common(function):
                self.common.add(_TIME if function.name in _TIME_SYMBOLS else function.name)
            else:
                self.predicates.add(function.name)
            describes = not common or Constant in map(type, term.arguments)
            for argument in term.arguments:
                self._read(argument)
                if describes and isinstance(argument, Variable):
                    self.described.add(argument.name)
        else:
            if isinstance(term, Equals | Count):
                self.common.add(_IDENTITY)
            if isinstance(term, Count):
                self.weight = COUNT_WEIGHT
            for child in children(term):
                self._read(child)


def is_common(function: Constant) -> bool:
    """Whether this is a fixed symbol, or is said of events but has no part of speech."""
    if "." in function.name:
        return False
    type = function.type
    while isinstance(type, Function):
        if type.argument is EVENT:
            return True
        type = type.result
    return function.name in SYMBOLS


class Index:
    """Statements by the symbols in them. Nothing that it yields depends on their order."""

    def __init__(self, statements: Sequence[Statement[Term]]) -> None:
        self._statements = statements
        self._vocabularies = [_Vocabulary.of(statement.content) for statement in statements]
        # A name has four lists: rules are kept apart from facts, which would crowd them out,
        # and formulas that it links are kept apart from those that only have it.
        self._lists: dict[tuple[str, bool, bool], list[int]] = defaultdict(list)
        for index, vocabulary in enumerate(self._vocabularies):
            links, is_rule = vocabulary.links, bool(vocabulary.variables)
            for name in vocabulary.names or {_IDENTITY}:
                self._lists[name, is_rule, name in links or not links].append(index)

    def slices(self, claim: Term) -> Iterator[list[Statement[Term]]]:
        """Yield ever larger parts of what is connected to a claim, and last the whole of it."""
        taken: list[Statement[Term]] = []
        weight, limit = 0, FIRST_SLICE
        for layer in self._layers(_Vocabulary.of(claim)):
            added = sum(self._vocabularies[index].weight for index in layer)
            if taken and weight + added > limit:
                yield list(taken)
                limit = GROWTH * max(limit, weight)
            weight += added
            taken += self._sorted(layer)
        yield taken

    def connected(self, claim: Term) -> list[Statement[Term]]:
        layers = self._layers(_Vocabulary.of(claim))
        return [statement for layer in layers for statement in self._sorted(layer)]

    def components(self) -> list[list[Statement[Term]]]:
        """Divide the statements into parts that have nothing to do with each other."""
        components, seen = [], set[int]()
        for index, vocabulary in enumerate(self._vocabularies):
            if index not in seen:
                component = {index}.union(*self._layers(vocabulary)) - seen
                seen |= component
                components.append(self._sorted(component))
        return sorted(components, key=lambda component: reading_order(component[0]))

    def _layers(self, start: _Vocabulary) -> Iterator[set[int]]:
        """Search outwards by Dijkstra's algorithm. Following a list costs its length."""
        queue: list[tuple[int, tuple[str, bool, bool]]] = []
        queued, seen = set(), set[int]()

        def follow(vocabulary: _Vocabulary, distance: int) -> None:
            links = vocabulary.links
            # Any formula may depend on one that is purely about identity.
            for name in vocabulary.names | {_IDENTITY}:
                for is_rule in (True, False):
                    for linking in (True, False) if name in links else (True,):
                        key = name, is_rule, linking
                        if key in self._lists and key not in queued:
                            queued.add(key)
                            heapq.heappush(queue, (distance + len(self._lists[key]), key))

        follow(start, 0)
        while queue:
            distance, key = heapq.heappop(queue)
            if layer := set(self._lists[key]) - seen:
                seen |= layer
                yield layer
                for index in layer:
                    follow(self._vocabularies[index], distance)

    def _sorted(self, indexes: Iterable[int]) -> list[Statement[Term]]:
        return sorted((self._statements[index] for index in indexes), key=reading_order)


def off_topic(goals: Sequence[Term], formulas: Sequence[Term]) -> set[int]:
    """Find the formulas that share things with the goals, but no chain of predicates."""
    targets = [_Vocabulary.of(goal) for goal in goals]
    if any(_IDENTITY in target.common for target in targets):
        return set()
    remaining = dict(enumerate(map(_Vocabulary.of, formulas)))
    topics = set[str]().union(*(target.topics for target in targets))
    while reached := [
        index
        for index, vocabulary in remaining.items()
        if _IDENTITY in vocabulary.common or not topics.isdisjoint(vocabulary.topics)
    ]:
        topics.update(*(remaining.pop(index).topics for index in reached))
    return set(remaining)


@dataclass(slots=True, eq=False)
class _Spelling:
    """Orders formulas by their text, which is slow to write and is needed only to break a tie."""

    formula: Term

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Spelling) and _written(self.formula) == _written(other.formula)

    def __lt__(self, other: _Spelling) -> bool:
        return _written(self.formula) < _written(other.formula)


_written = lru_cache(maxsize=1024)(str)


def reading_order(statement: Statement[Term]) -> tuple[object, ...]:
    """A key that sorts statements the same way whatever order they came in."""
    return (
        statement.source.position if statement.source else ("", 0, 0),
        statement.claim,
        _Spelling(statement.content),
        statement.standing,
        statement.rule,
        statement.confidence,
        [(str(premise.source), premise.claim) for premise in statement.premises],
    )
