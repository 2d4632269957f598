"""The word lists of grammars/abbreviations.toml, where each is explained."""

import tomllib

from reasoner.resources import GRAMMARS

_LISTS = {
    name: frozenset(words.split())
    for name, words in tomllib.loads((GRAMMARS / "abbreviations.toml").read_text("utf-8")).items()
}

LEADING = _LISTS["leading"]
TRAILING = _LISTS["trailing"]
MEDIAL = _LISTS["medial"]
BEFORE_NUMBER = _LISTS["before_number"]
CONTINUATIONS = _LISTS["continuations"]
PREFIXES = _LISTS["prefixes"]
OPENERS = _LISTS["openers"]
UNFINISHED = _LISTS["unfinished"]
REPORTING = _LISTS["reporting"]
