"""The triples near some individuals, and which of those individuals are one or differ."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations

from reasoner import rdf
from reasoner.knowledge.graph.slices.theory import SUBJECT, Need, Theory
from reasoner.owl import Closure
from reasoner.owl.datatypes import IllTypedError, value_of
from reasoner.rdf import OWL, RDF, Term, Triple

MAX_ASKED_TRIPLES = 500_000
"""How many triples are read of a class or property that the English speaks of."""

MAX_OTHER_TRIPLES = 3_000
"""How many are read of one that only an axiom speaks of."""

_TYPE = RDF.type


class Gathering:
    """Triples by their class or property. Individuals that are the same go by one term."""

    def __init__(self, closure: Closure, named: Iterable[Term], asked: Collection[Term]) -> None:
        self._closure = closure
        self._asked = asked
        self._chosen: dict[Term, Term] = {}
        self._searched: dict[Need, set[Term]] = defaultdict(set)
        self._read_whole: set[Term] = set()
        self.extents: dict[Term, dict[Triple, None]] = defaultdict(dict)
        self.reached: dict[Term, None] = {}
        self.aliases: list[Triple] = []
        """That an individual which was named is one that goes by another term."""
        self.too_many: set[Term] = set()
        """The classes and properties that have more triples than were read."""
        self.add_named(named)

    def add_named(self, named: Iterable[Term]) -> None:
        for term in named:
            if term not in self._chosen:
                self._chosen |= dict.fromkeys(self._same(term), term)
            if (chosen := self._chosen[term]) != term:
                self.aliases.append((term, OWL.sameAs, chosen))
            self.reached[chosen] = None

    def has_reached(self, term: Term) -> bool:
        return self._choose(term) in self.reached

    def meet(self, needs: Iterable[Need]) -> None:
        """Read what is needed of the individuals reached so far, and of those that it reaches."""
        ordered = sorted((each for each in needs if each.predicate != OWL.sameAs), key=str)
        for need in ordered:
            if need.end is None and need.predicate not in self._read_whole:
                self._read(need, None)
        anchored = [n for n in ordered if n.end is not None and n.predicate not in self._read_whole]
        size = -1
        while size != len(self.reached):
            size = len(self.reached)
            for need in anchored:
                if not need.is_class:
                    self._read_near(need)
        self._read_classes([each for each in anchored if each.is_class])

    def said_of(self, individuals: Collection[Term]) -> set[Need]:
        """The classes and properties of some individuals."""
        triples = self._closure.match(individuals, None, None)
        return {Need(o if p == _TYPE else p, p == _TYPE, SUBJECT) for _, p, o in triples}

    def _read_near(self, need: Need) -> None:
        searched = self._searched[need]
        if need.predicate not in self.too_many and (new := self.reached.keys() - searched):
            searched |= new
            self._read(need, new)

    def _read_classes(self, needs: Sequence[Need]) -> None:
        """One search serves all the classes, of which there can be hundreds."""
        classes = {each.predicate for each in needs}
        for triple in self._closure.match(set(self.reached), _TYPE, classes) if classes else ():
            self.extents[triple[2]][triple] = None

    def _read(self, need: Need, near: Collection[Term] | None) -> None:
        predicate, extent = need.predicate, self.extents[need.predicate]
        s, o = (near, None) if need.end == SUBJECT else (None, near)
        pattern = (s, _TYPE, predicate) if need.is_class else (s, predicate, o)
        limit = MAX_ASKED_TRIPLES if predicate in self._asked else MAX_OTHER_TRIPLES
        if len(extent) + self._closure.count(*pattern) > limit:
            if near is None:
                self._read(need._replace(end=SUBJECT), set(self.reached))
            self.too_many.add(predicate)
            return
        if near is None:
            self._read_whole.add(predicate)
        for triple in self._closure.match(*pattern):
            ends = triple[:1] if need.is_class else triple[::2]
            if all(self._choose(each) == each for each in ends):
                extent[triple] = None
                self.reached.update(dict.fromkeys(ends))

    def _choose(self, term: Term) -> Term:
        if term not in self._chosen:
            group = self._same(term)
            self._chosen |= dict.fromkeys(group, min(group, key=_readability))
        return self._chosen[term]

    def _same(self, term: Term) -> list[Term]:
        return [term] if rdf.is_literal(term) else self._closure.same(term)


class Differences:
    """What tells individuals apart. That two have different IRIs does not."""

    def __init__(self, theory: Theory, closure: Closure, individuals: Collection[Term]) -> None:
        self._closure = closure
        self._lists: dict[Term, dict[Triple, tuple[Triple, ...]]] = defaultdict(dict)
        for listed, places in theory.listed_apart.items():
            for term in (each for each in closure.same(listed) if each in individuals):
                alias = () if term == listed else ((term, OWL.sameAs, listed),)
                self._lists[term] |= {members: (item, *alias) for members, item in places}
        different = closure.match(individuals, OWL.differentFrom, individuals)
        self._stated = {frozenset(each[::2]): each for each in different}
        self.values: dict[Term, Hashable] = {}
        """The value of each literal that has one."""
        for term in filter(rdf.is_literal, individuals):
            with suppress(IllTypedError):
                if (value := value_of(term)) is not None:
                    self.values[term] = value
        self.concerned = {*self._lists, *self.values}.union(*self._stated)

    def among(self, terms: Sequence[Term]) -> Iterator[tuple[Term, Term, tuple[Triple, ...]]]:
        """Each pair that is stated to differ, with the triples that state it."""
        lists: Mapping[Term, Mapping[Triple, tuple[Triple, ...]]] = self._lists
        for one, other in combinations(terms, 2):
            if stated := self._stated.get(frozenset((one, other))):
                yield one, other, (stated,)
            elif shared := lists.get(one, {}).keys() & lists.get(other, {}).keys():
                members = min(shared)
                yield one, other, (members, *lists[one][members], *lists[other][members])


def _readability(term: Term) -> tuple[bool, Term]:
    return rdf.is_blank(term), term
