"""The verbs behind nouns: "admit" for "admission", "direct" for "directorship"."""

from __future__ import annotations

from functools import cache

from reasoner.discourse.words.senses import all_senses
from reasoner.discourse.words.tables import data, entry
from reasoner.english.vocabulary import Word
from reasoner.english.words.morphology import readings
from reasoner.english.words.wordnet import Link, Sense

_HAPPENINGS = ("noun.act", "noun.event", "noun.process", "noun.communication")
_THINGS = ("noun.artifact", "noun.person", "noun.animal", "noun.plant", "noun.food", "noun.body")
_MOST_SENSES = 4
_SHARED_STEM = 3


@cache
def synonym_head(verb: str) -> str:
    return next((h for h in data("coreference")["synonyms"] if verb in entry("synonyms", h)), verb)


@cache
def verbs_of(noun: str) -> frozenset[str]:
    """The verbs whose event a noun can name. "The building" is a thing, and names none."""
    senses = all_senses(Word(noun, "n"))[:_MOST_SENSES]
    found = set(entry("events", noun))
    if noun.endswith(("rship", "manship")):
        holder = noun.removesuffix("ship")
        return frozenset(found | verbs_of_agent(holder) | entry("agents", holder))
    if not senses or noun.endswith(("al", "ion")) or senses[0].category not in _THINGS:
        found.update(*(_derived(noun, each) for each in senses if each.category in _HAPPENINGS))
        found.update(each.lemma for each in readings(noun) if each.tag == "VBG")
    return frozenset(found)


@cache
def is_role_in(role: str, thing: str) -> bool:
    """Whether each such thing has its own such person: an inspection, and "the inspector"."""
    is_listed = not entry("roles", role).isdisjoint({thing, "*"})
    return is_listed or not verbs_of_agent(role).isdisjoint(verbs_of(thing))


def verbs_of_agent(noun: str) -> set[str]:
    people = (s for s in all_senses(Word(noun, "n"))[:_MOST_SENSES] if s.category == "noun.person")
    return {verb for sense in people for verb in _derived(noun, sense) if len(verb) < len(noun)}


def _derived(noun: str, sense: Sense) -> set[str]:
    related = sense.related_words(noun, Link.DERIVATION)
    return {w for w, each in related if each.pos == "v" and w[:_SHARED_STEM] == noun[:_SHARED_STEM]}
