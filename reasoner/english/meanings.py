"""The typed lexicon: meanings.toml, with each term parsed when it is first needed."""

from __future__ import annotations

import tomllib
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from reasoner.english.tables import listed
from reasoner.logic.parsing import loads
from reasoner.logic.terms import Box, Count, Term, Variable, map_children
from reasoner.resources import GRAMMARS

DIMENSIONS_OF_TIME = ("duration", "months")


class Unit(NamedTuple):
    dimension: str
    size: Fraction

    @property
    def is_of_time(self) -> bool:
        return self.dimension in DIMENSIONS_OF_TIME


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads((GRAMMARS / "meanings.toml").read_text(encoding="utf-8"))


@cache
def table(section: str) -> dict[str, str]:
    """A section of the file, with an entry for each word."""
    return {word: value for words, value in _data()[section].items() for word in listed(words)}


@cache
def word_class(name: str) -> frozenset[str]:
    return frozenset(listed(_data()["classes"][name]))


@cache
def implications(complement: str) -> dict[str, str]:
    """The signature of each word that takes a "that" or a "to" complement."""
    signatures = _data()["implications"][complement]
    return {word: signs for signs, words in signatures.items() for word in listed(words)}


def unit(lemma: str) -> Unit | None:
    entry = table("units").get(lemma)
    return Unit(entry[0], Fraction(entry[1])) if entry else None


def entry(section: str, word: str, anchor: int | None = None) -> Term:
    """A word's term. The referent that it introduces is tied to the mention `anchor`."""
    term = _term(table(section)[word])
    if anchor is None:
        return term
    is_group = section != "determiners" and word != "total"
    return _anchored(term, "g" if is_group else "x", anchor)


_term = cache(loads)


def _anchored(term: Term, name: str, anchor: int) -> Term:
    def tied(variable: Variable) -> Variable:
        return replace(variable, anchor=anchor) if variable.name == name else variable

    if isinstance(term, Variable):
        return tied(term)
    if isinstance(term, Box):
        referents = (replace(r, item=tied(r.item)) for r in term.referents)
        term = replace(term, referents=tuple(referents))
    if isinstance(term, Count):
        term = replace(term, variable=tied(term.variable))
    return map_children(term, lambda child: _anchored(child, name, anchor))
