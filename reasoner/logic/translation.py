"""The translation of ordinary DRSs into first-order logic (Kamp and Reyle 1993).

What a proposition says is kept apart from what is so: inside it, each predicate and each measure
of a thing gives way to its contextual counterpart.
"""

from __future__ import annotations

from reasoner.logic.symbols import AT_MOST, LESS, MEMBER, contextual
from reasoner.logic.terms import (
    TRUE,
    And,
    Apply,
    Box,
    Constant,
    Equals,
    Exists,
    ForAll,
    Implies,
    Lambda,
    Proposition,
    Term,
    Variable,
    apparent_type,
    conjoin,
    map_children,
)
from reasoner.logic.types import ENTITY, NUMBER, TRUTH, function_type

_SAME = Constant("same", function_type(ENTITY, ENTITY, TRUTH))
_ABSOLUTE = (MEMBER, LESS, AT_MOST)


def translate(term: Term, context: Term | None = None) -> Term:
    """Translate a projected term whose binders are all distinct."""
    match term:
        case Box():
            return _exists(_referents(term), _conditions(term, context))
        case Implies(Box() as box, consequent):
            body = _implies(_conditions(box, context), translate(consequent, context))
            return _for_all(_referents(box), body)
        case Implies():
            return _implies(
                translate(term.antecedent, context), translate(term.consequent, context)
            )
        case Exists():
            return _exists(term.variables, translate(term.body, context))
        case ForAll():
            return _for_all(term.variables, translate(term.body, context))
        case And():
            return conjoin([translate(operand, context) for operand in term.operands])
        case Proposition():
            return translate(term.body, term.referent)
        case Lambda():
            raise ValueError("a term with a lambda in it has no first-order translation")
        case Apply() | Constant() | Variable():
            return _application(term, context)
        case Equals() if context and apparent_type(term.left) not in (NUMBER, TRUTH):
            return _application(_SAME(term.left, term.right), context)
    return map_children(term, lambda child: translate(child, context))


def _application(term: Term, context: Term | None) -> Term:
    head = term
    arguments: list[Term] = []
    while isinstance(head, Apply):
        arguments[:0] = [translate(argument, context) for argument in head.arguments]
        head = head.function
    if isinstance(head, Lambda):
        raise ValueError("a term must be reduced before it is translated")
    is_measure = apparent_type(term) == NUMBER and any(
        apparent_type(a) != NUMBER for a in arguments
    )
    if context and (apparent_type(term) == TRUTH or is_measure) and head not in _ABSOLUTE:
        if not isinstance(head, Constant):
            raise ValueError("a variable cannot be a predicate inside a proposition")
        return contextual(head)(context, *arguments)
    return head(*arguments) if arguments else head


def _referents(box: Box) -> tuple[Variable, ...]:
    return tuple(referent.item for referent in box.referents)


def _conditions(box: Box, context: Term | None) -> Term:
    return conjoin([translate(condition.item, context) for condition in box.conditions])


def _exists(variables: tuple[Variable, ...], body: Term) -> Term:
    if isinstance(body, Exists):
        return Exists(variables + body.variables, body.body)
    return Exists(variables, body) if variables else body


def _for_all(variables: tuple[Variable, ...], body: Term) -> Term:
    if isinstance(body, ForAll):
        return ForAll(variables + body.variables, body.body)
    return ForAll(variables, body) if variables else body


def _implies(antecedent: Term, consequent: Term) -> Term:
    """Gather a chain of implications into one rule: A → ∀x. B → C is ∀x. A ∧ B → C."""
    match consequent:
        case _ if antecedent == TRUE:
            return consequent
        case ForAll(variables, Implies() as body):
            return ForAll(variables, _implies(antecedent, body))
        case Implies():
            return Implies(conjoin([antecedent, consequent.antecedent]), consequent.consequent)
    return Implies(antecedent, consequent)
