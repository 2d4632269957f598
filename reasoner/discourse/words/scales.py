"""How gradable adjectives relate to their comparatives, opposites and comparison classes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.words.classes import is_in
from reasoner.discourse.words.opposites import exclusion, opposites
from reasoner.discourse.words.senses import common_senses, implied_words
from reasoner.english import vocabulary
from reasoner.english.meanings import word_class
from reasoner.english.vocabulary import Word, adjective, degree
from reasoner.english.words import animacy
from reasoner.english.words.roles import qualifies_role
from reasoner.evidence import Statement
from reasoner.logic.terms import Term


def scales(words: set[Word]) -> Iterator[Statement[Term]]:
    """Tie comparatives to their plain adjectives, and to their opposites."""
    for lemma in sorted(word.lemma for word in words if word.pos == "d"):
        if Word(lemma, "a") in words:
            formula = rule("∀x y. A(x) ∧ D(x) ≤ D(y) → A(y)", A=adjective(lemma), D=degree(lemma))
            yield assumption(
                formula, f"what is as {lemma} as something {lemma} is {lemma}", "scale", 0.9
            )
        for opposite in _opposites(lemma):
            if Word(opposite, "a") in words:
                formula = rule(
                    "∀x y. A(x) ∧ D(y) ≤ D(x) → A(y)", A=adjective(opposite), D=degree(lemma)
                )
                claim = f"what is no more {lemma} than something {opposite} is {opposite}"
                yield assumption(formula, claim, "scale", 0.8)
            if Word(opposite, "d") in words:
                formula = rule("∀x. plus(D(x), E(x)) = 0", D=degree(lemma), E=degree(opposite))
                yield assumption(formula, f"more {lemma} is less {opposite}", "scale", 0.8)


def comparison_classes(words: set[Word]) -> Iterator[Statement[Term]]:
    """Relate "small for an elephant" to "small", and to "large for an elephant"."""
    classes = defaultdict(list)
    for word in sorted(words):
        quality, found, kind = word.lemma.partition(" for ")
        if word.pos == "a" and found:
            classes[quality].append(kind)
    for quality, kinds in classes.items():
        # Where things of different kinds are called small, "small" alone has no one standard.
        things = [kind for kind in kinds if not is_in(Word(kind, "n"), "ATTRIBUTE")]
        has_one_standard = all(_are_comparable(*pair) for pair in permutations(things, 2))
        for kind in kinds:
            relative = adjective(f"{quality} for {kind}")
            if qualifies_role(quality, kind):
                yield from _wider_roles(quality, kind, kinds)
            elif has_one_standard:
                formula = rule(
                    "∀x. K(x) → (A(x) ↔ B(x))",
                    K=vocabulary.noun(kind),
                    A=relative,
                    B=adjective(quality),
                )
                yield assumption(formula, f'a {quality} {kind} is simply "{quality}"', "scale", 0.7)
            for opposite in _opposites(quality):
                if kind in classes.get(opposite, ()) and Word(quality, "d") in words:
                    other = adjective(f"{opposite} for {kind}")
                    formula = rule(
                        "∀x y. A(x) ∧ B(y) → D(y) < D(x)", A=relative, B=other, D=degree(quality)
                    )
                    claim = f"a {quality} {kind} is more {quality} than a {opposite} one"
                    yield assumption(formula, claim, "scale", 0.8)
                if kind in classes.get(opposite, ()):
                    yield exclusion(
                        *(Word(f"{each} for {kind}", "a") for each in (quality, opposite))
                    )


def _wider_roles(quality: str, role: str, others: list[str]) -> Iterator[Statement[Term]]:
    """A nuclear physicist is a nuclear scientist, but a good pianist need be no good musician."""
    if quality in word_class("of_a_performance"):
        wider = {each for sense in common_senses(Word(role, "n"))[:1] for each in sense.lemmas}
    else:
        wider = {each.lemma for each in implied_words(Word(role, "n"))}
    for other in others:
        if other != role and other in wider and qualifies_role(quality, other):
            narrow, wide = (adjective(f"{quality} for {each}") for each in (role, other))
            claim = f"a {quality} {role} is a {quality} {other}"
            yield assumption(rule("∀x. A(x) → B(x)", A=narrow, B=wide), claim, "scale", 0.7)


def _are_comparable(one: str, other: str) -> bool:
    are_synonyms = {*common_senses(Word(one, "n"))} & {*common_senses(Word(other, "n"))}
    return bool(are_synonyms) or (animacy.must_be_person(one) and animacy.must_be_person(other))


def _opposites(adjective: str) -> list[str]:
    return sorted(each.lemma for each in opposites(Word(adjective, "a")))
