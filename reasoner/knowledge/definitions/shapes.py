"""A meaning as a flat list of conditions, which can be taken apart and made into rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from reasoner.english.vocabulary import CONTENT, OBJECT, SUBJECT, TENSES, word_of
from reasoner.knowledge.words.standins import X
from reasoner.logic.substitution import constants, free_variables, substitute
from reasoner.logic.symbols import is_contextual
from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Exists,
    ForAll,
    Implies,
    Or,
    Term,
    Variable,
    conjoin,
    conjuncts,
    map_children,
)
from reasoner.logic.types import EVENT
from reasoner.prover.formulas import sorted_free_variables

E = Variable("e", EVENT)
"""The event that a verb and its definition both describe."""


class Shape(NamedTuple):
    """Conditions, and the variables in them that are their own."""

    own: tuple[Variable, ...]
    parts: tuple[Term, ...]

    @classmethod
    def of(cls, formula: Term, prefix: str) -> Shape:
        """`prefix` keeps its variables apart from another shape's."""
        if not isinstance(formula, Exists):
            return cls((), (*conjuncts(formula),))
        own = tuple(Variable(prefix + each.name, each.type) for each in formula.variables)
        body = substitute(formula.body, dict(zip(formula.variables, own, strict=True)))
        return cls(own, (*conjuncts(body),))

    @property
    def formula(self) -> Term:
        body = conjoin(self.parts)
        used = tuple(each for each in self.own if each in free_variables(body))
        return Exists(used, body) if used else body

    def where(self, keeps: Callable[[Term], bool]) -> Shape:
        return Shape(self.own, tuple(filter(keeps, self.parts)))

    def replacing(self, values: Mapping[Term, Term]) -> Shape:
        own = tuple(each for each in self.own if each not in values)
        return Shape(own, tuple(substitute(each, values) for each in self.parts))

    def without(self, variable: Variable) -> Shape:
        return self.where(lambda part: variable not in free_variables(part))

    def as_event(self) -> Shape:
        """Name x's main event `E`, if it has just one. In "stop working" that is the stopping."""
        events = [
            each
            for each in self.own
            if each.type is EVENT and {SUBJECT(each, X), OBJECT(each, X)} & {*self.parts}
        ]
        main = [e for e in events if any(CONTENT(e, p) in self.parts for p in self.own)] or events
        return self.replacing({main[0]: E}) if len(main) == 1 else self

    @property
    def roles(self) -> set[Term]:
        """The subject and object of the main event."""
        atoms = (each for each in self.parts if isinstance(each, Apply))
        return {e for e in atoms if e.function in (SUBJECT, OBJECT) and e.arguments[0] == E}

    def nouns(self, thing: Term) -> Iterator[tuple[Apply, str]]:
        for part in self.parts:
            if isinstance(part, Apply) and part.arguments == (thing,):
                word = isinstance(part.function, Constant) and word_of(part.function)
                if word and word.pos == "n":
                    yield part, word.lemma

    def timeless(self) -> Shape:
        """What follows whatever the tense. What is denied in one tense may hold in another."""
        return Shape(self.own, (*conjuncts(_timeless(conjoin(self.parts))),))


def rule(condition: Shape, conclusion: Term) -> Term:
    """A variable that only the conclusion has is existential."""
    body = conjoin(condition.parts)
    bound = sorted_free_variables(body)
    rest = tuple(each for each in sorted_free_variables(conclusion) if each not in bound)
    implication = Implies(body, Exists(rest, conclusion) if rest else conclusion)
    return ForAll(bound, implication) if bound else implication


def either(formulas: Iterable[Term]) -> Term:
    found = tuple(dict.fromkeys(formulas))
    return found[0] if len(found) == 1 else Or(found)


def is_in_context(part: Term) -> bool:
    return isinstance(part, Apply) and isinstance(f := part.function, Constant) and is_contextual(f)


def has_tense(formula: Term) -> bool:
    return not constants(formula).isdisjoint(TENSES)


def _timeless(formula: Term) -> Term:
    if isinstance(formula, And | Or | Exists):
        return map_children(formula, _timeless)
    return conjoin([]) if has_tense(formula) else formula


def untensed(formula: Term) -> Term:
    """The formula as it is inside a plan or a belief, where events have no tense."""
    if isinstance(formula, Apply) and formula.function in TENSES:
        return conjoin([])
    inner = map_children(formula, untensed)
    return conjoin(inner.operands) if isinstance(inner, And) else inner
