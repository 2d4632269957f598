"""Turning the readings that composition only guesses at into assumptions."""

from __future__ import annotations

from reasoner.discourse.axioms import assumption
from reasoner.discourse.formulas import conjunction, constants_in
from reasoner.english.vocabulary import guarded_claim
from reasoner.evidence import Source, Statement
from reasoner.logic.terms import And, Constant, Count, Implies, Term, conjuncts, map_children

READING = "reading"
"""The kind of a guess at what a sentence means."""

_CONFIDENCE = 0.55


def reading(content: Term, claim: str, source: Source | None) -> Statement[Term]:
    return assumption(content, claim, READING, _CONFIDENCE, source)


def separated(formula: Term, source: Source | None) -> tuple[Term, list[Statement[Term]]]:
    """Split a formula into what is certain, and an assumption for each guard in it."""
    formula, certain, guesses = _with_plain_counts(formula), [], []
    for part in conjuncts(formula):
        match part:
            case Implies(Constant() as guard, content) if claim := guarded_claim(guard):
                guesses.append(reading(content, claim, source))
            case _:
                certain.append(part)
    inner = constants_in([*certain, *(each.content for each in guesses)])
    for guard in sorted(inner, key=lambda each: each.name):
        if claim := guarded_claim(guard):
            guesses.append(reading(guard, claim, source))
    return (conjunction(certain) if guesses else formula), guesses


def _with_plain_counts(term: Term, *, is_counted: bool = False) -> Term:
    """A guess about those who are counted would make them another set than a question counts."""
    is_counted = is_counted or isinstance(term, Count)
    if is_counted and isinstance(term, And):
        term = And(tuple(each for each in term.operands if not _is_guess(each)))
    return map_children(term, lambda child: _with_plain_counts(child, is_counted=is_counted))


def _is_guess(term: Term) -> bool:
    guard = term.antecedent if isinstance(term, Implies) else None
    return isinstance(guard, Constant) and bool(guarded_claim(guard))
