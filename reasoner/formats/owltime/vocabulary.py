"""The properties that stand for temporal relations."""

from functools import cache

from reasoner.rdf import TIME, R, Term
from reasoner.temporal.relations import WITHIN, Relation


def _camel(name: str) -> str:
    first, *rest = name.lower().split("_")
    return first + "".join(map(str.title, rest))


PROPERTIES: dict[Term, Relation] = {
    **{getattr(TIME, _camel(f"interval_{basic.name}")): basic for basic in Relation.ANY},
    TIME.before: Relation.BEFORE,
    TIME.after: Relation.AFTER,
    TIME.intervalIn: WITHIN & ~Relation.EQUALS,
    TIME.intervalDisjoint: Relation.BEFORE | Relation.AFTER,
    R.within: WITHIN,
    **{
        getattr(R, _camel(name)): freksa
        for name, freksa in Relation.__members__.items()
        if 1 < len(freksa) < len(Relation.ANY)
    },
}
"""OWL-Time's properties between intervals, and Freksa's relations."""

TO_INSTANT: dict[Term, Relation] = {
    TIME.hasBeginning: Relation.STARTED_BY,
    TIME.hasEnd: Relation.FINISHED_BY,
    TIME.inside: Relation.CONTAINS,
}
"""The properties from an interval to an instant."""

ORDERING: dict[Term, Relation] = {TIME.before: Relation.BEFORE, TIME.after: Relation.AFTER}
"""The properties that hold between entities of any kind."""


@cache
def property_for(relation: Relation) -> Term | None:
    """The property that says exactly this of two intervals, if there is one."""
    return next((name for name, meaning in PROPERTIES.items() if meaning is relation), None)
