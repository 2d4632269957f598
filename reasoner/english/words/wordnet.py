"""Word senses and the links between them, from Princeton WordNet 3.0 (Fellbaum 1998)."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, lru_cache
from typing import Literal, NamedTuple, cast

from reasoner.english.tables import Table
from reasoner.resources import GRAMMARS

PartOfSpeech = Literal["n", "v", "a", "r"]

TABLE_FILE = GRAMMARS / "wordnet.tsv"
TABLE_HEADER = "reasoner wordnet 1"


class Link(StrEnum):
    HYPERNYM = "hypernym"
    INSTANCE_HYPERNYM = "instance hypernym"
    ANTONYM = "antonym"
    SIMILAR_TO = "similar to"
    DERIVATION = "derivation"
    PERTAINYM = "pertainym"
    ENTAILMENT = "entailment"
    CAUSE = "cause"
    ATTRIBUTE = "attribute"
    MEMBER_HOLONYM = "member holonym"
    PART_HOLONYM = "part holonym"
    SUBSTANCE_HOLONYM = "substance holonym"


LINK_SYMBOLS = {
    "@": Link.HYPERNYM,
    "@i": Link.INSTANCE_HYPERNYM,
    "!": Link.ANTONYM,
    "&": Link.SIMILAR_TO,
    "+": Link.DERIVATION,
    "\\": Link.PERTAINYM,
    "*": Link.ENTAILMENT,
    ">": Link.CAUSE,
    "=": Link.ATTRIBUTE,
    "#m": Link.MEMBER_HOLONYM,
    "#p": Link.PART_HOLONYM,
    "#s": Link.SUBSTANCE_HOLONYM,
}

# In the order of their numbers in lexnames(5).
_CATEGORIES = """
    adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body
    noun.cognition noun.communication noun.event noun.feeling noun.food noun.group noun.location
    noun.motive noun.object noun.person noun.phenomenon noun.plant noun.possession noun.process
    noun.quantity noun.relation noun.shape noun.state noun.substance noun.time verb.body
    verb.change verb.cognition verb.communication verb.competition verb.consumption verb.contact
    verb.creation verb.emotion verb.motion verb.perception verb.possession verb.social
    verb.stative verb.weather adj.ppl
""".split()  # noqa: SIM905


class _Pointer(NamedTuple):
    """Words are numbered from 1, and 0 stands for all the words of a sense."""

    link: Link
    target: str
    source_word: int = 0
    target_word: int = 0


@dataclass(frozen=True, slots=True)
class Sense:
    """A meaning, shared by a set of synonyms."""

    key: str = field(repr=False)
    pos: PartOfSpeech = field(compare=False)
    lemmas: tuple[str, ...] = field(compare=False)
    """In lower case, with spaces between words."""
    category: str = field(compare=False)
    """The lexicographer file, such as "noun.person"."""
    frames: frozenset[int] = field(compare=False, repr=False)
    """The verb frames of any of the lemmas, numbered as in wninput(5).

    For instance, 2 is "Somebody ----s" and 8 is "Somebody ----s something".
    """
    _counts: tuple[int, ...] = field(compare=False, repr=False)
    _pointers: tuple[_Pointer, ...] = field(compare=False, repr=False)

    @property
    def name(self) -> str:
        """Its first lemma, and which of that lemma's senses it is: "kill.v.01"."""
        lemma = self.lemmas[0]
        return sense_name(lemma, self.pos, senses(lemma, self.pos).index(self) + 1)

    def count(self, lemma: str) -> int:
        """How often a lemma has this sense in WordNet's sense-tagged texts."""
        return dict(zip(self.lemmas, self._counts, strict=True)).get(lemma.lower(), 0)

    def related(self, link: Link) -> tuple[Sense, ...]:
        """Follow a link from this sense, or from any of its lemmas."""
        targets = (pointer.target for pointer in self._pointers if pointer.link == link)
        return tuple(map(_sense, dict.fromkeys(targets)))

    def related_words(self, lemma: str, link: Link) -> tuple[tuple[str, Sense], ...]:
        """Follow a link from one lemma. A link between whole senses leads to all their lemmas."""
        if lemma.lower() not in self.lemmas:
            return ()
        own_number = self.lemmas.index(lemma.lower()) + 1
        return tuple(
            (word, _sense(pointer.target))
            for pointer in self._pointers
            if pointer.link == link and pointer.source_word in (0, own_number)
            for number, word in enumerate(_sense(pointer.target).lemmas, start=1)
            if pointer.target_word in (0, number)
        )

    def ancestors(self) -> frozenset[Sense]:
        """Find all that this is a kind or an instance of, directly or not."""
        found: set[Sense] = set()
        pending = [self]
        while pending:
            sense = pending.pop()
            parents = {*sense.related(Link.HYPERNYM), *sense.related(Link.INSTANCE_HYPERNYM)}
            pending += parents - found
            found |= parents
        return frozenset(found - {self})


@lru_cache(maxsize=1 << 16)
def senses(lemma: str, pos: PartOfSpeech) -> tuple[Sense, ...]:
    """List the senses of a lemma, most frequent first.

    >>> senses("hot dog", "n")[-1].category
    'noun.food'
    """
    return tuple(map(_sense, _table().get(f"{pos} {lemma.lower()}")))


def sense_name(lemma: str, pos: str, number: int) -> str:
    return f"{lemma.lower().replace(' ', '_')}.{pos}.{number:02}"


def sense_named(name: str) -> Sense | None:
    """Find the sense that a name such as "die.v.01" stands for, if any."""
    if not (match := re.fullmatch(r"(.+)\.([nvar])\.([0-9]{2})", name)):
        return None
    found = senses(match[1].replace("_", " "), cast(PartOfSpeech, match[2]))
    return found[int(match[3]) - 1] if 0 < int(match[3]) <= len(found) else None


@cache
def _sense(key: str) -> Sense:
    pos, category, lemmas, counts, frames, *pointers = _table().get(key)
    return Sense(
        key,
        cast(PartOfSpeech, pos),
        tuple(lemmas.split(",")),
        _CATEGORIES[int(category)],
        frozenset(map(int, frames.split())),
        tuple(int(count or 0) for count in counts.split(",")),
        tuple(
            _Pointer(LINK_SYMBOLS[symbol], target, *map(int, words))
            for symbol, target, *words in map(str.split, pointers)
        ),
    )


@cache
def _table() -> Table:
    return Table(TABLE_FILE, TABLE_HEADER)
