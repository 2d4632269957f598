"""Finding the few sentences of many that bear on a claim.

The search starts from the claim's individuals, or else its rarest word, and from the rules that use
its words. It goes on through individuals and rules, by the shortest lists first, as in SInE (Hoder
and Voronkov 2011).
"""

from __future__ import annotations

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import NamedTuple

from reasoner.discourse.words import implied_words
from reasoner.discourse.words.opposites import opposites
from reasoner.discourse.words.senses import linked
from reasoner.english.vocabulary import Word, word_of
from reasoner.english.words.wordnet import Link
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import MEMBER, is_contextual, without_context
from reasoner.logic.terms import (
    TRUE,
    Apply,
    Constant,
    Count,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Or,
    Term,
    children,
    conjuncts,
    subterms,
)
from reasoner.logic.types import EVENT

_RADIUS = 0.2
"""The lists on a path from the claim may together be this long, as a share of the atoms allowed."""
_OF_ANYONE = Word("person", "n"), Word("thing", "n")


class Found(NamedTuple):
    places: list[int]
    is_thorough: bool
    """Whether it has every sentence on the claim's individuals, and every rule with its words."""


class _Entry(NamedTuple):
    atoms: int
    things: tuple[str, ...]
    ruled: tuple[Word, ...]
    """The words in those parts of it that are rules."""
    words: frozenset[Word]
    tested: frozenset[Word]
    """The words that its rules test or deny."""
    needs: frozenset[str]
    """The individuals that all its rules' conditions name: "whoever joined Acme"."""


class Concordance:
    def __init__(self, sentences: Iterable[Term], key: Callable[[Constant], str | None]) -> None:
        """`key` is the same for constants that may be one individual, and None for the rest."""
        self._key = key
        self._entries: list[_Entry] = []
        self._about: defaultdict[str, list[int]] = defaultdict(list)
        self._using: defaultdict[Word, list[int]] = defaultdict(list)
        self._rules: defaultdict[Word, list[int]] = defaultdict(list)
        self._concluding: defaultdict[Word, list[int]] = defaultdict(list)
        self._testing: defaultdict[Word, list[int]] = defaultdict(list)
        for place, formula in enumerate(sentences):
            atoms = sum(isinstance(part, Apply) for part in subterms(formula))
            rules = [part for part in conjuncts(formula) if _is_rule(part)]
            ruled = tuple(sorted({word for rule in rules for word in _words(rule)}))
            needs = [frozenset(self._things(_condition(rule))) for rule in rules] or [frozenset()]
            uses = {each for rule in rules for each in _uses(rule, True)}
            entry = _Entry(
                max(atoms, 1),
                self._things(formula),
                ruled,
                frozenset(_words(formula)),
                frozenset(word for word, is_concluded in uses if not is_concluded),
                needs[0].intersection(*needs),
            )
            self._entries.append(entry)
            for thing in entry.things:
                self._about[thing].append(place)
            for word in entry.words:
                self._using[word].append(place)
            for word in ruled:
                self._rules[word].append(place)
            for word, is_concluded in uses:
                (self._concluding if is_concluded else self._testing)[word].append(place)
        self._narrower: defaultdict[Word, list[Word]] = defaultdict(list)
        for word in self._using:
            for wider in implied_words(word):
                self._narrower[wider].append(word)

    def near(self, claim: Term, most_atoms: int) -> Found:
        words = sorted(_words(claim))
        about = [self._about.get(each, []) for each in self._things(claim)]
        using = [
            _union(self._using, (*_kin(word), *self._narrower.get(word, ()))) for word in words
        ]
        scores = Counter[int]()
        for places in filter(None, (*about, *using)):
            # Inverse document frequency (Spärck Jones 1972), rounded so that ties are ties.
            weight = round(100 * math.log(1 + len(self._entries) / len(places)))
            scores.update(dict.fromkeys(places, weight))
        seeds = [*filter(None, about)] or sorted(filter(None, using), key=len)[:1]
        first = [place for each in seeds for place in each]
        close = {thing for place in first for thing in self._entries[place].things}
        said = set(_OF_ANYONE).union(words, *(self._entries[place].words for place in first))
        at_hand = said.union(*map(implied_words, said))
        rules = [self._ruling(word, close, at_hand) for word in words]

        taken: dict[int, None] = {}
        room = most_atoms

        def take(places: Iterable[int], share: float) -> list[int]:
            """Take those that share most with the claim, in a part of the room that is left."""
            nonlocal room
            spared, new = room * (1 - share), []
            for place in sorted({*places} - taken.keys(), key=lambda each: (-scores[each], each)):
                if room <= spared:
                    break
                room -= self._entries[place].atoms
                taken[place] = None
                new.append(place)
            return new

        best = max(map(scores.__getitem__, first), default=0)
        take((place for place in first if scores[place] == best), 0.7)
        for places in sorted((*seeds, *rules), key=len):
            take(places, 0.6)
        queue: list[tuple[int, list[int]]] = []
        followed: set[str | Word] = set()

        def follow(places: Iterable[int], distance: int) -> None:
            for place in places:
                for onward in self._leads(self._entries[place], followed):
                    if distance + len(onward) <= most_atoms * _RADIUS:
                        heapq.heappush(queue, (distance + len(onward), onward))

        follow(taken, 0)
        while queue and room > 0:
            distance, places = heapq.heappop(queue)
            follow(take(places, 1), distance)
        for places in (*seeds, *rules):
            take(places, 1)
        is_thorough = all(place in taken for each in (*seeds, *rules) for place in each)
        return Found(sorted(taken), is_thorough)

    def _ruling(self, word: Word, close: set[str], at_hand: set[Word]) -> list[int]:
        """The rules on a word, but for those whose conditions name only distant things."""
        narrower = _union(self._concluding, self._narrower.get(word, ()))
        places = {
            *_union(self._rules, _kin(word)),
            *(place for place in narrower if self._could_apply(place, at_hand)),
            *_union(self._testing, implied_words(word)),
        }
        needs = ((place, self._entries[place].needs) for place in sorted(places))
        return [place for place, each in needs if not each or not each.isdisjoint(close)]

    def _could_apply(self, rule: int, at_hand: set[Word]) -> bool:
        """Whether a rule tests a word at hand, or one that such a rule concludes."""
        before = _union(self._concluding, self._entries[rule].tested)
        return any(self._entries[each].tested & at_hand for each in (rule, *before))

    def _leads(self, entry: _Entry, followed: set[str | Word]) -> Iterator[list[int]]:
        """What else is said of its individuals, and what could set off its rules."""
        for thing in entry.things:
            if thing not in followed:
                yield self._about[thing]
        for word in entry.ruled:
            if word not in followed:
                yield self._rules[word]
                yield _union(self._using, (word, *self._narrower.get(word, ())))
        followed.update(entry.things, entry.ruled)

    def _things(self, formula: Term) -> tuple[str, ...]:
        return tuple(sorted({key for each in constants(formula) if (key := self._key(each))}))


