"""The rules that are in force, which grow as lists are found and as terms turn out to be equal."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from reasoner.owl.notation import Template
from reasoner.owl.rules import Rule
from reasoner.rdf import OWL, Term

MAX_LIST_LENGTH = 32
"""The longest property chain or key."""

_instances = cache(Template.rules)


@dataclass(frozen=True)
class Clause:
    """A rule as it is applied. Facts cite it by its number."""

    number: int
    written: Rule
    aliases: Mapping[Term, Term] = field(default_factory=dict)
    """The representative of each constant that is not its own."""

    @cached_property
    def rule(self) -> Rule:
        return self.written.substituted(self.aliases) if self.aliases else self.written


def constants_of(rules: Iterable[Rule | Template]) -> set[Term]:
    plain = (
        r for each in rules for r in ([each] if isinstance(each, Rule) else _instances(each, 2))
    )
    return {OWL.sameAs}.union(*map(Rule.constants, plain))


class Program:
    def __init__(self, rules: Sequence[Rule | Template]) -> None:
        self.templates = [each for each in rules if isinstance(each, Template)]
        self.clauses: list[Clause] = []
        """All that were ever in force, by number."""
        self._in_force: dict[int, Clause] = {}
        self._instantiated: set[tuple[Template, int]] = set()
        for rule in rules:
            if isinstance(rule, Rule):
                self._add(rule, {})

    def __iter__(self) -> Iterator[Clause]:
        return iter([*self._in_force.values()])

    def numbers(self, names: Collection[str]) -> list[int]:
        """The clauses that come from some rules of the tables."""
        return [c.number for c in self.clauses if c.written.name in names and not c.written.reason]

    def instantiate(self, template: Template, lengths: Iterable[int]) -> None:
        for length in sorted(lengths):
            if 0 < length <= MAX_LIST_LENGTH and (template, length) not in self._instantiated:
                self._instantiated.add((template, length))
                for rule in _instances(template, length):
                    self._add(rule, {})

    def follow(self, representative: Callable[[Term], Term]) -> None:
        """Replace each clause that has a constant for which another term now stands."""
        for clause in self:
            named = ((term, representative(term)) for term in clause.written.constants())
            if (aliases := {old: new for old, new in named if old != new}) != clause.aliases:
                del self._in_force[clause.number]
                self._add(clause.written, aliases)

    def _add(self, rule: Rule, aliases: Mapping[Term, Term]) -> None:
        self.clauses.append(clause := Clause(len(self.clauses), rule, aliases))
        self._in_force[clause.number] = clause
