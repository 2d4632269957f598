"""Build dependency trees from the head outwards."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from reasoner.english.words.morphology import inflect
from scripts.treebanks import ROOT, Tree, Word


@dataclass(frozen=True)
class Phrase:
    """A word, and the phrases that depend on it from each side."""

    text: str
    tag: str
    lemma: str = ""
    """Only for a word that any other of its class could replace."""
    left: tuple[tuple[str, Phrase], ...] = ()
    right: tuple[tuple[str, Phrase], ...] = ()

    def before(self, relation: str, dependent: Phrase | str, place: int = 0) -> Phrase:
        """Add a dependent at the start, or after `place` others. Text is read as "word/TAG"."""
        added = (relation, _phrase(dependent))
        return replace(self, left=(*self.left[:place], added, *self.left[place:]))

    def after(self, relation: str, dependent: Phrase | str) -> Phrase:
        return replace(self, right=(*self.right, (relation, _phrase(dependent))))

    def tree(self) -> Tree:
        return list(self._words(ROOT, "root", count(1)))

    def _words(self, head: int, relation: str, ids: Iterator[int]) -> Iterator[Word]:
        own = next(ids)
        for role, dependent in self.left:
            yield from dependent._words(own, role, ids)
        yield Word(own, self.text, self.lemma, self.tag, head, relation)
        for role, dependent in self.right:
            yield from dependent._words(own, role, ids)


def word(tagged: str) -> Phrase:
    """Read a function word, such as "the/DT"."""
    text, tag = tagged.split("/")
    return Phrase(text, tag)


def inflected(lemma: str, tag: str) -> Phrase:
    return Phrase(inflect(lemma, tag), tag, lemma)


def _phrase(dependent: Phrase | str) -> Phrase:
    return word(dependent) if isinstance(dependent, str) else dependent
