"""From a dictionary's fragments to phrases that can stand in a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from reasoner.english.words.morphology import inflect, lemma, possible_tags, readings
from reasoner.english.words.wordnet import senses
from reasoner.formats.glossary import Entry, PartOfSpeech
from reasoner.knowledge.words.standins import OTHER, SOMEONE
from reasoner.learning.definitions import phrasing
from reasoner.learning.definitions.word_lists import listed_as, one_of

_INDEFINITE = one_of("indefinite")
_AFTER_THE_HEAD = re.compile(rf",|\s(?:{one_of('relative')}|{one_of('prepositions')})\s")
_TYPICAL_OBJECT = re.compile(rf"\((?:an? [^()]+|{_INDEFINITE})\)")
_WHEN = re.compile(r"^(an? (?:\w+ )*?(?:period|time|interval)) (?:when|in which|where)\b")
_KIND_OF = re.compile(r"(?:an?|any) (?:kind|type|sort|form) of (?:an? )?")
_ANOTHER_CASE = re.compile(one_of("another_case"), re.IGNORECASE)
_REVERSING = re.compile(rf"\b{one_of('reversing')}")

# WordNet's verb frames, as numbered in wninput(5).
_ALONE, _WITH_OBJECT = {1, 2, 4, 22}, {8, 9, 10, 11, 15, 20, 21}
_OBJECT_AND_INFINITIVE, _INFINITIVE, _OBJECT_AND_ADJECTIVE = 24, 28, 5
_COMMON_SENSES = 3


class Version(NamedTuple):
    text: str
    is_whole: bool
    """Whether it is all that the definition requires, and so may be enough for the term."""


class Frame(NamedTuple):
    """A verb's definition, with or without a place for the verb's own object."""

    text: str
    has_object: bool
    is_guess: bool = False


def versions(entry: Entry, pos: PartOfSpeech) -> Iterator[Version]:
    """The definition, and then shorter ones that follow from it."""
    written = _TYPICAL_OBJECT.sub("something", entry.definition, count=1) if pos == "v" else None
    first, *rest = phrasing.parts(written or entry.definition) or [""]
    asides = phrasing.bracketed(written or entry.definition)
    if phrasing.has_another_sense(entry.definition):
        return
    if any(map(_ANOTHER_CASE.match, (*rest, *asides))) or not (text := phrasing.unhedged(first)):
        return
    # What is typical is no condition, unless it narrows: "a server that is often idle".
    is_set_off = text == first or (first.startswith(f"{text},") and first.count(",") == 1)
    is_whole = is_set_off and all(e.isupper() or phrasing.is_remark(e) for e in (*rest, *asides))
    if pos == "v":
        text = re.sub(r"(^|\b(?:and|or) )to (?=\w)", r"\1", text, count=1)
    elif pos == "n":
        text, kinds = _KIND_OF.subn("a ", text, count=1) if _KIND_OF.match(text) else (text, 0)
        text = re.sub(r"^(?:any|each|every|the) (?!of )", "a ", text)
        text = re.sub(r"^(?:anyone|anybody|one) (?=who\b)", "someone ", text)
        text, is_whole = _WHEN.sub(r"\1 during which", text), is_whole and not kinds
    yield Version(text, is_whole)
    for shorter in phrasing.shortenings(text, pos):
        if (
            not _REVERSING.search(shorter)
            and " or " not in text[len(shorter) :].partition(" that ")[0]
        ):
            yield Version(shorter, False)


def heads(phrase: str) -> set[str]:
    """The nouns, one of which a noun phrase must be read as saying of its subject."""
    start = _AFTER_THE_HEAD.split(phrase, maxsplit=1)[0].lower()
    return {each for word in re.findall(r"[\w-]+", start) for each in (word, lemma(word, "NNS"))}


def predicate(phrase: str) -> str:
    """
    >>> predicate("having no backup"), predicate("not in use")
    ('has no backup', 'is not in use')
    """
    first, _, rest = phrase.partition(" ")
    if first in ("that", "which", "who"):
        return rest
    is_verb = first.endswith("ing") and (first == "having" or "JJ" not in possible_tags(first))
    return f"{inflect(lemma(first, 'VBG'), 'VBZ')} {rest}" if is_verb else f"is {phrase}"


def frames(term: str, phrase: str) -> list[Frame]:
    """Find where a verb's object goes in its definition, if anywhere.

    >>> [each.text for each in frames("kill", "cause to die")]
    ['cause Lee to die']
    >>> [each.text for each in frames("crash", "stop working")]
    ['stop working']
    """
    phrase = re.sub(r"\bone's\b", f"{SOMEONE.name}'s", phrase).replace("oneself", SOMEONE.name)
    if marked := re.search(rf"\b{_INDEFINITE}(?! (?:that|which|who|else)\b)", phrase):
        after = re.sub(r"\b(?:it|them)\b", OTHER.name, phrase[marked.end() :])
        after = re.sub(r"\b(?:its|their)\b", f"{OTHER.name}'s", after)
        return [Frame(phrase[: marked.start()] + OTHER.name + after, True)]
    conjuncts = _conjuncts(phrase)
    filled = [_with_object(words) for words in conjuncts]
    if filled == conjuncts:
        return [Frame(phrase, False)]
    transitive = " ".join(word for words in filled for word in words)
    first, second, *_ = [*conjuncts[0], ""]
    is_optional = second != "to" and not _is_adjective(second) and _frames_of(first) & _ALONE
    if not is_optional or phrase.rpartition(" ")[2] in listed_as("prepositions"):
        return [Frame(transitive, True)]
    return [Frame(transitive, True, bool(_frames_of(term) & _ALONE)), Frame(phrase, False)]


def _conjuncts(phrase: str) -> list[list[str]]:
    """Cut after each "and", "or" and "not" that a verb follows."""
    found: list[list[str]] = [[]]
    for word in phrase.split():
        if found[-1][-1:] in (["and"], ["or"], ["not"]) and _is_mostly_verb(word):
            found.append([])
        found[-1].append(word)
    return found


def _with_object(words: list[str]) -> list[str]:
    if words[-1] in ("and", "or", "not"):
        return [*(_with_object(words[:-1]) if words[1:] else ()), words[-1]]
    verb, *rest = words
    allowed = _frames_of(verb)
    if rest[:1] == ["to"] and rest[1:] and _is_mostly_verb(rest[1]):
        if _INFINITIVE in _frames_of(verb, None):
            return [verb, "to", *_with_object(rest[1:])]
        has_gap = _OBJECT_AND_INFINITIVE in _frames_of(verb, None)
    elif rest and rest[-1] in listed_as("prepositions"):
        return [*words, OTHER.name]
    elif rest and all(map(_is_adjective, rest[: 1 + (rest[0] in ("more", "less"))])):
        is_noun_phrase = (
            rest[1:] and possible_tags(rest[1]) & {"NN", "NNS"} and not _is_adjective(rest[1])
        )
        has_gap = _OBJECT_AND_ADJECTIVE in allowed and not is_noun_phrase
    else:
        is_adjunct = not rest or rest[0] in listed_as("prepositions") or _is_adverb(rest[0])
        has_gap = is_adjunct and bool(allowed & _WITH_OBJECT or not allowed)
    return [verb, OTHER.name, *rest] if has_gap else words


def _frames_of(verb: str, most: int | None = _COMMON_SENSES) -> set[int]:
    return {frame for sense in senses(verb, "v")[:most] for frame in sense.frames}


def _is_mostly_verb(word: str) -> bool:
    found = readings(word)
    return "VB" in possible_tags(word) and found[0].tag.startswith("VB")


def _is_adjective(word: str) -> bool:
    is_closed = word in listed_as("prepositions") or word.endswith("ing") or _is_adverb(word)
    return word in ("more", "less") or (
        not is_closed and bool(possible_tags(word) & {"JJ", "JJR", "VBN"})
    )


def _is_adverb(word: str) -> bool:
    return word not in ("more", "less") and any(each.tag == "RB" for each in readings(word)[:1])
