"""The forms in which names are compared."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from reasoner.english.words.gazetteer import is_listed, is_place
from reasoner.owl.labels import words_of
from reasoner.rdf import Term, value

DBPEDIA = {
    "dbo": "http://dbpedia.org/ontology/",
    "dbp": "http://dbpedia.org/property/",
    "dbr": "http://dbpedia.org/resource/",
}

# Letters that Unicode does not take apart, as they are typed without their marks.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe"}
)
_SILENT = re.compile(r"[\u0300-\u036f\xad.'’ʼ]")
_WORD = re.compile(r"[^\W_]+(?:\+\+?|#)?(?![^\W_])")
_BETWEEN_NUMBERS = re.compile(r" (?=\d)(?<=\d )")
_INVERTED = re.compile(r"([^,()]+), ([^\s,()]+(?: [^\s,()]+)?)")
_BRACKETED = re.compile(r"(.+?) \(([^()]*)\)")


class Parts(NamedTuple):
    name: str
    qualifier: str
    """What tells the thing from its namesakes, or nothing."""


@lru_cache(maxsize=1 << 16)
def plain_words(name: str) -> tuple[str, ...]:
    """A name's words, without case, accents or punctuation.

    >>> plain_words("U.S. Città & Co")
    ('us', 'citta', 'and', 'co')
    """
    letters = name.lower().replace("&", " and ")
    if not letters.isascii():
        letters = unicodedata.normalize("NFKD", letters).casefold().translate(_PLAIN)
    return tuple(_WORD.findall(_SILENT.sub("", letters)))


def key(name: str) -> str:
    """What all the spellings of a name share.

    >>> key("The Al-Asad Air Base") == key("al Asad Airbase"), key("db 1 10") == key("db 11 0")
    (True, False)
    """
    spaced = " ".join(plain_words(name)).removeprefix("the ")
    return _BETWEEN_NUMBERS.sub("-", spaced).replace(" ", "")


@lru_cache(maxsize=1 << 16)
def parts(label: str) -> Parts:
    """Take a label's qualifier off it.

    >>> parts("Mercury (planet)"), parts("Paris, Texas").name, parts("Acme, Inc.").name
    (Parts(name='Mercury', qualifier='planet'), 'Paris', 'Acme')
    """
    if bracketed := _BRACKETED.fullmatch(label):
        return Parts(bracketed[1], bracketed[2])
    name, _, qualifier = label.partition(", ")
    if qualifier[:1].isupper():
        return Parts(name, qualifier)
    name, _, last = label.rpartition(" ")
    return Parts(name, last) if name and is_listed(last, "legal_forms") else Parts(label, "")


def uninverted(label: str) -> str | None:
    """A person's name as it is said, if a catalogue has it surname first.

    >>> uninverted("Vale, Anna B."), uninverted("Paris, Texas")
    ('Anna B. Vale', None)
    """
    if not (inverted := _INVERTED.fullmatch(label)):
        return None
    surname, given = inverted.groups()
    is_name = given.istitle() and not is_listed(given, "legal_forms", "generations")
    return f"{given} {surname}" if is_name and not is_place(given) else None


def name_in(term: Term) -> str:
    """What an IRI calls its resource.

    >>> name_in("<http://dbpedia.org/resource/AC/DC>"), name_in("<urn:site:northDepot>")
    ('AC/DC', 'north Depot')
    """
    _, is_wiki_title, title = value(term).partition("dbpedia.org/resource/")
    return unquote(title).replace("_", " ") if is_wiki_title else words_of(term)


def address_of(given: str, prefixes: Mapping[str, str]) -> str | None:
    """The IRI that a user has written out or prefixed. None for a name.

    >>> address_of("dbr:Paris,_Texas", DBPEDIA), address_of("Alien: Covenant", DBPEDIA)
    ('http://dbpedia.org/resource/Paris,_Texas', None)
    """
    prefix, colon, local = given.partition(":")
    if given.startswith("<") and given.endswith(">"):
        return given[1:-1]
    if colon and prefix in prefixes and not local.startswith("//"):
        return prefixes[prefix] + local.replace("\\", "")
    return given if colon and " " not in given else None
