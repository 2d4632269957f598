"""The tables of word knowledge in ontologies/."""

from __future__ import annotations

import tomllib
from collections import defaultdict
from functools import cache
from typing import Any

from reasoner.english.tables import listed
from reasoner.english.vocabulary import Word
from reasoner.resources import ONTOLOGIES


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads((ONTOLOGIES / f"{name}.toml").read_text(encoding="utf-8"))


def listed_with(word: Word, table: str) -> frozenset[Word]:
    """The words that a table of english-rules.toml gives for a word."""
    return frozenset(_table(table).get(word, ()))


@cache
def _table(name: str) -> dict[Word, set[Word]]:
    found: defaultdict[Word, set[Word]] = defaultdict(set)
    for pos, entries in data("english-rules")[name].items():
        for lemmas, others in entries.items():
            for lemma in listed(lemmas):
                found[Word(lemma, pos)].update(Word(other, pos) for other in listed(others))
    return found


@cache
def entry(table: str, key: str) -> frozenset[str]:
    """The words that a table of coreference.toml lists under a key."""
    return frozenset(listed(data("coreference")[table].get(key, "")))
