"""The word classes of grammars/instances.toml."""

import tomllib
from functools import cache

from reasoner.resources import GRAMMARS


@cache
def _classes() -> dict[str, str]:
    return tomllib.loads((GRAMMARS / "instances.toml").read_text(encoding="utf-8"))


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(each.strip() for each in _classes()[name].split(","))
