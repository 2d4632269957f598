"""Reading terms from the notation of grammars/logic.lark."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar, cast

from reasoner.errors import InputError, LimitError
from reasoner.logic.checking import infer
from reasoner.logic.limits import MAX_DEPTH, MAX_LENGTH, TOO_DEEP, bounded_depth
from reasoner.logic.substitution import rebind
from reasoner.logic.symbols import AT_MOST, LESS, SYMBOLS
from reasoner.logic.terms import (
    IMPLICATED,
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
    MergeKind,
    Not,
    Number,
    Or,
    Pointed,
    Proposition,
    Term,
    Variable,
    children,
)
from reasoner.logic.types import Basic, Function, Type
from reasoner.logic.unification import Constraints, Mismatch, Path, unknown
from reasoner.resources import GRAMMARS

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

    _Tree = Tree[Any]

_Scope = Mapping[str, Variable]
_Leaf = TypeVar("_Leaf", bound=Variable | Constant)


@bounded_depth()
def loads(text: str, constants: Mapping[str, Constant] | None = None) -> Term:
    """Read a term and infer its types. `constants` gives meanings to names that nothing binds.

    >>> print(loads("exists x. dog.n(x) & not bark.v(x)"))
    ∃x. dog.n(x) ∧ ¬bark.v(x)
    """
    if len(text) > MAX_LENGTH:
        raise LimitError(f"the term is longer than {MAX_LENGTH:,} characters")
    return _Reader(text, constants or {}).read()


@cache
def _parser() -> Lark:
    from lark import Lark

    grammar = (GRAMMARS / "logic.lark").read_text(encoding="utf-8")
    return Lark(grammar, start="term", parser="lalr", propagate_positions=True)


class _Reader:
    def __init__(self, text: str, constants: Mapping[str, Constant]) -> None:
        self._text = text
        self._given = constants
        self._types: dict[tuple[type[Term], str], Type] = {}
        self._constraints = Constraints()
        self._offsets: dict[int, int] = {}
        self._biconditionals: set[int] = set()
        self._tree = self._parse()
        written = {
            self._label(cast("Token", tree.children[0]))
            for tree in self._tree.iter_subtrees()
            if tree.data in ("box", "referent", "condition") and tree.children[0]
        }
        self._unused_labels = (label for label in count(1) if label not in written)

    def read(self) -> Term:
        term = self._term(self._tree, {}, 0)
        try:
            infer(term, self._constraints, self._biconditionals)
        except Mismatch as mismatch:
            raise self._error(str(mismatch), self._offset(term, mismatch.path)) from None
        return rebind(term, self._typed, self._typed)

    def _parse(self) -> _Tree:
        from lark import UnexpectedCharacters, UnexpectedToken

        try:
            return _parser().parse(self._text)
        except UnexpectedCharacters as error:
            raise self._error(f"unexpected {error.char!r}", error.pos_in_stream) from None
        except UnexpectedToken as error:
            if error.token.type == "$END":
                raise self._error("the term ends too soon", len(self._text.rstrip())) from None
            raise self._error(f"unexpected {error.token[:20]!r}", error.token.start_pos) from None

    def _term(self, tree: _Tree, scope: _Scope, depth: int) -> Term:
        return self._enter(tree, scope, depth)[0]

    def _enter(self, tree: _Tree, scope: _Scope, depth: int) -> tuple[Term, _Scope]:
        """Build a term, and add to the scope the referents that it offers to what follows."""
        if depth > MAX_DEPTH:
            raise self._error(TOO_DEEP, tree.meta.start_pos, LimitError)
        parts: list[Any] = tree.children
        term: Term
        if tree.data == "box":
            term, scope = self._box(parts, scope, depth + 1)
        elif tree.data == "merge":
            left, scope = self._enter(parts[0], scope, depth + 1)
            right, scope = self._enter(parts[2], scope, depth + 1)
            term = Merge(MergeKind(parts[1]), left, right)
        else:
            term = self._build(tree.data, parts, scope, depth + 1)
        self._offsets[id(term)] = tree.meta.start_pos
        return term, scope

    def _build(self, rule: str, parts: list[Any], scope: _Scope, depth: int) -> Term:
        match rule:
            case "name":
                return self._named(parts[0], parts[1], scope)
            case "free":
                return self._unbound(Variable, self._name(parts[0]), parts[1])
            case "number":
                return Number(self._number(parts[0]))
            case "implies":
                antecedent, scope = self._enter(parts[0], scope, depth)
                return Implies(antecedent, self._term(parts[1], scope, depth))
            case "comparison":
                left, right = (self._term(side, scope, depth) for side in parts[::2])
                return _comparison(parts[1].children[0], left, right)
            case "abstraction":
                variables = [self._binder(each) for each in (parts[0], *parts[1].children)]
                body = self._term(parts[2], _with(scope, variables), depth + len(variables) - 1)
                for variable in reversed(variables):
                    body = Lambda(variable, body)
                return body
            case "exists" | "forall":
                variables = self._binders(parts[0].children)
                body = self._term(parts[1], _with(scope, variables), depth)
                return (Exists if rule == "exists" else ForAll)(tuple(variables), body)
            case "count":
                variable = self._binder(parts[0])
                return Count(variable, self._term(parts[1], _with(scope, [variable]), depth))
        operands = tuple([self._term(part, scope, depth) for part in parts])
        match rule:
            case "application":
                return Apply(operands[0], operands[1:])
            case "negation":
                return Not(*operands)
            case "proposition":
                return Proposition(*operands)
            case "iff":
                self._biconditionals.add(id(biconditional := Equals(*operands)))
                return biconditional
            case "conjunction" | "only_conjunct" | "true":
                return And(operands)
        return Or(operands)

    def _box(self, parts: list[Any], scope: _Scope, depth: int) -> tuple[Box, _Scope]:
        written, head, body = parts
        label = self._label(written) if written else next(self._unused_labels)
        if label == IMPLICATED:
            raise self._error("0 marks an implicature, and cannot label a box", written.start_pos)

        def pointer(token: Token | None) -> int:
            return self._label(token) if token else label

        variables = self._binders([each.children[1] for each in head.children])
        referents = [
            Pointed(pointer(each.children[0]), variable)
            for each, variable in zip(head.children, variables, strict=True)
        ]
        scope = _with(scope, variables)
        conditions = [
            Pointed(pointer(each.children[0]), self._term(each.children[1], scope, depth))
            for each in body.children
        ]
        return Box(label, tuple(referents), tuple(conditions)), scope

    def _binders(self, trees: list[Any]) -> list[Variable]:
        """One written twice is one variable. Namesakes share a hash, so many would be slow."""
        distinct = {tree: self._binder(tree) for tree in dict.fromkeys(trees)}
        return [distinct[tree] for tree in trees]

    def _binder(self, tree: _Tree) -> Variable:
        name, annotation = cast("tuple[Token, _Tree | None]", tree.children)
        return Variable(self._name(name), _type(annotation) if annotation else unknown())

    def _named(self, token: Token, annotation: _Tree | None, scope: _Scope) -> Term:
        # Each occurrence is a new object, since offsets are kept by identity.
        name = self._name(token)
        if name in scope:
            if annotation:
                raise self._error("give a variable's type where it is bound", token.start_pos)
            return replace(scope[name])
        if not annotation and (known := self._given.get(name) or SYMBOLS.get(name)):
            return replace(known)
        return self._unbound(Constant, name, annotation)

    def _unbound(
        self, kind: type[Variable | Constant], name: str, annotation: _Tree | None
    ) -> Term:
        """A name has one type throughout, unless its annotations say otherwise."""
        type_ = _type(annotation) if annotation else unknown()
        usual = self._types.setdefault((kind, name), type_)
        return kind(name, type_ if annotation else usual)

    def _typed(self, leaf: _Leaf) -> _Leaf:
        return replace(leaf, type=self._constraints.solution(leaf.type))

    def _name(self, token: Token) -> str:
        try:
            return str(json.loads(token) if token.type == "QUOTED" else token)
        except json.JSONDecodeError as error:
            message = "a quoted name must be written as a JSON string"
            raise self._error(message, (token.start_pos or 0) + error.pos) from None

    def _number(self, token: Token) -> Fraction:
        try:
            return Fraction(token)
        except ZeroDivisionError:
            raise self._error("a fraction cannot have 0 below the line", token.start_pos) from None
        except ValueError:
            raise self._error("too many digits", token.start_pos, LimitError) from None

    def _label(self, token: Token) -> int:
        if not token.isdigit():
            raise self._error("a label or pointer must be a whole number", token.start_pos)
        return int(self._number(token))

    def _offset(self, term: Term, path: Path) -> int:
        offset = self._offsets[id(term)]
        for index in path:
            term = children(term)[index]
            offset = self._offsets.get(id(term), offset)
        return offset

    def _error(
        self, message: str, offset: int | None, kind: type[InputError] = InputError
    ) -> InputError:
        before = self._text[:offset].split("\n")
        text = self._text.split("\n")[len(before) - 1]
        return kind(message, line=len(before), column=len(before[-1]) + 1, text=text)


def _with(scope: _Scope, variables: list[Variable]) -> _Scope:
    return {**scope, **{variable.name: variable for variable in variables}}


def _type(tree: _Tree) -> Type:
    if len(tree.children) == 1:
        return Basic(tree.children[0])
    return Function(*map(_type, tree.children))


def _comparison(operator: str, left: Term, right: Term) -> Term:
    match operator:
        case "=":
            return Equals(left, right)
        case "≠" | "!=":
            return Not(Equals(left, right))
        case "<":
            return LESS(left, right)
        case ">":
            return LESS(right, left)
        case "≤" | "<=":
            return AT_MOST(left, right)
    return AT_MOST(right, left)
