"""The resources that each run of words may name, by look-up."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

from reasoner.english import gazetteer
from reasoner.linking import weights
from reasoner.linking.directory import Candidate, Directory, Route
from reasoner.linking.names import key
from reasoner.linking.passages import Passage, Span
from reasoner.linking.words import is_function_word, singular

_LONGEST_PLACE_NAME = 4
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
                if _has_article(passage.name(span)) <= _has_article(candidate.label):
                    yield Option(span, candidate, prior + weight, is_verbatim=not weight)


def _wordings(passage: Passage, span: Span) -> Iterator[tuple[str, float]]:
    name, words = passage.name(span), passage[span]
    if not any(map(str.isalpha, name)):
        return
    yield name, 0
    last = words[-1]
    if name.endswith(last.text) and (one := singular(last.plain)) != last.plain:
        is_common = last.text.islower() or (last.opens_sentence and last.text.istitle())
        if is_common:
            yield name.removesuffix(last.text) + one, weights.PLURAL
    if len(words) <= _LONGEST_PLACE_NAME and words[0].is_capitalised and last.is_capitalised:
        yield from _names_of_place(name)


@lru_cache(maxsize=1 << 14)
def _names_of_place(name: str) -> tuple[tuple[str, float], ...]:
    place = gazetteer.bearer(name) or (gazetteer.bearer(key(name)) if name.isupper() else None)
    names = place.lemmas if place else sorted(gazetteer.homelands(name))
    weight = weights.SYNONYM if place else weights.DEMONYM
    # The shortest are abbreviations, which a graph is likely to use for something else.
    return tuple((_titled(e), weight) for e in names if key(e) != key(name) and len(key(e)) > 3)


def _titled(name: str) -> str:
    return " ".join(word if is_function_word(word) else word.title() for word in name.split())


def _with_priors(found: Sequence[Candidate]) -> Iterable[tuple[Candidate, float]]:
    best = {each.term: each for each in sorted(found, key=lambda e: (weights.ROUTES[e.route], e))}
    sharing = sum(each.route in _SHARED for each in best.values())
    for each in best.values():
        yield each, weights.ROUTES[each.route] - (log(sharing) if each.route in _SHARED else 0)


def _has_article(name: str) -> bool:
    return name[:4].lower() == "the "
