"""Numerals, with the bounds that go with them."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import NamedTuple

from reasoner.english import meanings
from reasoner.english.composition.frame import Frame, merge
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.syntax import Node
from reasoner.logic.symbols import AT_MOST
from reasoner.logic.terms import Constant, Equals, Number, Or, Term
from reasoner.logic.types import NUMBER, TRUTH, function_type

_DECIMAL = re.compile(r"-?(\d{1,3}(,\d{3}){1,20}|\d{0,60})(\.\d{1,60})?")
_FRACTION = re.compile(r"\d{1,60}/[1-9]\d{0,60}")
_SHORT_OF = ("nearly", "almost")
_LOWER_BOUNDS = ("at least", "more than", "over")

_ROUGHLY = Constant("roughly", function_type(NUMBER, NUMBER, TRUTH))


class Numeral(NamedTuple):
    fits: Term
    """Of type <n,t>: the numbers that it allows."""
    value: Fraction
    bound: str | None

    @property
    def is_just_one(self) -> bool:
        bounds = meanings.table("bounds")
        return self.value == 1 and bounds.get(self.bound or "") == bounds["exactly"]

    @property
    def introduces_a_group(self) -> bool:
        """Whether more things than it says may do the same: "three", but not "exactly three"."""
        bounds = meanings.table("bounds")
        if self.bound is None:
            return self.value > 0
        return self.bound not in bounds or bounds[self.bound] in map(bounds.get, _LOWER_BOUNDS)


def numeral(node: Node, frame: Frame, scale: Fraction = Fraction(1)) -> Numeral:
    value = _value(node, frame)
    number = Number(value * scale)
    bounds = [child for child in node.all("advmod") if child.kind == "BOUND"]
    bound = bounds[-1].form if bounds else None
    if len(bounds) > 1:
        raise frame.refusal(bounds[0])
    if other := node.first("conj"):
        if other.form in ("more", "less", "fewer"):
            bound = "at least" if other.form == "more" else "at most"
        else:
            return Numeral(_range(node, other, frame, scale), value, "between")
    if bound is None:
        return Numeral(frame.abstract(lambda m: Equals(m, number), "n", NUMBER), value, None)
    if bound in meanings.table("bounds"):
        return Numeral(meanings.entry("bounds", bound)(number), value, bound)
    # However loosely "about" is meant, it is not out by a factor of two.
    low, high = Number(number.value / 2), Number(number.value * (1 if bound in _SHORT_OF else 2))

    def is_near(size: Term) -> Term:
        return merge(_ROUGHLY(size, number), AT_MOST(low, size), AT_MOST(size, high))

    return Numeral(frame.abstract(is_near, "n", NUMBER), value, bound)


def _range(first: Node, second: Node, frame: Frame, scale: Fraction) -> Term:
    low, high = (Number(_value(end, frame) * scale) for end in (first, second))
    if "or" in second.forms("cc"):
        return frame.abstract(lambda m: Or((Equals(m, low), Equals(m, high))), "n", NUMBER)
    if high.value <= low.value:
        raise frame.refusal(second, "does not end a range")
    return frame.abstract(lambda m: merge(AT_MOST(low, m), AT_MOST(m, high)), "n", NUMBER)


def _value(node: Node, frame: Frame) -> Fraction:
    total = current = Fraction(0)
    for part in _parts(node):
        if multiplier := lexicon().multipliers.get(part.form.removeprefix("a ")):
            current = (current or Fraction(1)) * multiplier
            if multiplier >= 1000:
                total, current = total + current, Fraction(0)
        elif part.form in lexicon().numbers:
            current += lexicon().numbers[part.form]
        elif current == 0 and (_DECIMAL.fullmatch(part.form) or _FRACTION.fullmatch(part.form)):
            current = Fraction(part.form.replace(",", ""))
        else:
            raise frame.refusal(part, "is not a number that can be read")
    return total + current


def _parts(node: Node) -> list[Node]:
    return [*(part for child in node.all("compound") for part in _parts(child)), node]
