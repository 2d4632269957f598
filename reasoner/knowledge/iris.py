"""The IRIs of the things and words that come from text."""

from __future__ import annotations

import hashlib
import unicodedata
from collections.abc import Iterable
from urllib.parse import quote

from reasoner.english.vocabulary import word_of
from reasoner.logic.terms import Constant

_BASE = "urn:reasoner:"
_PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb", "p": "preposition"}


def scope_of(content: Iterable[str]) -> str:
    """Name a document by what it says, so that moving, renaming or re-encoding it is harmless."""
    text = unicodedata.normalize("NFC", "\n".join(content))
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def thing_iri(name: str) -> str:
    """
    >>> thing_iri("Hall B"), thing_iri("told#storm")
    ('urn:reasoner:thing:Hall%20B', 'urn:reasoner:thing:told:storm')
    """
    return f"{_BASE}thing:{_quoted(name).replace('%23', ':')}"


def predicate_iri(predicate: Constant) -> str:
    """
    >>> predicate_iri(Constant("subject"))
    'urn:reasoner:subject'
    """
    word = word_of(predicate)
    if word and word.pos in _PARTS_OF_SPEECH:
        return f"{_BASE}{_PARTS_OF_SPEECH[word.pos]}:{_quoted(word.lemma.replace(' ', '_'))}"
    return _BASE + _quoted(predicate.name)


def is_thing_iri(term: str) -> bool:
    return term.startswith(f"<{_BASE}thing:")


def is_word_iri(term: str) -> bool:
    return term.lstrip("<").startswith(tuple(f"{_BASE}{pos}:" for pos in _PARTS_OF_SPEECH.values()))


def _quoted(text: str) -> str:
    return quote(text, safe="", errors="replace")
