"""A conjunction of triple patterns as an SQL join over the table of facts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from reasoner.owl.rules import is_variable, variables
from reasoner.rdf import Term, Triple

COLUMNS = ("s", "p", "o")


@dataclass(frozen=True, slots=True)
class Join:
    """A FROM clause, and the column that holds each variable. It holds codes, never user text."""

    tables: str
    columns: Mapping[Term, str]


def join(
    patterns: Sequence[Triple],
    conditions: Sequence[str],
    codes: Mapping[Term, int],
    narrowest: int = 0,
) -> Join:
    """Match each pattern against the facts that meet its condition.

    One table of triples tells a planner nothing about sizes, so the plan is fixed here. What has
    been joined so far goes on the right, where DuckDB builds its hash table, and the facts
    stream past it.
    """
    tables = ""
    columns: dict[Term, str] = {}
    for index in _order(patterns, narrowest):
        filters, links = [conditions[index]], []
        own: dict[Term, str] = {}
        for column, term in zip(COLUMNS, patterns[index], strict=True):
            if not is_variable(term):
                filters.append(f"{column} = {codes[term]}")
            elif own.setdefault(term, column) != column:
                filters.append(f"{column} = {own[term]}")
            elif term in columns:
                links.append(f"t{index}.{column} = {columns[term]}")
            else:
                columns[term] = f"t{index}.{column}"
        scan = f"(FROM facts WHERE {' AND '.join(filters)}) t{index}"
        tables = f"({scan} JOIN {tables} ON {' AND '.join(links) or 'true'})" if tables else scan
    return Join(tables, columns)


def _order(patterns: Sequence[Triple], narrowest: int) -> list[int]:
    """Keep the written order, but avoid cross products and take the narrowest pattern early."""
    order, waiting = [0], list(range(1, len(patterns)))
    bound = variables(patterns[0])
    while waiting:
        # Sharing only a class or a constant with the rest narrows little.
        ranks = [
            (
                bound.isdisjoint(patterns[index]),
                index != narrowest or bound.isdisjoint(patterns[index][:2]),
                index,
            )
            for index in waiting
        ]
        chosen = min(ranks)[-1]
        waiting.remove(chosen)
        order.append(chosen)
        bound |= variables(patterns[chosen])
    return order
