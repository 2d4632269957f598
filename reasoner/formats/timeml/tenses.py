"""What the tenses of a document's verbs suggest about their order. All of it is assumed."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum
from typing import Any, NamedTuple

from reasoner.evidence import Source, Standing, Statement
from reasoner.formats.timeml import values
from reasoner.formats.timeml.document import Document
from reasoner.temporal import Constraint, Network, Relation, Tense

_FINITE = {"PAST": "past", "PRESENT": "present", "FUTURE": "future"}
_TIMES = _FINITE | {"PASTPART": "past", "PRESPART": "present"}
_ASPECTS = {
    "": "simple",
    "NONE": "simple",
    "PROGRESSIVE": "progressive",
    "PERFECTIVE": "perfect",
    "PERFECTIVE_PROGRESSIVE": "perfect",
}
# A quotation that is left open ends with its paragraph.
_QUOTATION = re.compile(r"""(?:``|["“]).*?(?:''|["”]|\n\s*\n|\Z)""", re.DOTALL)

# Only their order matters: a verb's own tense is surer than a guess at a shared reference time.
_CONFIDENCE_ALONE, _CONFIDENCE_SHARED = 0.8, 0.6


class Verb(NamedTuple):
    eiid: str
    tense: Tense
    is_finite: bool
    sentence: int
    quotation: int | None
    """The number of the quotation that it is in, which has a time of speech of its own."""
    source: Source


class Context(Enum):
    """The guesses at which verbs share a context, from Derczynski and Gaizauskas (2013)."""

    DOCUMENT = None, False
    SENTENCE = 0, False
    SENTENCE_SAME_TIME = 0, True
    ADJACENT = 1, False
    ADJACENT_SAME_TIME = 1, True

    def __init__(self, reach: int | None, needs_same_time: bool) -> None:
        self._reach = reach
        self._needs_same_time = needs_same_time

    def reaches(self, one: Verb, other: Verb) -> bool:
        return self._reach is None or abs(one.sentence - other.sentence) <= self._reach

    def joins(self, one: Verb, other: Verb) -> bool:
        is_same_time = one.tense.time == other.tense.time
        return self.reaches(one, other) and (is_same_time or not self._needs_same_time)


def assumptions(
    document: Document, context: Context = Context.ADJACENT_SAME_TIME
) -> list[Statement[Constraint]]:
    """List the `suggestions` that can hold with the links, the values and each other."""
    network = _consistent([*document.constraints, *values.facts(document)])
    kept = []
    for suggestion in suggestions(document, context):
        network.add(suggestion)
        if network.is_consistent():
            kept.append(suggestion)
        else:
            network.retract(suggestion)
    return kept


def suggestions(
    document: Document, context: Context = Context.ADJACENT_SAME_TIME
) -> Iterator[Statement[Constraint]]:
    """Relate finite verbs to the creation time, and then to each other, whatever is stated."""
    finite = [verb for verb in verbs(document) if verb.is_finite]
    if creation := document.creation_time:
        for verb in finite:
            if verb.quotation is None:
                link = Constraint(verb.eiid, verb.tense.relation_to_speech(), creation.tid)
                yield _assume(document, link, str(verb.tense), verb.source, _CONFIDENCE_ALONE)
    for one, other in _pairs(finite, context):
        if (relation := one.tense.relation_to(other.tense)) is not Relation.ANY:
            link, why = Constraint(one.eiid, relation, other.eiid), f"{one.tense}, {other.tense}"
            yield _assume(document, link, why, other.source, _CONFIDENCE_SHARED)


def verbs(document: Document) -> list[Verb]:
    """List the instances of tensed verbs in the text, in reading order."""
    quotations = [edge for match in _QUOTATION.finditer(document.text) for edge in match.span()]
    found = []
    for event in document.events:
        if event.offset is None or (sentence := event.sentence) is None:
            continue
        edges_passed = bisect_right(quotations, event.offset[0])
        quotation = edges_passed // 2 if edges_passed % 2 else None
        for instance in event.instances:
            marked = {**event.attributes, **instance.attributes}
            time, aspect, part_of_speech = (
                marked.get(name, "").strip().upper() for name in ("tense", "aspect", "pos")
            )
            if time in _TIMES and aspect in _ASPECTS and part_of_speech in ("", "VERB"):
                tense = Tense.of(_TIMES[time], _ASPECTS[aspect])
                place = sentence, quotation, event.source
                found.append(Verb(instance.eiid, tense, time in _FINITE, *place))
    return found


def _pairs(finite: list[Verb], context: Context) -> Iterator[tuple[Verb, Verb]]:
    for place, one in enumerate(finite):
        for other in map(finite.__getitem__, range(place + 1, len(finite))):
            if not context.reaches(one, other):
                break
            # Two instances of one word are different occasions.
            is_other_word = one.source != other.source
            if is_other_word and one.quotation == other.quotation and context.joins(one, other):
                yield one, other


def _assume(
    document: Document, link: Constraint, why: str, source: Source, confidence: float
) -> Statement[Constraint]:
    claim = f"{link.describe(document.labels.__getitem__)}, by tense ({why})"
    context = document.contexts.get(str(link.first)) or document.contexts.get(str(link.second))
    return Statement(
        link, claim, source, Standing.ASSUMED, "tense", context=context, confidence=confidence
    )


def _consistent(stated: list[Statement[Any]]) -> Network:
    """Where statements conflict, none of them is sure enough to overrule anything."""
    in_conflict = {each for conflict in Network(stated).conflicts() for each in conflict}
    network = Network(each for each in stated if each not in in_conflict)
    network.is_consistent()  # so that each change starts from a timeline
    return network
