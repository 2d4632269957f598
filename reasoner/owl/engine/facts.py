"""Coded triples in DuckDB, each with the rule and the round that first gave it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import duckdb
import numpy as np

from reasoner.rdf.table import Codes, in_order

COLUMNS = ("s", "p", "o")

GIVEN, RENAMED = -2, -1
"""In place of a rule's number: a fact that was not derived, and one with equals put for equals."""

_SETTINGS: dict[str, Any] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
}

# `v` is the object's value, on which rules join, and `o` is its spelling. A fact is retired once
# one of its terms has another for a representative; it is then needed only for proofs.
_SCHEMA = """
    SET disabled_optimizers = 'join_order,build_side_probe_side';
    SET enable_progress_bar = false;
    CREATE TABLE facts (s INT, p INT, o INT, v INT, rule INT, round INT);
    CREATE TABLE retired AS
        SELECT *, s AS next_s, p AS next_p, o AS next_o, round AS next_round FROM facts;
    CREATE VIEW history AS FROM facts UNION ALL SELECT s, p, o, v, rule, round FROM retired;
    CREATE TABLE candidates (s INT, p INT, o INT, rule INT);
"""


def one_of(column: str, codes: Collection[int]) -> str:
    """An SQL condition. A long list goes as one string, which is much quicker to parse."""
    listed = ",".join(map(str, codes))
    if len(codes) > 50:
        return f"{column} IN (SELECT unnest(string_split('{listed}', ','))::INT)"
    return f"{column} IN ({listed})" if codes else "false"


class Facts:
    def __init__(self, given: Codes, synonyms: Mapping[int, int]) -> None:
        self._database = duckdb.connect(config=_SETTINGS)
        self._database.execute(_SCHEMA)
        with self._lent(_pairs(synonyms), ("o", "v")):
            self._database.execute("CREATE TABLE synonyms AS FROM lent")
        with self._lent(in_order(given[:, [1, 2, 0]]), ("p", "o", "s")):
            self._insert(f"SELECT *, {GIVEN} AS rule FROM lent", 0, is_sorted=not synonyms)

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        return self._database.execute(query).fetchall()

    def array(self, query: str) -> Codes:
        return np.column_stack([*self._database.execute(query).fetchnumpy().values()])

    def propose(self, queries: Sequence[str]) -> None:
        """Make candidates of the rows (s, p, o, rule) of some queries."""
        if queries:
            self._database.execute(f"INSERT INTO candidates {' UNION ALL '.join(queries)}")

    def propose_rows(self, rows: Codes, rule: int) -> None:
        with self._lent(rows, COLUMNS):
            self.propose([f"SELECT *, {rule} FROM lent"])

    def commit(self, round_: int) -> None:
        """Make facts of the candidates that are new."""
        # The inner join spares DuckDB a hash table of all the facts.
        self._insert(
            "SELECT s, p, o, min(rule) AS rule FROM candidates"
            " ANTI JOIN (FROM facts SEMI JOIN candidates USING (s, p, o)) USING (s, p, o)"
            " GROUP BY s, p, o",
            round_,
        )
        self._database.execute("CREATE OR REPLACE TABLE candidates AS FROM candidates LIMIT 0")

    def rename(self, moves: Mapping[int, int], round_: int, is_link: str) -> None:
        """Retire the facts that have any of some terms, for copies with those terms replaced.

        Only a link gets a copy, which displaces any mere path. Paths are then found from links.
        """
        is_stale = " OR ".join(f"{column} IN (SELECT old FROM lent)" for column in COLUMNS)
        renamed = ", ".join(f"coalesce(m{column}.new, {column})" for column in COLUMNS)
        joins = " ".join(f"LEFT JOIN lent m{each} ON {each} = m{each}.old" for each in COLUMNS)
        is_displaced = f"NOT ({is_link}) AND (s, p, o) IN (SELECT (s, p, o) FROM candidates)"
        with self._lent(_pairs(moves), ("old", "new")):
            self._database.execute(
                f"INSERT INTO retired SELECT stale.*, {renamed}, {round_}"
                f" FROM (FROM facts WHERE {is_stale}) stale {joins};"
                f"DELETE FROM facts WHERE {is_stale};"
                f"INSERT INTO candidates SELECT next_s, next_p, next_o, {RENAMED} FROM retired"
                f" WHERE next_round = {round_} AND {is_link};"
                f"INSERT INTO retired BY NAME FROM facts WHERE {is_displaced};"
                f"DELETE FROM facts WHERE {is_displaced}"
            )
        self.commit(round_)

    def stop_threads(self) -> None:
        """Work in the caller's thread alone from now on, so that a forked process can too."""
        self._database.execute("SET threads = 1")
        with suppress(duckdb.CatalogException):  # not every version has these
            self._database.execute("SET async_threads = 0")

    def _insert(self, query: str, round_: int, is_sorted: bool = False) -> None:
        # In order of predicate, so that a scan for one can skip the blocks of others.
        self._database.execute(
            f"INSERT INTO facts SELECT s, p, o, coalesce(v, o), rule, {round_}"
            f" FROM ({query}) LEFT JOIN synonyms USING (o) {'' if is_sorted else 'ORDER BY p'}"
        )

    @contextmanager
    def _lent(self, rows: Codes, names: Sequence[str]) -> Iterator[None]:
        """Let SQL read an array as the table `lent`."""
        self._database.register("lent", dict(zip(names, rows.T.copy(), strict=True)))
        try:
            yield
        finally:
            self._database.unregister("lent")


def _pairs(mapping: Mapping[int, int]) -> Codes:
    return np.array([*mapping.items()], np.int32).reshape(-1, 2)
