"""Horn rules over triple patterns, and the notation of the rule tables."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from reasoner.errors import InputError
from reasoner.evidence import Statement
from reasoner.rdf import RDF, Term, Triple, expand, is_blank
from reasoner.resources import ONTOLOGIES

_TABLES = ("owl.rules", "sets.rules")
_COMMENT = re.compile(r"^#.*", re.MULTILINE)
_PARAGRAPH = re.compile(r"\S.*(\n[ \t]+\S.*)*")
_RULE = re.compile(
    r'rule (?P<name>\S+) "(?P<wording>.*)"\s+if\s(?P<body>(?s:.*?))\sthen\s(?P<head>.*)'
)


def is_variable(term: Term) -> bool:
    return term.startswith("?")


def variables(*patterns: Triple) -> set[Term]:
    return {term for pattern in patterns for term in pattern if is_variable(term)}


@dataclass(frozen=True, slots=True)
class Rule:
    """Wherever all the patterns of the body match, the head holds. "?x" is a variable."""

    name: str
    wording: str
    """The reason that a proof gives for a step. "{x}" stands for the value of ?x."""
    body: tuple[Triple, ...]
    head: Triple
    reason: Statement[Any] | None = None
    """What states the rule. It is a premise of every step that uses the rule."""

    def __post_init__(self) -> None:
        if not self.body:
            raise ValueError(f"the rule {self.name} has no conditions")
        if unbound := variables(self.head) - variables(*self.body):
            raise ValueError(f"no condition of the rule {self.name} binds {min(unbound)}")


def parse_rules(text: str, file: str) -> list[Rule]:
    """Read the notation that owl.rules describes."""
    text = _COMMENT.sub("", text)
    rules = []
    for paragraph in _PARAGRAPH.finditer(text):
        try:
            rules.append(_parse_rule(paragraph[0]))
        except (InputError, ValueError) as error:
            line = text.count("\n", 0, paragraph.start()) + 1
            raise InputError(str(error), file=file, line=line) from None
    return rules


@cache
def standard_rules() -> tuple[Rule, ...]:
    """The rules for RDFS, OWL and sets."""
    texts = {name: (ONTOLOGIES / name).read_text(encoding="utf-8") for name in _TABLES}
    return tuple(rule for name, text in texts.items() for rule in parse_rules(text, name))


def _parse_rule(text: str) -> Rule:
    if not (parts := _RULE.fullmatch(text)):
        raise ValueError('expected: rule NAME "WORDING" if PATTERNS then PATTERN')
    body = tuple(map(_parse_pattern, re.split(r"\s\.\s", parts["body"])))
    return Rule(parts["name"], parts["wording"], body, _parse_pattern(parts["head"]))


def _parse_pattern(text: str) -> Triple:
    match [_parse_term(word) for word in text.split()]:
        case [s, p, o]:
            return s, p, o
    raise ValueError(f"expected three terms in {text.strip()!r}")


def _parse_term(word: str) -> Term:
    if word == "a":
        return RDF.type
    return word if is_variable(word) or is_blank(word) else expand(word)
