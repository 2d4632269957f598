"""Choosing the sense in which a definition uses a word."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.words.morphology import readings
from reasoner.english.words.wordnet import PartOfSpeech, Sense, sense_named, senses
from reasoner.formats.glossary import Entry
from reasoner.learning.definitions.meanings import WORDNET_ID, WordSense
from reasoner.learning.definitions.parts_of_speech import part_of_speech


class Frame(Enum):
    """How a verb is used, with the frames of wninput(5) that allow it."""

    INTRANSITIVE = frozenset((1, 2, 3, 4, 12, 13, 22, 23, 27))
    TRANSITIVE = frozenset((5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31))
    WITH_ADJECTIVE = frozenset((6, 7))
    WITH_OBJECT_AND_ADJECTIVE = frozenset((5,))
    WITH_CLAUSE = frozenset((26, 28, 29, 32, 33, 34, 35))
    WITH_OBJECT_AND_CLAUSE = frozenset((24, 25, 30))

    def fits(self, sense: Sense) -> bool:
        return not self.value.isdisjoint(sense.frames)


def can_be_transitive(verb: str) -> bool:
    known = senses(verb, "v")
    return not known or any(map(Frame.TRANSITIVE.fits, known))


@dataclass(frozen=True, slots=True)
class Use:
    """What is known of a word where it stands in a definition."""

    lemma: str
    pos: PartOfSpeech
    frame: Frame | None = None
    is_genus: bool = False
    """Whether it heads the definition, and so names what the defined word is a kind of."""
    is_effect: bool = False
    beside: tuple[str, ...] = ()
    """The words that "or" or "and" joins it to, which are often its synonyms."""


# Of a log-linear model. Most are rounded from a fit to the links of a quarter of WordNet's verbs.
_WEIGHTS = {
    "count": 1.0,
    "rank": -0.2,
    "first lemma": 0.5,
    "frame": 1.0,
    "frame below the genus": 2.0,
    "frames covered": 1.3,
    "field": 3.3,
    "synonym beside": 1.3,
    "words in common": 1.5,
    "linked": 20.0,
}


class Senses:
    """The senses to choose from: a glossary's own terms first, and then WordNet's.

    Entries that are WordNet's lend their definitions as evidence (Lesk 1986). Without
    `follow_links`, no link between WordNet's senses is looked at.
    """

    def __init__(self, entries: Iterable[Entry] = (), *, follow_links: bool = True) -> None:
        self._follow_links = follow_links
        self._terms: defaultdict[str, list[Entry]] = defaultdict(list)
        self._glosses: dict[str, Entry] = {}
        for entry in entries:
            if entry.sense and WORDNET_ID.fullmatch(entry.sense):
                self._glosses[entry.sense] = entry
            else:
                for term in (_lemma(entry), *map(str.lower, entry.synonyms)):
                    self._terms[term].append(entry)

    def defined_by(self, entry: Entry) -> WordSense:
        """The sense that an entry defines."""
        pos = part_of_speech(entry)
        return WordSense(entry.sense or f"{_lemma(entry)}.{pos}", _lemma(entry), pos)

    def knows(self, lemma: str, pos: PartOfSpeech) -> bool:
        return bool(self._entries(lemma, pos) or senses(lemma, pos))

    def is_term(self, lemma: str, pos: PartOfSpeech) -> bool:
        return bool(self._entries(lemma, pos))

    def choose(self, use: Use, entry: Entry) -> WordSense:
        """Choose the sense of a word in an entry's definition. It is not the entry's own."""
        if others := [each for each in self._entries(use.lemma, use.pos) if each != entry]:
            context = _content_words(entry.definition, entry.term)
            return self.defined_by(
                max(
                    others,
                    key=lambda it: len(context & _content_words(it.definition, it.sense or "")),
                )
            )
        ranked = self.ranked(use, entry)
        name = ranked[0][1].name if ranked else f"{use.lemma}.{use.pos}"
        return WordSense(name, use.lemma, use.pos)

    def ranked(self, use: Use, entry: Entry) -> list[tuple[float, Sense]]:
        """WordNet's senses of a word, best first, each with its share of the belief."""
        defined = sense_named(entry.sense or "")
        options = senses(use.lemma, use.pos)
        if not use.is_genus and len(options) > 1:
            options = tuple(each for each in options if each != defined)
        weights = [
            math.exp(sum(_WEIGHTS[name] * value for name, value in features.items()))
            for features in (self._features(each, use, entry, defined) for each in options)
        ]
        shares = [weight / sum(weights) for weight in weights]
        # A genus that repeats the headword may well be circular, so its own sense keeps its share.
        pairs = zip(shares, options, strict=True)
        return sorted(pairs, key=lambda pair: (pair[1] == defined, -pair[0]))

    def _entries(self, lemma: str, pos: PartOfSpeech) -> list[Entry]:
        return [each for each in self._terms.get(lemma, ()) if part_of_speech(each) == pos]

    def _features(
        self, sense: Sense, use: Use, entry: Entry, defined: Sense | None
    ) -> dict[str, float]:
        gloss = self._glosses.get(sense.name) if self._glosses and sense != defined else None
        own = _content_words(entry.definition, *entry.examples, entry.term) - {use.lemma}
        other = _content_words(
            *sense.lemmas, *((gloss.definition, *gloss.examples) if gloss else ())
        )
        features = {
            "count": math.log1p(sense.count(use.lemma)),
            "rank": math.log1p(senses(use.lemma, use.pos).index(sense)),
            "frame": bool(use.frame and use.frame.fits(sense)),
            "frame below the genus": bool(not use.is_genus and use.frame and use.frame.fits(sense)),
            "synonym beside": not {*use.beside}.isdisjoint({*sense.lemmas} - {use.lemma}),
            "words in common": math.log1p(len(own & other)),
            "first lemma": sense.lemmas[0] == use.lemma,
        }
        if defined and (use.is_genus or use.is_effect):
            features["field"] = sense.category == defined.category
        if defined and use.is_genus:
            features["frames covered"] = len(sense.frames & defined.frames) / (
                len(defined.frames) or 1
            )
            features["linked"] = self._follow_links and sense in defined.ancestors()
        return features


def _lemma(entry: Entry) -> str:
    term = " ".join(entry.term.lower().split())
    return term.removeprefix("to ") if part_of_speech(entry) == "v" else term


@lru_cache(maxsize=1 << 14)
def _content_words(*texts: str) -> frozenset[str]:
    words = (word for text in texts for word in re.findall(r"[a-z]{3,}", text.lower()))
    return frozenset(
        next((each.lemma for each in readings(word)), word)
        for word in words
        if word not in lexicon().closed
    )
