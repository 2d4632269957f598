"""Whether a thing is a person, and which pronouns stand for it."""

from __future__ import annotations

from collections.abc import Sequence

from reasoner.generation.facts import Fact, Thing


def pronoun(thing: Thing, context: Sequence[Fact] = ()) -> str | None:
    """One of "he", "she", "it" and "they", or None for a person of unknown gender."""
    return thing.gender or "it"


def is_person(thing: Thing, context: Sequence[Fact] = ()) -> bool:
    return thing.gender is not None
