"""The interval symbols as relations of Allen's algebra."""

from __future__ import annotations

from reasoner.logic.symbols import INTERVAL_RELATIONS
from reasoner.logic.terms import Term
from reasoner.temporal import Relation

RELATIONS: dict[Term, Relation] = {
    symbol: Relation.parse("during starts finishes equals" if name == "within" else name)
    for name, symbol in INTERVAL_RELATIONS.items()
}
