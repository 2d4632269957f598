"""Words of one root across parts of speech: "human", "closed", "swimmer", "shirtless"."""

from __future__ import annotations

from collections.abc import Iterator

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.words.predicates import WORD_SENSE, predicate
from reasoner.english.vocabulary import OBJECT, PRESENT, Word, preposition
from reasoner.english.words import animacy
from reasoner.english.words.morphology import lemma as lemma_of
from reasoner.english.words.wordnet import senses
from reasoner.evidence import Statement
from reasoner.logic.terms import Term


def derivations(
    words: set[Word], goals: set[Word], together: set[frozenset[Word | None]]
) -> Iterator[Statement[Term]]:
    with_nouns = (pair for pair in together if any(each and each.pos == "n" for each in pair))
    qualifiers = frozenset[Word | None]().union(*with_nouns)
    for word in sorted(each for each in words if each.pos == "a"):
        lemma, quality = word.lemma, predicate(word)
        noun, verb = Word(lemma, "n"), Word(lemma_of(lemma, "VBN"), "v")
        if noun in words and _is_one_meaning(lemma, word in qualifiers):
            formula = rule("∀x. N(x) ↔ A(x)", N=predicate(noun), A=quality)
            yield assumption(formula, f'to be "{lemma}" is to be a {lemma}', WORD_SENSE, 0.6)
        if verb in words and verb.lemma != lemma and {word, verb} & goals:
            schema = "∀x. A(x) ↔ (∃e:v. V(e) ∧ O(e, x) ∧ T(e))"
            formula = rule(schema, A=quality, V=predicate(verb), O=OBJECT, T=PRESENT)
            yield assumption(formula, f'"{lemma}" is a form of "{verb.lemma}"', WORD_SENSE, 0.6)
        lacked = Word(lemma.removesuffix("less"), "n")
        if lacked != noun and lacked in words:
            schema = "∀x. A(x) ↔ ¬(∃y. N(y) ∧ W(x, y))"
            formula = rule(schema, A=quality, N=predicate(lacked), W=preposition("with"))
            yield assumption(formula, f'"{lemma}" is "with no {lacked.lemma}"', WORD_SENSE, 0.5)


def _is_one_meaning(lemma: str, qualifies: bool) -> bool:
    """Whether a noun and an adjective that are spelt alike mean alike, as "kind" does not.

    Where the adjective qualifies another noun, it may only say what that is for: a "cd player".
    """
    is_common_adjective = any(sense.count(lemma) for sense in senses(lemma, "a"))
    is_device = qualifies and any(each.category == "noun.artifact" for each in senses(lemma, "n"))
    return animacy.is_animate(lemma) or not (is_common_adjective or is_device)
