"""How one problem uses its words and tenses, which decides the rules that it needs."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from reasoner.english.vocabulary import FUTURE, OBJECT, PAST, UNDER_WAY, word_of
from reasoner.evidence import Statement
from reasoner.knowledge.mentions import lemmas_in, plain, predications
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import is_contextual
from reasoner.logic.terms import Constant, Term
from reasoner.prover.formulas import conjoin, individuals


class Sentence(NamedTuple):
    words: frozenset[str]
    things: tuple[Constant, ...]
    is_past: bool
    is_past_state: bool
    """As in "Ann was a maintainer", which does not say that she still is."""
    is_future: bool
    is_claim: bool


@dataclass(frozen=True)
class Usage:
    stated: Sequence[Statement[Term]]
    past_states: Collection[Statement[Term]]
    claim: Term | None = None
    is_claim_a_past_state: bool = False

    @cached_property
    def formulas(self) -> list[Term]:
        return [*(each.content for each in self.stated), *filter(None, [self.claim])]

    @cached_property
    def symbols(self) -> frozenset[Constant]:
        return frozenset(constants(conjoin(self.formulas)))

    @cached_property
    def has_contexts(self) -> bool:
        return any(map(is_contextual, self.symbols))

    @cached_property
    def sentences(self) -> list[Sentence]:
        found = [_sentence(e.content, e in self.past_states, False) for e in self.stated]
        return (
            [*found, _sentence(self.claim, self.is_claim_a_past_state, True)]
            if self.claim
            else found
        )

    @property
    def is_about_the_past(self) -> bool:
        return self.claim is not None and self.sentences[-1].is_past

    def events(self, verb: Term) -> tuple[list[Term], list[Term]]:
        """A verb's events that have an object, and those that have none."""
        transitive, others = [], []
        for formula in self.formulas:
            atoms = [atom for atom, _ in predications(formula)]
            with_object = {atom.arguments[0] for atom in atoms if atom.function == OBJECT}
            for event in (atom.arguments[0] for atom in atoms if atom.function == verb):
                (transitive if event in with_object else others).append(event)
        return transitive, others


def words_in(formula: Term) -> frozenset[str]:
    words = filter(None, (word_of(plain(each)) for each in constants(formula)))
    return lemmas_in(" ".join(sorted(each.lemma for each in words)))


def _sentence(formula: Term, is_past_state: bool, is_claim: bool) -> Sentence:
    symbols = constants(formula)
    is_past = is_past_state or PAST in symbols or UNDER_WAY in symbols
    things = tuple(individuals(formula))
    return Sentence(words_in(formula), things, is_past, is_past_state, FUTURE in symbols, is_claim)
