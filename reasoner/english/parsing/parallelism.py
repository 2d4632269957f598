"""Conjuncts are most likely alike, which the learnt scores know too little of."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from reasoner.english.syntax import Word
from reasoner.english.words import animacy
from reasoner.english.words.morphology import lemma
from reasoner.english.words.time_nouns import is_time_noun

_NOUNS = ("NOUN", "NOUNS", "NAME")
# In nats.
_AGAINST_THE_SAME_NOUN, _AGAINST_THE_SAME_ARTICLE = 7.0, 3.0
_AGAINST_GAPPING, _UNLIKELY_GAPPING = 12.0, 8.0


class Parallelism:
    """What likeness says about one sentence, given the likeliest reading of each word."""

    def __init__(self, words: Mapping[int, Word]) -> None:
        self._words = dict(sorted(words.items()))
        self._heads = [index for index in self._words if self._ends_a_noun_phrase(index)]
        self._remnants = [index for index in self._heads if self._starts_a_remnant(index)]

    def costs(self, role: str, length: int) -> np.ndarray:
        """The cost of attaching each word to each other in a role."""
        costs = np.zeros((length, length + 1))
        if role in ("conj", "partner"):
            for index, unlike, cost in self._unlike_conjuncts():
                costs[index, unlike] += cost
        if role == "remnant":
            costs += _UNLIKELY_GAPPING
            costs[self._remnants] = 0.0
        elif self._remnants:
            costs[self._remnants] += _AGAINST_GAPPING
            if role == "nmod":  # the phrases that are contrasted belong to the verb
                contrasted = self._prepositions_after(self._remnants[0])
                costs[[i for i in self._heads if self._preposition(i) in contrasted]] += (
                    _AGAINST_GAPPING
                )
        return costs

    def _unlike_conjuncts(self) -> Iterator[tuple[int, list[int], float]]:
        """For "and a pilot", find the earlier nouns that are less like it than another is."""
        indefinite = [i for i in self._heads if self._form(self._start(i)) in ("a", "an")]
        for index in self._heads:
            start = self._start(index)
            if self._words[start].tag == "DT" and self._form(start - 1) in ("and", "or", "nor"):
                earlier = [other for other in self._heads if other < index]
                unlike = [i for i in earlier if self._form(i) != self._form(index)]
                if unlike != earlier:
                    yield index, unlike, _AGAINST_THE_SAME_NOUN
                elif index in indefinite[1:]:
                    bare = [
                        i for i in earlier if self._words[self._start(i)].tag not in ("DT", "PRP$")
                    ]
                    yield index, bare, _AGAINST_THE_SAME_ARTICLE

    def _starts_a_remnant(self, index: int) -> bool:
        """Whether a noun is like "Bo" in "Ann went by car, and Bo by train" or "and Bo coffee"."""
        conjunction = self._start(index) - 1
        verbs = [i for i, word in self._words.items() if word.tag.startswith("VB")]
        if self._form(conjunction) not in ("and", "but") or not verbs or verbs[-1] > conjunction:
            return False
        contrasted = self._prepositions_after(index)
        earlier = [i for i in self._heads if verbs[0] < i < conjunction]
        if index + 1 in self._words and self._words[index + 1].tag in ("IN", "TO"):
            has_match = self._form(index + 1) in contrasted & {*map(self._preposition, earlier)}
        else:
            following = [i for i in self._heads if i > index and self._start(i) == index + 1]
            is_set_off = self._form(conjunction - 1) == ","
            has_match = any(self._preposition(i) is None for i in earlier) and any(
                not self._is_time(i) and (is_set_off or self._words[index].kind == "NAME")
                for i in following
            )
        # In "Ann met Bo in Leeds, and Cy in York", Cy is more like Bo than like Ann.
        rivals = (i for i in earlier if self._preposition(i) not in contrasted)
        return has_match and self._is_somebody(index) and not any(map(self._is_somebody, rivals))

    def _is_somebody(self, index: int) -> bool:
        word = self._words[index]
        if word.kind == "NAME":
            is_where_or_when = self._preposition(index) and animacy.names_a_place(word.form)
            return not is_where_or_when and not self._is_time(index)
        return word.kind == "PRONOUN" or animacy.is_animate(lemma(word.form, word.tag))

    def _is_time(self, index: int) -> bool:
        word = self._words[index]
        return is_time_noun(lemma(word.form, word.tag))

    def _ends_a_noun_phrase(self, index: int) -> bool:
        word, after = self._words[index], self._words.get(index + 1)
        goes_on = after and after.kind in (_NOUNS if word.kind != "NAME" else ("NAME",))
        return word.kind == "PRONOUN" or (word.kind in _NOUNS and not goes_on)

    def _start(self, head: int) -> int:
        """Find the first word of a noun's phrase."""
        for index, before in pairwise(range(head, -2, -1)):
            word = self._words.get(before)
            is_inside = word and word.tag.startswith(("NN", "JJ", "HYPH", "CD", "DT", "PRP$"))
            if self._words[index].tag in ("DT", "PRP$") or not is_inside or before in self._heads:
                break
        return index

    def _preposition(self, head: int) -> str | None:
        word = self._words.get(self._start(head) - 1)
        return word.form if word and word.tag in ("IN", "TO") else None

    def _prepositions_after(self, index: int) -> set[str | None]:
        return {self._preposition(i) for i in self._heads if i > index} - {None, "of"}

    def _form(self, index: int) -> str:
        return self._words[index].form if index in self._words else ""
