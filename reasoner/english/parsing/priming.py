"""Words that come again are most likely put together as they were before."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise, permutations
from typing import NamedTuple

import numpy as np

from reasoner.english.syntax import Node, Word
from reasoner.english.words.morphology import lemma

_FREELY_ATTACHED = ("obl", "nmod", "acl", "advcl", "relcl", "conj", "advmod", "xcomp")
_OPEN_KINDS = ("NOUN", "NOUNS", "NAME", "ADJECTIVE", "VERB")
_PREDICATE = "predicate"
_AGAINST_AN_ATTACHMENT, _AGAINST_A_KIND, _AGAINST_A_PREDICATE = 4.0, 3.0, 3.0  # in nats


class Prime(NamedTuple):
    """How a word was used in an earlier sentence."""

    word: str
    use: str
    """Its role under `other`, its kind when it followed `other`, or that it was a predicate."""
    other: str = ""


def primes(root: Node) -> set[Prime]:
    neighbours = pairwise(root.words)
    kinds = {Prime(b.form, b.kind, a.form) for a, b in neighbours if b.kind in _OPEN_KINDS}
    names = {Prime(word.form, "NAME") for word in root.words if word.first and word.kind == "NAME"}
    return kinds.union(names, *map(_attachments, root.walk()))


def _attachments(node: Node) -> Iterator[Prime]:
    head = _lemma(node.word)
    for child in node.all(*_FREELY_ATTACHED):
        yield Prime(_lemma(child.word), child.role, head)
    for subject in node.all("nsubj"):
        # "A man is sitting" makes "a man in a hat sitting" about the man.
        yield Prime(head, "acl", _lemma(subject.word))
        yield from (Prime(_lemma(each.word), _PREDICATE) for each in (node, *node.all("conj")))


def _lemma(word: Word) -> str:
    return lemma(word.form, word.tag)


class Priming:
    """What primes say about one sentence, given the likeliest reading of each of its words."""

    def __init__(self, words: Mapping[int, Word], primed: frozenset[Prime]) -> None:
        self._words, self._primed = words, primed
        lemmas = {index: _lemma(word) for index, word in words.items()} if primed else {}
        self._predicates = [i for i, word in lemmas.items() if Prime(word, _PREDICATE) in primed]
        self._heads: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
        for (index, dependent), (other, head) in permutations(lemmas.items(), 2):
            roles = (role for role in _FREELY_ATTACHED if (dependent, role, head) in primed)
            if found := [(other, role) for role in roles]:
                self._heads[index] += found

    def is_a_name(self, form: str) -> bool:
        """Whether a word has had a capital where its position did not call for one."""
        return Prime(form, "NAME") in self._primed

    def word_cost(self, word: Word) -> float:
        if word.first == 0 and word.kind in ("NOUN", "NOUNS") and self.is_a_name(word.form):
            return _AGAINST_A_KIND
        if word.kind not in _OPEN_KINDS or not (before := self._words.get(word.first - 1)):
            return 0.0
        kinds = [kind for kind in _OPEN_KINDS if (word.form, kind, before.form) in self._primed]
        return _AGAINST_A_KIND if kinds and word.kind not in kinds else 0.0

    def costs(self, role: str, length: int) -> np.ndarray:
        """The cost of attaching each word to each other in a role."""
        costs = np.zeros((length, length + 1))
        if role in _FREELY_ATTACHED:
            for index, heads in self._heads.items():
                costs[index] += _AGAINST_AN_ATTACHMENT
                for head, primed_role in heads:
                    costs[index, head] -= _AGAINST_AN_ATTACHMENT / (1 if role == primed_role else 2)
        if role == "conj":  # what has been a predicate is joined to another, rather than to a thing
            things = [
                index
                for index, word in self._words.items()
                if word.tag.startswith("NN") and index not in self._predicates
            ]
            for index in self._predicates:
                if min(self._predicates) < index:
                    costs[index, things] += _AGAINST_A_PREDICATE
        return costs.clip(min=0)
