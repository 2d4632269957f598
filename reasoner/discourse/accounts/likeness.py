"""Words that two witnesses could choose for one thing or event."""

from __future__ import annotations

from functools import cache

from reasoner.discourse.words import implied_words
from reasoner.discourse.words.nominals import synonym_head
from reasoner.discourse.words.senses import common_senses
from reasoner.discourse.words.tables import data, entry
from reasoner.english.vocabulary import Word
from reasoner.english.words.wordnet import Link, senses

_HAPPENINGS = ("noun.event", "noun.phenomenon")
_MOST_SENSES = 5
_MOST_WIDER_SENSES = 3


@cache
def are_like_verbs(one: str, other: str) -> bool:
    if synonym_head(one) == synonym_head(other) or not _classes(one).isdisjoint(_classes(other)):
        return True
    first, second = Word(one, "v"), Word(other, "v")
    return first in implied_words(second) and second in implied_words(first)


@cache
def covers(wider: str, noun: str) -> bool:
    """Whether what one noun names can be called by another: "vessel" covers "ferry"."""
    own = senses(noun, "n")[:_MOST_SENSES]
    kinds = {*own}.union(*(each.ancestors() for each in own))
    return wider == noun or not kinds.isdisjoint(senses(wider, "n")[:_MOST_WIDER_SENSES])


def are_listed_together(one: str, other: str) -> bool:
    return not _classes(one, "like_nouns").isdisjoint(_classes(other, "like_nouns"))


@cache
def are_like_nouns(one: str, other: str) -> bool:
    """Whether one covers the other, or they are kinds of one kind: "ferry" and "ship"."""
    is_close = not _neighbours(one).isdisjoint(_neighbours(other))
    return are_listed_together(one, other) or is_close or covers(one, other) or covers(other, one)


def names_a_happening(noun: str) -> bool:
    return any(each.category in _HAPPENINGS for each in senses(noun, "n")[:1])


def is_additional(phrase: str) -> bool:
    """Whether it is like "another boat" or "two more guests"."""
    return not entry("determiners", "additional").isdisjoint(phrase.lower().split())


@cache
def _classes(word: str, table: str = "like_verbs") -> frozenset[str]:
    forms = {word, synonym_head(word)}
    names = data("coreference")[table]
    return frozenset(name for name in names if not forms.isdisjoint(entry(table, name)))


def _neighbours(noun: str) -> set[object]:
    own = common_senses(Word(noun, "n"))
    return {*own}.union(*(each.related(Link.HYPERNYM) for each in own))
