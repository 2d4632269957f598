"""The classes of words, and the links between words, that a paraphrase can ask for."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from reasoner.discourse.words.senses import (
    POSSIBLE,
    adverb_of,
    all_senses,
    common_senses,
    implied_words,
    is_adjective,
    linked,
)
from reasoner.discourse.words.tables import data, entry
from reasoner.english.meanings import word_class
from reasoner.english.tables import listed
from reasoner.english.vocabulary import Word
from reasoner.english.words.gazetteer import office_not_held
from reasoner.english.words.morphology import inflect, readings
from reasoner.english.words.wordnet import Link

_ACTS = ("noun.act", "noun.event", "noun.process", "noun.communication")
_TRANSITIVE = frozenset((8, 9, 10, 11))  # frames
_SHORTEST_PART = 3


@cache
def members(name: str) -> frozenset[str] | None:
    entry = data("paraphrases/classes")["classes"].get(name)
    return None if entry is None else frozenset(listed(entry))


@cache
def is_in(word: Word, name: str) -> bool:
    """Whether a class lists a word, or a wider word with a "+", or its kind of meaning."""
    marks = {word.lemma, *(f"{each.lemma}+" for each in (word, *implied_words(word)))}
    marks.update(sense.category for sense in common_senses(word)[:1])
    return not marks.isdisjoint(members(name) or ())


def _derived(lemma: str, source: str, target: str) -> set[str]:
    return {each.lemma for each in linked(Word(lemma, source), Link.DERIVATION, target, POSSIBLE)}


def _act(noun: str) -> set[str]:
    """The verb whose event a noun names: "discover" for "discovery"."""
    acts = (s for s in common_senses(Word(noun, "n"), POSSIBLE) if s.category in _ACTS)
    related = (pair for sense in acts for pair in sense.related_words(noun, Link.DERIVATION))
    gerunds = {each.lemma for each in readings(noun) if each.tag == "VBG"}
    return gerunds | {lemma for lemma, sense in related if sense.pos == "v"}


def _happening(noun: str) -> set[str]:
    """The same, if the verb takes no object: "the arrival of Bo" is Bo's doing."""
    firsts = {verb: common_senses(Word(verb, "v"))[:1] for verb in _act(noun)}
    return {verb for verb, own in firsts.items() if any(not s.frames & _TRANSITIVE for s in own)}


def _deed(noun: str) -> set[str]:
    """The verb whose subject a noun names: "discover" for "discoverer"."""
    is_agent = noun.endswith(("er", "or", "ant", "ent", "ist"))
    people = (s for s in all_senses(Word(noun, "n"))[:2] if s.category == "noun.person")
    related = (pair for sense in people for pair in sense.related_words(noun, Link.DERIVATION))
    verbs = {lemma for lemma, sense in related if sense.pos == "v" and len(lemma) < len(noun)}
    return (verbs if is_agent else set()) | entry("agents", noun)


def _quality(noun: str) -> set[str]:
    """The adjectives that say that something has it: "sandy", "bearded"."""
    stem = noun.removesuffix("s") if noun.endswith(("ds", "ks")) else noun
    past = inflect(stem, "VBN") if " " not in stem else stem
    forms = {f"{stem}ed", f"{stem.removesuffix('e')}ed", f"{past.removesuffix('ed')}y", f"{stem}y"}
    return {form for form in forms if all_senses(Word(form, "a"))}


def _relating(noun: str) -> set[str]:
    """The adjectives that mean "of it" or "for it": "coastal", "protective"."""
    direct = {each for each in _derived(noun, "n", "a") if not each.endswith(("ble", "less"))}
    by_verb = (each for verb in _act(noun) for each in _derived(verb, "v", "a"))
    return direct | {each for each in by_verb if each.endswith("ive")}


def _participle(adjective: str) -> set[str]:
    """The verb in "snow covered"."""
    return {each.lemma for each in readings(adjective.partition(" ")[2]) if each.tag == "VBN"}


def _manner(noun: str) -> set[str]:
    qualities = _relating(noun) | {f"{noun}ful"}
    return {adverb_of(Word(each, "a")).lemma for each in qualities}


