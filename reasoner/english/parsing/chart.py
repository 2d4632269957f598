"""The best parses of a sentence, by A* search over the grammar's chart.

After Yoshikawa, Noji and Matsumoto, "A* CCG Parsing with a Supertag and Dependency Factored
Model" (2017). A parse costs the sum of its words' categories and attachments. An item's priority is

    its own cost + for its head and each word outside it, the cheapest attachment still open,

which never overestimates, so parses come out best first and most of the forest is never built.
When a search runs long, longer phrases are given a growing head start (weighted A*, Pohl 1970),
so that a hard sentence gets a good parse soon rather than the best one late.
"""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple, cast

import numpy as np

from reasoner.english.parsing.grammar import grammar
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.parsing.preferences import Preferences
from reasoner.english.parsing.scores import RELATIONS, Scores
from reasoner.english.syntax import Node, Word

# Costs are whole hundredths of a nat, so that rounding in the model cannot reorder parses.
_SCALE = 100
_MOST_FOR_AN_ARC = 16 * _SCALE
_MOST_FOR_A_ROLE = 9 * _SCALE
_MOST_STEPS = 10_000
_PATIENCE = 25  # steps for each token, before the head start grows
_HEAD_START = _SCALE // 4  # what it then grows by, for each word of a phrase


class _Item(NamedTuple):
    symbol: str
    start: int
    end: int
    head: int
    cost: int
    analysis: int
    """A digest of its words and attachments, which derivations of one tree share."""
    parts: Word | tuple[_Item, _Item | None, str | None]
    """A word, or the head phrase with a dependent and its role."""


class Parse(NamedTuple):
    root: Node
    is_question: bool
    cost: float


