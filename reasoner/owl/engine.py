"""Datalog over triples, on DuckDB.

Evaluation is semi-naive (Bancilhon, "Naive evaluation of recursively defined relations", 1986):
each round joins only where some premise is new. For a body B1 … Bn, that is the union over i of

    old(B1) ⋈ … ⋈ old(Bi-1) ⋈ new(Bi) ⋈ all(Bi+1) ⋈ … ⋈ all(Bn).

A fact keeps only its rule and its round, from which its premises are found again on demand (Zhao,
Subotić and Scholz, "Debugging large-scale Datalog", 2020).
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, TypeAlias

import duckdb

from reasoner.errors import LimitError
from reasoner.owl.joins import COLUMNS, join
from reasoner.owl.rules import Rule, is_variable
from reasoner.rdf import Term, Triple

Pattern: TypeAlias = tuple[Term | None, Term | None, Term | None]
_Shape: TypeAlias = tuple[int | None, int | None]
"""The predicate and object of some fact, with None for any."""

_SETTINGS: dict[str, Any] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}


@dataclass(frozen=True, slots=True)
class Inference:
    """One use of a rule."""

    rule: Rule
    values: Mapping[Term, Term]

    @property
    def premises(self) -> list[Triple]:
        return [_substitute(pattern, self.values) for pattern in self.rule.body]


class Model:
    """The least set of facts that holds the given triples and is closed under the rules.

    No fact has a literal as its subject or predicate. Facts whose predicate is a blank node are
    not RDF, and only a pattern that names their predicate finds them.
    """

    def __init__(self, triples: Iterable[Triple], rules: Sequence[Rule]) -> None:
        self._rules = rules
        stated = list(chain.from_iterable(triples))
        patterns = [pattern for rule in rules for pattern in (*rule.body, rule.head)]
        constants = {term for term in chain(*patterns) if not is_variable(term)}
        # Codes sort as their terms do: literals, then IRIs, then blank nodes. So a range tells
        # a term's kind, and ORDER BY gives the same result whatever the order of the input.
        self._terms = sorted(constants.union(stated))
        self._codes = {term: code for code, term in enumerate(self._terms)}
        self._first_iri = bisect_left(self._terms, "<")
        self._first_blank = bisect_left(self._terms, "_")
        self._constants = sorted(self._codes[term] for term in constants)
        self._database = duckdb.connect(config=_SETTINGS)
        try:
            self._load(stated)
            self._saturate()
        except duckdb.OutOfMemoryException:
            raise LimitError("the triples that follow do not fit in memory") from None

    def match(self, pattern: Pattern) -> list[Triple]:
        """The facts that fit a pattern, sorted."""
        terms = self._terms
        rows = self._rows(f"SELECT s, p, o FROM facts WHERE {self._fits(pattern)} ORDER BY ALL")
        return [(terms[s], terms[p], terms[o]) for s, p, o in rows]

    def count(self, pattern: Pattern) -> int:
        return int(self._rows(f"SELECT count(*) FROM facts WHERE {self._fits(pattern)}")[0][0])

    def distinct(self, position: int, pattern: Pattern) -> set[Term]:
        """The terms at one position of the facts that fit a pattern."""
        rows = self._rows(
            f"SELECT DISTINCT {COLUMNS[position]} FROM facts WHERE {self._fits(pattern)}"
        )
        return {self._terms[code] for (code,) in rows}

    def inference(self, fact: Triple) -> Inference | None:
        """How a fact was first derived, from earlier facts alone. None if it was given."""
        [(index, round_)] = self._rows(f"SELECT rule, round FROM facts WHERE {self._fits(fact)}")
        if index is None:
            return None
        rule = self._rules[index]
        values = {
            name: term for name, term in zip(rule.head, fact, strict=True) if is_variable(name)
        }
        body = [_substitute(pattern, values) for pattern in rule.body]
        matches = join(body, [f"round < {round_}"] * len(body), self._codes)
        if matches.columns:
            effort = " + ".join(f"t{position}.round" for position in range(len(body)))
            [(_, *codes)] = self._rows(
                f"SELECT {effort}, {', '.join(matches.columns.values())} FROM {matches.tables}"
                " ORDER BY ALL LIMIT 1"
            )
            values.update(zip(matches.columns, (self._terms[code] for code in codes), strict=True))
        return Inference(rule, values)

    def _load(self, stated: Sequence[Term]) -> None:
        self._database.execute(
            "SET disabled_optimizers = 'join_order,build_side_probe_side';"
            "SET enable_progress_bar = false;"
            "CREATE TABLE facts (s INT, p INT, o INT, rule INT, round INT);"
            "CREATE TABLE candidates (s INT, p INT, o INT, rule INT)"
        )
        if not stated:
            return
        # Columns travel as text, which is quick and needs no data frame library.
        numerals = {term: str(code) for term, code in self._codes.items()}
        columns = [",".join(map(numerals.__getitem__, stated[start::3])) for start in range(3)]
        unpacked = ", ".join(f"unnest(string_split(?, ','))::INT AS {name}" for name in COLUMNS)
        self._database.execute(
            f"INSERT INTO facts SELECT DISTINCT s, p, o, NULL, 0 FROM (SELECT {unpacked})"
            " ORDER BY p",
            columns,
        )

    def _saturate(self) -> None:
        needs = [[self._shape(pattern) for pattern in rule.body] for rule in self._rules]
        old: set[_Shape] = set()
        for latest in count():
            if not (new := self._shapes(latest)):
                return
            present = old | new
            for index, shapes in enumerate(needs):
                if present.issuperset(shapes):
                    for position in _positions_to_try(shapes, old, new):
                        self._fire(index, position, latest)
            self._keep_new_candidates(latest + 1)
            old = present

    def _shape(self, pattern: Triple) -> _Shape:
        return self._codes.get(pattern[1]), self._codes.get(pattern[2])

    def _shapes(self, round_: int) -> set[_Shape]:
        """Summarise the facts of a round, well enough to skip the rules that cannot fire."""
        constants = f"SELECT unnest({self._constants}::INT[])"
        rows = self._rows(
            f"SELECT DISTINCT p, CASE WHEN o IN ({constants}) THEN o END"
            f" FROM facts WHERE round = {round_}"
        )
        return {shape for p, o in rows for shape in ((p, o), (p, None), (None, o), (None, None))}

    def _fire(self, index: int, position: int, latest: int) -> None:
        """Apply a rule with the premise at one position taken from the latest round."""
        rule = self._rules[index]
        later = len(rule.body) - position - 1
        rounds = [f"round < {latest}"] * position + [f"round = {latest}"] + ["true"] * later
        matches = join(rule.body, rounds, self._codes, narrowest=position)
        s, p, o = (matches.columns.get(term) or self._codes[term] for term in rule.head)
        self._database.execute(
            f"INSERT INTO candidates SELECT DISTINCT {s}, {p}, {o}, {index} FROM {matches.tables}"
            f" WHERE {s} >= {self._first_iri} AND {p} >= {self._first_iri}"
        )

    def _keep_new_candidates(self, round_: int) -> None:
        # The inner join spares DuckDB a hash table of all the facts.
        self._database.execute(
            f"INSERT INTO facts SELECT s, p, o, min(rule), {round_} FROM candidates"
            " ANTI JOIN (FROM facts SEMI JOIN candidates USING (s, p, o)) USING (s, p, o)"
            " GROUP BY s, p, o;"
            "CREATE OR REPLACE TABLE candidates AS FROM candidates LIMIT 0"
        )

    def _fits(self, pattern: Pattern) -> str:
        tests = [
            f"{column} = {self._codes.get(term, -1)}"
            for column, term in zip(COLUMNS, pattern, strict=True)
            if term is not None
        ]
        if pattern[1] is None:
            tests.append(f"p < {self._first_blank}")
        return " AND ".join(tests)

    def _rows(self, query: str) -> list[tuple[Any, ...]]:
        return self._database.execute(query).fetchall()


def _positions_to_try(
    shapes: Sequence[_Shape], old: set[_Shape], new: set[_Shape]
) -> Iterator[int]:
    for position, shape in enumerate(shapes):
        if shape in new:
            yield position
        if shape not in old:
            return


def _substitute(pattern: Triple, values: Mapping[Term, Term]) -> Triple:
    s, p, o = (values.get(term, term) for term in pattern)
    return s, p, o
