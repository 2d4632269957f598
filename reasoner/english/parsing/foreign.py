"""Telling a sentence of another language, though some of its words are also English."""

import tomllib
from collections.abc import Sequence
from functools import cache

from reasoner.english.parsing.lexicon import lexicon
from reasoner.resources import GRAMMARS


def is_foreign(words: Sequence[str]) -> bool:
    """Whether it has as many of another language's commonest words as of English's, and some.

    >>> is_foreign("Piet is een man".split()), is_foreign("The sign in the hall says une".split())
    (True, False)
    """
    foreign = sum(word in _foreign_words() for word in words)
    english = sum(word.isalpha() and word.lower() in lexicon().closed for word in words)
    return foreign >= max(english, 1)


@cache
def _foreign_words() -> frozenset[str]:
    languages = tomllib.loads((GRAMMARS / "foreign.toml").read_text("utf-8"))
    return frozenset(word for words in languages.values() for word in words.split())
