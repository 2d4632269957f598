"""How one problem uses its words and tenses, which decides the rules that it needs."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from reasoner.discourse import Document
from reasoner.english.vocabulary import FUTURE, OBJECT, PAST, PRESENT, TENSES, UNDER_WAY, word_of
from reasoner.evidence import Source, Statement
from reasoner.knowledge.words.mentions import lemmas_in, predications
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import SYMBOLS, is_contextual, without_context
from reasoner.logic.terms import Constant, Term, conjoin
from reasoner.prover.formulas import individuals

_TIMES = ("before", "within", "start", "end")


class Sentence(NamedTuple):
    words: frozenset[str]
    things: tuple[Constant, ...]
    is_past: bool
    is_past_state: bool
    """As in "Ann was a maintainer", which does not say that she still is."""
    is_present: bool
    is_claim: bool


@dataclass(frozen=True)
class Usage:
    stated: Sequence[Statement[Term]]
    past: Collection[Source]
    """The sentences that are in the past tense, which their formulas need not show."""
    claim: Term | None = None
    tense: Constant | None = None
    """The claim's."""

    @cached_property
    def formulas(self) -> list[Term]:
        return [*(each.content for each in self.stated), *filter(None, [self.claim])]

    @cached_property
    def symbols(self) -> frozenset[Constant]:
        return frozenset(constants(conjoin(self.formulas)))

    @cached_property
    def predicates(self) -> frozenset[Constant]:
        """The symbols, as they are outside any context."""
        return frozenset(map(without_context, self.symbols))

    @cached_property
    def has_contexts(self) -> bool:
        return any(map(is_contextual, self.symbols))

    @cached_property
    def tested(self) -> frozenset[str]:
        """The words that the texts deny, or make a condition."""
        atoms = (a for each in self.stated for a, is_up in predications(each.content) if not is_up)
        return words_in(conjoin(atoms))

    @cached_property
    def has_times(self) -> bool:
        return any(SYMBOLS[each] in self.symbols for each in _TIMES)

    @cached_property
    def sentences(self) -> list[Sentence]:
        found = [_sentence(e.content, e.source in self.past, False) for e in self.stated]
        return [*found, _sentence(self.claim, self.tense == PAST, True)] if self.claim else found

    @property
    def is_about_the_past(self) -> bool:
        return self.claim is not None and self.sentences[-1].is_past

    def is_only_past(self, formula: Term) -> bool:
        """Whether the claim is about now, while a sentence with a formula's adjectives is not."""
        states = {
            word.lemma for word in map(word_of, constants(formula)) if word and word.pos == "a"
        }
        return self.tense == PRESENT and any(e.is_past and states & e.words for e in self.sentences)

    def events(self, verb: Term | None) -> tuple[list[Term], list[Term]]:
        """A verb's events that have an object, and those that have none."""
        transitive: list[Term] = []
        others: list[Term] = []
        for formula in self.formulas:
            atoms = [atom for atom, _ in predications(formula)]
            with_object = {atom.arguments[0] for atom in atoms if atom.function == OBJECT}
            for event in (atom.arguments[0] for atom in atoms if atom.function == verb):
                (transitive if event in with_object else others).append(event)
        return transitive, others


def words_in(formula: Term) -> frozenset[str]:
    words = filter(None, (word_of(without_context(each)) for each in constants(formula)))
    return lemmas_in(" ".join(sorted(each.lemma for each in words)))


def in_the_past(documents: Sequence[Document]) -> set[Source]:
    found = set()
    for sentence in (each for document in documents for each in document.sentences):
        root = sentence.tree and sentence.tree.root
        if root and any(each.word.tag == "VBD" for each in (root, *root.all("aux", "cop"))):
            found.add(sentence.source)
    return found


def _sentence(formula: Term, was: bool, is_claim: bool) -> Sentence:
    symbols = constants(formula)
    is_past_state = was and symbols.isdisjoint(TENSES)
    is_past = was or PAST in symbols or UNDER_WAY in symbols
    is_present = not is_past and FUTURE not in symbols
    things = tuple(individuals(formula))
    return Sentence(words_in(formula), things, is_past, is_past_state, is_present, is_claim)
