"""Which mentions in two annotations of a text are the same, by their places and not their ids."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import TypeVar

from reasoner.formats.timeml.annotations import Event, Time
from reasoner.formats.timeml.layout import Span

_Mention = TypeVar("_Mention", Event, Time)

_WORD = re.compile(r"\w+|\S")


class Alignment:
    """Places are counted in the gold text, in characters other than whitespace."""

    def __init__(self, gold: str, system: str) -> None:
        self._gold, self._system = (
            [place for place, char in enumerate(text) if not char.isspace()]
            for text in (gold, system)
        )
        self.is_exact = "".join(gold.split()) == "".join(system.split())
        # Each run of shared text: its start in the system's, its start in the gold, its length.
        self._runs = [(0, 0, len(self._gold))] if self.is_exact else _shared_runs(gold, system)

    def pair(
        self, gold: Sequence[_Mention], system: Sequence[_Mention]
    ) -> list[tuple[_Mention, _Mention]]:
        """Match mentions one to one: first those that coincide, then those that overlap.

        Those outside the text have no place, and are matched by their words, in order.
        """
        waiting: dict[Hashable, deque[_Mention]] = defaultdict(deque)
        for mention in gold:
            waiting[self._gold_span(mention) or mention.words].append(mention)
        pairs, spare = [], []
        for mention in system:
            span = self._system_span(mention)
            if same := waiting.get(mention.words if mention.offset is None else span):
                pairs.append((same.popleft(), mention))
            elif span:
                spare.append((span, mention))
        unmatched = [
            (span, each)
            for left in waiting.values()
            for each in left
            if (span := self._gold_span(each))
        ]
        theirs, ours = (
            deque(sorted(side, key=lambda each: each[0])) for side in (unmatched, spare)
        )
        while theirs and ours:
            (gold_start, gold_end), (start, end) = theirs[0][0], ours[0][0]
            if gold_start < end and start < gold_end:
                pairs.append((theirs.popleft()[1], ours.popleft()[1]))
            else:
                (theirs if gold_end <= start else ours).popleft()
        return pairs

    def coincide(self, gold: Event | Time, system: Event | Time) -> bool:
        return self._gold_span(gold) == self._system_span(system)

    def _gold_span(self, mention: Event | Time) -> Span | None:
        return mention.offset and _without_spaces(mention.offset, self._gold)

    def _system_span(self, mention: Event | Time) -> Span | None:
        """The gold place of as much of a mention as the texts share."""
        if mention.offset is None:
            return None
        start, end = _without_spaces(mention.offset, self._system)
        first = max(0, bisect_right(self._runs, start, key=lambda run: run[0]) - 1)
        last = bisect_right(self._runs, end, key=lambda run: run[0])
        parts = [
            (max(start, ours) - ours + theirs, min(end, ours + length) - ours + theirs)
            for ours, theirs, length in self._runs[first:last]
        ]
        parts = [
            (one, other) for one, other in parts if one < other or (one == other and start == end)
        ]
        return (parts[0][0], parts[-1][1]) if parts else None


def _without_spaces(span: Span, places: list[int]) -> Span:
    return bisect_left(places, span[0]), bisect_left(places, span[1])


def _shared_runs(gold: str, system: str) -> list[tuple[int, int, int]]:
    words = _WORD.findall(system), _WORD.findall(gold)
    ours, theirs = ([*accumulate(map(len, each), initial=0)] for each in words)
    blocks = SequenceMatcher(None, *words).get_matching_blocks()
    return [(ours[i], theirs[j], ours[i + size] - ours[i]) for i, j, size in blocks if size]
