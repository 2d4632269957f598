"""Choosing the paraphrases that lead from what a text says to words that a proof wants.

The rules are run forwards over the text's outline, and only those that arrive somewhere are kept.
The outline only chooses: each rule is then an assumption like any other, and Z3 does the proving.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from reasoner.discourse.axioms import assumption
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.words.classes import follow
from reasoner.discourse.words.outlines import Fact, Match, Outline, fits
from reasoner.discourse.words.patterns import Atom, Filling, Pattern, Tie, choices, patterns
from reasoner.discourse.words.predicates import FIXED, WORD_SENSE
from reasoner.discourse.words.senses import implied_words
from reasoner.english.vocabulary import Word
from reasoner.evidence import Statement
from reasoner.logic.terms import Term

_LONGEST_CHAIN = 2


@dataclass(frozen=True)
class Paraphrase:
    pattern: Pattern
    filling: tuple[tuple[str, str], ...]

    @property
    def gives(self) -> set[Word]:
        return {atom.word(dict(self.filling)) for atom in self.pattern.conclusions}


def assumptions(found: Iterable[Paraphrase]) -> Iterator[Statement[Term]]:
    """Paraphrases that a reader would be told of in the same words are one assumption."""
    formulas: defaultdict[tuple[str, float], dict[Term, None]] = defaultdict(dict)
    for each in found:
        pattern, filling = each.pattern, dict(each.filling)
        formula = pattern.formula(filling)
        formulas[pattern.claim.format_map(filling), pattern.confidence][formula] = None
    for (claim, confidence), parts in formulas.items():
        yield assumption(conjunction(parts), claim, WORD_SENSE, confidence)


class Aim(NamedTuple):
    """What a search is for."""

    outline: Outline
    words: set[Word]
    unmet: set[Word]
    """Those of the words that the text does not already have or imply."""


def paraphrases(outline: Outline, aim: Aim) -> list[Paraphrase]:
    return _Search(outline.copy(), aim).run() if aim.words else []


class _Search:
    def __init__(self, outline: Outline, aim: Aim) -> None:
        self._outline, self._aim = outline, aim
        self._ordered_goals = sorted(aim.words)
        self._chains: dict[Fact, tuple[Paraphrase, ...]] = {}

    def run(self) -> list[Paraphrase]:
        useful: list[Paraphrase] = []
        for length in range(_LONGEST_CHAIN):
            if length and not self._chains:
                break
            words = self._outline.words
            usable = (p for p in patterns() if not any(map(words.isdisjoint, _needs(p))))
            steps = [step for each in usable for step in self._steps(each, length > 0)]
            for paraphrase, match in steps:
                chain = (*(p for f in match.facts for p in self._chains.get(f, ())), paraphrase)
                if self._arrives(paraphrase):
                    useful += chain
                elif self._invents(paraphrase, match):
                    continue
                for fact in _concluded(paraphrase, match):
                    if fact not in self._outline:
                        self._outline.add(fact)
                        self._chains[fact] = chain
        return list(dict.fromkeys(useful))

    def _steps(self, pattern: Pattern, is_chained: bool) -> Iterator[tuple[Paraphrase, Match]]:
        """The ways in which a rule says something new."""
        outline = self._outline
        for match in outline.matches(pattern.conditions, Match({}, {})):
            if is_chained and self._chains.keys().isdisjoint(match.facts):
                continue
            is_case = not pattern.cases or outline.has_any(pattern.cases, match)
            if not is_case or outline.has_any(pattern.exceptions, match):
                continue
            for filling in self._fillings(pattern, pattern.ties, match.filling):
                is_old = any(outline.matches(pattern.conclusions, Match(filling, match.things)))
                if not is_old and any(
                    self._aim.outline.matches(pattern.sought, Match(filling, {}))
                ):
                    yield Paraphrase(pattern, tuple(sorted(filling.items()))), match

    def _fillings(
        self, pattern: Pattern, ties: Sequence[Tie], so_far: Filling
    ) -> Iterator[Filling]:
        """Fill the slots that the text leaves open: by links, or else with wanted words."""
        atoms = {atom.slot: atom for atom in pattern.conclusions}
        needed = ties[0].sources if ties else atoms
        if slot := next((each for each in needed if each not in so_far), None):
            for lemma in self._candidates(atoms[slot]):
                yield from self._fillings(pattern, ties, {**so_far, slot: lemma})
        elif ties:
            slot, link, sources = ties[0]
            for lemma in sorted(follow(link, *(so_far[each] for each in sources))):
                is_fit = slot not in atoms or fits(Word(lemma, atoms[slot].pos), slot)
                if is_fit and so_far.get(slot, lemma) == lemma:
                    yield from self._fillings(pattern, ties[1:], {**so_far, slot: lemma})
        else:
            yield so_far

    def _candidates(self, atom: Atom) -> Sequence[str]:
        """The wanted words that fit. Failing those, a rule's first choice may lead to one."""
        wanted = (word for word in self._ordered_goals if word.pos == atom.pos)
        lemmas = [word.lemma for word in wanted if fits(word, atom.slot)]
        return lemmas or (choices(atom.slot) or ())[:1]

    def _invents(self, paraphrase: Paraphrase, match: Match) -> bool:
        """Whether a step brings in a thing that is not wanted. Nothing is built on such a step."""
        filling, atoms = dict(paraphrase.filling), paraphrase.pattern.conclusions
        new = (each for each in atoms if each.pos == "n" and each.arguments[0] not in match.things)
        return any(each.word(filling) not in self._aim.words for each in new)

    def _arrives(self, paraphrase: Paraphrase) -> bool:
        words = {word for word in paraphrase.gives if word.pos != FIXED}
        fresh = {w for w in words if not self._aim.unmet.isdisjoint({w, *implied_words(w)})}
        # A text may have a preposition, and yet not where it is wanted.
        is_news = fresh or paraphrase.pattern.sought or all(word.pos == "p" for word in words)
        return bool(is_news) and words - fresh <= self._aim.words


@cache
def _needs(pattern: Pattern) -> list[frozenset[Word]]:
    """A rule cannot match a text that has none of the words in one of these sets."""
    spelt = ((choices(atom.slot), atom.pos) for atom in pattern.conditions)
    return [frozenset(Word(each, pos) for each in lemmas) for lemmas, pos in spelt if lemmas]


def _concluded(paraphrase: Paraphrase, match: Match) -> Iterator[Fact]:
    filling = dict(paraphrase.filling)
    origin = (paraphrase, *match.things.values())
    for atom in paraphrase.pattern.conclusions:
        things = tuple(match.things.get(name, (name, origin)) for name in atom.arguments)
        yield Fact(atom.word(filling), things)
