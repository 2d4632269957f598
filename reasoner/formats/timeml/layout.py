"""Where a document's elements and sentences lie in its text."""

from bisect import bisect_right
from functools import cached_property
from typing import TypeAlias

from reasoner.formats.xml import ASIDES, Element, Tree

Span: TypeAlias = tuple[int, int]


class Layout:
    """`whole` is every character outside the markup, and `spans` places every node in it.

    `text` is the `body` of it: from the first TEXT to the last, or all of it if there is none.
    """

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._pieces: list[str] = []
        self.spans: dict[Element, Span] = {}
        self._place(tree.root, 0)
        self.whole = "".join(self._pieces)
        bodies = [self.spans[each] for each in [*tree.elements("TEXT")] or [tree.root]]
        self.body = bodies[0][0], max(end for _, end in bodies)
        self.text = self.whole[slice(*self.body)]

    def offset(self, element: Element) -> Span | None:
        """An element's place in `text`, or None if it lies outside."""
        (start, end), (first, last) = self.spans[element], self.body
        return (start - first, end - first) if first <= start and end <= last else None

    @cached_property
    def sentences(self) -> tuple[Span, ...]:
        """The <s> elements, or else the sentences of the text, read as English."""
        marked = tuple(filter(None, map(self.offset, self._tree.elements("s"))))
        return marked or self._keep_mentions_whole(self._split())

    def sentence_at(self, position: int) -> int | None:
        index = bisect_right(self.sentences, position, key=lambda span: span[0]) - 1
        return index if index >= 0 and position < self.sentences[index][1] else None

    def _place(self, node: Element, start: int) -> int:
        end = start
        if (text := node.text) and not isinstance(node, ASIDES):
            self._pieces.append(text)
            end += len(text)
        for child in node:
            end = self._place(child, end)
            if tail := child.tail:
                self._pieces.append(tail)
                end += len(tail)
        self.spans[node] = start, end
        return end

    def _split(self) -> list[Span]:
        from reasoner.english.segmentation.sentences import split_text

        return split_text(self.text)

    def _keep_mentions_whole(self, sentences: list[Span]) -> tuple[Span, ...]:
        elements = self._tree.root.iter("{*}EVENT", "{*}TIMEX3", "{*}SIGNAL")
        # Each span is flagged if it is a sentence. Spans that overlap are joined.
        spans = [(*span, False) for span in filter(None, map(self.offset, elements))]
        joined: list[tuple[int, int, bool]] = []
        for start, end, is_sentence in sorted(spans + [(*span, True) for span in sentences]):
            if joined and start < joined[-1][1]:
                first, last, has_sentence = joined.pop()
                start, end, is_sentence = first, max(end, last), is_sentence or has_sentence
            joined.append((start, end, is_sentence))
        return tuple((start, end) for start, end, is_sentence in joined if is_sentence)
