"""A template's verbs, made to agree with the things that fill it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from reasoner.english.realisation import Tense
from reasoner.english.words.morphology import inflect, lemma, possible_tags
from reasoner.generation.clauses import Clause, Mention, Part, Shape, is_finite
from reasoner.generation.facts import Fact
from reasoner.generation.persons import is_person, is_plural, tense_of

_PLURAL = {"is": "are", "was": "were", "has": "have"}
_PAST = {"is": "was", "are": "were", "has": "had"}


def agreeing(clause: Clause, context: Sequence[Fact]) -> Clause:
    """Put a verb in the plural after many, and in the past for someone who has died."""
    if clause.shape is not Shape.PREDICATION:
        return clause
    things = clause.topic.things
    is_many = len(things) > 1 or is_plural(things[0], context)
    is_over = is_person(things[0], context) and tense_of(things[0], context) is Tense.PAST
    parts: list[Part] = [*clause.parts]
    for at, word in enumerate(clause.parts):
        is_own = at == 1 or (clause.is_simple and at > 1 and parts[at - 1] in ("and", ","))
        if is_own and not isinstance(word, Mention) and is_finite(word):
            parts[at] = _past(word) if is_over else _plural(word) if is_many else word
    return replace(clause, parts=tuple(parts))


def _plural(verb: str) -> str:
    return _PLURAL.get(verb) or (lemma(verb, "VBZ") if "VBZ" in possible_tags(verb) else verb)


def _past(verb: str) -> str:
    if verb in _PAST or "VBZ" not in possible_tags(verb):
        return _PAST.get(verb, verb)
    return inflect(lemma(verb, "VBZ"), "VBD")
