"""What is known about attachment beyond the learnt scores, which saw little of most words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from reasoner.english.meanings import table, word_class
from reasoner.english.parsing.parallelism import Parallelism
from reasoner.english.parsing.priming import Prime, Priming
from reasoner.english.syntax import Word
from reasoner.english.words import animacy, wordnet
from reasoner.english.words.morphology import lemma, possible_tags
from reasoner.english.words.time_nouns import can_be_time_or_quantity

_BEFORE_A_PASSIVE = ("is", "was", "being", "not", "n't")
_CLAUSE, _BY_SOMEBODY, _OBJECT_AND_INFINITIVE = {26, 29, 34}, {2, 8, 9, 22}, 24
WITH_AN_OBJECT = {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}
# For each role: WordNet's verb frames that allow it, and what it costs without one, in nats.
_FRAMES = {
    "ccomp": (_CLAUSE, 3.0),
    "gapccomp": (_CLAUSE, 5.0),
    "iobj": ({14, 24, 25, 26}, 3.0),
    "xcomp": ({5, 6, 7, 14, 24, 25, 28, 30, 32, 33, 35}, 2.0),
    "obj": (WITH_AN_OBJECT, 2.0),
}
_ARGUMENT_ON_A_NOUN, _VERB_IN_A_COMPOUND, _CAPITAL_BY_POSITION = 4.0, 8.0, 12.0
_PASSIVE_AS_A_NOUN, _WITHOUT_ITS_COMPLEMENT = 6.0, 6.0
_ACT_OF_A_THING, _AGAINST_AGREEMENT, _WITHOUT_ITS_PREPOSITION = 2.5, 4.0, 5.0
_GOING_ON, _APART_FROM_ITS_BEGINNING = ("continue", "last", "persist"), 10.0
_ACT_ENDINGS = ("therapy", "ery", "tion", "sion", "ment", "sis")


class Preferences:
    def __init__(self, words: Sequence[tuple[Word, float]], primed: frozenset[Prime]) -> None:
        singles = sorted((p for p in words if p[0].first == p[0].last), key=lambda pair: -pair[1])
        self._likeliest = {word.position: word for word, _ in singles}
        self._lemmas = {i: lemma(word.form, word.tag) for i, word in self._likeliest.items()}
        self._participles = {
            w.first for w, cost in words if w.tag == "VBN" and cost < _PASSIVE_AS_A_NOUN
        }
        self._priming = Priming(self._likeliest, primed)
        self._parallelism = Parallelism(self._likeliest)

    def word_cost(self, word: Word) -> float:
        """The extra cost of a word's category, in nats."""
        is_false_name = word.kind == "NAME" and word.last == 0 and self._opens_with_a_common_noun()
        return (
            self._priming.word_cost(word)
            + _CAPITAL_BY_POSITION * is_false_name
            + _PASSIVE_AS_A_NOUN * self._is_passive_as_noun(word)
            + _WITHOUT_ITS_COMPLEMENT * (self._is_cut_off(word) or self._hides_a_past(word))
        )

    def _hides_a_past(self, word: Word) -> bool:
        """Whether this is "quit" as anything but a finite verb in "... before Bo Lund quit?"."""
        after = self._likeliest.get(word.last + 1)
        if "FINITE" in word.category or (after and after.form not in ".?") or word.kind == "NAME":
            return False
        start = word.first - 1
        while start in self._likeliest and self._likeliest[start].kind == "NAME":
            start -= 1
        opens_clause = start < word.first - 1 and self._lemmas.get(start) in ("before", "after")
        return opens_clause and {"VB", "VBD"} <= possible_tags(word.form)

    def _is_cut_off(self, word: Word) -> bool:
        """Whether this is "that" as an adverb in "that pump", or a verb in "a living being"."""
        after = self._likeliest.get(word.last + 1)
        if word.kind == "ADVERB" and word.form in ("that", "this", "in", "on", "by"):
            return after is not None and after.kind in ("NOUN", "NOUNS")
        return word.tag == "VBG" and word.form == "being" and (not after or after.form == ",")

    def _is_passive_as_noun(self, word: Word) -> bool:
        """Whether this is "run" as a noun in "is run by Ann"."""
        before, after = (self._lemmas.get(word.first + step) for step in (-1, 1))
        is_placed = after == "by" and before in ("be", "not", "either", "neither", "nor")
        return word.kind == "NOUN" and is_placed and word.first in self._participles

    def costs(self, role: str, length: int) -> np.ndarray:
        """The extra cost of attaching each word to each other in a role, in nats."""
        costs = self._priming.costs(role, length)
        costs += self._parallelism.costs(role, length)
        if role in _FRAMES:
            for index, word in self._likeliest.items():
                if word.kind == "VERB":
                    costs[:, index] += frame_cost(role, self._lemmas[index])
        if role == "acl":
            costs[np.ix_(*self._acts_and_lifeless_things())] += _ACT_OF_A_THING
        if role == "conj":
            costs[self._singular_subjects()] += _AGAINST_AGREEMENT
            for going_on, other in self._verbs_inside_a_span():
                costs[going_on, other] += _APART_FROM_ITS_BEGINNING
        if role in ("unmarked", "apart"):
            costs[self._no_adverbials(role)] += _WITHOUT_ITS_PREPOSITION
        if role in ("compound", "amod"):
            costs[self._progressives()] += _VERB_IN_A_COMPOUND
        if role == "nmod":
            for marker in self._argument_markers():
                costs[marker:, :marker] += _ARGUMENT_ON_A_NOUN
        return costs

    def _opens_with_a_common_noun(self) -> bool:
        """Whether the first word is like "Tambourines are ..." or "Garlic is being diced"."""
        first, *rest = (word for _, word in sorted(self._likeliest.items()))
        if not rest or self._priming.is_a_name(first.form) or animacy.gender_of_name(first.form):
            return False
        if "NNS" in possible_tags(first.form):
            return rest[0].tag == "VBP" or rest[0].form == "were"
        noun = first.form if wordnet.senses(first.form, "n") else first.form.removeprefix("re")
        kinds = [each.category for each in wordnet.senses(noun, "n")]
        if "noun.act" in kinds and noun.endswith(_ACT_ENDINGS):
            return table("aspectual").get(self._lemmas[rest[0].position]) is not None
        is_food = "noun.food" in kinds[:2]
        verb = next((word for word in rest if word.form not in _BEFORE_A_PASSIVE), first)
        return is_food and verb is not rest[0] and verb.tag == "VBN"

    def _no_adverbials(self, role: str) -> list[int]:
        """Find the nouns that, unlike "last year" and "Leeds, England", need a preposition."""
        kinds = ("NOUN", "NOUNS") if role == "apart" else ("NOUN", "NOUNS", "NAME")
        return [
            index
            for index, word in self._likeliest.items()
            if word.kind in kinds and word.form.isalpha() and not _is_adverbial(self._lemmas[index])
        ]

    def _acts_and_lifeless_things(self) -> tuple[list[int], list[int]]:
        """Find the -ing verbs that want somebody to do them, and the nouns that are nobody."""
        acts, things = [], []
        for index, word in self._likeliest.items():
            senses = wordnet.senses(self._lemmas[index], "v")
            if word.tag == "VBG" and senses and senses[0].frames & _BY_SOMEBODY:
                acts.append(index)
            elif word.kind in ("NOUN", "NOUNS") and not animacy.is_animate(self._lemmas[index]):
                things.append(index)
        return acts, things

    def _singular_subjects(self) -> list[int]:
        """Find each noun just before a singular verb, which two things could not be subject of."""
        return [
            index - 1
            for index, word in self._likeliest.items()
            if word.tag == "VBZ" and index - 1 in self._likeliest
            if self._likeliest[index - 1].kind in ("NOUN", "NAME")
            and "and" in self._lemmas.values()
        ]

    def _verbs_inside_a_span(self) -> Iterator[tuple[int, int]]:
        """Pair "lasted" with "left" in "it began after Bo left and lasted an hour"."""
        verbs = sorted(index for index, word in self._likeliest.items() if word.kind == "VERB")
        phases = table("loosely_aspectual") | table("aspectual")
        begins = next((i for i in verbs if phases.get(self._lemmas[i]) == "starts"), None)
        for index in verbs:
            is_joined = self._lemmas.get(index - 1) == "and"
            if begins is not None and is_joined and self._lemmas[index] in _GOING_ON:
                yield from ((index, other) for other in verbs if begins < other < index)

    def _progressives(self) -> list[int]:
        """Find each -ing word after "be" or an animate noun: "a kitten drinking milk"."""
        found = []
        for index, word in self._likeliest.items():
            before = self._likeliest.get(index - 1)
            if before and "VBG" in possible_tags(word.form) and "JJ" not in word.tag:
                is_doer = before.tag.startswith("NN") and animacy.is_animate(
                    self._lemmas[index - 1]
                )
                found += [index - 1, index] if is_doer else [index] if before.kind == "BE" else []
        return found

    def _argument_markers(self) -> Iterator[int]:
        """Find "by" after a passive verb and "to" after a verb of giving, which belong to it."""
        expected = set()
        for index, word in sorted(self._likeliest.items()):
            if word.form in expected:
                yield index
            if word.kind == "VERB":
                expected = {"by"} if word.tag == "VBN" else set()
                expected |= {"to"} if self._lemmas[index] in word_class("transferring") else set()


@cache
def _is_adverbial(noun: str) -> bool:
    return noun in word_class("adverbial_nouns") or can_be_time_or_quantity(noun)


@cache
def frame_cost(role: str, verb: str) -> float:
    senses = wordnet.senses(verb, "v")
    allowing, penalty = _FRAMES[role]
    return penalty if senses and not any(allowing & {*sense.frames} for sense in senses) else 0.0


def takes_object_and_infinitive(verb: str) -> bool:
    """Whether a verb is most often used like "order someone to do something"."""
    return any(_OBJECT_AND_INFINITIVE in sense.frames for sense in wordnet.senses(verb, "v")[:1])
