"""The spans of a text that equal a value, or nearly do."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from reasoner.english import dates
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.segmentation.tokens import Token
from reasoner.generation.facts import Predicate, Thing
from reasoner.generation.messages import kind_of
from reasoner.generation.names import bare_name, is_common_word
from reasoner.generation.persons import is_kind_of

_LONGEST_NAME, _SHORTEST_TO_MISSPELL, _NEARLY_EQUAL = 30, 6, 0.86
_NUMBER = re.compile(r"[-+−]?\d[\d,]*(?:\.\d+)?(?:[eE][-+]?\d{1,3})?")


class Fit(IntEnum):
    SURNAME = 0
    LOOSE = 1
    """Near enough to align, but not to be learnt as a name."""
    SHORTENED = 2
    EXACT = 3


class Span(NamedTuple):
    start: int
    end: int
    """Indexes of tokens, with the end excluded."""
    key: str
    fit: Fit


Values = Mapping[str, tuple[Thing, Predicate | None]]


def spot(tokens: Sequence[Token], values: Values) -> list[Span]:
    """Find the values, by their keys. Of two spans that overlap, the longer is kept."""
    folded = [fold(token.text) for token in tokens]
    spellings: dict[str, tuple[Fit, str]] = {}
    found: list[Span] = []
    for key, (thing, predicate) in values.items():
        kind = kind_of(thing, predicate) if predicate else "name"
        if kind in ("date", "year"):
            found += _dates(tokens, key, bare_name(thing, predicate))
        elif kind != "name":
            found += _amounts(tokens, key, thing.label, bare_name(thing, predicate))
        if kind not in ("number", "truth"):
            for spelling, fit in _spellings(thing, predicate):
                spellings[spelling] = max(spellings.get(spelling, (fit, key)), (fit, key))
    longest = max(map(len, spellings), default=0)
    for start, end, letters in _runs(folded, longest):
        if letters in spellings:
            fit, key = spellings[letters]
            found.append(Span(start, end, key, fit))
    whole = {span.key for span in found if span.fit is not Fit.SURNAME}
    for key, (thing, predicate) in values.items():
        if key not in whole and (not predicate or kind_of(thing, predicate) == "name"):
            found += _misspelt(folded, key, fold(bare_name(thing, predicate)))
    found = _with_full_name(tokens, values, found)
    return [_with_bracket(span, tokens) for span in _apart(found)]


@lru_cache(maxsize=1 << 16)
def fold(words: str) -> str:
    """Letters and digits alone, with no case or accents."""
    plain = unicodedata.normalize("NFKD", words.casefold().replace("&", "and"))
    return "".join(filter(str.isalnum, plain))


@lru_cache(maxsize=1 << 14)
def _spellings(thing: Thing, predicate: Predicate | None) -> tuple[tuple[str, Fit], ...]:
    short = re.sub(r"\s*\(.*?\)", "", thing.label)
    found = dict.fromkeys((f"{short}s", short.removesuffix("s")), Fit.LOOSE)
    *words, last = short.split() or [""]
    if not thing.is_literal:
        found |= {short[: comma.start()]: Fit.LOOSE for comma in re.finditer(",", short)}
        if words and last.islower():
            # English is a language, but Chinese is no cuisine.
            is_same = is_kind_of(" ".join(words).lower(), last) and not is_common_word(words[0])
            found[" ".join(words)] = Fit.SHORTENED if is_same else Fit.LOOSE
        elif words and last.istitle() and "," not in short:
            found[last] = Fit.SURNAME
    found[short] = Fit.LOOSE  # only a title's brackets can go without loss
    found |= dict.fromkeys((thing.label, bare_name(thing, predicate)), Fit.EXACT)
    usable = (each for each in found if fold(each) and each.lower() not in lexicon().never_open)
    return tuple((fold(each), found[each]) for each in usable)


def _with_full_name(tokens: Sequence[Token], values: Values, found: list[Span]) -> list[Span]:
    """An abstract opens with all its topic's names, as "Ann Mary Lee (born …" does for Ann Lee."""
    key, (topic, _) = next(iter(values.items()))
    end = next((at for at, token in enumerate(tokens) if not token.text[0].isupper()), 0)
    is_opening = 1 < end < len(tokens) and tokens[end].text == "("
    surname = [*map(fold, topic.label.split(" (")[0].split()[-1:])]
    if not is_opening or surname != [fold(tokens[end - 1].text)]:
        return found
    if any(span[:3] == (0, end, key) for span in found):
        return found
    return [Span(0, end, key, Fit.LOOSE), *(span for span in found if span.start >= end)]


def _runs(folded: Sequence[str], longest: int) -> Iterator[tuple[int, int, str]]:
    for start, first in enumerate(folded):
        letters = ""
        for end in range(start, min(start + _LONGEST_NAME, len(folded)) if first else start):
            letters += folded[end]
            if len(letters) > longest:
                break
            if folded[end]:
                yield start, end + 1, letters


def _misspelt(folded: Sequence[str], key: str, letters: str) -> list[Span]:
    if len(letters) < _SHORTEST_TO_MISSPELL:
        return []
    matcher, near = SequenceMatcher(b=letters, autojunk=False), []
    for start, end, run in _runs(folded, round(len(letters) * 1.25)):
        if len(run) >= 0.75 * len(letters) and run[0] == letters[0]:
            matcher.set_seq1(run)
            if matcher.quick_ratio() >= _NEARLY_EQUAL <= (ratio := matcher.ratio()):
                near.append((ratio, Span(start, end, key, Fit.LOOSE)))
    return [max(near)[1]] if near else []


def _dates(tokens: Sequence[Token], key: str, words: str) -> Iterator[Span]:
    wanted = dates.period(words.replace(",", " ,"))
    for first, last in dates.find(tokens):
        if dates.period(" ".join(token.text for token in tokens[first : last + 1])) == wanted:
            yield Span(first, last + 1, key, Fit.EXACT)


def _amounts(tokens: Sequence[Token], key: str, label: str, words: str) -> Iterator[Span]:
    """A number in any spelling, and as much of its unit as follows."""
    if not (written := _NUMBER.search(label)):
        return
    unit = [fold(word)[:3] for word in _NUMBER.sub("", f"{label} {words}").split()]
    for start, token in enumerate(tokens):
        if _NUMBER.fullmatch(token.text) and _value(token.text) == _value(written[0]):
            end = start + 1
            while end < len(tokens) and (fold(tokens[end].text)[:3] or "?") in unit:
                end += 1
            yield Span(start, end, key, Fit.EXACT)


def _value(number: str) -> float:
    return float(number.replace(",", "").replace("−", "-"))


def _apart(spans: list[Span]) -> list[Span]:
    kept: list[Span] = []
    taken: set[int] = set()
    for span in sorted(spans, key=lambda each: (each.start - each.end, -each.fit, each)):
        if taken.isdisjoint(places := range(span.start, span.end)):
            kept.append(span)
            taken.update(places)
    return sorted(kept)


def _with_bracket(span: Span, tokens: Sequence[Token]) -> Span:
    inside = [token.text for token in tokens[span.start : span.end]]
    is_next = [token.text for token in tokens[span.end : span.end + 1]] == [")"]
    return span._replace(end=span.end + (is_next and inside.count("(") > inside.count(")")))
