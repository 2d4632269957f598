"""Putting a few idioms into plainer words, before a sentence is parsed."""

from __future__ import annotations

import re
import tomllib
from functools import cache

from reasoner.english.parsing.opening_descriptions import as_predicate
from reasoner.english.parsing.requirements import as_necessary_condition
from reasoner.resources import GRAMMARS


def reworded(text: str) -> str:
    for pattern, plain in _rewordings():
        text = pattern.sub(plain, text)
    return as_necessary_condition(as_predicate(text))


@cache
def _rewordings() -> list[tuple[re.Pattern[str], str]]:
    data = tomllib.loads((GRAMMARS / "rewordings.toml").read_text(encoding="utf-8"))
    part = re.compile("|".join(data["parts"]))
    return [
        (re.compile(part.sub(lambda name: data["parts"][name[0]], pattern)), plain)
        for pattern, plain in data["rewordings"].items()
    ]
