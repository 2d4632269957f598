"""The resources that each run of words may name, by look-up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log
from typing import NamedTuple

from reasoner.linking import weights
from reasoner.linking.directory import Candidate, Directory, Route
from reasoner.linking.names import plain_words
from reasoner.linking.passages import Passage, Span
from reasoner.linking.places import other_names
from reasoner.linking.words import singular

_SHARED = (Route.SHORTENED, Route.DISAMBIGUATION)


class Option(NamedTuple):
    """A possible link, and its log-odds so far."""

    span: Span
    candidate: Candidate
    weight: float
    is_verbatim: bool = False
    """Whether the words were looked up as they stand."""


def looked_up(passage: Passage, directory: Directory) -> Iterator[Option]:
    asked: defaultdict[str, list[tuple[Span, float]]] = defaultdict(list)
    for span in passage.spans():
        for name, weight in _wordings(passage, span):
            asked[name].append((span, weight))
    for name, found in sorted(directory.candidates(asked.keys()).items()):
        for candidate, prior in _with_priors(found):
            for span, weight in asked[name]:
                is_far_fetched = weight < weights.PLURAL and candidate.route in _SHARED
                if not is_far_fetched and _fits(passage, span, candidate.label):
                    yield Option(span, candidate, prior + weight, is_verbatim=not weight)


def _wordings(passage: Passage, span: Span) -> Iterator[tuple[str, float]]:
    name, words = passage.name(span), passage[span]
    if not any(map(str.isalpha, name)):
        return
    yield name, 0
    last = words[-1]
    if (one := singular(last.plain)) != last.plain and last.is_unmarked:
        yield name.removesuffix(last.text) + one, weights.PLURAL
    yield from other_names(name, words)


def _with_priors(found: Sequence[Candidate]) -> Iterable[tuple[Candidate, float]]:
    best = {each.term: each for each in sorted(found, key=lambda e: (weights.ROUTES[e.route], e))}
    sharing = sum(each.route in _SHARED for each in best.values())
    for each in best.values():
        yield each, weights.ROUTES[each.route] - (log(sharing) if each.route in _SHARED else 0)


def _fits(passage: Passage, span: Span, label: str) -> bool:
    """Whether a span's article, and any stop inside it, are the label's own."""
    words = passage[span]
    if len(words) > 1 and words[0].plain == "the" and plain_words(label)[:1] != ("the",):
        return False
    stops = (passage.text[w.start - 2] for w in words[1:] if w.opens_sentence)
    return all(stop in label for stop in stops)
