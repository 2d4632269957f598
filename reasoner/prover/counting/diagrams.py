"""Venn diagrams of the sets that a problem counts (Kuncak, Nguyen and Rinard 2006).

One diagram of all the sets would have too many regions. Texts divide a whole into parts, so each
whole has a diagram of its own, in which only its inside is divided.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from reasoner.logic.symbols import AT_MOST, LESS, MEMBER, PLUS
from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Count,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Number,
    Term,
    conjuncts,
    subterms,
)
from reasoner.prover.formulas import predicates
from reasoner.prover.relevance import is_common

MOST_PARTS = 5
"""How many sets divide one whole."""
MOST_OPEN_WHOLES = 2
"""How many sets that lie in no group have a diagram, and a place in those of the groups."""

_ZERO = Number(Fraction(0))


class Diagram(NamedTuple):
    whole: Count
    parts: Sequence[Count]


class Families:
    """The groups of a formula, joined where they are said to overlap."""

    def __init__(self, formula: Term) -> None:
        self._leaders: dict[Term, Term] = {}
        inclusions: set[tuple[Term, Term]] = set()
        described: list[tuple[Term, Term]] = []
        for part in subterms(formula):
            match part:
                case Equals(Constant() as one, Constant() as other):
                    self._leaders[self.of(one)] = self.of(other)
                case ForAll((x,), Implies(guard, said) | Equals(guard, said)):
                    for group in _groups_with(x, [guard]):
                        described.append((group, said))
                        for related in _groups_with(x, subterms(said)):
                            self._leaders[self.of(group)] = self.of(related)
                        inclusions.update((group, n) for n in _groups_with(x, conjuncts(said)))
                case Count(_, body) if home := _home(part):
                    described.append((home, body))
        self._words: defaultdict[Term, set[Term]] = defaultdict(set)
        for group, said in described:
            self._words[self.of(group)] |= _words(said)
        self.subsets = Counter(whole for _, whole in inclusions)
        """How many groups each is said to contain."""

    def of(self, group: Term) -> Term:
        while self._leaders.get(group, group) != group:
            group = self._leaders[group]
        return group

    def around(self, count: Count) -> Term | None:
        """The family in which all that is counted lies, if there is one."""
        home = _home(count)
        return home and self.of(home)

    def near(self, count: Count) -> set[Term]:
        """The families that a set lies in or shares words with. All, if there are none such."""
        if family := self.around(count):
            return {family}
        words = _words(count.body)
        return {each for each, said in self._words.items() if said & words} or {*self._words}


def _words(formula: Term) -> set[Term]:
    return {
        each for each in predicates(formula) if isinstance(each, Constant) and not is_common(each)
    }


def diagrams(sets: Sequence[Count], families: Families) -> Iterator[Diagram]:
    """Choose which sets to compare, of some that have no free variables. The first matter most."""
    homes = {each: families.around(each) for each in sets}
    loose = [each for each in sets if homes[each] is None][:MOST_OPEN_WHOLES]
    for home in dict.fromkeys(filter(None, homes.values())):
        kin = [each for each in sets if homes[each] == home]
        groups = {each: group for each in kin if (group := group_of(each))}
        if groups:
            whole = max(groups, key=lambda each: families.subsets[groups[each]])
        else:
            whole = Count(kin[0].variable, MEMBER(kin[0].variable, _home(kin[0]) or home))
        guests = [each for each in loose if home in families.near(each)]
        yield from _diagram(whole, [each for each in sets if each in kin or each in guests])
    for whole in loose:
        near = {None, *families.near(whole)}
        yield from _diagram(whole, [each for each in sets if homes[each] in near])


def _diagram(whole: Count, sets: Sequence[Count]) -> Iterator[Diagram]:
    if parts := [each for each in sets if each != whole and each.variable == whole.variable]:
        yield Diagram(whole, parts[:MOST_PARTS])


def regions(diagram: Diagram) -> Iterator[Term]:
    """Each set is the sum of its regions, and a region that has a size has a member."""
    whole, parts = diagram
    x = whole.variable
    inside = {}
    for signs in product((True, False), repeat=len(parts)):
        sides = (n.body if is_in else Not(n.body) for n, is_in in zip(parts, signs, strict=True))
        inside[signs] = Count(x, And((whole.body, *sides)))
    outside = [Count(x, And((each.body, Not(whole.body)))) for each in parts]
    for region in (*inside.values(), *outside):
        yield AT_MOST(_ZERO, region)
        yield Implies(LESS(_ZERO, region), Exists((x,), region.body))
    yield Equals(whole, total([*inside.values()]))
    for place, part in enumerate(parts):
        shared = [region for signs, region in inside.items() if signs[place]]
        yield Equals(part, total([outside[place], *shared]))
        # With these, a part that is as large as the whole leaves nothing out.
        yield Implies(Equals(whole, total(shared)), ForAll((x,), Implies(whole.body, part.body)))
        yield Implies(Equals(outside[place], _ZERO), ForAll((x,), Implies(part.body, whole.body)))


def total(terms: Sequence[Term]) -> Term:
    half = len(terms) // 2
    if not half:
        return terms[0] if terms else _ZERO
    return PLUS(total(terms[:half]), total(terms[half:]))


def group_of(count: Count) -> Term | None:
    """The group whose size this is."""
    match count.body:
        case Apply(relation, (member, group)) if relation == MEMBER and member == count.variable:
            return group
    return None


def _home(count: Count) -> Term | None:
    """A group to which all that is counted belongs."""
    body = count.body.body if isinstance(count.body, Exists) else count.body
    return next(_groups_with(count.variable, conjuncts(body)), None)


def _groups_with(member: Term, atoms: Iterable[Term]) -> Iterator[Term]:
    for atom in atoms:
        match atom:
            case Apply(relation, (one, Constant() as group)) if (relation, one) == (MEMBER, member):
                yield group
