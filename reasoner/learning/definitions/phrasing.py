"""From a definition's text to phrases that the grammar can read, longest first."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reasoner.english.meanings import word_class
from reasoner.english.words.morphology import possible_tags, readings
from reasoner.english.words.wordnet import PartOfSpeech
from reasoner.learning.definitions.word_lists import data, listed_as, one_of

GAP_WORD = "me"
"""Stands in for the object that a definition leaves out. No definition has a use for it."""

_BRACKETS = re.compile(r"\s*\([^()]*\)")
_OWN = {"oneself": "themselves", "one's": "their", "one’s": "their"}
_ANOTHER_SENSE = re.compile(r"\b(?:also (?:means?|refers?|denotes?)|instead(?! of))\b", re.I)
_ALTERNATIVE = re.compile(r",? or ")


def parts(definition: str) -> list[str]:
    """Split at semicolons and full stops, leaving out brackets.

    >>> parts("Cause to die (of people); put to death. See also murder.")
    ['cause to die', 'put to death', 'See also murder']
    """
    text = re.sub(r";\s*or\b", ", or", _BRACKETS.sub("", " ".join(definition.split())))
    text = re.sub(r"^(?:An?|[A-Z][a-z]+)\b", lambda first: first[0].lower(), text.strip())
    pieces = re.split(r";|:(?= )|(?<=[a-z]{3})\.(?= [A-Z])", text)
    return [piece for each in pieces if (piece := each.strip(" .,:"))]


def bracketed(definition: str) -> list[str]:
    """What is in brackets, which names a typical argument: "(of liquids)", "cut (hair)"."""
    return [each.strip(" ()") for each in _BRACKETS.findall(definition)]


def has_another_sense(definition: str) -> bool:
    """Whether a later part offers another meaning, so that the first is no necessary condition."""
    return any(map(_ANOTHER_SENSE.search, (*parts(definition)[1:], *bracketed(definition))))


def is_remark(part: str) -> bool:
    return bool(re.match(f"{one_of('remarks')}|{one_of('hedges')}", part, re.IGNORECASE))


def plain(part: str, pos: PartOfSpeech) -> str:
    """Reword a dictionary's formulas, which changes nothing of the meaning."""
    for pattern, replacement in data()["openings"].get(pos, ()):
        part = re.sub(f"^{pattern}", replacement, part)
    return " ".join(_OWN.get(word, word) for word in part.split())


def unhedged(part: str) -> str:
    """Leave out what is only typical.

    >>> unhedged("strike with or as if with a whip"), unhedged("a usually small boat")
    ('strike', 'a boat')
    """
    part = re.sub(r" (\w+) or as if \1\b.*| or as if\b.*", "", part)
    part = re.sub(rf", {one_of('hedges')}[^,]*,(?= (?:or|that|which|who)\b)", "", part)
    part = re.sub(rf"(?:^|(?<=\ba )|(?<=\ban )|(?<=\bthe )){one_of('hedges')} \S+ ", "", part)
    kept = re.split(rf",? (?:(?:and|but|or|that is|which is) )?{one_of('hedges')}", part)[0]
    return kept if kept == part or not _is_denial(kept) or part[len(kept)] == "," else ""


def with_gap(phrase: str, *, is_transitive: bool) -> str:
    """Give a stranded preposition an object.

    >>> with_gap("get rid of by force", is_transitive=True)
    'get rid of me by force'
    """
    words = phrase.split()
    for index, word in enumerate(words[1:], 1):
        following = words[index + 1] if index + 1 < len(words) else None
        is_last = following is None or (is_transitive and following in listed_as("after_a_gap"))
        may_lack = word in listed_as("particles") and is_transitive and index > 1
        if is_last and (word in listed_as("stranded") or may_lack):
            return " ".join([*words[: index + 1], GAP_WORD, *words[index + 1 :]])
    return phrase


def alternatives(phrase: str, pos: PartOfSpeech) -> list[str]:
    """Split at each "or" before what could be a definition by itself, and at a list's commas."""
    for match in _ALTERNATIVE.finditer(phrase):
        if _can_open(phrase[match.end() :], pos) and not is_noun(phrase[match.end() :]):
            first, *listed_too = phrase[: match.start()].split(", ")
            if not all(_can_open(each, pos) for each in listed_too):
                return []
            rest = phrase[match.end() :]
            return [first, *listed_too, *(alternatives(rest, pos) or [rest])]
    return []


def shortenings(phrase: str, pos: PartOfSpeech) -> Iterator[str]:
    """Yield the beginnings that must be true if the whole is, longest first.

    Allen et al. also cut at "or", but half of an alternative is no necessary condition.

    >>> list(shortenings("a boat with oars and a sail", "n"))
    ['a boat with oars', 'a boat']
    """
    for cut in reversed([*re.finditer(rf",? {one_of('optional')}|, ", phrase)]):
        kept, dropped = phrase[: cut.start()], phrase[cut.start() :]
        is_in_list = dropped.startswith(", ") and _ALTERNATIVE.search(dropped)
        if not (_is_denial(kept) or is_in_list or _offers_another(dropped, pos)):
            yield kept


def _offers_another(dropped: str, pos: PartOfSpeech) -> bool:
    return any(_can_open(dropped[each.end() :], pos) for each in _ALTERNATIVE.finditer(dropped))


def _can_open(phrase: str, pos: PartOfSpeech) -> bool:
    first = phrase.partition(" ")[0]
    if pos == "n":
        return first in ("a", "an", "the")
    wanted = {"VB"} if pos == "v" else {"JJ", "VBG", "VBN"}
    return first in ("be", "not") or not wanted.isdisjoint(possible_tags(first))


def is_noun(phrase: str) -> bool:
    """Whether its first word is most often a noun."""
    return any(each.tag.startswith("NN") for each in readings(phrase.partition(" ")[0])[:1])


def _is_denial(phrase: str) -> bool:
    """Whether leaving out what follows could say more: "not open to visitors"."""
    denying = word_class("negating") | word_class("denying") | listed_as("privative")
    return not denying.isdisjoint(phrase.split())
