"""Horn rules over triple patterns, and two kinds of rule that have a cheaper way to be applied."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from reasoner.evidence import Statement
from reasoner.rdf import Term, Triple

CONFLICT = "_:conflict"
"""The predicate with which a rule concludes that its premises cannot all hold."""


def is_variable(term: Term) -> bool:
    return term.startswith("?")


def variables(*patterns: Triple) -> set[Term]:
    return {term for pattern in patterns for term in pattern if is_variable(term)}


def substitute(pattern: Triple, values: Mapping[Term, Term]) -> Triple:
    s, p, o = (values.get(term, term) for term in pattern)
    return s, p, o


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
    distinct: tuple[tuple[Term, Term], ...] = field(default=(), kw_only=True)
    """Pairs of the body's terms that must match different terms."""
    ignoring: tuple[str, ...] = field(default=(), kw_only=True)
    """Rules from whose conclusions this one would derive nothing new."""

    def __post_init__(self) -> None:
        if not self.body:
            raise ValueError(f"the rule {self.name} has no conditions")
        compared = (term for pair in self.distinct for term in pair if is_variable(term))
        if unbound := variables(self.head).union(compared) - variables(*self.body):
            raise ValueError(f"no condition of the rule {self.name} binds {min(unbound)}")

    def constants(self) -> Iterator[Term]:
        return (term for each in (*self.body, self.head) for term in each if not is_variable(term))

    def substituted(self, values: Mapping[Term, Term]) -> Self:
        body = tuple(substitute(pattern, values) for pattern in self.body)
        distinct = tuple((values.get(a, a), values.get(b, b)) for a, b in self.distinct)
        return replace(self, body=body, head=substitute(self.head, values), distinct=distinct)


@dataclass(frozen=True, slots=True)
class PathRule(Rule):
    """x P y, and a path of one or more Q from y to z, give x P z.

    Those are the last two patterns of the body. Any others only choose P and Q.
    """

    def __post_init__(self) -> None:
        *guards, (x, p, y), (start, q, z) = self.body
        ends = {x, y, z}
        if (
            (start, self.head) != (y, (x, p, z))
            or variables((x, y, z)) - variables(*guards, (p, q, q)) != ends
            or variables((p, q, q)) - variables(*guards)
        ):
            raise ValueError("expected: if … ?x P ?y . ?y Q+ ?z then ?x P ?z")


@dataclass(frozen=True, slots=True)
class UniquenessRule(Rule):
    """Matches of the body that agree on the `key` have the same value for one variable.

    The head is that variable, owl:sameAs and that variable again. n such values cost n triples,
    where a Horn rule would derive n².
    """

    key: tuple[Term, ...] = field(default=(), kw_only=True)

    def as_horn(self) -> Rule:
        """The same rule with its body written twice."""
        other = {name: f"{name}_2" for name in variables(*self.body) - {*self.key}}
        twice = dict.fromkeys([*self.body, *(substitute(each, other) for each in self.body)])
        unique, same_as, _ = self.head
        return Rule(self.name, self.wording, (*twice,), (unique, same_as, other[unique]))
