"""Dates inside a plan: what is due to open in 1990 is due to open after 1985.

A plan is a context, where the interval relations have no meaning of their own. But a date is the
same in every context, so two dates of a planned event can be compared.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from reasoner.discourse.axioms import assumption
from reasoner.discourse.events.mentions import SAME_EVENT
from reasoner.discourse.formulas import closed, conjunction
from reasoner.discourse.time.atoms import is_date, is_temporal
from reasoner.english.meanings import word_class
from reasoner.english.vocabulary import CONTENT, adjective, preposition, verb
from reasoner.evidence import Standing, Statement
from reasoner.logic.substitution import constants, free_variables, substitute
from reasoner.logic.symbols import AT_MOST, END, INTERVAL_RELATIONS, LESS, START, contextual
from reasoner.logic.terms import (
    And,
    Apply,
    Exists,
    Implies,
    Term,
    Variable,
    conjuncts,
    subterms,
)

# A claim about an activity asks only that part of it be then.
_PARTLY: dict[Term, str] = {
    contextual(INTERVAL_RELATIONS[partly]): wholly
    for partly, wholly in (("contemporary", "within"), ("older", "before"), ("survives", "after"))
}
_RELATIONS: dict[Term, str] = {
    **_PARTLY,
    **{contextual(INTERVAL_RELATIONS[name]): name for name in ("within", "before", "after")},
    **{contextual(preposition(word)): "within" for word in ("in", "on", "at")},
}


class _Dating(NamedTuple):
    atom: Apply
    """It holds of a context, an event in that, and a date."""
    scope: Exists

    @property
    def earliest(self) -> Term | None:
        edge = {"within": START, "after": END}.get(_RELATIONS[self.atom.function])
        return edge(self.atom.arguments[2]) if edge else None

    @property
    def latest(self) -> Term | None:
        edge = {"within": END, "before": START}.get(_RELATIONS[self.atom.function])
        return edge(self.atom.arguments[2]) if edge else None

    def of(self, context: Term, event: Term) -> Term:
        return self.atom.function(context, event, self.atom.arguments[2])


def planned_dates(
    stated: Sequence[Statement[Term]], claim: Term, *, same_scene: bool
) -> Iterator[Statement[Term]]:
    asked = [*_datings(claim)]
    told = [each for statement in stated if asked for each in _datings(statement.content)]
    told = [each for each in told if each.atom.function not in _PARTLY]
    for known, wanted in product(told, asked):
        yield from _widened(known, wanted)
        if same_scene:
            yield from _one_plan(known, wanted, claim)


def _datings(formula: Term) -> Iterator[_Dating]:
    lemmas = word_class("arranged")
    symbols = {each(lemma) for lemma in lemmas for each in (verb, adjective)}
    if CONTENT not in constants(formula):
        return
    atoms = [each for each in subterms(formula) if isinstance(each, Apply)]
    plans = {each.arguments[0] for each in atoms if each.function in symbols}
    contexts = {a.arguments[1] for a in atoms if a.function == CONTENT and a.arguments[0] in plans}
    for scope in (each for each in subterms(formula) if isinstance(each, Exists)):
        for atom in conjuncts(scope.body):
            if not (isinstance(atom, Apply) and atom.function in _RELATIONS):
                continue
            if atom.arguments[0] in contexts and is_date(atom.arguments[2]):
                yield _Dating(atom, scope)


def _widened(known: _Dating, wanted: _Dating) -> Iterator[Statement[Term]]:
    limits = []
    for low, high, is_asked in (
        (wanted.earliest, known.earliest, wanted.earliest),
        (known.latest, wanted.latest, wanted.latest),
    ):
        if low and high:
            limits.append(AT_MOST(low, high))
        elif is_asked:
            return
    context, event, _ = known.atom.arguments
    rule = Implies(And((known.of(context, event), *limits)), wanted.of(context, event))
    words = "a date is the same in a plan as it is in fact"
    yield Statement(closed(rule), words, None, Standing.CONVENTION, "the calendar")


def _one_plan(known: _Dating, wanted: _Dating, claim: Term) -> Iterator[Statement[Term]]:
    """The one plan cannot have its event at two times that share nothing."""
    context = wanted.atom.arguments[0]
    atoms = [each for each in subterms(claim) if isinstance(each, Apply)]
    plans = [a.arguments[0] for a in atoms if a.function == CONTENT and a.arguments[1] == context]
    core = [a for a in atoms if a.arguments[0] in plans and not is_temporal(a)]
    core_of_event = [each for each in conjuncts(wanted.scope.body) if each != wanted.atom]
    if not core or not all(isinstance(each, Apply) for each in core_of_event):
        return
    described = conjunction([*core, *core_of_event])
    variables = free_variables(described)
    copies: dict[Term, Term] = {each: Variable(f"{each.name}'", each.type) for each in variables}
    as_told = substitute(And((described, known.of(*wanted.atom.arguments[:2]))), copies)
    both = And((described, wanted.atom, *conjuncts(as_told)))
    pairs = (known.earliest, wanted.latest), (wanted.earliest, known.latest)
    if overlap := [LESS(low, high) for low, high in pairs if low and high]:
        formula = closed(Implies(both, conjunction(overlap)))
        words = "the claim speaks of the same plan as the text"
        yield assumption(formula, words, SAME_EVENT, 0.35)
