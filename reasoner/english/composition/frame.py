"""What composition carries down a tree, and the few ways in which it builds terms."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import reduce
from itertools import count
from typing import Any

from reasoner.english import vocabulary
from reasoner.english.mentions import Mention
from reasoner.english.syntax import Node, Tree
from reasoner.errors import InputError
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import (
    TRUE,
    Box,
    Constant,
    Implies,
    Lambda,
    Merge,
    MergeKind,
    Pointed,
    Proposition,
    Term,
    Variable,
)
from reasoner.logic.types import ENTITY, Type

Property = Callable[[Term], Term]
Relation = Callable[[Term, Term], Term]


class UngrammaticalError(InputError):
    """A tree that breaks a rule which the grammar leaves to composition, such as agreement."""


class Aspect(Enum):
    TELIC = auto()
    ATELIC = auto()
    ONGOING = auto()  # atelic, and true up to now: "has lived"


@dataclass
class Recall:
    """What an elliptical phrase can stand for: the last clause, and the last common noun."""

    predicate: tuple[Tree, Node] | None = None
    noun: str | None = None
    compounds: tuple[str, ...] = ()
    """What that noun was the head of: "food permit"."""


@dataclass
class Notes:
    """What composing one sentence finds, beside its term."""

    recall: Recall
    mentions: list[Mention] = field(default_factory=list)
    asked: Variable | None = None
    omitted: dict[str, None] = field(default_factory=dict)
    """The words of the modifiers that were left out."""
    numbers: count[int] = field(default_factory=lambda: count(1))


@dataclass(frozen=True)
class Frame:
    tree: Tree
    notes: Notes
    tense: Constant | None = None
    aspect: Aspect = Aspect.TELIC
    setting: str = ""
    """The words that say when a state holds, and so when degrees are compared."""
    clause: int = -1
    """The position of the predicate whose arguments are being composed."""
    subject: Term | None = None
    gap: Term | None = None
    """What a relative pronoun stands for."""
    bound: Term | None = None
    """What "he" and "she" stand for in a predicate that is said over again."""
    is_sloppy: bool = False
    """Whether that is someone new, so that "his car" is another car."""
    is_downward: bool = False
    """Within a negation, condition or restrictor, where "any" is existential."""
    is_asked: bool = False
    is_embedded: bool = False
    is_consequent: bool = False
    inverts_scope: bool = False
    is_source: bool = False
    """Whether the sentence is a source. Nothing may be left out of a claim."""

    @property
    def is_affirmed(self) -> bool:
        """Whether a source says this phrase is so, rather than something testing whether it is."""
        return self.is_source and not self.is_downward

    def degree(self, quality: str) -> Constant:
        return vocabulary.degree(f"{quality} ({self.setting})" if self.setting else quality)

    def but(self, **changes: Any) -> Frame:
        return replace(self, **changes)

    def variable(self, letter: str, type: Type = ENTITY, anchor: int | None = None) -> Variable:
        return Variable(f"{letter}{next(self.notes.numbers)}", type, anchor)

    def abstract(self, body: Property, letter: str = "x", type: Type = ENTITY) -> Lambda:
        variable = self.variable(letter, type)
        return Lambda(variable, body(variable))

    def box(self, referent: Variable, *conditions: Term) -> Box:
        label = next(self.notes.numbers)
        return Box(label, (Pointed(label, referent),), (*(Pointed(label, c) for c in conditions),))

    def some(self, body: Property, letter: str = "x") -> Term:
        variable = self.variable(letter)
        return merge(self.box(variable), body(variable))

    def each(self, group: Term, body: Property) -> Term:
        member = self.variable("x")
        return Implies(self.box(member, MEMBER(member, group)), body(member))

    def one_of(self, group: Term, body: Property) -> Term:
        return self.some(lambda member: merge(MEMBER(member, group), body(member)))

    def context(self, about: Property, content: Term) -> Term:
        """Hold `content` in a context of which `about` is true, without asserting it."""
        return self.some(lambda place: merge(about(place), Proposition(place, content)), "p")

    def mention(self, mention: Mention) -> int:
        """Record a mention, once however often its phrase is composed, and give its anchor."""
        if mention not in self.notes.mentions:
            self.notes.mentions.append(mention)
        return self.notes.mentions.index(mention)

    def refusal(
        self, node: Node, why: str = "is not understood here", kind: type[InputError] = InputError
    ) -> InputError:
        column = self.tree.tokens[node.word.first].start + 1
        words = textwrap.shorten(node.word.text, 60, placeholder=" ...")
        return kind(f'"{words}" {why}', column=column, text=self.tree.text)


def merge(*parts: Term) -> Term:
    said = [part for part in parts if part != TRUE]
    return reduce(lambda a, b: Merge(MergeKind.ASSERTIVE, a, b), said) if said else TRUE


def presupposing(presupposed: Term, asserted: Term) -> Term:
    return Merge(MergeKind.PROJECTIVE, presupposed, asserted)


def implicating(asides: Iterable[Term], asserted: Term) -> Term:
    aside = merge(*asides)
    return asserted if aside == TRUE else Merge(MergeKind.IMPLICATIVE, aside, asserted)
