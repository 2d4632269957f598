"""All the knowledge of words that one problem can use. Only words that occur in it are related."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.formulas import constants_in
from reasoner.discourse.words.derivations import derivations
from reasoner.discourse.words.frames import is_borne_out
from reasoner.discourse.words.opposites import exclusions, momentary_exclusions, opposites
from reasoner.discourse.words.outcomes import outcomes
from reasoner.discourse.words.outlines import Outline
from reasoner.discourse.words.paraphrases import Aim, Paraphrase, assumptions, paraphrases
from reasoner.discourse.words.postulates import postulates
from reasoner.discourse.words.predicates import WORD_SENSE, predicate, said_together, words_in
from reasoner.discourse.words.scales import comparison_classes, scales
from reasoner.discourse.words.senses import implied_words, suggested_words
from reasoner.discourse.words.verb_links import verb_links
from reasoner.english.vocabulary import Word
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import contextual, is_contextual
from reasoner.logic.terms import Constant, Term

_MOST_PARAPHRASED = 40
"""How many statements are paraphrased: those that share most with the claim."""

_Check = Callable[[Word, Word], bool]


def about_words(
    text: Sequence[Term], claim: Term, tested: frozenset[Constant], *, same_scene: bool
) -> Iterator[Statement[Term]]:
    """`tested` is what the text denies, counts or makes a condition."""
    said, claimed = constants_in(text), constants(claim)
    nearest = heapq.nlargest(_MOST_PARAPHRASED, text, key=lambda f: len(constants(f) & claimed))
    told, asked = Outline.of(nearest), Outline.of([claim])
    in_claim, in_tests = words_in(claimed), words_in(tested & constants_in(nearest))
    forwards = _aim(asked, in_claim | in_tests | _opposed(in_claim), told.words - in_tests)
    backwards = _aim(told, in_tests | _opposed(told.words), in_claim)
    from_text, from_claim = paraphrases(told, forwards), paraphrases(asked, backwards)
    yield from assumptions(from_text + from_claim)
    holds = partial(is_borne_out, outlines=(told, asked), same_scene=same_scene)
    yield from _long_shots(told.words - in_claim, forwards.unmet & in_claim, holds)
    yield from _long_shots(in_claim - told.words, backwards.unmet & in_tests, holds)
    yield from outcomes(nearest, claim)
    yield from verb_links(words_in(said | claimed), words_in(claimed | tested))
    if same_scene:
        sides = told.words | _given(from_text), in_claim | _given(from_claim)
        yield from momentary_exclusions(*sides)

    used = said | claimed | frozenset(map(predicate, _given(from_text + from_claim)))
    yield from _word_to_word(used, claimed | tested, said_together([*text, claim]), holds)


def _word_to_word(
    used: frozenset[Constant],
    wanted: frozenset[Constant],
    together: set[frozenset[Word | None]],
    holds: _Check,
) -> Iterator[Statement[Term]]:
    words, goals = words_in(used), words_in(wanted)
    in_context = words_in(filter(is_contextual, used))
    yield from postulates(used, wanted)
    for word in sorted(words):
        for other in sorted(implied_words(word) & (words if word in goals else goals)):
            # "Some streets are roads" shows that the text does not take one for the other.
            is_apart = " " in word.lemma or frozenset((word, other)) not in together
            if is_apart and holds(word, other):
                yield _implication(word, other, in_context=False)
                if {word, other} <= in_context:
                    yield _implication(word, other, in_context=True)
    yield from exclusions(words, together)
    yield from derivations(words, goals, together)
    yield from scales(words)
    yield from comparison_classes(words)


def _aim(outline: Outline, wanted: set[Word], had: set[Word]) -> Aim:
    return Aim(outline, wanted, wanted.difference(had, *map(implied_words, had)))


def _long_shots(spare: set[Word], unmet: set[Word], holds: _Check) -> Iterator[Statement[Term]]:
    """Where nothing else supplies a word, a rarer sense of another may be what is meant."""
    for word in sorted(spare):
        for other in sorted(suggested_words(word) & unmet - implied_words(word)):
            if holds(word, other):
                implication = _implication(word, other, in_context=False)
                claim = f"in a rarer sense, {implication.claim}"
                yield replace(implication, claim=claim, confidence=0.2)


def _opposed(words: set[Word]) -> set[Word]:
    """The words, other than nouns and verbs, that would refute one of these."""
    return {other for word in words if word.pos in ("a", "r", "p") for other in opposites(word)}


def _given(found: Sequence[Paraphrase]) -> set[Word]:
    return {word for each in found for word in each.gives}


def _implication(word: Word, wider: Word, *, in_context: bool) -> Statement[Term]:
    first, second = predicate(word), predicate(wider)
    bound, arguments = {"v": ("x:v", "x"), "p": ("x y", "x, y")}.get(word.pos, ("x", "x"))
    if in_context:
        first, second = contextual(first), contextual(second)
        bound, arguments = f"p {bound}", f"p, {arguments}"
    formula = rule(f"∀{bound}. A({arguments}) → B({arguments})", A=first, B=second)
    return assumption(formula, f'"{word.lemma}" implies "{wider.lemma}"', WORD_SENSE, 0.5)
