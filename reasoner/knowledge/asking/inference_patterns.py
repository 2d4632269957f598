"""The patterns of inference that the steps of a proof use.

Restrictive, intersective and appositive are those of Toledo and others (2013). They are read off
the formulas: what a premise says that the proof never uses, and where the claim differs from it.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from typing import Any

from reasoner.english.vocabulary import OBJECT, RECIPIENT, SUBJECT, Word, word_of
from reasoner.evidence import Standing, Statement
from reasoner.knowledge.words.lexical_rules import GLOSSARY, LEXICON, WORD_SENSE
from reasoner.knowledge.words.mentions import lemmas_in, predications
from reasoner.logic.terms import (
    Apply,
    Constant,
    Count,
    Equals,
    ForAll,
    Not,
    Term,
    conjuncts,
    subterms,
)
from reasoner.prover.formulas import individuals
from reasoner.prover.intervals import is_interval_atom

_WORD_KNOWLEDGE = (GLOSSARY, LEXICON, WORD_SENSE, "scale", "the words' meaning")


class Pattern(StrEnum):
    RESTRICTIVE = "restrictive"
    INTERSECTIVE = "intersective"
    APPOSITIVE = "appositive"
    MONOTONE = "monotone"
    LEXICAL = "lexical"


def is_word_knowledge(statement: Statement[Any]) -> bool:
    return statement.rule in _WORD_KNOWLEDGE


class Patterns:
    """The patterns in one proof. `sentences` is all that the texts state."""

    def __init__(self, root: Statement[Any], sentences: Collection[Statement[Term]]) -> None:
        self._root = root
        steps = [each for each in root.support() if isinstance(each.content, Term)]
        self._leaves = [each for each in steps if each.standing is not Standing.DERIVED]
        self._sentences = {each for each in self._leaves if each in sentences}
        self._last_use = {premise: step for step in steps for premise in step.premises}

    def is_aside(self, statement: Statement[Any]) -> bool:
        """Whether this is what a sentence says in passing, worded apart from it."""
        source = statement.source
        return statement in self._sentences and bool(source and source.text != statement.claim)

    def of(self, step: Statement[Any]) -> set[Pattern]:
        if not isinstance(step.content, Term):
            return set()
        found = set()
        if is_lexical := any(map(is_word_knowledge, step.premises)):
            found.add(Pattern.LEXICAL)
        for sentence in filter(self._sentences.__contains__, step.premises):
            if self.is_aside(sentence) or _has_identity(sentence.content):
                found.add(Pattern.APPOSITIVE)
            if self._last_use[sentence] == step:
                found.update(self._dropped_from(sentence))
            if _is_replaced(sentence.content, step.content, is_lexical):
                found.add(Pattern.MONOTONE)
                # Under a denial or in a condition, it is the claim that has the longer phrase.
                said = _words([each.content for each in self._leaves])
                found.update(_dropped(step.content, False, said, {*individuals(sentence.content)}))
        return found

    def _dropped_from(self, sentence: Statement[Term]) -> Iterator[Pattern]:
        others = [self._root.content, *(e.content for e in self._leaves if e != sentence)]
        # A definite in the claim is a constant, so its words are only in the claim's wording.
        worded = lemmas_in(self._root.claim)
        used = _words(others) | {
            word
            for word in _words([sentence.content])
            if word.pos != "p" and worded.issuperset(word.lemma.partition(" for ")[0].split())
        }
        things: set[Term] = {each for formula in others for each in individuals(formula)}
        times = [a for each in others for a, _ in predications(each) if is_interval_atom(a)]
        yield from _dropped(sentence.content, True, used, things, is_timed=bool(times))
        if any(_widens(own, time) for own, _ in predications(sentence.content) for time in times):
            yield Pattern.RESTRICTIVE


def _dropped(
    formula: Term, polarity: bool, used: set[Word], things: set[Term], *, is_timed: bool = False
) -> Iterator[Pattern]:
    """How the words of a formula that are not used hang on those that are."""
    atoms = [atom for atom, is_positive in predications(formula) if is_positive is polarity]
    kept = [(atom.arguments[0], word) for atom in atoms if (word := _word(atom)) in used and word]
    heads = {thing for thing, word in kept if word.pos in "nv"}
    roles = [atom.arguments for atom in atoms if atom.function in (SUBJECT, OBJECT, RECIPIENT)]
    described = things | {thing for thing, _ in kept}
    timed = {each for atom in atoms if is_interval_atom(atom) for each in atom.arguments}
    for atom in atoms:
        word, thing = _word(atom), atom.arguments[0]
        if is_interval_atom(atom) and thing in heads and not is_timed:
            yield Pattern.RESTRICTIVE
        elif not word or word in used or word.pos not in "nvarp":
            continue
        elif thing in heads and (word.pos in "arp" or " " in word.lemma):
            yield Pattern.RESTRICTIVE
        elif word.pos == "v":
            is_shared = any(event == thing and each in described for event, each in roles)
            if is_shared and not (is_timed and thing in timed):
                yield Pattern.INTERSECTIVE
        elif thing in described and not (word.pos == "n" and _is_referred_to(thing, things)):
            yield Pattern.INTERSECTIVE


def _is_referred_to(thing: Term, things: set[Term]) -> bool:
    """Whether a noun only served to pick out something that the rest of the proof speaks of."""
    return thing in things and isinstance(thing, Constant) and "#" in thing.name


def _widens(narrow: Apply, wide: Apply) -> bool:
    """Whether one time is named by a part of another's name, as 2019 is of May 2019."""
    match narrow.arguments, wide.arguments:
        case (_, Constant(longer)), (_, Constant(shorter)) if narrow.function == wide.function:
            return {*shorter.split()} < {*longer.split()}
    return False


def _has_identity(formula: Term) -> bool:
    equations = (part for part in conjuncts(formula) if isinstance(part, Equals))
    return any(isinstance(e.left, Constant) and isinstance(e.right, Constant) for e in equations)


def _is_replaced(premise: Term, claim: Term, is_lexical: bool) -> bool:
    """Whether the claim keeps a premise's negation, universal or count, with other words in it."""
    for operator in (Not, ForAll, Count):
        before, after = (
            _words([part for part in subterms(formula) if isinstance(part, operator)])
            for formula in (premise, claim)
        )
        if before and after and before != after and (is_lexical or before & after):
            return True
    return False


def _words(formulas: Sequence[Term]) -> set[Word]:
    return {word for each in formulas for atom, _ in predications(each) if (word := _word(atom))}


def _word(atom: Apply) -> Word | None:
    return word_of(atom.function) if isinstance(atom.function, Constant) else None
