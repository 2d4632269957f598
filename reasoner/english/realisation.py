"""The last step from meaning to words: articles, verb groups, lists and punctuation.

Descriptions, the steps of proofs and timelines are all put together from these.
"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Sequence
from enum import Enum
from functools import cache
from typing import Any

from reasoner.english.tables import listed as _entries
from reasoner.english.words.morphology import inflect, possible_tags
from reasoner.resources import GRAMMARS

_VOWEL_SOUND = re.compile(
    r"""(?!eu|ewe|one\b|once\b)[aeioàáâäåéèêíîóôö] | u(?![^aeioun][aeiou]|ni(?![mn]|de)|kr)
        | hour | hono | honest | heir | 8 | 1[18](?:\d\d)?(?:,\d{3})*(?![\d,])""",
    re.IGNORECASE | re.VERBOSE,
)
_SPELT_OUT = re.compile(r"[A-Z]{1,3}(?![A-Za-z])|[A-Z][^\W\dAEIOUa-z]|[a-z](?![^\W\d])")
_LETTERS_AFTER_AN = "AEFHILMNORSX"


class Tense(Enum):
    PRESENT = "present"
    PAST = "past"
    FUTURE = "future"


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads((GRAMMARS / "realisation.toml").read_text(encoding="utf-8"))


@cache
def words_for(name: str) -> frozenset[str]:
    """One of the word classes of realisation.toml."""
    return frozenset(_entries(_data()["classes"][name]))


@cache
def table(section: str) -> dict[str, str]:
    """A section of realisation.toml, with an entry for each word."""
    return {word: value for words, value in _data()[section].items() for word in _entries(words)}


def relations() -> list[dict[str, str]]:
    """The entries of realisation.toml that give a verb for a noun."""
    return list(_data()["relations"])


def indefinite(noun: str) -> str:
    """Put "a" or "an" before a noun, by how it is said.

    >>> [indefinite(noun) for noun in ("hour", "unit", "HVAC zone", "NASA probe", "18th hole")]
    ['an hour', 'a unit', 'an HVAC zone', 'a NASA probe', 'an 18th hole']
    """
    if _SPELT_OUT.match(noun):
        return f"{'an' if noun[0].upper() in _LETTERS_AFTER_AN else 'a'} {noun}"
    return f"{'an' if _VOWEL_SOUND.match(noun) else 'a'} {noun}"


def listed(words: Sequence[str], conjunction: str = "and", *, most: int | None = None) -> str:
    """Join words, counting those past the `most`. Items that have commas are set apart.

    >>> listed(["red", "white", "blue"]), listed(["1", "2", "3", "4"], most=2)
    ('red, white and blue', '1, 2 and 2 more')
    >>> listed(["Paris, Texas", "Rome", "Oslo"])
    'Paris, Texas; Rome; and Oslo'
    """
    if most is not None and len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    *others, last = words
    if not any(", " in word for word in others):
        return f"{', '.join(others)} {conjunction} {last}" if others else last
    mark = ";" if others[1:] else ","
    return f"{'; '.join(others)}{mark} {conjunction} {last}"


def possessive(words: str) -> str:
    """
    >>> possessive("Atlas"), possessive("the United States")
    ("Atlas's", "the United States'")
    """
    is_plural = words.endswith("s") and "NNS" in possible_tags(words.split()[-1])
    return f"{words}'" if is_plural else f"{words}'s"


def plural(noun: str) -> str:
    """The plural of a noun, or of a phrase with its head last."""
    *modifiers, head = noun.split()
    is_plural = "NNS" in tags if (tags := possible_tags(head)) else head.endswith("s")
    if is_plural or head in words_for("uncountable") or not head[-1].isalpha():
        return noun
    return " ".join([*modifiers, inflect(head, "NNS") if head.islower() else f"{head}s"])


def verb_group(
    verb: str,
    tense: Tense = Tense.PRESENT,
    *,
    is_plural: bool = False,
    is_passive: bool = False,
    is_progressive: bool = False,
    is_negated: bool = False,
) -> list[str]:
    """A verb in the third person, after its auxiliaries.

    >>> verb_group("build", Tense.PAST, is_plural=True, is_passive=True)
    ['were', 'built']
    >>> verb_group("fail", is_negated=True)
    ['does', 'not', 'fail']
    """
    chain = ["be", participle(verb)] if is_passive else [verb]
    if is_progressive:
        chain = ["be", inflect(chain[0], "VBG"), *chain[1:]]
    if tense is Tense.FUTURE:
        chain.insert(0, "will")
    else:
        if is_negated and chain[0] != "be":
            chain.insert(0, "do")
        chain[0] = _finite(chain[0], tense, is_plural)
    chain[1:1] = ["not"] * is_negated
    return chain


def participle(verb: str) -> str:
    return "born" if verb == "bear" else inflect(verb, "VBN")


def _finite(verb: str, tense: Tense, is_plural: bool) -> str:
    if verb == "be":
        return (("is", "are"), ("was", "were"))[tense is Tense.PAST][is_plural]
    if tense is Tense.PAST:
        return inflect(verb, "VBD")
    return verb if is_plural else inflect(verb, "VBZ")


def capitalised(words: str) -> str:
    """Give words a capital, unless the first is spelt as "iPhone" is."""
    return words if words[1:2].isupper() else words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    """Give words a capital and one full stop.

    >>> sentence("the owner is Acme Inc."), sentence('its motto is "Why not?"')
    ('The owner is Acme Inc.', 'Its motto is "Why not?"')
    """
    words = capitalised(words.rstrip(", "))
    return words if words.removesuffix('"').endswith((".", "?", "!")) else f"{words}."
