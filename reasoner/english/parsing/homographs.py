"""Words whose neighbours settle what they are, though the scorer has seldom seen them so."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reasoner.english.meanings import word_class
from reasoner.english.words.wordnet import PartOfSpeech, senses

_BE = ("am", "is", "are", "was", "were", "be", "been", "'s", "'re")
_OWNERS = ("its", "his", "her", "their")
_OPENING_AN_OBJECT = (*_OWNERS, "the", "a", "an", "it", "them")
_CURRENCIES = ("$", "£", "€", "¥", "us$")
_MOSTLY = 2


class Settled(NamedTuple):
    position: int
    category: str
    tag: str
    like: str | None = None
    """A commoner word that is built in the same way, to be scored in its place."""


def settled(words: Sequence[str]) -> Iterator[Settled]:
    forms = [word.lower() for word in words]
    for index, form in enumerate(forms):
        if form == "due" and _is_due_to_act(words, index):
            yield Settled(index, "ADJECTIVE", "JJ", like="likely")
            yield Settled(index + 1, "TO", "TO")
            yield Settled(index + 2, "VERB BASE", "VB")
        elif form == "worth" and _is_worth_a_sum(words, index):
            yield Settled(index, "VERB GERUND", "VBG", like="costing")


def as_scored(words: Sequence[str]) -> list[str]:
    standins = {each.position: each.like for each in settled(words)}
    return [standins.get(index) or word for index, word in enumerate(words)]


def _is_due_to_act(words: Sequence[str], index: int) -> bool:
    """Tell "is due to open" and "is due to visit Leeds" from "is due to rain"."""
    if len(words) < index + 4 or words[index + 1] != "to" or not words[index + 2].islower():
        return False
    word, following = words[index + 2 : index + 4]
    before = [each.lower() for each in words[:index] if not _is_filler(each.lower())]
    is_inverted = words[-1] == "?" and any(each in _BE for each in before[:3])
    if not (is_inverted or (before and before[-1] in _BE)) or following == "of":
        return False
    as_verb = _uses(word, "v")
    has_object = following in _OPENING_AN_OBJECT or following.istitle()
    return bool(as_verb) and (has_object or as_verb >= _MOSTLY * _uses(word, "n"))


def _is_filler(form: str) -> bool:
    return form in word_class("negating") or form in word_class("empty") or form == "originally"


def _uses(word: str, pos: PartOfSpeech) -> int:
    found = [each for each in senses(word, pos) if word in each.lemmas]
    return sum(each.count(word) for each in found) + bool(found)


def _is_worth_a_sum(words: Sequence[str], index: int) -> bool:
    """Tell "is worth more than $2m" from "is worth a visit" and "$2m worth of gold"."""
    following = [word.lower() for word in words[index + 1 : index + 6]]
    if not index or not following or not words[index].islower():
        return False
    if words[index - 1].lower() in (*_OWNERS, "net", "the", "'s", "'") or following[0] == "of":
        return False
    if words[0].lower() == "what" and words[1] in _BE and words[-1] == "?":
        return following[0] in ("?", "in", "on", "at", "now", "today", "then")
    for form in following:
        if form in _CURRENCIES or form.removesuffix("s") in word_class("money"):
            return True
        if form in _BE or form in (",", ".", "in", "the") or form.endswith("ing"):
            break
    return False
