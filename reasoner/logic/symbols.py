"""The constants whose meaning is fixed. Every other constant means what the statements say."""

from __future__ import annotations

from reasoner.logic.terms import Apply, Constant, Term, map_children
from reasoner.logic.types import ENTITY, NUMBER, TRUTH, Function, function_type

LESS = Constant("<", function_type(NUMBER, NUMBER, TRUTH))
AT_MOST = Constant("≤", function_type(NUMBER, NUMBER, TRUTH))
PLUS = Constant("plus", function_type(NUMBER, NUMBER, NUMBER))
MINUS = Constant("minus", function_type(NUMBER, NUMBER, NUMBER))
TIMES = Constant("times", function_type(NUMBER, NUMBER, NUMBER))

MEMBER = Constant("member", function_type(ENTITY, ENTITY, TRUTH))
"""member(x, g): x is one of the group g, whose size is the count of its members."""

START = Constant("start", function_type(ENTITY, NUMBER))
END = Constant("end", function_type(ENTITY, NUMBER))
"""Every individual has a time, whose start is before its end."""

INTERVAL_RELATIONS = {
    name: Constant(name, function_type(ENTITY, ENTITY, TRUTH))
    for name in (
        *("before", "meets", "overlaps", "starts", "during", "finishes", "equals"),
        *("after", "met_by", "overlapped_by", "started_by", "contains", "finished_by"),
        "within",  # during, starts, finishes or equals
        "contemporary",  # they share some time
        *("older", "younger", "survives"),  # it starts first, starts last, or ends last
    )
}
"""Allen's relations between the times of two individuals, and common unions of them."""

SYMBOLS = {
    symbol.name: symbol for symbol in (LESS, AT_MOST, PLUS, MINUS, TIMES, MEMBER, START, END)
} | INTERVAL_RELATIONS

_CONTEXT_MARK = "@"


def contextual(predicate: Constant) -> Constant:
    """The counterpart of a predicate that takes, first, the context in which it holds."""
    return Constant(predicate.name + _CONTEXT_MARK, Function(ENTITY, predicate.type))


def is_contextual(predicate: Constant) -> bool:
    return predicate.name.endswith(_CONTEXT_MARK)


def without_context(predicate: Constant) -> Constant:
    """The inverse of `contextual`. Any other predicate is left as it is."""
    if is_contextual(predicate) and isinstance(predicate.type, Function):
        return Constant(predicate.name.removesuffix(_CONTEXT_MARK), predicate.type.result)
    return predicate


def as_actual(formula: Term, context: Term) -> Term:
    """What a formula would say if all that it holds in a context were so."""
    match formula:
        case Apply(Constant(name, Function(_, type)) as predicate, (place, *rest)):
            if is_contextual(predicate) and place == context:
                return Constant(name.removesuffix(_CONTEXT_MARK), type)(*rest)
    return map_children(formula, lambda part: as_actual(part, context))
