"""Whole results from an endpoint, however many requests they take."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from reasoner import rdf
from reasoner.errors import EndpointError, InputError
from reasoner.linking.endpoint.cache import Cache, default_folder
from reasoner.linking.endpoint.results import Row, rows_of
from reasoner.linking.endpoint.transport import OutOfTimeError, Transport, address
from reasoner.rdf import Term

TIMEOUT = 130
"""Seconds for one reply: a little more than DBpedia gives a query."""

MAX_ROWS = 1_000_000
BATCH = 200
"""How many terms go in one query."""

_ROUND = 100
_MOST_HALVINGS = 3
_VARIABLE = re.compile(r"(?:AS\s+)\?(\w+)\s*\)|\?(\w+)(?![^(]*\bAS\b)")
_ESCAPE = re.compile(r"\\\\([uU])|\\.")
_LITERAL = re.compile(r'"(?:[^"\\\n\r]|\\.)*"(?:@[a-zA-Z0-9-]+|\^\^<[^\x00-\x20<>"\\]*>)?')


class Endpoint:
    """A SPARQL endpoint, by its URL or as "dbpedia". Nothing is sent until rows are asked for.

    `cache` is a folder, False for none, or True for the user's own. `timeout` is in seconds.
    Every method returns all the rows that it promises, or raises `EndpointError`.
    """

    def __init__(
        self, url: str, *, cache: str | os.PathLike[str] | bool = True, timeout: int | None = None
    ) -> None:
        self.url = address(url)
        folder = Path(cache) if not isinstance(cache, bool) else default_folder() if cache else None
        self._cache = Cache(folder, self.url) if folder else None
        self._transport = Transport(self.url, _seconds(timeout))

    def select(self, columns: str, pattern: str, *, limit: int | None = None) -> list[Row]:
        """The distinct rows of `SELECT columns WHERE { pattern }`, in a fixed order.

        With a `limit` they are whichever the server finds first, since sorting costs it much.
        """
        query = f"SELECT DISTINCT {columns} WHERE {{ {pattern} }}"
        limited = query if limit is None else f"{query} LIMIT {limit:d}"
        if self._cache and (cached := self._cache.get(limited)) is not None:
            return cached
        rows, is_capped = self._request(limited)
        # Not every server says that it has cut a result, but every cap is a round number.
        if rows and len(rows) != limit and (is_capped or len(rows) % _ROUND == 0):
            variables = " ".join(f"?{alias or bare}" for alias, bare in _VARIABLE.findall(columns))
            rows = self._completed(rows, query, variables, limit)
        rows = _distinct(rows)
        if self._cache:
            self._cache.put(limited, rows)
        return rows

    def select_each(
        self,
        columns: str,
        variable: str,
        terms: Iterable[Term],
        pattern: str,
        *,
        limit: int | None = None,
    ) -> list[Row]:
        """As `select`, where a variable is each of some terms. A `limit` is on each batch."""
        ordered = sorted(set(terms))

        def batch(part: Sequence[Term], halvings: int = 0) -> list[Row]:
            try:
                return self.select(columns, f"{values(variable, part)} {pattern}", limit=limit)
            except OutOfTimeError:
                if len(part) == 1 or halvings == _MOST_HALVINGS:
                    raise
            half = len(part) // 2
            return batch(part[:half], halvings + 1) + batch(part[half:], halvings + 1)

        starts = range(0, len(ordered), BATCH)
        return _distinct(row for start in starts for row in batch(ordered[start : start + BATCH]))

    def _request(self, query: str) -> tuple[list[Row], bool]:
        reply = self._transport.send(query)
        return rows_of(reply.body, self.url), reply.is_capped

    def _completed(
        self, first: list[Row], query: str, variables: str, limit: int | None
    ) -> list[Row]:
        total = min(self._count(query), limit or MAX_ROWS + 1)
        if total == len(first):
            return first
        if total > MAX_ROWS:
            raise EndpointError(self.url, f"a result may have {MAX_ROWS:,} rows")
        rows: list[Row] = []
        seen: set[frozenset[tuple[str, Term]]] = set()
        while len(rows) < total:
            # Virtuoso refuses to sort past a fixed row, unless it sorts in a subquery.
            window = f"LIMIT {min(len(first), total - len(rows))} OFFSET {len(rows)}"
            ordered = f"SELECT {variables} WHERE {{ {{ {query} ORDER BY {variables} }} }} {window}"
            page = self._request(ordered)[0]
            new = {frozenset(row.items()) for row in page}
            if not page or not seen.isdisjoint(new):
                break
            rows += page
            seen |= new
        if len(rows) != total:
            message = f"its pages do not add up to the {total:,} rows that it counted"
            raise EndpointError(self.url, f"{message}; the data may have changed meanwhile")
        return rows

    def _count(self, query: str) -> int:
        match self._request(f"SELECT (COUNT(*) AS ?rows) WHERE {{ {{ {query} }} }}")[0]:
            case [{"rows": count}] if rdf.value(count).isdecimal():
                return int(rdf.value(count))
        raise EndpointError(self.url, "the server cut a result short, and would not count its rows")


def values(variable: str, terms: Iterable[Term]) -> str:
    """Bind a variable to each of some IRIs or literals.

    >>> print(values("?name", [rdf.literal('a" } DROP ALL #')]))
    VALUES ?name { "a\\" } DROP ALL #" }
    """
    return f"VALUES {variable} {{ {' '.join(map(written, terms))} }}"


def written(term: Term) -> str:
    """An IRI or a literal, as a query may hold it. Anything else is refused."""
    if not (_LITERAL.fullmatch(term) or (rdf.is_iri(term) and rdf.iri(term[1:-1]) == term)):
        raise InputError(f"{term!r} is neither an IRI nor a literal")
    # SPARQL lets a server expand \u before it parses, which would undo the escape of a backslash.
    return _ESCAPE.sub(lambda m: rf"\\\u{ord(m[1]):04X}" if m[1] else m[0], term)


def _distinct(rows: Iterable[Row]) -> list[Row]:
    return [dict(each) for each in sorted({tuple(sorted(row.items())) for row in rows})]


def _seconds(timeout: int | None) -> int:
    given = str(os.environ.get("REASONER_TIMEOUT") or TIMEOUT if timeout is None else timeout)
    if not (given.isdecimal() and 0 < int(given) < 10**6):
        raise InputError(f'an endpoint\'s time-out is a whole number of seconds, not "{given}"')
    return int(given)
