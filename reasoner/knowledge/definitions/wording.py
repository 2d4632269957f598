"""From a dictionary's fragments to phrases that can stand in a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from reasoner.english.morphology import inflect, lemma, possible_tags, readings
from reasoner.english.wordnet import senses
from reasoner.formats.glossary import Entry, PartOfSpeech
from reasoner.knowledge.standins import OTHER, SOMEONE

_PREPOSITIONS = (
    "about|after|against|at|before|between|by|down|during|for|from|in|into|of|off|on|out|over"
    "|through|to|under|up|upon|with|within|without"
)
_INDEFINITE = "someone|somebody|something|anyone|anybody|anything"
_NOUN_START = re.compile(rf"(?:an?|the|any|each|every|one|{_INDEFINITE})\b", re.IGNORECASE)
_LEAD_IN = re.compile(r"^(?:means|refers to|is defined as|is)\s+", re.IGNORECASE)
_TYPICAL = re.compile(
    r",?\s(?:especially|usually|typically|often|such as|for example|for instance|e\.g\.,?)\s"
)
_AFTERTHOUGHT = re.compile(r";|(?<=[a-z]{2})\.\s|\s[–—-]\s|:\s")
_AFTER_THE_HEAD = re.compile(rf",|\s(?:that|which|who|whose|whom|where|when|{_PREPOSITIONS})\s")
_BRACKETS = re.compile(r"\s*\(([^()]*)\)")
_WHEN = re.compile(r"^(an? (?:\w+ )*?(?:period|time|interval)) (?:when|in which|where)\b")
_NARROWING = re.compile(r"\b(?:or|unless|except|if|otherwise)\b")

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


def part_of_speech(entry: Entry) -> PartOfSpeech:
    """What the entry says, or else what its term and its first words allow."""
    if entry.part_of_speech:
        return entry.part_of_speech
    definition = _LEAD_IN.sub("", entry.definition)
    first, second, *_ = [*re.findall(r"[\w-]+", definition.lower()), "", ""]
    words = entry.term.lower().split()
    own, tags = possible_tags(words[-1]), possible_tags(first)
    if _NOUN_START.match(definition):
        return "n"
    may_be_verb = "VB" in possible_tags(words[0]) or not own
    if first == "to" or (may_be_verb and _is_mostly_verb(second if first == "not" else first)):
        return "v"
    if first in ("not", "no", "having", "able", "unable", *_PREPOSITIONS.split("|")):
        return "a"
    is_predicate = bool(tags & {"JJ", "JJR", "VBN", "VBG", "RB"})
    is_bare = not second or second in ("and", "or", "than", *_PREPOSITIONS.split("|"))
    return "a" if is_predicate and (is_bare or (bool(own) and not own & {"NN", "NNS"})) else "n"


def versions(entry: Entry, pos: PartOfSpeech) -> Iterator[Version]:
    """The definition, and then shorter ones that follow from it."""
    text = _LEAD_IN.sub("", entry.definition)
    text = text if text[1:2].isupper() else text[:1].lower() + text[1:]
    if pos == "v":
        text = re.sub(r"\((?:an? [^()]+|someone|somebody|something)\)", "something", text, count=1)
        text = re.sub(r"(^|\b(?:and|or) )to (?=\w+\b)", r"\1", text, count=1)
    asides = _BRACKETS.findall(text)
    text, *rest = _AFTERTHOUGHT.split(_BRACKETS.sub("", text))
    if any(re.match(r"\s*(?:or|also|alternatively|unless|except)\b", e.lower()) for e in rest):
        return
    is_whole = not rest and all(each.isupper() or _TYPICAL.match(f" {each}") for each in asides)
    if hedge := _TYPICAL.search(text):
        # "A server, usually virtual, that is idle" goes on after the hedge.
        is_set_off = hedge[0].startswith(",")
        _, comma, after = text[hedge.end() :].partition(", ")
        if is_set_off and re.match(r"(?:that|which|who)\b", after):
            text = f"{text[: hedge.start()]} {after}"
        elif is_set_off or hedge[0].strip() not in ("usually", "typically", "often"):
            text, is_whole = text[: hedge.start()], is_whole and is_set_off and not comma
    if pos == "n":
        text = re.sub(
            r"^(?:any|each|every|the) ", "a ", re.sub(r"^any(?=one|body|thing)", "some", text)
        )
        text = _WHEN.sub(r"\1 during which", re.sub(r"^one (?=who\b)", "someone ", text))
        if kind := re.match(r"an? (?:kind|type|sort|form) of (?:an? )?", text):
            text, is_whole = f"a {text[kind.end() :]}", False
    yield Version(text, is_whole)
    cut = _AFTER_THE_HEAD.search(text)
    if pos == "n" and cut and not _NARROWING.search(text[cut.start() :]):
        yield Version(text[: cut.start()], False)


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
    if marked := re.search(rf"\b(?:{_INDEFINITE})\b(?! (?:that|which|who|else)\b)", phrase):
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
    if not is_optional or phrase.rpartition(" ")[2] in _PREPOSITIONS.split("|"):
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
    elif rest and rest[-1] in _PREPOSITIONS.split("|"):
        return [*words, OTHER.name]
    elif rest and all(map(_is_adjective, rest[: 1 + (rest[0] in ("more", "less"))])):
        is_noun_phrase = (
            rest[1:] and possible_tags(rest[1]) & {"NN", "NNS"} and not _is_adjective(rest[1])
        )
        has_gap = _OBJECT_AND_ADJECTIVE in allowed and not is_noun_phrase
    else:
        is_adjunct = not rest or rest[0] in _PREPOSITIONS.split("|") or _is_adverb(rest[0])
        has_gap = is_adjunct and bool(allowed & _WITH_OBJECT or not allowed)
    return [verb, OTHER.name, *rest] if has_gap else words


def _frames_of(verb: str, most: int | None = _COMMON_SENSES) -> set[int]:
    return {frame for sense in senses(verb, "v")[:most] for frame in sense.frames}


def _is_mostly_verb(word: str) -> bool:
    found = readings(word)
    return "VB" in possible_tags(word) and found[0].tag.startswith("VB")


def _is_adjective(word: str) -> bool:
    is_closed = word in _PREPOSITIONS.split("|") or word.endswith("ing") or _is_adverb(word)
    return word in ("more", "less") or (
        not is_closed and bool(possible_tags(word) & {"JJ", "JJR", "VBN"})
    )


def _is_adverb(word: str) -> bool:
    return word not in ("more", "less") and any(each.tag == "RB" for each in readings(word)[:1])
