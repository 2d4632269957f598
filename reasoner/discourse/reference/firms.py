"""The recent names that "the firm" may mean. Each needs a sign of a firm, and none of a person."""

from __future__ import annotations

from collections.abc import Iterator

from reasoner.discourse.reference.kinds import (
    FIRMS,
    is_coined,
    kinds_in,
    may_name_a_firm,
    says_it_is_a_firm,
)
from reasoner.discourse.referents import SENTENCES_IN_REACH, History, Referent, are_alike
from reasoner.discourse.words.tables import entry
from reasoner.english.mentions import Kind
from reasoner.english.words.animacy import must_be_person
from reasoner.english.words.gazetteer import is_listed


def recent_firms(history: History) -> Iterator[Referent]:
    recent = history.sentences[-2 * SENTENCES_IN_REACH :]
    names = [each for said in recent for each in said if each.mention.kind is Kind.NAME]
    people = [
        each.term
        for each in names
        if (not may_name_a_firm(each.mention) and " " in each.mention.head)
        or _is_shown_a_person(each, history)
    ]
    firms = {each.term for each in names if _is_shown_a_firm(each, history)}
    for each in (each for each in names if each.term in firms):
        is_person = history.genders.get(each.term, "it") != "it"
        if not is_person and not any(are_alike(each.term, other) for other in people):
            yield each


def _is_shown_a_firm(name: Referent, history: History) -> bool:
    """By its look alone, "Zhang" could be "Voltix" and "Tendai Rivers" could be "Alder Pumps"."""
    mention = name.mention
    is_dealt_in = _has_undergone(name, "dealing", history)
    if not may_name_a_firm(mention):
        return is_dealt_in and is_coined(mention.head)
    is_trading = _takes_part(name, "nsubj", "corporate", history)
    is_called_one = history.genders.get(name.term) == "it"
    return is_dealt_in or is_trading or is_called_one or says_it_is_a_firm(mention.head)


def _is_shown_a_person(name: Referent, history: History) -> bool:
    """Whether the text gives it an office or a calling, or has it do what only people do."""
    if FIRMS & kinds_in(name.mention.head, name.mention.title):
        return False
    nouns = [each for each in history.nouns.get(name.term, ()) if each.islower()]
    if any(is_listed(each, "offices") for each in nouns):
        return True
    has_calling = any(map(must_be_person, {*nouns} - entry("nouns", "trades")))
    is_taken_on = _has_undergone(name, "taking_on", history)
    if (has_calling or is_taken_on) and not says_it_is_a_firm(name.mention.head):
        return True
    return _takes_part(name, "nsubj", "personal", history)


def _has_undergone(name: Referent, verbs: str, history: History) -> bool:
    return not entry("verbs", verbs).isdisjoint(history.qualities.get(name.term, ()))


def _takes_part(name: Referent, role: str, verbs: str, history: History) -> bool:
    return name.mention.role == role and any(
        each.mention.kind is Kind.EVENT
        and each.mention.position == name.mention.clause
        and each.mention.head in entry("verbs", verbs)
        for each in history.sentences[name.sentence]
    )
