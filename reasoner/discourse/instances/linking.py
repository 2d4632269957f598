"""All the links that rules find in a text, and the pairs that they leave open."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from reasoner.discourse.instances import kinds
from reasoner.discourse.instances.bridging import inferred
from reasoner.discourse.instances.constructions import Instantiation, stated
from reasoner.discourse.instances.exclusions import is_candidate, is_excluded
from reasoner.discourse.instances.phrases import Phrase, phrases
from reasoner.english.syntax import Tree

_SOMEONE = "<a named person>"


class Passage:
    """The noun phrases of consecutive sentences. None stands for one that was not parsed."""

    def __init__(self, trees: Iterable[Tree | None]) -> None:
        self.phrases = [phrases(tree, index) if tree else [] for index, tree in enumerate(trees)]
        self.candidates = [[*filter(is_candidate, each)] for each in self.phrases]

    def near(self, item: Phrase) -> list[Phrase]:
        window = self.candidates[max(0, item.sentence - 1) : item.sentence + 2]
        return [each for sentence in window for each in sentence if each is not item]

    @cached_property
    def stated(self) -> list[Instantiation]:
        return [link for sentence in self.phrases for link in stated(sentence)]

    @cached_property
    def links(self) -> list[Instantiation]:
        """What constructions state, and then what is inferred. Each pair comes once."""
        found = [*self.stated]
        for item in (each for sentence in self.candidates for each in sentence):
            links = inferred(item, self.near(item))
            found += (each for each in links if each.rule != "parallel" or self._is_news(each))
        once: dict[tuple[Phrase, Phrase], Instantiation] = {}
        for link in (*found, *_inherited(found)):
            if (link.item, link.whole) not in once:
                once.setdefault((link.whole, link.item), link)
        return [*once.values()]

    def _is_news(self, link: Instantiation) -> bool:
        """Whether the text has yet to bring up the later end of a link, and so to place it."""
        later = max(link.whole, link.item, key=lambda each: each.place)
        if later.tag == "PRP":
            return self._first_places.get(_SOMEONE, later.place) >= later.place
        return all(self._first_places.get(key, later.place) >= later.place for key in _keys(later))

    @cached_property
    def _first_places(self) -> dict[str, tuple[int, int]]:
        places: dict[str, tuple[int, int]] = {}
        for phrase in (each for sentence in self.phrases for each in sentence):
            is_someone = phrase.is_name and "person" in kinds.categories(phrase)
            for key in (*_keys(phrase), *[_SOMEONE] * (is_someone and phrase.role == "nsubj")):
                places.setdefault(key, phrase.place)
        return places

    def open_pairs(self) -> Iterator[tuple[Phrase, Phrase]]:
        """Yield each set and item that no rule links and nothing excludes."""
        linked = {frozenset((link.whole, link.item)) for link in self.links}
        for item in (each for sentence in self.candidates for each in sentence):
            for whole in self.near(item):
                is_open = whole.is_plural and frozenset((whole, item)) not in linked
                if is_open and not is_excluded(whole, item):
                    yield whole, item


def _keys(phrase: Phrase) -> list[str]:
    return kinds.name_of(phrase).split()[-1:] if phrase.is_name else [phrase.lemma]


def _inherited(links: Sequence[Instantiation]) -> Iterator[Instantiation]:
    """An instance of a plural conjunct is an instance of its coordination."""
    unions = {link.item: link.whole for link in links if link.rule == "coordination"}
    for link in links:
        if link.whole in unions:
            yield link._replace(whole=unions[link.whole])
