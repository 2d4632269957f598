"""What is known about attachment beyond the learnt scores, which saw little of most words."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from reasoner.english import animacy, wordnet
from reasoner.english.morphology import lemma, possible_tags
from reasoner.english.syntax import Node, Word

_CLAUSE = {26, 29, 34}
# For each role: WordNet's verb frames that allow it, and what it costs without one, in nats.
_FRAMES = {
    "ccomp": (_CLAUSE, 3.0),
    "gapccomp": (_CLAUSE, 5.0),
    "iobj": ({14, 24, 25, 26}, 3.0),
    "xcomp": ({5, 6, 7, 14, 24, 25, 28, 30, 32, 33, 35}, 2.0),
    "obj": ({5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}, 2.0),
}
_FREELY_ATTACHED = ("obl", "nmod", "acl", "advcl", "relcl", "conj", "advmod", "xcomp")
_AGAINST_A_PRIME, _AGENT_ON_A_NOUN, _DOER_IN_A_COMPOUND = 4.0, 4.0, 8.0


class Prime(NamedTuple):
    """An attachment in a source, which a question in the same words most likely shares."""

    dependent: str
    head: str


def primes(root: Node) -> set[Prime]:
    return {
        Prime(_lemma(child.word), _lemma(node.word))
        for node in root.walk()
        for child in node.all(*_FREELY_ATTACHED)
    }


def _lemma(word: Word) -> str:
    return lemma(word.form, word.tag)


class Preferences:
    def __init__(self, words: Sequence[tuple[Word, float]], primed: frozenset[Prime]) -> None:
        singles = sorted((p for p in words if p[0].first == p[0].last), key=lambda pair: -pair[1])
        self._likeliest = {word.position: word for word, _ in singles}
        self._lemmas = {index: _lemma(word) for index, word in self._likeliest.items()}
        self._primed = {
            index: heads
            for index, dependent in self._lemmas.items()
            if (heads := [i for i, head in self._lemmas.items() if (dependent, head) in primed])
        }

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
                costs[index, heads] -= _AGAINST_A_PRIME
        if role == "compound":
            costs[self._doers()] += _DOER_IN_A_COMPOUND
        if role == "nmod" and (by := self._agent_marker()):
            costs[by:, :by] += _AGENT_ON_A_NOUN
        return costs

    def _doers(self) -> list[int]:
        """Find each person or animal just before an -ing word, as in "a kitten drinking milk"."""
        return [
            index
            for index, word in self._likeliest.items()
            if word.kind in ("NOUN", "NOUNS")
            and index + 1 in self._likeliest
            and "VBG" in possible_tags(self._likeliest[index + 1].form)
            and animacy.is_animate(self._lemmas[index])
        ]

    def _agent_marker(self) -> int | None:
        """Find "by" after a passive verb, where it nearly always brings in the agent."""
        is_passive = False
        for index, word in sorted(self._likeliest.items()):
            if word.form == "by" and is_passive:
                return index
            if word.kind == "VERB":
                is_passive = word.tag == "VBN"
        return None


@cache
def frame_cost(role: str, verb: str) -> float:
    senses = wordnet.senses(verb, "v")
    allowing, penalty = _FRAMES[role]
    return penalty if senses and not any(allowing & {*sense.frames} for sense in senses) else 0.0
