"""Tenses as constraints between the times of an event, of reference and of speech.

Reichenbach, "Elements of Symbolic Logic", 1947, as set out by Derczynski and Gaizauskas,
"Empirical Validation of Reichenbach's Tense Framework", 2013.
"""

from __future__ import annotations

from collections.abc import Hashable
from enum import Enum
from functools import cache

from reasoner.temporal.constraints import Constraint
from reasoner.temporal.network import Network
from reasoner.temporal.relations import WITHIN, Relation

_REFERENCE_TO_SPEECH = {"past": Relation.BEFORE, "future": Relation.AFTER}
_EVENT_TO_REFERENCE = {
    "simple": WITHIN,
    "progressive": Relation.CONTAINS,
    "perfect": Relation.BEFORE,
    "prospective": Relation.AFTER,
}


class Tense(Enum):
    """A `time`, which places the reference time, and an `aspect`, which places the event by it.

    "Lea rang the shop, but it had closed":

    >>> print(Tense.PAST.relation_to(Tense.PAST_PERFECT))
    after
    >>> print(Tense.of("future", "simple").relation_to_speech())
    after
    """

    PAST = "past", "simple"
    PAST_PROGRESSIVE = "past", "progressive"
    PAST_PERFECT = "past", "perfect"
    PAST_PROSPECTIVE = "past", "prospective"
    PRESENT = "present", "simple"
    PRESENT_PROGRESSIVE = "present", "progressive"
    PRESENT_PERFECT = "present", "perfect"
    PRESENT_PROSPECTIVE = "present", "prospective"
    FUTURE = "future", "simple"
    FUTURE_PROGRESSIVE = "future", "progressive"
    FUTURE_PERFECT = "future", "perfect"
    FUTURE_PROSPECTIVE = "future", "prospective"

    def __init__(self, time: str, aspect: str) -> None:
        self.time = time
        self.aspect = aspect

    @classmethod
    def of(cls, time: str, aspect: str = "simple") -> Tense:
        """Find a tense by its parts, such as "past" and "perfect"."""
        for tense in cls:
            if (tense.time, tense.aspect) == (time, aspect):
                return tense
        raise ValueError(f"there is no {time} {aspect} tense")

    def constraints(
        self, event: Hashable, reference: Hashable, speech: Hashable
    ) -> list[Constraint]:
        """Say how the three times lie. In the present, `speech` is itself the reference time."""
        relation = _EVENT_TO_REFERENCE[self.aspect]
        if self.time == "present":
            # Speech is too brief to hold an event, so what is simply so lasts throughout it.
            return [
                Constraint(event, relation.converse if relation is WITHIN else relation, speech)
            ]
        found = [
            Constraint(event, relation, reference),
            Constraint(reference, _REFERENCE_TO_SPEECH[self.time], speech),
        ]
        if self is Tense.FUTURE_PERFECT:
            found.append(Constraint(event, Relation.AFTER, speech))
        return found

    def relation_to(self, other: Tense) -> Relation:
        """Find how an event in this tense lies to one in another, in the same context.

        They share the time of speech, and the reference time too if their `time` is the same.
        """
        return _between(self, other)

    def relation_to_speech(self) -> Relation:
        """Find how an event in this tense lies to the time of speech."""
        return _to_speech(self)

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


@cache
def _between(one: Tense, other: Tense) -> Relation:
    first = one.constraints("first", one.time, "speech")
    second = other.constraints("second", other.time, "speech")
    return Network(first + second).relation("first", "second")


@cache
def _to_speech(tense: Tense) -> Relation:
    return Network(tense.constraints("event", "reference", "speech")).relation("event", "speech")
