"""A document's events and times, each among the words of its sentence."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.parsing.scores import MAX_WORDS, RELATIONS, TAGS, score
from reasoner.english.segmentation.tokens import tokenize
from reasoner.english.words.morphology import possible_tags
from reasoner.formats.timeml import Document, Event, Time

_SHARE_OF_ENGLISH_WORDS = 0.7


class Arc(NamedTuple):
    """A word's likeliest head, and its tag. The root's head is one past the last word."""

    head: int
    relation: str
    tag: str


@dataclass(eq=False)
class Sentence:
    number: int
    tokens: Sequence[str]
    is_english: bool
    mentions: list[Mention] = field(default_factory=list)

    def word(self, place: int) -> str:
        return self.tokens[place].lower() if 0 <= place < len(self.tokens) else ""

    def words(self, first: int, end: int) -> list[str]:
        return [token.lower() for token in self.tokens[max(0, first) : max(0, end)]]

    @cached_property
    def arcs(self) -> Sequence[Arc]:
        """The parser's scores alone give these: unlike its grammar, they refuse no sentence."""
        if not self.is_english or not 0 < len(self.tokens) <= MAX_WORDS:
            return ()
        scores = score(self.tokens)
        return [
            Arc(head, RELATIONS[scores.relations[word, head].argmax()], TAGS[tags.argmax()])
            for word, (head, tags) in enumerate(
                zip(scores.arcs.argmax(axis=1).tolist(), scores.tags, strict=True)
            )
        ]

    def ancestors(self, place: int) -> list[int]:
        """List a word and those above it. Heads are chosen one by one, so they may form a ring."""
        path: list[int] = []
        while place < len(self.arcs) and place not in path:
            path.append(place)
            place = self.arcs[place].head
        return path

    def dependents(self, place: int, *relations: str) -> list[str]:
        return [
            self.word(word)
            for word, arc in enumerate(self.arcs)
            if arc.head == place and arc.relation in relations
        ]


@dataclass(frozen=True, eq=False)
class Mention:
    """An event instance or a time, which takes up the words from `first` to before `end`."""

    is_event: bool
    attributes: Mapping[str, str]
    sentence: Sentence
    first: int
    end: int

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "").strip().lower()

    @property
    def words(self) -> list[str]:
        return self.sentence.words(self.first, self.end)

    @cached_property
    def ancestors(self) -> list[int]:
        """Its head word and those above it; none if the sentence has no arcs."""
        paths = map(self.sentence.ancestors, range(self.first, self.end))
        return min(paths, key=len, default=[])


def find_mentions(document: Document) -> dict[str, Mention]:
    """Give the mention of each interval. One that lies outside the text has no words."""
    spans = document.sentences
    tokens = [tokenize(document.text[start:end]) for start, end in spans]
    is_english = _is_english([token.text for each in tokens for token in each])
    sentences = [
        Sentence(number, [token.text for token in each], is_english)
        for number, each in enumerate(tokens)
    ]
    mentions = {}
    for name, attributes, marked in _intervals(document):
        sentence, first, end = Sentence(-1, (), is_english), 0, 0
        if marked.sentence is not None and marked.offset is not None:
            sentence, own = sentences[marked.sentence], tokens[marked.sentence]
            start, stop = (offset - spans[marked.sentence][0] for offset in marked.offset)
            first = bisect_right(own, start, key=lambda token: token.end)
            end = bisect_left(own, stop, key=lambda token: token.start)
        mentions[name] = Mention(isinstance(marked, Event), attributes, sentence, first, end)
    for mention in sorted(mentions.values(), key=lambda each: each.first):
        mention.sentence.mentions.append(mention)
    return mentions


def _intervals(document: Document) -> Iterator[tuple[str, Mapping[str, str], Event | Time]]:
    for time in document.times:
        yield time.tid, time.attributes, time
    for event in document.events:
        for instance in event.instances:
            yield instance.eiid, {**event.attributes, **instance.attributes}, event


def _is_english(tokens: Sequence[str]) -> bool:
    words = [token for token in tokens if token.isalpha() and token.islower()]
    known = sum(word in lexicon().closed or bool(possible_tags(word)) for word in words)
    return known > _SHARE_OF_ENGLISH_WORDS * len(words)
