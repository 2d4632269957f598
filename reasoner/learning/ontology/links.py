"""The kind-of and causes links that the definitions of verbs give."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from reasoner.english.wordnet import Sense, sense_named, senses
from reasoner.formats.glossary import Entry
from reasoner.learning.ontology.meanings import (
    EFFECT,
    OBJECT,
    RESULT,
    SUBJECT,
    Argument,
    Junction,
    Meaning,
    Phrase,
    WordSense,
)
from reasoner.learning.ontology.reading import Reading, readings
from reasoner.learning.ontology.senses import Frame, Senses
from reasoner.learning.ontology.wording import data, listed_as

Relation = Literal["kind of", "causes"]


@dataclass(frozen=True, slots=True)
class DerivedLink:
    """To do `source` is to do `target`, or else to make one's object do it."""

    relation: Relation
    source: str
    target: str
    lemma: str
    """The target's word in the definition."""
    belief: float
    """The share of belief that the target's sense had among that word's senses."""


@dataclass(frozen=True, slots=True)
class _Found:
    """What a meaning implies: a kind of event, an effect, or a state that is caused or gained."""

    what: Literal["kind of", "causes", "causes state", "gains state"]
    word: WordSense


def derive_links(entries: Iterable[Entry], choices: Senses) -> list[DerivedLink]:
    """Link each verb to what its definition makes it a kind of, and to what it causes.

    A verb that makes a thing so ("make wider") also causes its namesake that says that the thing
    becomes so ("become wider").
    """
    links: list[DerivedLink] = []
    states: defaultdict[tuple[str, str], list[WordSense]] = defaultdict(list)
    for entry in entries:
        own = choices.defined_by(entry)
        for reading in readings(entry, choices) if own.pos == "v" else ():
            for found in _implied(reading.meaning):
                if found.what == "kind of" or found.what == "causes":
                    belief = _belief(found.word, reading, entry, choices)
                    links.append(
                        DerivedLink(found.what, own.id, found.word.id, found.word.lemma, belief)
                    )
                else:
                    states[found.what, found.word.lemma].append(own)
    links += _by_states(states)
    best = {(k.relation, k.source, k.target): k for k in sorted(links, key=lambda k: k.belief)}
    return [link for _, link in sorted(best.items()) if link.source != link.target]


def _implied(meaning: Meaning) -> list[_Found]:
    """Of alternatives, only what each of them implies."""
    if isinstance(meaning, Junction):
        return _combined(meaning, [_implied(part) for part in meaning.parts])
    if not isinstance(meaning, Phrase) or not _is_done_by(meaning, Argument.SUBJECT):
        return []
    effect, result = meaning.filler(EFFECT), meaning.filler(RESULT)
    if effect and meaning.filler(OBJECT) is Argument.OBJECT and (found := _effects(effect)):
        return found + _change(found, "causes state", "caused")
    if result and meaning.word.lemma in listed_as("inchoative"):
        gained = [
            _Found("gains state", e.word)
            for e in _effects(result, Argument.SUBJECT)
            if e.what != "causes"
        ]
        return gained + _change(gained, "gains state", "undergone")
    is_light = meaning.word.lemma in listed_as("light") or effect is not None
    return [] if is_light or meaning.word.pos != "v" else [_Found("kind of", meaning.word)]


def _effects(meaning: Meaning, bearer: Argument = Argument.OBJECT) -> list[_Found]:
    if isinstance(meaning, Junction):
        parts = [_effects(part, bearer) for part in meaning.parts]
        if all(part and part[0].what == "causes state" for part in parts):
            return [each for part in parts for each in part]  # matched only with a namesake's
        return _combined(meaning, parts)
    if not isinstance(meaning, Phrase):
        return []
    if not _is_done_by(meaning, bearer):
        is_participle = meaning.filler(OBJECT) is bearer and meaning.filler(SUBJECT) is None
        return [_Found("causes state", meaning.word)] if is_participle else []
    if meaning.word.pos == "a":
        return [_Found("causes state", meaning.word)]
    if result := meaning.filler(RESULT):  # "cause to become known"
        return _effects(result, bearer)
    is_light = meaning.word.lemma in listed_as("light") or meaning.word.pos != "v"
    return [] if is_light else [_Found("causes", meaning.word)]


def _combined(junction: Junction, parts: list[list[_Found]]) -> list[_Found]:
    if junction.operator == "and":
        return [each for part in parts for each in part]
    shared = [each for each in parts[0] if all(each in part for part in parts)]
    is_change = any(each.word.lemma == "change" for each in shared)
    return shared + [e for part in parts for e in part if is_change and e.what.endswith("state")]


def _change(found: list[_Found], what: str, name: str) -> list[_Found]:
    change = _Found("kind of", WordSense(data()["changes"][name], "change", "v"))
    return [change] if any(each.what == what for each in found) else []


def _is_done_by(phrase: Phrase, argument: Argument) -> bool:
    return phrase.filler(SUBJECT) is argument


def _belief(word: WordSense, reading: Reading, entry: Entry, choices: Senses) -> float:
    if word not in reading.uses or choices.is_term(word.lemma, word.pos):
        return 1.0
    ranked = choices.ranked(reading.uses[word], entry)
    return ranked[0][0] if ranked else 0.0


def _by_states(states: dict[tuple[str, str], list[WordSense]]) -> Iterator[DerivedLink]:
    for (what, state), causers in states.items():
        gainers = {each.id for each in states.get(("gains state", state), ())}
        for causer in causers if what == "causes state" else ():
            for lemma, namesake in _namesakes(causer):
                if namesake.name in gainers and Frame.INTRANSITIVE.fits(namesake):
                    yield DerivedLink("causes", causer.id, namesake.name, lemma, 1.0)


def _namesakes(word: WordSense) -> Iterator[tuple[str, Sense]]:
    own = sense_named(word.id)
    for lemma in own.lemmas if own else (word.lemma,):
        yield from ((lemma, sense) for sense in senses(lemma, "v"))
