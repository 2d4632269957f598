"""A verb for a label that is a noun: the "birth place" is where one "was born"."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache

from reasoner.english.label_shapes import (
    Verbal,
    event_nouns,
    head_of,
    is_active,
    is_adverb,
    is_participle,
    passive,
)
from reasoner.english.realisation import Tense, participle, relations, table, words_for
from reasoner.english.tables import listed
from reasoner.english.words import gazetteer, wordnet
from reasoner.english.words.morphology import lemma, possible_tags
from reasoner.generation.facts import Fact, Thing
from reasoner.generation.names import bare_name, in_lower_case
from reasoner.generation.persons import is_a, is_agent, is_kind_of, is_person, may_be_person

EACH_INDEFINITE = "{a}"
"""Ends a verb's words if each value is to have "a" before it."""


def verb_for(noun: str, facts: Sequence[Fact], context: Sequence[Fact]) -> Verbal | None:
    """Say with a verb how a subject stands to things that are neither dates nor numbers."""
    noun = noun.lower()
    return (
        _listed(noun, facts, context)
        or _agent(noun)
        or _venue(noun)
        or _whereabouts(noun, facts, context)
        or _modified(noun)
    )


@lru_cache(maxsize=1 << 12)
def happening(noun: str, frame: str) -> tuple[str, Verbal] | None:
    """Read "launch date" or "place of birth" as a verb, after any words that modify its noun.

    `frame` is the class of the word that says when or where: "times" or "places".
    """
    words = noun.lower().split()
    if words[2:] and words[0] in words_for(frame) and words[1] == "of":
        words = words[2:]
    elif words[1:] and words[-1] in words_for(frame):
        words = words[:-1]
    elif frame != "times":
        return None
    *modifiers, head = words
    if not (verb := _verb_of_event(head)):
        return None
    adverb = modifiers.pop() if modifiers and is_adverb(modifiers[-1]) else ""
    if is_active(verb):
        return " ".join(modifiers), Verbal(verb, "", Tense.PAST, adverb)
    return " ".join(modifiers), Verbal("be", f"{adverb} {participle(verb)}".lstrip(), Tense.PAST)


def _verb_of_event(noun: str) -> str | None:
    if noun in event_nouns():
        return event_nouns()[noun][0]
    if verb := table("event_nouns").get(noun):
        return verb
    stem = (
        lemma(noun, "VBN" if is_participle(noun) else "VBG")
        if noun.endswith(("ing", "ed")) or is_participle(noun)
        else noun
    )
    verbs = [stem, *_derived_verbs(noun)]
    known = words_for("events") | words_for("turning_points")
    return next((verb for verb in verbs if verb in known), None)


def _derived_verbs(noun: str) -> list[str]:
    return [
        word
        for sense in wordnet.senses(noun, "n")
        for word, target in sense.related_words(noun, wordnet.Link.DERIVATION)
        if target.pos == "v"
    ]


@cache
def _entries() -> dict[str, list[dict[str, str]]]:
    entries: dict[str, list[dict[str, str]]] = {}
    for entry in relations():
        for noun in listed(entry["nouns"]):
            entries.setdefault(noun, []).append(entry)
    return entries


def listed_verbs(noun: str) -> list[str]:
    """All that realisation.toml may say for a noun, whatever its subject and its value."""
    return [entry["says"].removesuffix(EACH_INDEFINITE) for entry in _entries().get(noun, [])]


def _listed(noun: str, facts: Sequence[Fact], context: Sequence[Fact]) -> Verbal | None:
    for entry in _entries().get(noun) or _entries().get(lemma(noun, "NNS"), []):
        if "subject" in entry and not is_a(facts[0].subject, entry["subject"], context):
            continue
        if "value" in entry and not all(_is_value(each.object, entry["value"]) for each in facts):
            continue
        verb, _, rest = entry["says"].partition(" ")
        is_past = "VB" not in possible_tags(verb) and verb != "be"
        base = "be" if verb == "was" else lemma(verb, "VBD") if is_past else verb
        return Verbal(base, rest, Tense.PAST if is_past else None)
    return None


def _is_value(thing: Thing, kind: str) -> bool:
    title = bare_name(thing)
    if kind == "place":
        return is_a(thing, kind)
    is_common = kind != "entity" or (
        in_lower_case(title).islower() and "NN" in possible_tags(title.split()[-1])
    )
    return is_common and is_kind_of(title.lower(), kind)


def _agent(noun: str) -> Verbal | None:
    """As in "was founded by", for "founder", and for "founding company"."""
    *modifiers, head = noun.split()
    verb = None
    if not modifiers:
        verb = _verb_of_agent(head_of(head))
    elif (
        len(modifiers) == 1 and head in words_for("bodies") and "VBG" in possible_tags(modifiers[0])
    ):
        verb = lemma(modifiers[0], "VBG")
        verb = (
            verb if verb in words_for("events") or verb in table("agent_nouns").values() else None
        )
    return passive(verb, f"{participle(verb)} by") if verb else None


def _verb_of_agent(noun: str) -> str | None:
    if noun in table("agent_nouns"):
        return table("agent_nouns")[noun]
    if not noun.endswith(("er", "or")) or not is_agent(noun):
        return None
    return next((verb for verb in _derived_verbs(noun) if verb in words_for("events")), None)


def _venue(noun: str) -> Verbal | None:
    # A "building site" or a "release area" may be where nothing has happened yet.
    is_plain = not {"place", "location", "country", "city", "town"}.isdisjoint(noun.split())
    if not is_plain or not (found := happening(noun, "places")) or found[0]:
        return None
    return Verbal(found[1].verb, f"{found[1].rest} in".lstrip(), Tense.PAST, found[1].adverb)


def _whereabouts(noun: str, facts: Sequence[Fact], context: Sequence[Fact]) -> Verbal | None:
    """A town "is in" its country, and a film "is from" its country."""
    subject = facts[0].subject
    is_named = all(bare_name(fact.object)[:1].isupper() for fact in facts)
    if noun not in words_for("places") or not is_named or is_person(subject, context):
        return None
    if is_a(subject, "place", context):
        is_its_own_kind = gazetteer.is_listed(noun, "settlements") and any(
            is_kind_of(each, "administrative district") for each in subject.classes
        )
        return None if is_its_own_kind or noun == "territory" else Verbal("be", "in")
    if may_be_person(subject, context):
        return None
    if noun == "country":
        return Verbal("be", "from" if subject.classes else "found in")
    return Verbal("be", "found in") if noun == "region" and not subject.classes else None


def _modified(noun: str) -> Verbal | None:
    """Read "related work" as "is related to", and "area served" as "serves"."""
    first, *rest = noun.split()
    if first in table("adjectives") and rest and is_participle(first):
        return Verbal("be", f"{first} {table('adjectives')[first]}")
    if len(rest) == 1 and is_participle(rest[0]) and not is_adverb(first):
        verb = lemma(rest[0], "VBN")
        # With a verb for an event, the noun may be what it happened to: "body discovered".
        return None if verb in words_for("events") else Verbal(verb)
    return None
