"""Choosing among the options of all a passage's names at once.

The model is log-linear, with a factor for each pair of connected resources, and its marginals are
approximated by mean-field updates:

    P(option) ∝ exp(weight + CONNECTED · support),  P(no link) ∝ 1

where the support grows with the probabilities of the connected options elsewhere in the passage.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from math import exp
from typing import NamedTuple

from reasoner.linking import weights
from reasoner.linking.directory import Candidate
from reasoner.linking.names import key
from reasoner.linking.options import Option
from reasoner.linking.passages import Passage, Span
from reasoner.linking.spelling import is_ordinary
from reasoner.rdf import Term

_ROUNDS = 3
_NEAR = 40
"""In words."""
_IS_A_NAME = 0.5


class Choice(NamedTuple):
    span: Span
    candidate: Candidate
    probability: float


def ranked(
    passage: Passage,
    options: Iterable[Option],
    connected: Mapping[Term, Collection[Term]],
    earlier: Collection[Term],
) -> list[Choice]:
    """The likeliest resource for each name. Of names that overlap, the longest is kept.

    `earlier` has what the passages before this one were linked to.
    """
    rivals: defaultdict[Span, dict[Term, Option]] = defaultdict(dict)
    for option in sorted(options, key=lambda each: (each.weight, each.candidate)):
        rivals[option.span][option.candidate.term] = option
    field = _Field(passage, rivals, connected, earlier)
    beliefs = {span: _softmax([e.weight for e in each.values()]) for span, each in rivals.items()}
    for _ in range(_ROUNDS):
        field.update(rivals, beliefs)
        beliefs = {
            span: _softmax([e.weight + weights.CONNECTED * field.support(e) for e in each.values()])
            for span, each in rivals.items()
        }
    choices = []
    for span in _names(beliefs):
        candidates = (option.candidate for option in rivals[span].values())
        probability, candidate = max(zip(beliefs[span], candidates, strict=True))
        choices.append(Choice(span, candidate, probability))
    return sorted(choices)


class _Field:
    """How strongly the rest of a passage speaks for a resource."""

    def __init__(
        self,
        passage: Passage,
        spans: Collection[Span],
        connected: Mapping[Term, Collection[Term]],
        earlier: Collection[Term],
    ) -> None:
        self._names = {span: key(passage.name(span)) for span in spans}
        words = ((span, passage.words[span.first]) for span in spans if span.stop - span.first == 1)
        self._ordinary = {s for s, word in words if word.text.islower() and is_ordinary(word)}
        self._earlier = earlier
        self._connected = connected
        self._mentions: defaultdict[Term, list[tuple[Span, float]]] = defaultdict(list)

    def update(
        self, rivals: Mapping[Span, Iterable[Term]], beliefs: Mapping[Span, Sequence[float]]
    ) -> None:
        self._mentions.clear()
        longer = _names(beliefs)
        for span, terms in rivals.items():
            # "York" says nothing of York where it is a part of "New York".
            if span in longer or not any(map(span.overlaps, longer)):
                for term, belief in zip(terms, beliefs[span], strict=True):
                    self._mentions[term].append((span, belief))

    def support(self, option: Option) -> float:
        """From 0 to 1.5. The resource itself counts, where it is mentioned by another name."""
        term = option.candidate.term
        others = (term, *self._connected.get(term, ()))
        *rest, best = sorted([self._belief(each, option.span) for each in others])
        return best + min(1, sum(rest)) / 2

    def _belief(self, term: Term, span: Span) -> float:
        best = weights.DISTANT * (term in self._earlier)
        for other, belief in self._mentions.get(term, ()):
            if belief > best and self._speaks_for(other, span):
                is_near = abs(other.first - span.first) <= _NEAR
                best = max(best, belief * (1 if is_near else weights.DISTANT))
        return best

    def _speaks_for(self, one: Span, other: Span) -> bool:
        # Two ordinary words would talk each other into being names.
        are_ordinary = one in self._ordinary and other in self._ordinary
        return not (are_ordinary or self._names[one] == self._names[other] or one.overlaps(other))


def _softmax(scores: Sequence[float]) -> list[float]:
    odds = [*map(exp, scores)]
    total = 1 + sum(odds)
    return [each / total for each in odds]


def _names(beliefs: Mapping[Span, Sequence[float]]) -> set[Span]:
    """The spans that name something, even if it is unclear what, and do not overlap."""
    likely = [span for span, each in beliefs.items() if sum(each) >= _IS_A_NAME]
    taken: set[int] = set()
    names = set()
    for span in sorted(likely, key=lambda s: (s.first - s.stop, -sum(beliefs[s]), s)):
        if taken.isdisjoint(range(*span)):
            taken.update(range(*span))
            names.add(span)
    return names
