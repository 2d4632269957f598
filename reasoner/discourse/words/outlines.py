"""Which words a text says of which things, whether it affirms or denies them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from reasoner.discourse.words.classes import is_in, members
from reasoner.discourse.words.patterns import Atom, Filling, choices
from reasoner.discourse.words.predicates import plain, word_for
from reasoner.english.vocabulary import Word
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import Apply, Constant, Term, subterms


class Fact(NamedTuple):
    word: Word
    things: tuple[Hashable, ...]


class Match(NamedTuple):
    filling: Filling
    things: Mapping[str, Hashable]
    facts: tuple[Fact, ...] = ()


def fits(word: Word, slot: str) -> bool:
    if (lemmas := choices(slot)) is not None:
        return word.lemma in lemmas
    return members(slot) is None or is_in(word, slot)


class Outline:
    """The atoms of some formulas. A group stands for its members."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.words: set[Word] = set()
        self._index: defaultdict[Hashable, dict[Fact, None]] = defaultdict(dict)
        self._facts: list[Fact] = []
        for fact in facts:
            self.add(fact)

    @classmethod
    def of(cls, formulas: Iterable[Term]) -> Outline:
        return cls(fact for number, each in enumerate(formulas) for fact in _facts(each, number))

    def copy(self) -> Outline:
        return Outline(self._facts)

    def __contains__(self, fact: Fact) -> bool:
        return fact in self._index.get(fact.word.pos, ())

    def add(self, fact: Fact) -> None:
        self.words.add(fact.word)
        self._facts.append(fact)
        for key in (fact.word.pos, (fact.word.pos, fact.things[0])):
            self._index[key][fact] = None

    def about(self, pos: str, thing: Hashable = None) -> Iterable[Fact]:
        """The facts of one part of speech, or those of them whose first argument is a thing."""
        return self._index.get(pos if thing is None else (pos, thing), ())

    def has_any(self, cases: Iterable[Sequence[Atom]], so_far: Match) -> bool:
        return any(any(self.matches(atoms, so_far)) for atoms in cases)

    def matches(self, atoms: Sequence[Atom], so_far: Match) -> Iterator[Match]:
        if not atoms:
            yield so_far
            return
        atom, first = atoms[0], so_far.things.get(atoms[0].arguments[0])
        for fact in self.about(atom.pos, first):
            lemma = fact.word.lemma
            if so_far.filling.get(atom.slot, lemma) != lemma or not fits(fact.word, atom.slot):
                continue
            if len(atom.arguments) != len(fact.things):
                continue
            things = dict(so_far.things)
            pairs = zip(atom.arguments, fact.things, strict=True)
            if all(things.setdefault(name, thing) == thing for name, thing in pairs):
                filling = {**so_far.filling, atom.slot: lemma}
                yield from self.matches(atoms[1:], Match(filling, things, (*so_far.facts, fact)))


def _facts(formula: Term, number: int) -> Iterator[Fact]:
    atoms = [part for part in subterms(formula) if isinstance(part, Apply)]
    groups = {atom.arguments[0]: atom.arguments[1] for atom in atoms if atom.function == MEMBER}

    def thing(term: Term) -> Hashable:
        if not isinstance(term, Constant):
            term = groups.get(term, term)
        return term.name if isinstance(term, Constant) else (number, str(term))

    for atom in atoms:
        if isinstance(atom.function, Constant) and (word := word_for(atom.function)):
            yield Fact(plain(word), tuple(map(thing, atom.arguments)))
