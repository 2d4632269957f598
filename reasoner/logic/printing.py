"""Terms as text: on one line, in the notation that `loads` reads, or drawn as boxes."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import count

from reasoner.logic.figures import Figure, Frame, as_lines
from reasoner.logic.limits import bounded_depth
from reasoner.logic.substitution import constants, rebind, renamer
from reasoner.logic.symbols import AT_MOST, LESS, SYMBOLS
from reasoner.logic.terms import (
    And,
    Apply,
    Box,
    Constant,
    Count,
    Equals,
    Exists,
    ForAll,
    Implies,
    Lambda,
    Merge,
    Not,
    Number,
    Or,
    Pointed,
    Proposition,
    Term,
    Variable,
    apparent_type,
    children,
    map_children,
    subterms,
)
from reasoner.logic.types import TRUTH

_PLAIN_VARIABLE = re.compile(r"[^\W\dλ][^\Wλ]*")
_PLAIN_CONSTANT = re.compile(r"[^\W\dλ][^\Wλ]*(\.\w+)?@?")
_KEYWORDS = frozenset({"exists", "forall", "not", "holds", "true", "false"})
_OPERATORS = {Implies: "→", And: "∧", Or: "∨"}
_MARK = "\0"  # A name that holds this character is printed with an escape.


class _Level(IntEnum):
    """How tightly a construction binds."""

    BINDER = auto()
    IFF = auto()
    IMPLIES = auto()
    MERGE = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    ATOM = auto()


@dataclass(frozen=True, slots=True)
class _Free(Variable):
    """A variable that nothing binds."""


@bounded_depth()
def dumps(term: Term, *, types: bool = False) -> str:
    """Write a term on one line. With `types`, nothing is left for a reader to infer."""
    term = _unambiguous(term)
    return _Printer(term, types=types).write(term)


@bounded_depth()
def draw(term: Term) -> str:
    """Draw a projective DRS as nested boxes."""
    return "\n".join(line.rstrip() for line in as_lines(figure_of(term)))


def figure_of(term: Term) -> Figure:
    term = _unambiguous(term)
    return _Printer(term).draw(term)


def locate(term: Term, path: Sequence[int]) -> tuple[str, int]:
    """The printed term, and the offset in it of the subterm that indexes into `children` reach."""
    copies: list[Term] = []

    def single_out(term: Term, path: Sequence[int]) -> Term:
        if not path:
            copies.append(copy(term))  # The same object may stand in several places.
            return copies[0]
        indexes = count()
        return map_children(
            term, lambda child: single_out(child, path[1:]) if next(indexes) == path[0] else child
        )

    term = single_out(_unambiguous(term), path)
    before, _, after = _Printer(term, marked=copies[0]).write(term).partition(_MARK)
    return before + after, len(before)


def _unambiguous(term: Term) -> Term:
    """Mark free variables, and rename binders that a reader would take for something else."""
    meanings: dict[str, Term] = {constant.name: constant for constant in constants(term)}
    rename = renamer(term)
    return rebind(
        term,
        lambda bound: bound if meanings.setdefault(bound.name, bound) == bound else rename(bound),
        lambda leaf: _Free(leaf.name, leaf.type) if isinstance(leaf, Variable) else leaf,
    )


class _Printer:
    def __init__(self, term: Term, *, types: bool = False, marked: Term | None = None) -> None:
        self._types = types
        self._marked = marked
        self._shown_labels = {
            label
            for box in subterms(term)
            if isinstance(box, Box)
            for each in (*box.referents, *box.conditions)
            if each.pointer != box.label
            for label in (box.label, each.pointer)
        }

    def write(self, term: Term, at_least: int = _Level.BINDER) -> str:
        level, text = self._spell(term)
        text = _MARK + text if term is self._marked else text
        return text if level >= at_least else f"({text})"

    def _spell(self, term: Term) -> tuple[_Level, str]:
        match term:
            case _Free():
                return _Level.ATOM, f"?{self._declared(term)}"
            case Constant() if SYMBOLS.get(term.name) != term:
                return _Level.ATOM, self._declared(term)
            case Variable() | Constant():
                return _Level.ATOM, _name(term)
            case Number():
                return _Level.ATOM, str(term.value)
            case Apply(Constant() as order, (left, right)) if order in (LESS, AT_MOST):
                return _Level.COMPARISON, self._join(order.name, (left, right), _Level.ATOM)
            case Apply():
                arguments = ", ".join(map(self.write, term.arguments))
                return _Level.ATOM, f"{self.write(term.function, _Level.ATOM)}({arguments})"
            case Lambda():
                names, body = [self._declared(term.variable)], term.body
                while isinstance(body, Lambda) and body is not self._marked:
                    names.append(self._declared(body.variable))
                    body = body.body
                return _Level.BINDER, f"λ{' '.join(names)}. {self.write(body)}"
            case Exists() | ForAll():
                quantifier = "∃" if isinstance(term, Exists) else "∀"
                bound = " ".join(map(self._declared, term.variables))
                return _Level.BINDER, f"{quantifier}{bound}. {self.write(term.body)}"
            case Count():
                return _Level.ATOM, f"#({self._declared(term.variable)}. {self.write(term.body)})"
            case Not(Equals(left, right)) if apparent_type(left) != TRUTH:
                return _Level.COMPARISON, self._join("≠", (left, right), _Level.ATOM)
            case Not(Exists() | ForAll()):
                return _Level.BINDER, f"¬{self.write(term.body)}"
            case Not():
                return _Level.NOT, f"¬{self.write(term.body, _Level.ATOM)}"
            case And():
                return self._connective("∧", "⊤", term.operands, _Level.AND)
            case Or():
                return self._connective("∨", "⊥", term.operands, _Level.OR)
            case Implies():
                return _Level.IMPLIES, self._join("→", children(term), _Level.OR)
            case Equals() if apparent_type(term.left) == TRUTH:
                return _Level.IFF, self._join("↔", children(term), _Level.OR)
            case Equals():
                return _Level.COMPARISON, self._join("=", children(term), _Level.ATOM)
            case Merge():
                return _Level.MERGE, self._join(term.kind.value, children(term), _Level.NOT)
            case Proposition():
                return _Level.ATOM, f"holds({self.write(term.referent)}, {self.write(term.body)})"
            case Box():
                label = f"{term.label}:" if term.label in self._shown_labels else ""
                conditions = [
                    self._pointer(term, each) + self.write(each.item) for each in term.conditions
                ]
                return _Level.ATOM, f"{label}[{self._referents(term)} | {', '.join(conditions)}]"
        raise TypeError(f"not a term: {term!r}")

    def _join(self, operator: str, operands: Sequence[Term], at_least: int) -> str:
        return f" {operator} ".join([self.write(operand, at_least) for operand in operands])

    def _connective(
        self, operator: str, unit: str, operands: Sequence[Term], level: _Level
    ) -> tuple[_Level, str]:
        if len(operands) > 1:
            return level, self._join(operator, operands, level + 1)
        return _Level.ATOM, f"{operator}({self.write(operands[0])})" if operands else unit

    def _declared(self, leaf: Variable | Constant) -> str:
        return f"{_name(leaf)}:{leaf.type}" if self._types else _name(leaf)

    def _pointer(self, box: Box, pointed: Pointed[Term]) -> str:
        return f"{pointed.pointer}←" if box.label in self._shown_labels else ""

    def _referents(self, box: Box) -> str:
        return " ".join(
            self._pointer(box, each) + self._declared(each.item) for each in box.referents
        )

    def draw(self, term: Term) -> Figure:
        if not any(isinstance(part, Box) for part in subterms(term)):
            return self.write(term)
        match term:
            case Box():
                label = str(term.label) if term.label in self._shown_labels else ""
                body: list[Figure] = [
                    [self._pointer(term, each), self.draw(each.item)] for each in term.conditions
                ]
                return Frame(label, self._referents(term), body)
            case Not():
                return ["¬ ", self._draw_operand(term.body)]
            case Proposition():
                return [f"{self.write(term.referent)}: ", self._draw_operand(term.body)]
            case Implies() | And() | Or() | Merge():
                operator = term.kind.value if isinstance(term, Merge) else _OPERATORS[type(term)]
                first, *others = map(self._draw_operand, children(term))
                return [first, *([f" {operator} ", other] for other in others)]
        return self.write(term)

    def _draw_operand(self, term: Term) -> Figure:
        figure = self.draw(term)
        return figure if self._spell(term)[0] >= _Level.NOT else ["(", figure, ")"]


def _name(leaf: Variable | Constant) -> str:
    plain = _PLAIN_VARIABLE if isinstance(leaf, Variable) else _PLAIN_CONSTANT
    if plain.fullmatch(leaf.name) and leaf.name not in _KEYWORDS:
        return leaf.name
    return json.dumps(leaf.name, ensure_ascii=not leaf.name.isprintable())
