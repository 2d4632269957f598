"""What is known about attachment beyond the learnt scores, which saw little of most words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from reasoner.english import animacy, wordnet
from reasoner.english.meanings import word_class
from reasoner.english.morphology import lemma, possible_tags
from reasoner.english.syntax import Node, Word

_CLAUSE, _BY_SOMEBODY, _OBJECT_AND_INFINITIVE = {26, 29, 34}, {2, 8, 9, 22}, 24
# For each role: WordNet's verb frames that allow it, and what it costs without one, in nats.
_FRAMES = {
    "ccomp": (_CLAUSE, 3.0),
    "gapccomp": (_CLAUSE, 5.0),
    "iobj": ({14, 24, 25, 26}, 3.0),
    "xcomp": ({5, 6, 7, 14, 24, 25, 28, 30, 32, 33, 35}, 2.0),
    "obj": ({5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}, 2.0),
}
_FREELY_ATTACHED = ("obl", "nmod", "acl", "advcl", "relcl", "conj", "advmod", "xcomp")
_AGAINST_A_PRIME, _ARGUMENT_ON_A_NOUN, _VERB_IN_A_COMPOUND = 4.0, 4.0, 8.0
_ACT_OF_A_THING, _AGAINST_AGREEMENT, _AGAINST_PARALLELISM = 2.5, 4.0, 6.0


class Prime(NamedTuple):
    """An attachment in a source, which a question in the same words most likely shares."""

    dependent: str
    head: str
    role: str


def primes(root: Node) -> set[Prime]:
    found = set()
    for node in root.walk():
        head = _lemma(node.word)
        found |= {
            Prime(_lemma(child.word), head, child.role) for child in node.all(*_FREELY_ATTACHED)
        }
        # "A man is sitting" makes "a man in a hat sitting" about the man.
        found |= {Prime(head, _lemma(subject.word), "acl") for subject in node.all("nsubj")}
    return found


def _lemma(word: Word) -> str:
    return lemma(word.form, word.tag)


class Preferences:
    def __init__(self, words: Sequence[tuple[Word, float]], primed: frozenset[Prime]) -> None:
        singles = sorted((p for p in words if p[0].first == p[0].last), key=lambda pair: -pair[1])
        self._likeliest = {word.position: word for word, _ in singles}
        self._lemmas = {index: _lemma(word) for index, word in self._likeliest.items()}
        self._primed: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
        for (index, dependent), (other, head) in (
            permutations(self._lemmas.items(), 2) if primed else ()
        ):
            roles = (role for role in _FREELY_ATTACHED if (dependent, head, role) in primed)
            if found := [(other, role) for role in roles]:
                self._primed[index] += found

    def costs(self, role: str, length: int) -> np.ndarray:
        """The extra cost of attaching each word to each other in a role, in nats."""
        costs = np.zeros((length, length + 1))
        if role in _FRAMES:
            for index, word in self._likeliest.items():
                if word.kind == "VERB":
                    costs[:, index] += frame_cost(role, self._lemmas[index])
        if role in _FREELY_ATTACHED:
            for index, heads in self._primed.items():
                costs[index] += _AGAINST_A_PRIME
                for head, primed_role in heads:
                    costs[index, head] -= _AGAINST_A_PRIME / (1 if role == primed_role else 2)
            costs = costs.clip(min=0)
        if role == "acl":
            costs[np.ix_(*self._acts_and_lifeless_things())] += _ACT_OF_A_THING
        if role == "conj":
            costs[self._singular_subjects()] += _AGAINST_AGREEMENT
            costs[self._remnants()] += _AGAINST_PARALLELISM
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
