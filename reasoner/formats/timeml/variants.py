"""The variants of TimeML, and what their relation labels mean."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache

from reasoner.temporal import Relation


class Variant(StrEnum):
    TIMEML = "timeml"
    """TimeML 1.2.1, in any layout."""
    TEMPEVAL1 = "tempeval1"
    """Sentences, events that carry their own tense, and six coarse relations."""
    TEMPEVAL3 = "tempeval3"
    """TimeML 1.2.1, laid out in DOCID, DCT and TEXT."""


class During(StrEnum):
    """The readings of TimeML's DURING, which its guidelines leave open."""

    EQUALS = "equals"
    DURING = "during"
    WITHIN = "during, starts, finishes or equals"


UNTYPED = ("", "NONE", "UNKNOWN")
"""The relTypes of a link whose relation has yet to be chosen."""

COARSE = {
    "BEFORE": Relation.BEFORE,
    "AFTER": Relation.AFTER,
    "OVERLAP": Relation.CONTEMPORARY,
    "BEFORE-OR-OVERLAP": Relation.BORN_BEFORE_DEATH,
    "OVERLAP-OR-AFTER": Relation.DIED_AFTER_BIRTH,
    "VAGUE": Relation.ANY,
}
"""TempEval-1's relTypes (Verhagen et al. 2007)."""

_FINE = {
    "BEFORE": Relation.BEFORE,
    "AFTER": Relation.AFTER,
    "IBEFORE": Relation.MEETS,
    "IAFTER": Relation.MET_BY,
    "INCLUDES": Relation.CONTAINS,
    "IS_INCLUDED": Relation.DURING,
    "BEGINS": Relation.STARTS,
    "BEGUN_BY": Relation.STARTED_BY,
    "ENDS": Relation.FINISHES,
    "ENDED_BY": Relation.FINISHED_BY,
    "SIMULTANEOUS": Relation.EQUALS,
    "IDENTITY": Relation.EQUALS,
}


@cache
def fine(during: During) -> Mapping[str, Relation]:
    """TimeML's own relTypes."""
    reading = Relation.parse(during)
    return _FINE | {"DURING": reading, "DURING_INV": reading.converse}


@cache
def relations(during: During) -> Mapping[str, Relation]:
    """The relTypes of all variants. Any of them is understood in any document."""
    return {**fine(during), **COARSE}


def coarsen(relation: Relation) -> str:
    """Find the narrowest relType of TempEval-1 that covers a relation. To meet is to be before."""
    covered = COARSE | {"BEFORE": Relation.PRECEDES, "AFTER": Relation.SUCCEEDS}
    return next(kind for kind, meaning in covered.items() if relation in meaning)
