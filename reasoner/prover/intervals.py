"""The interval symbols as relations of Allen's algebra."""

from reasoner.logic.symbols import INTERVAL_RELATIONS
from reasoner.logic.terms import Apply, Term
from reasoner.temporal.relations import WITHIN, Relation

RELATIONS: dict[Term, Relation] = {
    symbol: WITHIN if name == "within" else Relation.parse(name)
    for name, symbol in INTERVAL_RELATIONS.items()
}


def is_interval_atom(term: Term) -> bool:
    return isinstance(term, Apply) and term.function in RELATIONS
