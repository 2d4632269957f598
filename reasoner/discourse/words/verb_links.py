"""What a verb implies by its definition in WordNet. scripts/build_verb_links.py makes the table."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.words.predicates import WORD_SENSE, predicate
from reasoner.english.meanings import word_class
from reasoner.english.tables import Table
from reasoner.english.vocabulary import OBJECT, SUBJECT, TENSES, Word
from reasoner.evidence import Statement
from reasoner.logic.terms import Term
from reasoner.resources import GRAMMARS

LINKS_FILE = GRAMMARS / "wordnet-verb-links.tsv"
LINKS_HEADER = "reasoner verb links 1"
KIND_OF, CAUSES = "@", ">"

_CONFIDENCE = 0.4


def links_of(verb: str) -> list[tuple[str, str]]:
    """The relations that a verb has, each with the other verb."""
    return [(field[0], field[2:]) for field in _table().get(verb)]


def verb_links(words: set[Word], goals: set[Word]) -> Iterator[Statement[Term]]:
    for verb in sorted(each for each in words if each.pos == "v"):
        for relation, lemma in links_of(verb.lemma):
            other = Word(lemma, "v")
            if other in words and {verb, other} & goals:
                yield (_kind_of if relation == KIND_OF else _causes)(verb, other)


def _kind_of(verb: Word, wider: Word) -> Statement[Term]:
    formula = rule("∀e:v. V(e) → W(e)", V=predicate(verb), W=predicate(wider))
    claim = f'by its definition, "{verb.lemma}" implies "{wider.lemma}"'
    return assumption(formula, claim, WORD_SENSE, _CONFIDENCE)


def _causes(verb: Word, effect: Word) -> Statement[Term]:
    role = OBJECT if effect.lemma in word_class("alternating") else SUBJECT  # "the glass broke"
    schema = "∀e:v x. V(e) ∧ O(e, x) ∧ T(e) → (∃f:v. W(f) ∧ R(f, x) ∧ T(f))"
    names = {"V": predicate(verb), "W": predicate(effect), "O": OBJECT, "R": role}
    formula = conjunction(rule(schema, **names, T=tense) for tense in TENSES)
    claim = f'by its definition, to "{verb.lemma}" something is to make it "{effect.lemma}"'
    return assumption(formula, claim, WORD_SENSE, _CONFIDENCE)


@cache
def _table() -> Table:
    return Table(LINKS_FILE, LINKS_HEADER)
