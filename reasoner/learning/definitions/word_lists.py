"""The words and formulas of grammars/definitions.toml."""

import re
import tomllib
from functools import cache
from typing import Any

from reasoner.english.tables import listed
from reasoner.resources import GRAMMARS


@cache
def data() -> dict[str, Any]:
    return tomllib.loads((GRAMMARS / "definitions.toml").read_text(encoding="utf-8"))


@cache
def listed_as(name: str) -> frozenset[str]:
    return frozenset(listed(data()["classes"][name]))


@cache
def one_of(name: str) -> str:
    """A regular expression for any word of a list, up to the end of a word."""
    return "(?:" + "|".join(map(re.escape, sorted(listed_as(name)))) + r")\b"