def _kin(word: Word) -> set[Word]:
    """Its other forms, and its opposites."""
    derived = (each for pos in "nva" for each in linked(word, Link.DERIVATION, pos))
    alike = (Word(word.lemma, pos) for pos in "nva")
    return {word, *alike, *derived, *opposites(word)}


def _union(lists: dict[Word, list[int]], words: Iterable[Word]) -> list[int]:
    return sorted({place for word in words for place in lists.get(word, ())})


def _words(formula: Term) -> set[Word]:
    """Its content words, whether or not they stand in what someone says or plans."""
    plain = map(without_context, constants(formula))
    return {word for word in map(word_of, plain) if word and word.pos in "nvar"}


def _uses(formula: Term, is_concluded: bool) -> Iterator[tuple[Word, bool]]:
    """Each word, and whether the formula can make it hold, or else tests or denies it."""
    match formula:
        case Constant():
            # What someone says may turn out to be so, but what is so need not be said.
            if is_concluded or not is_contextual(formula):
                yield from ((word, is_concluded) for word in _words(formula))
        case Not(body):
            yield from _uses(body, not is_concluded)
        case Implies(condition, conclusion):
            yield from _uses(condition, not is_concluded)
            yield from _uses(conclusion, is_concluded)
        case Equals() | Count():
            yield from product(_words(formula), (True, False))
        case _:
            for child in children(formula):
                yield from _uses(child, is_concluded)


def _condition(rule: Term) -> Term:
    match rule:
        case ForAll(_, Implies(condition, _)) | Not(condition):
            return condition
        case ForAll(_, Equals(Apply(relation), condition)) if relation == MEMBER:
            return condition  # of being in a group
    return TRUE


def _is_rule(formula: Term) -> bool:
    """Whether it could say something of an individual that it does not name."""
    match formula:
        case ForAll((x,), Implies(Apply(relation, (member, _)), _)) if relation == MEMBER:
            return member != x
        case Not(Exists(variables, _)):
            return any(each.type is not EVENT for each in variables)
    return isinstance(formula, ForAll | Implies | Or)
