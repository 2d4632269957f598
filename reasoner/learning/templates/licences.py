"""Which words a predicate licenses, so that a template says no more than its facts.

A word is licensed by the predicate's label and default clause, or by being how texts usually put
the predicate for several subjects and values. What was written of one entity alone never is.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from statistics import fmean
from typing import NamedTuple

from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.words import wordnet
from reasoner.english.words.morphology import readings
from reasoner.generation.clauses import COPULAS, RELATIVES
from reasoner.generation.templates import Slot, Template
from reasoner.learning.templates.alignment import Ref
from reasoner.learning.templates.drafts import Drafts

_AUXILIARIES = COPULAS | {"has", "have", "be", "been", "being"}
_BEFORE_A_VERB = _AUXILIARIES | RELATIVES | {"to", "and", ",", "(", ")", "can"}
_PREPOSITIONS = frozenset({"of", "in", "on", "at", "by", "for", "to", "with", "as", "from"})
_MARKS = frozenset({",", ";", "(", ")", "'s", "–"})
_EMPTY = _AUXILIARIES | RELATIVES | _PREPOSITIONS | _MARKS | {"a", "an", "the", "and"}
_MEASURING = frozenset({"long", "high", "wide", "deep", "tall"})
# These are licensed as a verb is, for they are part of one: "can be found within", "served under".
_PARTICLES = frozenset({"can", "within", "under", "into", "above", "per", "out", "up", "off"})
_FEWEST_FOR_A_CLASS, _SHUNNED = 4, 1 / 3


class _Bar(NamedTuple):
    subjects: int
    share_of_subjects: float
    share_of_uses: float
    """The mean over subjects, so that one much-described entity cannot decide."""


# A verb is mostly the relation itself. A noun or an adjective mostly says what a thing is.
_VERB, _OTHER, _NOTHING = _Bar(2, 0.2, 0.07), _Bar(2, 0.6, 0.2), _Bar(1, 0.2, 0.1)


class Use(Enum):
    VERB = auto()
    CLASSING = auto()
    """It says what a thing is like: "the novel {0}", "is a novel by {1}", "in {1} with cats"."""
    OTHER = auto()


Word = tuple[str, Use]
_NO_WORDS = ("", Use.OTHER)


class Licences:
    def __init__(
        self, drafts: Drafts, labels: Mapping[str, str], classes: Mapping[str, Sequence[str]]
    ) -> None:
        self._labels = labels
        self._uses: dict[str, Counter[str]] = defaultdict(Counter)
        self._words: dict[tuple[str, Word], Counter[str]] = defaultdict(Counter)
        self._values: dict[tuple[str, Word], set[Ref]] = defaultdict(set)
        self._classes = classes
        self._known: dict[tuple[str, Word, str | None], bool] = {}
        for template, evidence in drafts.items():
            if len(template.edges) == 1:
                pool = template.edges[0].predicate
                self._uses[pool] += evidence.subjects
                for word in {word for _, word in content_of(template)} or {_NO_WORDS}:
                    self._words[pool, word] += evidence.subjects
                    self._values[pool, word] |= evidence.values

    def unlicensed(self, template: Template) -> set[int]:
        """The places of the words that claim more than the facts do."""
        return {
            at
            for at, word in content_of(template)
            if not any(self._allows(template, edge, word) for edge in _edges_for(template, at))
        }

    def expresses_all(self, template: Template) -> bool:
        """Whether each fact has a word of its own, or is usually said with none."""
        words = [_NO_WORDS, *(word for _, word in content_of(template))]
        return all(
            any(self._allows(template, edge, word) for word in words)
            for edge in range(len(template.edges))
        )

    def _allows(self, template: Template, index: int, word: Word) -> bool:
        edge = template.edges[index]
        key = edge.predicate, word, template.only_for if edge.subject == 0 else None
        if key not in self._known:
            self._known[key] = self._decide(*key)
        return self._known[key]

    def _decide(self, pool: str, word: Word, only_for: str | None) -> bool:
        text, use = word
        if text and not _stems(text).isdisjoint(_relatives(self._labels[pool])):
            return True
        if use is Use.CLASSING:
            return only_for is not None and text in only_for.lower().split()
        if text and not _could_be_licensed(text):
            return False
        bar = _NOTHING if word == _NO_WORDS else _VERB if use is Use.VERB else _OTHER
        if len(self._values[pool, word]) < bar.subjects:
            return False
        uses, own = self._uses[pool], self._words[pool, word]
        shares: dict[str, list[float]] = defaultdict(list)
        for subject, count in uses.items():
            for label in self._classes.get(subject, ()):
                shares[label].append(own[subject] / count)
        if only_for and len(shares[only_for]) >= bar.subjects:
            return _passes(shares[only_for], bar)
        # A language "is spoken in" a place, but texts about books avoid the word.
        is_shunned = any(
            len(each) >= _FEWEST_FOR_A_CLASS and fmean(each) < _SHUNNED * bar.share_of_uses
            for each in shares.values()
        )
        return not is_shunned and _passes([own[each] / uses[each] for each in uses], bar)


def _edges_for(template: Template, at: int) -> list[int]:
    """The facts that may license a word. The main verb must be about its subject."""
    first, *between = template.parts[:at] or [""]
    is_main = isinstance(first, Slot) and COPULAS.issuperset(between)
    return [
        index
        for index, edge in enumerate(template.edges)
        if not is_main
        or first in [Slot(it, template.kinds[it]) for it in (edge.subject, edge.object)]
    ]


def content_of(template: Template) -> Iterator[tuple[int, Word]]:
    for at, part in enumerate(template.parts):
        if isinstance(part, str) and part not in _EMPTY:
            before = template.parts[at - 1] if at else ","
            is_placed = isinstance(before, Slot) or before in _BEFORE_A_VERB
            tags = {reading.tag for reading in readings(part)}
            is_form = tags & {"VBN", "VBD", "VBZ", "VBG"} or (before == "to" and "VB" in tags)
            is_verb = is_form and (is_placed or not tags & {"NN", "NNS", "JJ"})
            if is_verb or part in _PARTICLES:
                yield at, (part, Use.VERB)
            else:
                yield at, (part, Use.CLASSING if _is_classing(template, at) else Use.OTHER)


def _is_classing(template: Template, at: int) -> bool:
    """Whether a word's phrase is beside a subject's name, after its "is", or about no value."""
    parts = ("", "", *template.parts, "")
    start = end = at + 2
    while isinstance(parts[start], str) and parts[start] and parts[start] not in _EMPTY:
        start -= 1
    while isinstance(parts[end], str) and parts[end] and parts[end] not in _EMPTY:
        end += 1
    subjects = [Slot(edge.subject) for edge in template.edges]
    if parts[end] in subjects or (parts[start] in subjects and parts[start - 1] == "the"):
        return parts[end] not in COPULAS or parts[end] in subjects
    if parts[start] in _PREPOSITIONS and parts[end] in ("", ",", "and"):
        return True
    is_predicated = parts[start] in ("a", "an") and parts[start - 1] in COPULAS | {","}
    return is_predicated and parts[end] != "of"


def _passes(shares: Sequence[float], bar: _Bar) -> bool:
    subjects = sum(share > 0 for share in shares)
    is_spread = subjects >= max(bar.subjects, bar.share_of_subjects * len(shares))
    return is_spread and sum(shares) >= bar.share_of_uses * len(shares)


def _could_be_licensed(word: str) -> bool:
    """Names, numbers, denials and adverbs are about a case, however many cases share them."""
    if word in _PARTICLES or word == "%":
        return True
    is_adverb = [reading.tag for reading in readings(word)[:1]] == ["RB"] and word not in _MEASURING
    is_closed = word in lexicon().never_open or word in lexicon().numbers
    return word.isalpha() and word.islower() and not is_adverb and not is_closed


@cache
def _stems(word: str) -> frozenset[str]:
    return frozenset({word.lower(), *(reading.lemma for reading in readings(word))})


@cache
def _relatives(label: str) -> frozenset[str]:
    """A label's words, and those derived from them: "lead" for "leader"."""
    own = {stem for word in label.split() for stem in _stems(word)}
    derived = {
        other
        for stem in own
        for pos in ("n", "v")
        for sense in wordnet.senses(stem, pos)[:3]
        for other, _ in sense.related_words(stem, wordnet.Link.DERIVATION)
    }
    return frozenset(own | derived)
