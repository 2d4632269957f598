"""Assumptions that two names are names of one thing."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from math import inf

from reasoner.discourse.axioms import assumption
from reasoner.discourse.referents import Individual
from reasoner.english import dates
from reasoner.english.meanings import word_class
from reasoner.english.words import animacy, gazetteer
from reasoner.english.words.gazetteer import is_listed
from reasoner.english.words.morphology import possible_tags
from reasoner.evidence import Statement
from reasoner.logic.terms import Equals, Term

_INTRODUCTION = 6
"""How many words before a name may say whose relative it is."""
_SHORTEST_RESPELT = 9
"""Shorter words that differ in a doubled letter are often different names: "Philips"."""


def aliases(names: Sequence[Individual]) -> Iterator[Statement[Term]]:
    undated = [each for each in names if not dates.period(each.label)]
    pairs = dict.fromkeys([*_variants(undated), *_titled(undated), *_shortened(undated)])
    for name, other in pairs:
        claim = f'"{name.label}" is "{other.label}"'
        same = assumption(Equals(name.constant, other.constant), claim, "short-name", 0.7)
        yield replace(same, source=name.source if name.source.line else None)


def without_title(name: str) -> list[str]:
    words = name.split()
    if len(words) == 2 and is_listed(words[0], "offices") and _can_be_surname(words[1]):
        return words[1:]
    return [word for word in words if not is_listed(word, "titles")] or words


def _can_be_surname(word: str) -> bool:
    is_known = animacy.can_be_surname(word.lower()) or animacy.gender_of_name(word) is not None
    return is_known and not is_listed(word, "kinds", "legal_forms")


def _titled(names: Sequence[Individual]) -> Iterator[tuple[Individual, Individual]]:
    """Pair "Dr Lee" with "Lee" and "Judge Lee", unless there are both a Mr and a Mrs Lee."""
    bearers: defaultdict[tuple[str, ...], list[Individual]] = defaultdict(list)
    for name in names:
        bearers[tuple(without_title(name.label))].append(name)
    for alike in (each for each in bearers.values() if len(each) > 1):
        titles = (each.label.split()[0].lower().rstrip(".") for each in alike)
        if len({animacy.gender_of_name(title, title) for title in titles} - {None}) < 2:
            yield from combinations(alike, 2)


def _variants(names: Sequence[Individual]) -> Iterator[tuple[Individual, Individual]]:
    """Pair names that are spelt alike, or that WordNet gives to one place or body."""
    keys: tuple[Callable[[str], object], ...] = (plain_spelling, gazetteer.bearer)
    for key in keys:
        first: dict[object, Individual] = {}
        for name in names:
            if (found := key(name.label)) and first.setdefault(found, name) is not name:
                yield name, first[found]


def plain_spelling(name: str) -> str:
    """Spell a name without case, accents, marks, article or legal form."""
    if any(char.isdigit() for char in name):
        return name.lower()
    letters = unicodedata.normalize("NFKD", name.replace("&", " and ").replace("-", " ").lower())
    words = re.sub(r"[.,'\u0300-\u036f]", "", letters).split()
    words = [each for each in words if each != "the" and not is_listed(each, "legal_forms")]
    return " ".join(
        re.sub(r"(.)\1", r"\1", word).replace("z", "s") if len(word) >= _SHORTEST_RESPELT else word
        for word in words
    )


def _shortened(names: Sequence[Individual]) -> Iterator[tuple[Individual, Individual]]:
    """Take "Coombe" for "Nessa Coombe", where just one longer name can be shortened so."""
    longer: defaultdict[str, list[Individual]] = defaultdict(list)
    for name in names:
        for short in dict.fromkeys(_short_forms(name.label)):
            longer[short].append(name)
    for name in names:
        gender = animacy.gender_of_name(name.label)
        short = " ".join(without_title(name.label)).replace(".", "")
        fitting = [
            full
            for full in longer.get(short, ())
            if full is not name
            if gender is None or animacy.gender_of_name(full.label) in (None, gender)
        ]
        fitting = _without_relatives(fitting)
        is_long = " " in short and not gazetteer.is_place(short)
        is_possible = short.isupper() or is_long or animacy.can_name_a_person(name.label)
        if is_possible and _are_one(each.label for each in fitting):
            yield name, fitting[0]


def _without_relatives(bearers: list[Individual]) -> list[Individual]:
    """A life story keeps the bare surname for its subject, and names the family in full."""
    if len(bearers) < 2 or len({each.source.file for each in bearers if each.source.line}) != 1:
        return bearers
    first, *later = sorted(bearers, key=lambda e: (e.source.line or inf, e.source.column or 0))
    others = [each for each in later if not _are_one((first.label, each.label))]
    for each in others:
        words = re.findall(r"\w+", (each.source.text or "").partition(each.label)[0].lower())
        if each.source == first.source or word_class("family").isdisjoint(words[-_INTRODUCTION:]):
            return bearers
    return [first]


def _are_one(names: Iterable[str]) -> bool:
    """Whether there are names, and all are forms of the longest."""
    longest, *others = sorted(names, key=len, reverse=True) or [""]
    return bool(longest) and all(each.replace(".", "") in _short_forms(longest) for each in others)


def _short_forms(name: str) -> Iterator[str]:
    words = [word.rstrip(",") for word in without_title(name)]
    capitalised = [word for word in words if word[:1].isupper()]
    if len(capitalised) >= 3:
        yield "".join(word[0] for word in capitalised)
    words = [word.replace(".", "") for word in words]
    if len(words) > 2 and dates.period(words[0]):  # "1991 Gulf War"
        yield " ".join(words[1:])
    if len(words) > 2 and words[-1].islower() and is_listed(words[-1], "legal_forms"):
        words[-1] = words[-1].title()  # "plc"
    if words[1:2] == ["of"] and not possible_tags(words[0].lower()):  # "Sergius of Naples"
        yield words[0]
    is_plain = all(
        word[:1].isupper() or word == "&" or is_listed(word.partition("-")[0], "particles")
        for word in words
    )
    if len(words) < 2 or not is_plain or len(words[-1]) < 2 or animacy.names_a_place(name):
        return
    first, *middle, last = words
    if is_listed(last, "generations"):  # "John Smith" may be the father of "John Smith Jr"
        yield from (" ".join(words[cut:]) for cut in range(1, len(words) - 1))
        return
    for cut in range(1, len(words)):
        start = " ".join(words[:cut])
        # "Jordan Electric" is named after Jordan, but "Jordan Smith" is called Jordan.
        if len(words[cut - 1]) > 1 and (_can_be_surname(last) or not gazetteer.is_place(start)):
            yield start
        yield " ".join(words[cut:])
    if middle and not is_listed(last, "kinds") and animacy.can_be_surname(last.lower()):
        yield f"{first} {last}"
        for gap in ("", " "):
            yield f"{first} {gap.join(word[0] for word in middle)} {last}"
