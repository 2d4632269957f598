"""The word lists of events.toml."""

import tomllib
from functools import cache
from typing import Any

from reasoner.english.tables import listed
from reasoner.resources import GRAMMARS


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(listed(_data()["classes"][name]))


@cache
def phases() -> dict[str, str]:
    """The relType of the ALINK that each aspectual word makes."""
    return _by_word(_data()["aspectual"])


@cache
def signals(kind: str) -> dict[str, str]:
    """The relType of the TLINK that each "preposition", "conjunction" or "adverb" makes."""
    return _by_word(_data()["signals"][kind])


def _by_word(section: dict[str, str]) -> dict[str, str]:
    return {word: value for some, value in section.items() for word in listed(some)}


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads((GRAMMARS / "events.toml").read_text(encoding="utf-8"))