class Chart:
    """One sentence's search. `skips` prices the tokens that a parse may pass over."""

    def __init__(
        self,
        words: Sequence[tuple[Word, float]],
        scores: Scores,
        skips: dict[int, float],
        preferences: Preferences,
    ) -> None:
        self._words, self._length = words, len(scores.arcs)
        self._skips = {index: round(cost * _SCALE) for index, cost in skips.items()}
        self._arcs = _costs(scores.arcs, _MOST_FOR_AN_ARC)
        self._labels = _costs(scores.relations, _MOST_FOR_A_ROLE)
        # The scores take "at least" for a phrase, so they know little of its role as one word.
        self._labels[[w.position for w, _ in words if w.first < w.last and w.tag == "RB"]] //= 4
        self._attachments = cache(self._attachment_costs)
        self._outside = cache(self._outside_cost)
        # Punctuation and the inner words of an expression are attached for nothing.
        unattached = {*skips} | {
            index for word, _ in words if word.first < word.last and word.category != "GAP"
            for index in range(word.first, word.last + 1)
        }  # fmt: skip
        self._choices = {
            index: sorted((cost, head) for head, cost in enumerate(row) if head != index)
            for index, row in enumerate(self._arcs.tolist())
        }
        self._attached = [index for index in range(self._length) if index not in unattached]
        self.reach = 0
        """Where the longest phrase found from the first word ends."""
        self._roots = self._arcs[:, -1].tolist()
        self._preferences = preferences

    def parses(self, *, per_phrase: int, within: float, questions: float) -> Iterator[Parse]:
        """Yield parses that cost at most `within`, best first.

        `per_phrase` analyses of each phrase are kept. `questions` is what a question costs more
        than a statement, and may be negative.
        """
        limit, order, head_start = within * _SCALE, count(), 0
        agenda: list[tuple[int, int, _Item]] = []
        queued: dict[tuple[str, int, int, int, int], int] = {}
        kept: defaultdict[tuple[str, int, int, int], list[int]] = defaultdict(list)
        starting: defaultdict[int, defaultdict[str, list[_Item]]]
        starting = defaultdict(lambda: defaultdict(list))
        ending: defaultdict[int, defaultdict[str, list[_Item]]]
        ending = defaultdict(lambda: defaultdict(list))
        combinations, outside, attachments = (
            grammar().combinations,
            self._outside,
            self._attachments,
        )

        def offer(item: _Item) -> None:
            symbol, start, end, head, cost, analysis, _ = item
            key = (symbol, start, end, head, analysis if per_phrase > 1 else 0)
            if cost < queued.get(key, limit):
                queued[key] = cost
                if (priority := cost + outside(start, end, head)) < limit:
                    heapq.heappush(
                        agenda, (priority - head_start * (end - start), next(order), item)
                    )

        def join(left: _Item, right: _Item) -> None:
            inside, start, end = left.cost + right.cost, left.start, right.end
            for parent, head_is_left, role, extra in combinations(left.symbol, right.symbol):
                head, other = (left, right) if head_is_left else (right, left)
                cost = inside + extra * _SCALE
                if role:
                    cost += attachments(role)[other.head][head.head]
                # Most joins are hopeless, and are dropped before an item is made.
                if cost < limit and cost + outside(start, end, head.head) < limit:
                    analysis = head.analysis
                    if role:
                        analysis += other.analysis + hash((other.head, head.head, role))
                    parts = (head, other, role)
                    offer(_Item(parent, start, end, head.head, cost, analysis, parts))

        for word, cost in self._words:
            span = (word.first, word.last + 1, word.position)
            total = round((cost + self._preferences.word_cost(word)) * _SCALE)
            offer(_Item(word.category, *span, total, hash(word), word))

        for step in range(1, _MOST_STEPS):
            if step % (_PATIENCE * per_phrase * max(self._length, 20)) == 0:
                growth = max(head_start // 2, _HEAD_START)
                head_start += growth
                agenda[:] = [(p - growth * (i.end - i.start), n, i) for p, n, i in agenda]
                heapq.heapify(agenda)
            if not agenda:
                return
            item = heapq.heappop(agenda)[2]
            analyses = kept[item[:4]]
            if len(analyses) == per_phrase or item.analysis in analyses:
                continue
            analyses.append(item.analysis)
            if item.symbol in ("a sentence", "a question"):
                yield Parse(_node(item), item.symbol == "a question", item.cost / _SCALE)
                continue
            for grown in self._grow(item, round(questions * _SCALE)):
                offer(grown)
            if item.start == 0 and item.end < self._length - 1 and item.symbol != "GAP":
                self.reach = max(self.reach, item.end)
            starting[item.start][item.symbol].append(item)
            ending[item.end][item.symbol].append(item)
            for symbol, lefts in ending[item.start].items():
                if combinations(symbol, item.symbol):
                    for left in lefts:
                        join(left, item)
            for symbol, rights in starting[item.end].items():
                if combinations(item.symbol, symbol):
                    for right in rights:
                        join(item, right)

    def _grow(self, item: _Item, questions: int) -> Iterator[_Item]:
        """Extend a word over punctuation after it, or finish a phrase that covers the sentence."""
        is_word = isinstance(item.parts, Word)
        if is_word and item.end in self._skips:
            yield item._replace(end=item.end + 1, cost=item.cost + self._skips[item.end])
        if is_word and item.start and all(index in self._skips for index in range(item.start)):
            yield item._replace(start=0)
        if item.start == 0 and item.end == self._length:
            cost = item.cost + self._roots[item.head]
            for symbol, extra in (("sentence", -questions), ("question", questions)):
                if (prior := grammar().ancestors(item.symbol).get(symbol)) is not None:
                    total = cost + prior * _SCALE + max(extra, 0)
                    yield item._replace(symbol=f"a {symbol}", cost=total)

    def _attachment_costs(self, role: str) -> list[list[int]]:
        """What it costs to attach each word to each other in a role."""
        labels = [RELATIONS.index(name) for name in lexicon().relations(role)]
        costs = self._arcs + self._labels[:, :, labels].min(axis=2)
        if role in ("filler", "stranded", "remnant", "orphan"):
            # The scores tie these words to something that is missing or far away.
            costs = (costs + 3 * self._arcs.min(axis=1, keepdims=True)) // 4 + _SCALE
        elif role in ("preconj", "partner"):
            costs //= 4  # the grammar knows better than the scores how correlatives pair up
        costs += (_SCALE * self._preferences.costs(role, self._length)).astype(np.int64)
        return cast("list[list[int]]", costs.tolist())

    def _outside_cost(self, start: int, end: int, head: int) -> int:
        total: int = next(cost for cost, other in self._choices[head] if not start <= other < end)
        for index in self._attached:
            if not start <= index < end:
                for cost, other in self._choices[index]:
                    if other == head or not start <= other < end:
                        total += cost
                        break
        return total


def _costs(log_probabilities: np.ndarray, most: int) -> np.ndarray:
    relative = log_probabilities.max(axis=-1, keepdims=True) - log_probabilities
    return np.asarray(np.minimum(relative * _SCALE, most).round(), np.int64)


def _node(item: _Item, role: str = "root") -> Node:
    children = []
    while not isinstance(item.parts, Word):
        item, other, other_role = item.parts
        if other and other_role:
            children.append(_node(other, "conj" if other_role == "partner" else other_role))
    return Node(item.parts, role).adding(*children)
