"""Adjectives that tell how someone fills a role, and not what they are like."""

from __future__ import annotations

from functools import cache

from reasoner.english.meanings import word_class
from reasoner.english.words import animacy
from reasoner.english.words.wordnet import Link, senses


@cache
def qualifies_role(adjective: str, noun: str) -> bool:
    """Whether who is so described need not be so.

    >>> qualifies_role("heavy", "smoker"), qualifies_role("heavy", "man")
    (True, False)
    """
    noun = noun.rpartition(" ")[2]
    if noun in word_class("ties"):
        return adjective in word_class("of_a_tie") or adjective in word_class("of_a_performance")
    if not animacy.can_be_person(noun) or not senses(noun, "n") or noun in word_class("persons"):
        return False
    if adjective in word_class("of_a_performance"):
        return _is_doer(noun)
    return animacy.must_be_person(noun) and _names_a_field(adjective)


def _is_doer(noun: str) -> bool:
    """Whether the noun's usual sense is a person, named for what they do."""
    usual = senses(noun, "n")[0]
    has_verb = any(sense.pos == "v" for _, sense in usual.related_words(noun, Link.DERIVATION))
    is_named_so = has_verb or noun.endswith(("er", "or", "ist", "ian"))
    return usual.category == "noun.person" and is_named_so


def _names_a_field(adjective: str) -> bool:
    """Tell "nuclear" from "Italian" and "Catholic", which a person can be."""
    if adjective in word_class("of_a_field"):
        return True
    usual = senses(adjective, "a")[:1]
    topics = [noun for sense in usual for noun in sense.related(Link.PERTAINYM)]
    is_origin = any(each.category in ("noun.location", "noun.person") for each in topics)
    return bool(topics) and not is_origin and not senses(adjective, "n")
