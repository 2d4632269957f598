"""The kind-of and causes links that the definitions of verbs give."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from reasoner.english.words import morphology
from reasoner.english.words.wordnet import sense_named, senses
from reasoner.formats.glossary import Entry
from reasoner.learning.definitions.meanings import (
    EFFECT,
    MANNER,
    OBJECT,
    RESULT,
    SUBJECT,
    Argument,
    Junction,
    Meaning,
    Phrase,
    WordSense,
    phrases,
)
from reasoner.learning.definitions.reading import Reading, readings
from reasoner.learning.definitions.senses import Frame, Senses
from reasoner.learning.definitions.word_lists import data, listed_as

LEAST_BELIEF = 0.8
"""Below this, too many links lead to a wrong sense of the right word."""


class Relation(StrEnum):
    KIND_OF = "kind of"
    CAUSES = "causes"
    """To do the one to something is to make it do the other."""


@dataclass(frozen=True, slots=True)
class DerivedLink:
    relation: Relation
    source: str
    target: str
    lemma: str
    """The word by which the target was found."""
    belief: float
    """The share of belief that the target had among that word's senses."""
    keeps_arguments: bool = False
    """Whether the same things do and undergo both: to bleach a shirt is not to remove it."""


def derive_links(
    entries: Iterable[Entry], choices: Senses, least_belief: float = LEAST_BELIEF
) -> list[DerivedLink]:
    """Link each verb to what its definition makes it a kind of, and to what it causes."""
    verbs = [each for each in entries if choices.defined_by(each).pos == "v"]
    read = {entry: list(readings(entry, choices)) for entry in verbs}
    outcomes = {choices.defined_by(entry).id: _outcomes(read[entry]) for entry in verbs}
    links: list[DerivedLink] = []
    for entry in verbs:
        for reading in read[entry]:
            links += _stated(reading, entry, choices)
        links += _alternations(choices.defined_by(entry), read[entry], outcomes)
    best = {(k.relation, k.source, k.target): k for k in sorted(links, key=lambda k: k.belief)}
    believed = (link for _, link in sorted(best.items()) if link.belief >= least_belief)
    return [link for link in believed if link.source != link.target]


def _stated(reading: Reading, entry: Entry, choices: Senses) -> Iterator[DerivedLink]:
    own = choices.defined_by(entry)
    for relation, read in ((Relation.KIND_OF, _kinds), (Relation.CAUSES, _caused_events)):
        for word in _throughout(reading.meaning, read):
            if not choices.knows(word.lemma, "v"):
                continue
            use = reading.uses.get(word)
            ranked = choices.ranked(use, entry) if use else []
            belief = next((share for share, sense in ranked if sense.name == word.id), 1.0)
            tops = (each for each in _alternatives(reading.meaning) if each.word == word)
            keeps = any(_keeps_arguments(each, entry) for each in tops)
            yield DerivedLink(relation, own.id, word.id, word.lemma, belief, keeps)


def _keeps_arguments(genus: Phrase, entry: Entry) -> bool:
    sense = sense_named(entry.sense or "")
    if sense and not Frame.TRANSITIVE.fits(sense):
        return all(role.name in (SUBJECT, MANNER) for role in genus.roles)
    return genus.filler(OBJECT) is Argument.OBJECT


def _throughout(meaning: Meaning, read: Callable[[Phrase], list[WordSense]]) -> list[WordSense]:
    """What a meaning implies. Of alternatives, that is only what each of them does."""
    if not isinstance(meaning, Junction):
        return read(meaning) if isinstance(meaning, Phrase) else []
    parts = [_throughout(part, read) for part in meaning.parts]
    found = [word for part in parts for word in part]
    if meaning.operator == "and":
        return found
    return [w for w in found if all(any(_restates(each, w) for each in part) for part in parts)]


def _restates(word: WordSense, other: WordSense) -> bool:
    """A dictionary's "or" between synonyms says one thing twice: "colour or dye"."""
    if word.lemma == other.lemma:
        return word == other
    return not {*senses(word.lemma, "v")}.isdisjoint(senses(other.lemma, "v"))


