"""Finding a known label in a text that shortens, reorders or misspells it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from reasoner.english.words.animacy import surely_names_a_person
from reasoner.english.words.gazetteer import is_listed, is_place
from reasoner.english.words.morphology import readings
from reasoner.linking import weights
from reasoner.linking.directory import Candidate
from reasoner.linking.names import parts, plain_words
from reasoner.linking.options import Option
from reasoner.linking.passages import Passage, Span, Word
from reasoner.linking.words import is_common, is_function_word, singular

_LEAST_SHARE = 0.65
_SHARE_OF_SHORT_FORM = 0.7
_SHORTEST_MISSPELT = 5
_SHORTEST_MISSPELT_TWICE = 9
_JOINERS = frozenset({"of", "at", "in", "for", "the", "s"})
_BRITISH_ENDING = re.compile(r"(?<=\w\w)(?:tre|our|isation)$")
_AMERICAN_ENDINGS = {"tre": "ter", "our": "or", "isation": "ization"}
_COMPLEMENT = re.compile(r"(?<=\S) (?:of|in) (?=(?:the )?[A-Z])")


class _Label(NamedTuple):
    shares: Mapping[str, float]
    """How much of the name each word is. Those of its qualifier are none of it."""
    joiners: frozenset[str]
    acronym: str
    surname: str | None
    head: frozenset[str]
    """The words before "of" or "in". They will do, where the text has the rest anyway."""


class LooseMatcher:
    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        for index, word in enumerate(passage.words):
            if not word.is_function:
                self._places[_stem(word.plain)].append(index)
        self._unknown = [word for word in self._places if word.isalpha() and not readings(word)]

    def options(self, candidate: Candidate) -> Iterator[Option]:
        for span, share in self._matches(_analysed(candidate.label)):
            weight = weights.LOOSE + (1 - share) * weights.LOOSE_FOR_ALL_MISSED
            yield Option(span, candidate, weight)

    def _matches(self, label: _Label) -> Iterator[tuple[Span, float]]:
        words = self._passage.words
        for index in self._places.get(label.acronym, ()):
            if words[index].text.isupper():
                yield Span(index, index + 1), _SHARE_OF_SHORT_FORM
        hits = {index: word for word in label.shares for index in self._occurrences(word)}
        if not hits:
            return
        is_all_there = {*hits.values()} >= {word for word, share in label.shares.items() if share}
        for run in self._runs(hits, label):
            found = {hits[index] for index in run}
            share = sum(label.shares[word] for word in label.shares if word in found)
            is_surname = found == {label.surname} and not self._has_other_bearer(label)
            if (is_surname or (is_all_there and found == label.head)) and words[
                run[0]
            ].is_capitalised:
                share = max(share, _SHARE_OF_SHORT_FORM)
            if share >= _LEAST_SHARE:
                yield Span(run[0], run[-1] + 1), share

    def _has_other_bearer(self, label: _Label) -> bool:
        """Whether the passage also has the surname after somebody else's first name."""
        places = filter(self._passage.continues, self._places.get(label.surname or "", ()))
        before = (self._passage.words[at - 1] for at in places if not self._passage.words[at].gap)
        return any(
            _stem(word.plain) not in label.shares
            and len(word.plain) > 1
            and word.is_capitalised
            and not (word.is_function or is_listed(word.plain, "titles", "offices"))
            and (surely_names_a_person(word.text) or not readings(word.plain))
            for word in before
        )

    def _occurrences(self, word: str) -> Iterator[int]:
        yield from self._places.get(word, ())
        if self._unknown and len(word) >= _SHORTEST_MISSPELT and word.isalpha():
            slips = 1 + (len(word) >= _SHORTEST_MISSPELT_TWICE)
            alike = process.extract(word, self._unknown, scorer=OSA.distance, score_cutoff=slips)
            yield from (index for spelling, _, _ in alike for index in self._places[spelling])

    def _runs(self, hits: Mapping[int, str], label: _Label) -> Iterator[list[int]]:
        """Group the places of a label's words into those that stand together."""
        run: list[int] = []
        for index in sorted(hits):
            is_repeat = any(hits[index] == hits[each] for each in run)
            if run and (is_repeat or not self._are_joined(run[-1], index, label)):
                yield run
                run = []
            if run or label.shares[hits[index]]:
                run.append(index)
        if run:
            yield run

    def _are_joined(self, first: int, last: int, label: _Label) -> bool:
        between = self._passage.words[first + 1 : min(last, first + 4)]
        if len(between) > 2 or not all(map(self._passage.continues, range(first + 1, last + 1))):
            return False
        is_middle_name = bool(label.surname) and all(map(_can_be_middle_name, between))
        return is_middle_name or all(word.plain in label.joiners for word in between)


def _can_be_middle_name(word: Word) -> bool:
    return word.is_capitalised and word.gap != ","


@lru_cache(maxsize=1 << 16)
def _analysed(label: str) -> _Label:
    name, qualifier = parts(label)
    words = [(word, plain) for word in name.split() for plain in plain_words(word)]
    joiners = {plain for _, plain in words if is_function_word(plain)}
    content = [(word, plain) for word, plain in words if plain not in joiners]
    worth = {_stem(plain): _worth(word, plain) for word, plain in content}
    total = sum(worth.values())
    shares = dict.fromkeys(map(_stem, plain_words(qualifier)), 0.0)
    shares |= {word: each / total for word, each in worth.items()}
    initials = "".join(plain[0] for word, plain in content if word[0].isupper())
    return _Label(
        shares,
        _JOINERS | joiners,
        initials if len(initials) > 2 else "",
        _stem(content[-1][1]) if _has_surname(name) else None,
        frozenset(map(_stem, plain_words(_COMPLEMENT.split(name)[0]))) - joiners,
    )


def _has_surname(name: str) -> bool:
    *given, last = name.split() or [""]
    if not given or not (name[0].isupper() and last[0].isupper()) or not last[1:].islower():
        return False
    if is_listed(last, "kinds") or is_function_word(last) or is_place(name):
        return False
    is_unheard_of = not readings(given[0]) and given[0].istitle() and not readings(last)
    return surely_names_a_person(name) or (is_unheard_of and len(given) == 1)


def _worth(word: str, plain: str) -> float:
    """How much is lost with a word: little with the "F.C." of a club, or "language"."""
    if any(map(str.isdigit, plain)):
        return 1.5
    if (word.isupper() and len(plain) <= 3) or (word.islower() and is_common(plain)):
        return 0.25
    return 0.6 if is_common(plain) or is_listed(plain, "kinds") else 1


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    return _BRITISH_ENDING.sub(lambda ending: _AMERICAN_ENDINGS[ending[0]], singular(word))
