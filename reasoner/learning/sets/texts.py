"""A text's noun phrases, by their offsets in it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from reasoner.discourse.instances.linking import Passage
from reasoner.discourse.instances.phrases import Phrase
from reasoner.english.parsing.parser import MOST_TOKENS, parse
from reasoner.english.parsing.rough import rough_tree
from reasoner.english.segmentation.sentences import split_text
from reasoner.english.segmentation.tokens import tokenize
from reasoner.english.syntax import Tree
from reasoner.errors import InputError


def best_tree(sentence: str) -> Tree:
    with suppress(InputError):
        return next(parse(sentence))
    return rough_tree(sentence)


class Text(Passage):
    """A sentence of more than `MOST_TOKENS` words and marks has no phrases."""

    def __init__(self, text: str, parser: Callable[[str], Tree]) -> None:
        self.sentences = split_text(text)
        written = (text[start:end] for start, end in self.sentences)
        super().__init__(parser(e) if len(tokenize(e)) <= MOST_TOKENS else None for e in written)

    def span(self, phrase: Phrase) -> tuple[int, int]:
        offset, (start, end) = self.sentences[phrase.sentence][0], phrase.span
        return offset + start, offset + end

    def phrase_at(self, start: int, end: int) -> Phrase | None:
        """The phrase whose head is the highest word of a span, however much of it the span has."""
        inside = [
            phrase
            for (first, last), phrases in zip(self.sentences, self.phrases, strict=True)
            if first < end and start < last
            for phrase in phrases
            if start <= first + phrase.tree.tokens[phrase.node.position].start < end
        ]

        def misfit(phrase: Phrase) -> tuple[int, bool]:
            reaches_a_partner = any(self.span(each)[0] < end for each in phrase.conjuncts[1:])
            return len(phrase.above), not reaches_a_partner if phrase.conjuncts else False

        return min(inside, key=misfit, default=None)
