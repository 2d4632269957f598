"""Things in words: names with their articles, dates, numbers, amounts and lists."""

from __future__ import annotations

from collections.abc import Sequence

from reasoner.generation.facts import Predicate, Thing


def name(thing: Thing, predicate: Predicate | None = None) -> str:
    """What a text calls a thing. A predicate's label may give a number its unit."""
    return thing.label


def bare_name(thing: Thing, predicate: Predicate | None = None) -> str:
    """As `name`, with no article."""
    return thing.label


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def indefinite(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def possessive(words: str) -> str:
    return f"{words}'s"


def sentence(words: str) -> str:
    """Give words a capital and a full stop."""
    return words[:1].upper() + words[1:].removesuffix(".") + "."
