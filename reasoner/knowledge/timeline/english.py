"""The events of English that have no triples: those of a whole group, and those not actual."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from reasoner import rdf
from reasoner.english.vocabulary import SUBJECT, word_of
from reasoner.evidence import Standing, Statement
from reasoner.knowledge.graph.time import intervals
from reasoner.knowledge.graph.time.settling import TimeFact
from reasoner.knowledge.graph.triples import TextTriples
from reasoner.knowledge.timeline.results import LeftOut
from reasoner.knowledge.words.mentions import spelling
from reasoner.logic.substitution import substitute
from reasoner.logic.symbols import MEMBER, is_contextual
from reasoner.logic.terms import (
    Apply,
    Constant,
    Exists,
    ForAll,
    Implies,
    Not,
    Or,
    Term,
    Variable,
    children,
    conjuncts,
)
from reasoner.logic.types import EVENT

_REASONS = {
    Not: "it is denied",
    Or: "it is one of several possibilities",
    Implies: "it is part of a rule or a condition",
}


class SharedEvent(NamedTuple):
    """One event for the many of "three servers failed". What holds of it holds of each."""

    term: rdf.Term
    label: str
    description: str
    statement: Statement[Term]


class UnnamedEvents:
    def __init__(self, text: TextTriples) -> None:
        self._text = text
        self.shared: list[SharedEvent] = []
        self.facts: list[TimeFact] = []
        """What is said of the times of the shared events."""
        left_out: list[LeftOut] = []
        for statement in text.premises.statements:
            if statement.standing is Standing.STATED and statement.source:
                for part in conjuncts(statement.content):
                    left_out += (
                        LeftOut(_words(verb, statement), reason, statement.source)
                        for each in self._instantiate(part, statement)
                        for verb, reason in _not_actual(each)
                    )
        self.left_out = [*dict.fromkeys(left_out)]

    def _instantiate(self, formula: Term, statement: Statement[Any]) -> list[Term]:
        """Give the events of a group's members a name, and return what is said of them."""
        match formula:
            case ForAll((member,), Implies(Apply(p, (x, Constant() as group)), body)) if (
                p == MEMBER and x == member
            ):
                prefix = f"{group.name}-event-{len(self.shared) + 1}"
                parts = [*_opened(body, prefix)]
            case _:
                return [formula]
        whole = self._text.premises.label(group)
        for part in parts:
            if fact := intervals.from_formula(part):
                self.facts.append(replace(statement, content=self._text.in_terms(fact)))
            match part:
                case Apply(Constant() as verb, (Constant() as event,)) if _is_verb(verb):
                    label, is_doer = _words(verb, statement), SUBJECT(event, member) in parts
                    description = f"{whole} each {label}" if is_doer else f"{label} each of {whole}"
                    term = self._text.term(event)
                    self.shared.append(SharedEvent(term, label, description, statement))
        return parts


def _opened(formula: Term, prefix: str) -> Iterator[Term]:
    """The conjuncts of a formula, with a constant for each event that it says there is."""
    for place, part in enumerate(conjuncts(formula), 1):
        if isinstance(part, Exists):
            events = enumerate((each for each in part.variables if each.type is EVENT), 1)
            names: dict[Term, Term] = {
                v: Constant(f"{prefix}.{place}.{n}", EVENT) for n, v in events
            }
            yield from _opened(substitute(part.body, names), f"{prefix}.{place}")
        else:
            yield part


def _not_actual(formula: Term, reason: str | None = None) -> Iterator[tuple[Constant, str]]:
    match formula:
        case Apply(Constant() as p, _) if is_contextual(p):
            if _is_verb(verb := replace(p, name=p.name[:-1])):
                yield verb, "it is only said, believed, planned or possible"
        case Apply(Constant() as verb, (Variable(),)) if _is_verb(verb):
            yield verb, reason or "it is no one particular event"
        case _:
            for child in children(formula):
                yield from _not_actual(child, reason or _REASONS.get(type(formula)))


def _is_verb(predicate: Constant) -> bool:
    word = word_of(predicate)
    return word is not None and word.pos == "v"


def _words(verb: Constant, statement: Statement[Term]) -> str:
    lemma = verb.name.rpartition(".")[0]
    return spelling(lemma, statement.claim) or lemma
