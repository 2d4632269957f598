"""The general statements of a text that the rule engine can apply to a whole graph.

The links between words and resources are such statements too, so a rule about servers reaches
ex:Server by two steps. A property has no event in the graph, so it takes the place of its verb.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from reasoner.errors import InputError
from reasoner.evidence import Statement
from reasoner.knowledge.graph.citing import is_deferred
from reasoner.logic.horn import Clause, horn_clauses
from reasoner.logic.substitution import constants, free_variables, substitute
from reasoner.logic.symbols import MEMBER, SYMBOLS, is_contextual
from reasoner.logic.terms import (
    Apply,
    Constant,
    Exists,
    ForAll,
    Implies,
    Not,
    Term,
    Variable,
    conjoin,
    conjuncts,
)
from reasoner.logic.types import Function
from reasoner.prover.formulas import is_event, predicates

_Reasons = tuple[Statement[Term], ...]


class _Verb(NamedTuple):
    """A link between a property's atom and the atoms of an event."""

    holds: Apply
    event: Variable
    atoms: tuple[Term, ...]
    link: Statement[Term]

    def said_by(self, atoms: Sequence[Term], event: Variable) -> Term | None:
        """The property of which some atoms about an event say all or part."""
        own = {each.function: each for each in self.atoms if isinstance(each, Apply)}
        values: dict[Term, Term] = {self.event: event}
        for atom in atoms:
            if not isinstance(atom, Apply) or atom.function not in own:
                return None
            for mine, theirs in zip(own[atom.function].arguments, atom.arguments, strict=True):
                if values.setdefault(mine, theirs) != theirs:
                    return None
        for index, end in enumerate(self.holds.arguments):
            values.setdefault(end, Variable(f"{event.name}_{index}"))
        return substitute(self.holds, values)


class EnglishRules:
    """The Horn clauses of some statements that a graph's triples can set off."""

    def __init__(self, statements: Sequence[Statement[Term]], resources: Collection[Constant]):
        actual = [each for each in statements if each.context is None and not is_deferred(each)]
        self._properties = {each for each in resources if isinstance(each.type, Function)}
        self._implied = [verb for each in actual if (verb := self._implied_by_property(each))]
        self._implying = [verb for each in actual if (verb := self._implying_property(each))]
        self._horn: list[tuple[Clause, _Reasons]] = []
        self._others: list[Term] = []
        links = {each.link for each in (*self._implied, *self._implying)}
        for statement in actual if self._properties else ():
            for part in conjuncts(statement.content) if statement not in links else ():
                if isinstance(part, ForAll | Implies | Not):
                    self._read(part, statement)

        fed: set[Term] = set(self._properties)
        while new := {*self._concluded(fed)} - fed:
            fed |= new
        self.clauses = [each for each in self._horn if _is_fed(each[0], fed)]
        """Each with the statement that it comes from, and then the links that it uses."""
        fed |= {p for verb in self._implied for p in predicates(verb.atoms[0])}
        self.are_all = all(fed.isdisjoint(constants(each)) for each in self._others)
        """Whether no other rule of the texts could apply to the graph."""

    def _concluded(self, fed: set[Term]) -> Iterator[Term]:
        for clause, _ in self._horn:
            if isinstance(clause.head, Apply) and _is_fed(clause, fed):
                yield clause.head.function

    def _read(self, formula: Term, statement: Statement[Term]) -> None:
        links: list[Statement[Term]] = []
        try:
            clauses = [each for each in horn_clauses(self._folded(formula, links)) if each.head]
        except InputError:
            clauses = None
        if clauses is not None and all(map(_is_about_triples, clauses)):
            for clause in clauses:
                self._horn += self._unfolded(clause, (statement, *links))
        elif statement.source:
            self._others.append(_condition(formula))

    def _folded(self, formula: Term, links: list[Statement[Term]]) -> Term:
        """Conclude a property in place of an event that means it, and note the link."""
        match formula:
            case ForAll(variables, body):
                return ForAll(variables, self._folded(body, links))
            case Implies(condition, conclusion):
                parts = (self._folded(each, links) for each in conjuncts(conclusion))
                return Implies(condition, conjoin(parts))
            case Exists((event,), body):
                for verb in self._implying:
                    holds = verb.said_by(conjuncts(body), event)
                    if holds and predicates(body) == predicates(conjoin(verb.atoms)):
                        links.append(verb.link)
                        return holds
        return formula

    def _unfolded(self, clause: Clause, reasons: _Reasons) -> Iterator[tuple[Clause, _Reasons]]:
        """The clause, and a copy for each way that properties can stand for its events."""
        events = {each for atom in clause.body for each in free_variables(atom) if is_event(each)}
        events -= free_variables(clause.head) if clause.head else set()
        rest = [each for each in clause.body if events.isdisjoint(free_variables(each))]
        ways = [[*self._ways(clause, event)] for event in sorted(events, key=repr)]
        for chosen in product(*ways):
            body = dict.fromkeys([*rest, *(atom for atoms, _ in chosen for atom in atoms)])
            links = (link for _, used in chosen for link in used)
            yield Clause(tuple(body), clause.head), (*reasons, *links)

    def _ways(self, clause: Clause, event: Variable) -> Iterator[tuple[list[Term], _Reasons]]:
        atoms = [each for each in clause.body if event in free_variables(each)]
        yield atoms, ()
        for verb in self._implied:
            if holds := verb.said_by(atoms, event):
                yield [holds], (verb.link,)

    def _implied_by_property(self, link: Statement[Term]) -> _Verb | None:
        match link.content:
            case ForAll(_, Implies(Apply(p) as holds, Exists((e,), said))) if p in self._properties:
                return _Verb(holds, e, conjuncts(said), link) if link.rule == "property" else None
        return None

    def _implying_property(self, link: Statement[Term]) -> _Verb | None:
        match link.content:
            case ForAll(_, Implies(Exists((e,), said), Apply(p) as holds)) if p in self._properties:
                return _Verb(holds, e, conjuncts(said), link) if link.rule == "property" else None
        return None


def _condition(formula: Term) -> Term:
    match formula:
        case ForAll(_, body):
            return _condition(body)
        case Implies(condition, _):
            return condition
    return formula


def _is_fed(clause: Clause, fed: set[Term]) -> bool:
    return any(isinstance(each, Apply) and each.function in fed for each in clause.body)


def _is_about_triples(clause: Clause) -> bool:
    assert clause.head
    is_safe = bool(clause.body) and free_variables(clause.head) <= free_variables(
        conjoin(clause.body)
    )
    return is_safe and all(map(_is_triple, (*clause.body, clause.head)))


def _is_triple(atom: Term) -> bool:
    match atom:
        case Apply(Constant() as p, arguments) if len(arguments) <= 2 and not is_contextual(p):
            is_plain = p == MEMBER or p not in SYMBOLS.values()
            return is_plain and all(isinstance(each, Constant | Variable) for each in arguments)
    return False
