"""The meaning of a noun phrase: a generalised quantifier, and what a verb must know of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from reasoner.english.composition.frame import (
    Frame,
    Property,
)
from reasoner.logic.terms import Term


@dataclass(frozen=True)
class Argument:
    bind: Callable[[Property], Term]
    """Takes scope: from what is said of its referent to the whole."""
    is_group: bool = False
    """Whether the referent is a group, rather than each thing in turn."""
    is_counted: bool = False
    is_witnessed: bool = True
    """Whether it guarantees something of which its scope holds, as "no" and "every" do not."""
    is_negative: bool = False

    def each(self, frame: Frame, scope: Property) -> Term:
        return self.bind(lambda it: frame.each(it, scope) if self.is_group else scope(it))

    def any(self, frame: Frame, scope: Property) -> Term:
        """As `each`, but under a negation a plural is denied of all its members."""
        if self.is_group and frame.is_downward:
            return self.bind(lambda group: frame.one_of(group, scope))
        return self.each(frame, scope)