def _attribute(adjective: str) -> set[str]:
    """What an adjective gives a value of: "size" for "large"."""
    return {each.lemma for each in linked(Word(adjective, "a"), Link.ATTRIBUTE, "n")}


def _halves(compound: str) -> tuple[str, str] | None:
    """The modifier and head of "bird cage", "birdcage" or "body of water"."""
    head, is_phrase, modifier = compound.partition(" of ")
    if is_phrase:
        return modifier, head
    if office_not_held(compound):
        return None
    word = Word(compound, "n")

    def is_literal(modifier: str, head: str) -> bool:
        """A sea lion is no lion, and a former judge no judge."""
        is_kind = not all_senses(word) or Word(head, "n") in implied_words(word)
        return is_kind and word_class("non_subsective").isdisjoint([modifier, *modifier.split()])

    if " " in compound:
        modifier, _, head = compound.rpartition(" ")
        return (modifier, head) if is_literal(modifier, head) else None
    for cut in range(_SHORTEST_PART, len(compound) - _SHORTEST_PART + 1):
        modifier, head = compound[:cut], compound[cut:]
        if readings(modifier) and all_senses(Word(head, "n")) and is_literal(modifier, head):
            return modifier, head
    return None


def _modifier(compound: str) -> set[str]:
    return set((_halves(compound) or ())[:1])


def _content(compound: str) -> set[str]:
    """What a thing may be "of". A wine glass may be empty."""
    halves = _halves(compound)
    return {halves[0]} if halves and not is_in(Word(halves[1], "n"), "VESSEL") else set()


def _substance(compound: str) -> set[str]:
    """What a thing may be made of. A paper mill only deals in paper."""
    halves = _halves(compound)
    return {halves[0]} if halves and not is_in(Word(halves[1], "n"), "HANDLER") else set()


def _description(compound: str) -> set[str]:
    """What a thing may be said to be. A gold ring is gold, but a cd player is not "cd"."""
    return {
        each
        for each in _substance(compound)
        if is_adjective(each) or is_in(Word(each, "n"), "MATERIAL") or not _is_artifact(each)
    }


def _is_artifact(noun: str) -> bool:
    return any(sense.category == "noun.artifact" for sense in all_senses(Word(noun, "n")))


def _purpose(compound: str) -> set[str]:
    """What a thing may be for. A paper bag is not for paper, nor olive oil for olives."""
    if not (halves := _halves(compound)):
        return set()
    modifier, head = (Word(each, "n") for each in halves)
    is_source = is_in(modifier, "MATERIAL") or (is_in(modifier, "STUFF") and is_in(head, "STUFF"))
    return set() if is_source else {modifier.lemma}


def _compound(modifier: str, head: str) -> set[str]:
    joined = modifier + head
    return {f"{modifier} {head}", *[joined] * (_halves(joined) == (modifier, head))}


def _definition(noun: str) -> set[str]:
    """The phrases with "of" that a noun implies: a lake is a "body of water"."""
    return {each.lemma for each in implied_words(Word(noun, "n")) if " of " in each.lemma}


def _new_compound(modifier: str, head: str) -> set[str]:
    """Not those that the dictionary lists: a green house is no greenhouse."""
    known = {modifier + head} if all_senses(Word(modifier + head, "n")) else set()
    return _compound(modifier, head) - known


_LINKS: dict[str, Callable[..., set[str]]] = {
    "act": _act,
    "happening": _happening,
    "deed": _deed,
    "quality": _quality,
    "relating": _relating,
    "manner": _manner,
    "participle": _participle,
    "attribute": _attribute,
    "modifier": _modifier,
    "content": _content,
    "substance": _substance,
    "description": _description,
    "purpose": _purpose,
    "head": lambda compound: set((_halves(compound) or ())[1:]),
    "compound": _compound,
    "new_compound": _new_compound,
    "definition": _definition,
    "base": lambda verb: set(verb.split()[:-1][:1]),
    "particle": lambda verb: set(verb.split()[1:]),
}


@cache
def follow(link: str, *lemmas: str) -> frozenset[str]:
    return frozenset(_LINKS[link](*lemmas))
