"""What is known about attachment beyond the learnt scores, which saw little of most words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from reasoner.english import animacy, wordnet
from reasoner.english.meanings import word_class
from reasoner.english.morphology import lemma, possible_tags
from reasoner.english.priming import Prime, Priming, primes
from reasoner.english.syntax import Word

__all__ = ["Preferences", "Prime", "frame_cost", "primes", "takes_object_and_infinitive"]

_NOUNS = ("NOUN", "NOUNS", "NAME")
_CLAUSE, _BY_SOMEBODY, _OBJECT_AND_INFINITIVE = {26, 29, 34}, {2, 8, 9, 22}, 24
# For each role: WordNet's verb frames that allow it, and what it costs without one, in nats.
_FRAMES = {
    "ccomp": (_CLAUSE, 3.0),
    "gapccomp": (_CLAUSE, 5.0),
    "iobj": ({14, 24, 25, 26}, 3.0),
    "xcomp": ({5, 6, 7, 14, 24, 25, 28, 30, 32, 33, 35}, 2.0),
    "obj": ({5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}, 2.0),
}
_ARGUMENT_ON_A_NOUN, _VERB_IN_A_COMPOUND, _UNLIKE_CONJUNCTS = 4.0, 8.0, 3.0
_ACT_OF_A_THING, _AGAINST_AGREEMENT, _AGAINST_PARALLELISM = 2.5, 4.0, 6.0


class Preferences:
    def __init__(self, words: Sequence[tuple[Word, float]], primed: frozenset[Prime]) -> None:
        singles = sorted((p for p in words if p[0].first == p[0].last), key=lambda pair: -pair[1])
        self._likeliest = {word.position: word for word, _ in singles}
        self._lemmas = {i: lemma(word.form, word.tag) for i, word in self._likeliest.items()}
        self._priming = Priming(self._likeliest, primed)

    def word_cost(self, word: Word) -> float:
        """The extra cost of a word's category, in nats."""
        return self._priming.word_cost(word)

    def costs(self, role: str, length: int) -> np.ndarray:
        """The extra cost of attaching each word to each other in a role, in nats."""
        costs = self._priming.costs(role, length)
        if role in _FRAMES:
            for index, word in self._likeliest.items():
                if word.kind == "VERB":
                    costs[:, index] += frame_cost(role, self._lemmas[index])
        if role == "acl":
            costs[np.ix_(*self._acts_and_lifeless_things())] += _ACT_OF_A_THING
        if role == "conj":
            costs[self._singular_subjects()] += _AGAINST_AGREEMENT
            costs[self._remnants()] += _AGAINST_PARALLELISM
        if role in ("conj", "partner"):
            for index, unlike in self._unlike_conjuncts():
                costs[index, unlike] += _UNLIKE_CONJUNCTS
        if role in ("compound", "amod"):
            costs[self._progressives()] += _VERB_IN_A_COMPOUND
        if role == "nmod":
            for marker in self._argument_markers():
                costs[marker:, :marker] += _ARGUMENT_ON_A_NOUN
        return costs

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

    def _unlike_conjuncts(self) -> Iterator[tuple[int, list[int]]]:
        """For "and a pilot", find the earlier nouns that are less like it than some other is."""
        nouns = [i for i, word in sorted(self._likeliest.items()) if word.kind in _NOUNS]
        heads = [index for index in nouns if index + 1 not in nouns]
        openers = {index: self._opener(index) for index in heads}
        for index in heads:
            if self._lemmas.get(openers[index] - 1) in ("and", "or", "nor"):
                earlier = [other for other in heads if other < index]
                same_noun = [i for i in earlier if self._lemmas[i] == self._lemmas[index]]
                indefinite = [i for i in heads if self._lemmas[openers[i]] in ("a", "an")]
                alike = same_noun or [i for i in earlier if index in indefinite and i in indefinite]
                if alike and openers[index] < index:
                    bare = [i for i in earlier if same_noun or openers[i] == i]
                    yield index, [i for i in bare if i not in alike]

    def _opener(self, noun: int) -> int:
        """Find a noun's determiner, or give the noun itself if it has none."""
        for index in reversed(range(noun)):
            word = self._likeliest.get(index)
            if word and word.tag in ("DT", "PRP$"):
                return index
            if not word or not word.tag.startswith(("NN", "JJ", "HYPH")):
                break
        return noun

    def _remnants(self) -> list[int]:
        """Find "Bo" in "Ann went by car, and Bo by train", where a preposition comes again."""
        forms = [word.form for _, word in sorted(self._likeliest.items())]
        return [
            index
            for index, word in self._likeliest.items()
            if word.kind in ("NAME", "PRONOUN") and forms[max(index - 2, 0) : index] == [",", "and"]
            if (following := self._likeliest.get(index + 1)) and following.kind == "PREPOSITION"
            if following.form != "of" and following.form in forms[:index]
        ]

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
def frame_cost(role: str, verb: str) -> float:
    senses = wordnet.senses(verb, "v")
    allowing, penalty = _FRAMES[role]
    return penalty if senses and not any(allowing & {*sense.frames} for sense in senses) else 0.0


def takes_object_and_infinitive(verb: str) -> bool:
    """Whether a verb is most often used like "order someone to do something"."""
    return any(_OBJECT_AND_INFINITIVE in sense.frames for sense in wordnet.senses(verb, "v")[:1])
