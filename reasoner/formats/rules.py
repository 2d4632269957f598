"""Users' rules: Horn formulas in our logic notation, whose names are those of a graph."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from reasoner import logic
from reasoner.errors import InputError
from reasoner.evidence import Source
from reasoner.formats.decoding import decode
from reasoner.logic.horn import Clause, horn_clauses
from reasoner.logic.substitution import free_variables
from reasoner.logic.symbols import AT_MOST, LESS
from reasoner.logic.terms import (
    FALSE,
    TRUE,
    Apply,
    Constant,
    Equals,
    Not,
    Term,
    Variable,
    apparent_type,
    map_children,
)
from reasoner.logic.types import ENTITY, TRUTH, function_type

MAX_CONDITIONS = 30

_IRI = r"""<[A-Za-z][\w+.-]*:[^\s<>"]*>"""
_PREFIXED = r"(?:[^\W\d](?:[\w-]*\w)?)?:\w(?:(?:\w|-(?!>)|\.(?=\w))*)"
_STRING = r'"(?:\\.|[^"\\\n])*"'
_COMMENT = re.compile(rf"({_IRI}|{_STRING})|#(?!\().*")
_PREFIX = re.compile(r"\s*@?prefix\s+([\w-]*):\s*<([^\s<>]*)>\s*\.?\s*", re.IGNORECASE)
_NAME = re.compile(
    rf"""{_IRI} | {_STRING}(?:@[A-Za-z][\w-]*|\^\^(?:{_IRI}|{_PREFIXED}))? | {_PREFIXED}
    | (?<![\w?])-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?
    | (?<![\w?.])(?!not\b|exists\b|forall\b)[^\W\d]\w*(?=\s*\()""",
    re.VERBOSE,
)
_OPERATOR = r"[∧∨→↔&|,]|<?->"
_CONTINUES = re.compile(rf"\s|\)|{_OPERATOR}")
_UNFINISHED = re.compile(rf"({_OPERATOR}|\(|(∀|forall)[\w\s,]*\.)\s*$")

_HINTS = {
    "^": 'join conditions with "&"',
    ",": 'join conditions with "&"',
    ":-": 'write "conditions -> conclusion"',
    "=>": 'write "conditions -> conclusion"',
    "'": "text goes in double quotes",
}
"""For the habits of SWRL, Datalog, N3 and Turtle."""

_RELATION = function_type(ENTITY, ENTITY, TRUTH)
_SAME, _DIFFERENT = Constant("owl:sameAs", _RELATION), Constant("owl:differentFrom", _RELATION)
_BOOLEANS = {TRUE: Constant("true"), FALSE: Constant("false")}


class WrittenRule(NamedTuple):
    """One formula. A constant's name is as it was written, with any quotes or brackets."""

    text: str
    source: Source
    clauses: tuple[Clause, ...]


@dataclass(frozen=True, slots=True)
class RuleFile:
    file: str
    prefixes: Mapping[str, str]
    rules: tuple[WrittenRule, ...]


def loads(data: bytes, file: str) -> RuleFile:
    """Read a `.rules` file. What its names stand for is settled once there is a graph.

    >>> [rule] = loads(b"ex:Pump(?x) -> Device(?x)  # by design", "plant.rules").rules
    >>> rule.text, rule.clauses[0].body[0].function.name
    ('ex:Pump(?x) -> Device(?x)', 'ex:Pump')
    """
    lines = decode(data, file).split("\n")
    code = [_COMMENT.sub(lambda found: found[1] or "", line).rstrip() for line in lines]
    prefixes = {}
    for index, line in enumerate(code):
        if declared := _PREFIX.fullmatch(line):
            prefixes[declared[1]], code[index] = declared[2], ""
    rules = []
    for first, end in _spans(code):
        text = "\n".join(code[first:end]).rstrip().removesuffix(".")
        try:
            clauses = _clauses(_formula(text))
        except InputError as error:
            index = first + (error.line or 1) - 1
            raise type(error)(
                error.message, file=file, line=index + 1, column=error.column, text=lines[index]
            ) from None
        text = " ".join(line.strip() for line in text.split("\n") if line)
        rules.append(WrittenRule(text, Source(file, first + 1, text=text), clauses))
    return RuleFile(file, prefixes, tuple(rules))


def _spans(lines: list[str]) -> Iterator[tuple[int, int]]:
    """A rule goes on past a line that is unfinished, or before one that is indented further."""
    starts: list[int] = []
    previous = margin = ""
    for index, line in enumerate(lines):
        if not line:
            continue
        rest = line.removeprefix(margin)
        if not (starts and (_CONTINUES.match(rest) or _UNFINISHED.search(previous))):
            starts.append(index)
            margin = line.removesuffix(line.lstrip())
        previous = line
    return zip(starts, [*starts[1:], len(lines)], strict=False)


def _formula(text: str) -> Term:
    """Quote each name, which is how the notation spells one that is not a plain word."""
    try:
        formula = logic.loads(_NAME.sub(_quoted, text))
    except InputError as error:
        if error.line and error.column:
            line = text.split("\n")[error.line - 1]
            error.column = _column_as_written(line, error.column)
            error.message += _hint(line, error.column)
        raise
    return _with_graph_atoms(formula)


def _hint(line: str, column: int) -> str:
    for sign, hint in _HINTS.items():
        if sign in line[max(0, column - len(sign)) : column - 1 + len(sign)]:
            return f"; {hint}"
    return ""


def _quoted(name: re.Match[str]) -> str:
    # The space keeps "member" or "start" from being taken for the notation's own symbol.
    return json.dumps(f" {name[0]}", ensure_ascii=False)


def _column_as_written(line: str, column: int) -> int:
    for name in _NAME.finditer(line):
        if column > name.start() + 1:
            column = max(name.start() + 1, column - len(_quoted(name)) + len(name[0]))
    return column


def _with_graph_atoms(term: Term) -> Term:
    match term:
        case Not(Equals(left, right)) if apparent_type(left) is not TRUTH:
            return _with_graph_atoms(_DIFFERENT(left, right))
        case Constant(name, kind):
            return Constant(name.strip(), kind)
    return map_children(term, _with_graph_atoms)


def _clauses(formula: Term) -> tuple[Clause, ...]:
    try:
        return tuple(map(_checked, horn_clauses(formula)))
    except InputError as error:
        raise type(error)(f"not a Horn rule over triples: {error.message}") from None


def _checked(clause: Clause) -> Clause:
    body, head = tuple(map(_atom, clause.body)), clause.head and _atom(clause.head)
    if not body:
        raise InputError("it has no condition; state a fact in RDF or in English")
    if len(body) > MAX_CONDITIONS:
        raise InputError(f"it has more than {MAX_CONDITIONS} conditions")
    bound = frozenset[Variable]().union(*map(free_variables, body))
    if head and (unbound := free_variables(head) - bound):
        raise InputError(f"no condition says what {min(each.name for each in unbound)} is")
    return Clause(body, head)


def _atom(atom: Term) -> Term:
    match atom:
        case Equals(left, right):
            return _atom(_SAME(left, right))
        case Apply(function) if function in (LESS, AT_MOST):
            raise InputError("it compares numbers")
        case Apply(Constant() as predicate, arguments) if 1 <= len(arguments) <= 2:
            arguments = tuple(_BOOLEANS.get(each, each) for each in arguments)
            if all(isinstance(each, Constant | Variable) for each in arguments):
                return predicate(*arguments)
    raise InputError("each part must be a class of one thing, or a property of two")
