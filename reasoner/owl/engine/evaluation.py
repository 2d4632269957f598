"""Datalog with equality over triples, on DuckDB.

Evaluation is semi-naive (Bancilhon, "Naive evaluation of recursively defined relations", 1986):
each round joins only where some premise is new. For a body B1 … Bn, that is the union over i of

    old(B1) ⋈ … ⋈ old(Bi-1) ⋈ new(Bi) ⋈ all(Bi+1) ⋈ … ⋈ all(Bn).
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from reasoner.owl.engine.dictionary import Dictionary
from reasoner.owl.engine.equality import Equality
from reasoner.owl.engine.facts import Facts, one_of
from reasoner.owl.engine.joins import Join, join
from reasoner.owl.engine.paths import Paths
from reasoner.owl.engine.program import MAX_LIST_LENGTH, Clause, Program
from reasoner.owl.rules import PathRule, Rule, UniquenessRule, is_variable
from reasoner.rdf import OWL, RDF, Term, Triple

MAX_STORED_PATHS = 1_000_000
"""A path rule stores its conclusions up to this, plus ten for each link that it follows."""

_ALL = "facts WHERE true"
_Shape: TypeAlias = tuple[int | None, int | None]
"""The predicate and object of some fact, with None for any."""


class Route(NamedTuple):
    """A path rule, with the predicates that it concludes and that it follows."""

    clause: int
    predicate: int
    step: int


class Engine:
    """Closes some facts under a program. `constants` are all the terms that its rules name."""

    def __init__(
        self, dictionary: Dictionary, facts: Facts, program: Program, constants: Collection[Term]
    ) -> None:
        self.dictionary, self.facts, self.program = dictionary, facts, program
        self.equality = Equality()
        self.unstored: set[Route] = set()
        """The routes that have too many conclusions, which are therefore found on demand."""
        self._constants = {*map(dictionary.value, constants)}
        self._routes: set[Route] = set()
        self._started: set[int] = set()
        self._since = 0

    def run(self) -> None:
        old: set[_Shape] = set()
        while True:
            latest = self._merge_equals()
            if not (new := self._new_shapes()):
                return
            self._read_lists(new)
            self.program.follow(self._representative)
            self.facts.propose([q for each in self.program for q in self._apply(each, old, new)])
            self._since = latest + 1
            self.facts.commit(self._since)
            old |= new

    def code(self, term: Term) -> int:
        """What stands for a term in the facts."""
        return self.equality.representative(self.dictionary.value(term))

    def paths(self, route: Route) -> Paths:
        starts, steps = (
            self.facts.array(f"SELECT s, o FROM facts WHERE {self.is_link(each)}")
            for each in (route.predicate, route.step)
        )
        return Paths(starts, steps)

    def is_link(self, predicate: int | None = None) -> str:
        """The condition for a fact, of one predicate or any, that is no mere path of others."""
        transitive = {route.clause for route in self._routes if route.predicate == route.step}
        is_link = f"NOT {one_of('rule', transitive)}"
        return is_link if predicate is None else f"p = {predicate} AND {is_link}"

    def _representative(self, term: Term) -> Term:
        code = self.dictionary.codes[term]
        return self.dictionary.terms[self.equality.representative(code)]

    def _merge_equals(self) -> int:
        """Rewrite the facts for the latest owl:sameAs, and give the last round that this used."""
        latest, resources = self._since, self.dictionary.first_iri
        while links := self.facts.rows(
            f"SELECT s, o FROM facts WHERE round = {latest} AND p = {self.code(OWL.sameAs)}"
            f" AND s != o AND least(s, o) >= {resources} ORDER BY ALL"
        ):
            latest += 1
            self.facts.rename(self.equality.merge(links, self._constants), latest, self.is_link())
        return latest

    def _new_shapes(self) -> set[_Shape]:
        """Summarise the new facts, well enough to skip the rules that cannot fire."""
        constants = {*map(self.equality.representative, self._constants)}
        rows = self.facts.rows(
            f"SELECT DISTINCT p, CASE WHEN {one_of('v', constants)} THEN v END"
            f" FROM facts WHERE round >= {self._since}"
        )
        return {shape for p, o in rows for shape in ((p, o), (p, None), (None, o), (None, None))}

    def _shape(self, pattern: Triple) -> _Shape:
        p, o = (None if is_variable(term) else self.code(term) for term in pattern[1:])
        return p, o

    def _read_lists(self, new: Collection[_Shape]) -> None:
        for template in self.program.templates:
            predicate, rest = self.code(template.predicate), self.code(RDF.rest)
            if (predicate, None) in new or (rest, None) in new:
                lengths = self.facts.rows(
                    "WITH RECURSIVE walk (cell, length) AS"
                    f" (SELECT o, 0 FROM facts WHERE p = {predicate}"
                    " UNION SELECT o, length + 1 FROM facts JOIN walk ON s = cell"
                    f" WHERE p = {rest} AND length < {MAX_LIST_LENGTH})"
                    f" SELECT DISTINCT length FROM walk WHERE cell = {self.code(RDF.nil)}"
                )
                self.program.instantiate(template, [length for (length,) in lengths])

    def _apply(self, clause: Clause, old: set[_Shape], new: set[_Shape]) -> Iterator[str]:
        """Yield queries for what a clause may conclude that it has not concluded before."""
        shapes = [*map(self._shape, clause.rule.body)]
        if not all(shape in old or shape in new for shape in shapes):
            return
        is_first = clause.number not in self._started
        if not is_first and new.isdisjoint(shapes):
            return
        self._started.add(clause.number)
        if isinstance(clause.rule, PathRule):
            self._follow_paths(clause)
        elif isinstance(clause.rule, UniquenessRule):
            yield self._equate(clause.rule, clause.number)
        elif is_first:
            yield self._conclude(clause, ["true"] * len(shapes), 0)
        else:
            for position in _positions_to_try(shapes, old, new):
                before, after = [f"round < {self._since}"] * position, len(shapes) - position - 1
                rounds = [*before, f"round >= {self._since}", *["true"] * after]
                yield self._conclude(clause, rounds, position)

    def _conclude(self, clause: Clause, rounds: Sequence[str], narrowest: int) -> str:
        rule = clause.rule
        # What is ignored is redundant only while every path is stored.
        ignored = () if self.unstored or not rule.ignoring else self.program.numbers(rule.ignoring)
        sources = [f"facts WHERE {each} AND NOT {one_of('rule', ignored)}" for each in rounds]
        matches = join(rule.body, sources, self.code, narrowest)
        s, p, o = rule.head
        s, p = (matches.values.get(term) or str(self.code(term)) for term in (s, p))
        o = matches.spellings.get(o) or matches.values[o] if is_variable(o) else self._spelt(o)
        return (
            f"SELECT DISTINCT {s}, {p}, {o}, {clause.number} FROM {matches.tables}"
            f" WHERE {p} >= {self.dictionary.first_iri}{differences(rule, matches)}"
        )

    def _spelt(self, constant: Term) -> str:
        return str(self.dictionary.codes[constant])

    def _equate(self, rule: UniquenessRule, number: int) -> str:
        matches = join(rule.body, [_ALL] * len(rule.body), self.code)
        unique, key = matches.values[rule.head[0]], ", ".join(matches.values[k] for k in rule.key)
        return (
            f"SELECT DISTINCT one, {self.code(OWL.sameAs)}, least, {number} FROM"
            f" (SELECT {unique} AS one, min({unique}) OVER (PARTITION BY {key}) AS least"
            f" FROM {matches.tables}) WHERE one != least"
        )

    def _follow_paths(self, clause: Clause) -> None:
        for route in self._routes_of(clause):
            if route in self.unstored or (route in self._routes and not self._has_grown(route)):
                continue
            self._routes.add(route)
            paths = self.paths(route)
            if (pairs := paths.pairs(MAX_STORED_PATHS + 10 * len(paths))) is None:
                self.unstored.add(route)
                self._started.clear()
            else:
                self.facts.propose_rows(np.insert(pairs, 1, route.predicate, axis=1), route.clause)

    def _routes_of(self, clause: Clause) -> list[Route]:
        *guards, (_, predicate, _), (_, step, _) = clause.rule.body
        if not guards:
            return [Route(clause.number, self.code(predicate), self.code(step))]
        matches = join(guards, [_ALL] * len(guards), self.code)
        chosen = (matches.values.get(term) or str(self.code(term)) for term in (predicate, step))
        rows = self.facts.rows(
            f"SELECT DISTINCT {', '.join(chosen)} FROM {matches.tables} ORDER BY ALL"
        )
        return [Route(clause.number, *row) for row in rows]

    def _has_grown(self, route: Route) -> bool:
        return bool(
            self.facts.rows(
                f"SELECT 1 FROM facts WHERE round >= {self._since} AND rule != {route.clause}"
                f" AND ({self.is_link(route.predicate)} OR {self.is_link(route.step)}) LIMIT 1"
            )
        )


def differences(rule: Rule, matches: Join) -> str:
    """A rule's inequalities, as more conditions for a WHERE clause."""
    return "".join(f" AND {matches.values[a]} != {matches.values[b]}" for a, b in rule.distinct)


def _positions_to_try(
    shapes: Sequence[_Shape], old: set[_Shape], new: set[_Shape]
) -> Iterator[int]:
    for position, shape in enumerate(shapes):
        if shape in new:
            yield position
        if shape not in old:
            return