def _kinds(phrase: Phrase) -> list[WordSense]:
    if phrase.filler(SUBJECT) is not Argument.SUBJECT:
        return []
    if effect := _effect(phrase):
        return _throughout(effect, lambda each: _change(each, "caused"))
    if (result := phrase.filler(RESULT)) and phrase.word.lemma in listed_as("inchoative"):
        return _throughout(result, lambda each: _change(each, "undergone"))
    return [phrase.word] if _is_full_verb(phrase) and not phrase.filler(EFFECT) else []


def _change(outcome: Phrase, how: str) -> list[WordSense]:
    """To make a thing wider, or to become wider, is a change."""
    is_quality = outcome.word.pos == "a" or outcome.word.lemma == "become"
    return [WordSense(data()["changes"][how], "change", "v")] if is_quality else []


def _caused_events(phrase: Phrase) -> list[WordSense]:
    def done(event: Phrase) -> list[WordSense]:
        is_done = event.filler(SUBJECT) is Argument.OBJECT and _is_full_verb(event)
        return [event.word] if is_done and not event.filler(RESULT) else []  # "start burning"

    effect = _effect(phrase)
    return _throughout(effect, done) if effect else []


def _effect(phrase: Phrase) -> Meaning | None:
    """What the defined verb makes its object do or be."""
    is_caused = phrase.filler(SUBJECT) is Argument.SUBJECT
    return phrase.filler(EFFECT) if is_caused and phrase.filler(OBJECT) is Argument.OBJECT else None


def _is_full_verb(phrase: Phrase) -> bool:
    return phrase.word.pos == "v" and phrase.word.lemma not in listed_as("light") | {"become"}


def _alternations(
    own: WordSense, read: list[Reading], outcomes: Mapping[str, set[str]]
) -> Iterator[DerivedLink]:
    """Pair "widen: make wider" with "widen: become wider" (the causative alternation, Levin 1993).

    Of its intransitive namesakes, a verb causes the one that is defined most like its effect.
    """
    tops = (phrase for reading in read for phrase in _alternatives(reading.meaning))
    effects = [effect for phrase in tops if (effect := _brought_about(phrase))]
    wanted = {word for effect in effects for word in _words(effect)}
    heads = {word for effect in effects for word in _heads(effect)}
    sense = sense_named(own.id)
    if not (wanted and sense):
        return
    matches = [
        (len(wanted & found) / len(wanted | found), lemma, namesake.name)
        for lemma in sense.lemmas
        for namesake in senses(lemma, "v")
        if Frame.INTRANSITIVE.fits(namesake) and namesake != sense
        if heads & (found := outcomes.get(namesake.name, set()))
    ]
    if matches:
        likeness, lemma, name = max(matches, key=lambda match: match[0])
        rivals = {other: each for each, _, other in matches}
        yield DerivedLink(Relation.CAUSES, own.id, name, lemma, likeness / sum(rivals.values()))


def _brought_about(phrase: Phrase) -> Meaning | None:
    """An effect, or one that is named by a noun: "cause fear in"."""
    return _effect(phrase) or (phrase.filler(OBJECT) if phrase.word.lemma == "cause" else None)


def _outcomes(read: list[Reading]) -> set[str]:
    """The words for what a verb's subject does or comes to be, where it causes nothing."""
    tops = [phrase for reading in read for phrase in _alternatives(reading.meaning)]
    if tops and _brought_about(tops[0]):
        return set()
    own = (replace(phrase, modifiers=()) for phrase in tops if not _brought_about(phrase))
    return {word for phrase in own for word in _words(phrase)}


def _alternatives(meaning: Meaning) -> Iterator[Phrase]:
    if isinstance(meaning, Phrase):
        yield meaning
    elif isinstance(meaning, Junction):
        for part in meaning.parts:
            yield from _alternatives(part)


def _heads(meaning: Meaning) -> Iterator[str]:
    """The words that name an outcome: "dust" in "become fine dust"."""
    for phrase in _alternatives(meaning):
        inner = phrase.filler(RESULT) or phrase.filler(OBJECT)
        if inner and not _is_full_verb(phrase):
            yield from _heads(inner)
        yield _positive(phrase.word.lemma)


def _words(meaning: Meaning) -> set[str]:
    lemmas = {_positive(each.word.lemma) for each in phrases(meaning)}
    return lemmas - listed_as("light") - listed_as("inchoative") - {"entity", "person"}


def _positive(word: str) -> str:
    word = word.removeprefix("more ")
    return morphology.lemma(word, "JJR") if "JJR" in morphology.possible_tags(word) else word
