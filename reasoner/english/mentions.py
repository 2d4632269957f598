"""What a sentence says about how each of its referents was brought up."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto


class Kind(Enum):
    NAME = auto()
    PRONOUN = auto()
    DEFINITE = auto()
    INDEFINITE = auto()  # and quantified
    EVENT = auto()


@dataclass(frozen=True, slots=True)
class Extent:
    """What a noun phrase shows of the set that it stands for, or is part of."""

    size: int | None = None
    whole: int | None = None
    """The position of "plants" in "three of the plants"."""
    is_complement: bool = False
    """Whether it is what is left of a set: "the other two", "the rest"."""
    traits: frozenset[str] = frozenset()
    """What its adjectives and relative clauses say: "close" in "the closed plants"."""
    said: frozenset[str] = frozenset()
    """What its own clause says of it, in the same terms."""
    is_bare: bool = False
    """Whether its size and traits are all that narrow it down."""


@dataclass(frozen=True, slots=True)
class Mention:
    """A referent's `anchor` is the index of its mention in the sentence's list."""

    kind: Kind
    head: str
    """The noun's or verb's lemma, the name, or the pronoun in its subject form."""
    words: str
    position: int
    end: int = -1
    """The position of its phrase's last word."""
    role: str = ""
    clause: int = -1
    """The position of the word that it is an argument of."""
    is_plural: bool = False
    is_group: bool = False
    is_another: bool = False
    """Whether it is said to differ from the last thing of its kind."""
    descriptors: frozenset[str] = frozenset()
    """The lemmas that narrow it down: "faulty" in "the faulty pump"."""
    owner: int | None = None
    """The position of its possessor."""
    coordination: int | None = None
    """The position of the first conjunct, if it is one of several joined by "and"."""
    title: str | None = None
    extent: Extent = Extent()

    @property
    def is_main_event(self) -> bool:
        return self.kind is Kind.EVENT and self.role in ("root", "conj")
