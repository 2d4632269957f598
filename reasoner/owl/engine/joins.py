"""A conjunction of triple patterns as an SQL join over the table of facts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from reasoner.owl.rules import is_variable, variables
from reasoner.rdf import Term, Triple


@dataclass(frozen=True, slots=True)
class Join:
    """A FROM clause, in which pattern i is the table ti. It holds codes, never user text."""

    tables: str
    values: Mapping[Term, str]
    """An expression for each term of the patterns, by which equal literals are one."""
    spellings: Mapping[Term, str]
    """For a variable that is an object, the term just as the first such fact has it."""


def join(
    patterns: Sequence[Triple],
    sources: Sequence[str],
    code: Callable[[Term], int],
    narrowest: int = 0,
) -> Join:
    """Match each pattern against its source, which is a table and a WHERE clause.

    One table of triples tells a planner nothing about sizes, so the plan is fixed here. What has
    been joined so far goes on the right, where DuckDB builds its hash table, and the facts
    stream past it.
    """
    tables = ""
    values: dict[Term, str] = {}
    for index in _order(patterns, narrowest):
        filters, links = [sources[index]], []
        own: dict[Term, str] = {}
        for column, term in zip("spv", patterns[index], strict=True):
            if not is_variable(term):
                values[term] = str(code(term))
                filters.append(f"{column} = {values[term]}")
            elif own.setdefault(term, column) != column:
                filters.append(f"{column} = {own[term]}")
            elif term in values:
                links.append(f"t{index}.{column} = {values[term]}")
            else:
                values[term] = f"t{index}.{column}"
        scan = f"(FROM {' AND '.join(filters)}) t{index}"
        tables = f"({scan} JOIN {tables} ON {' AND '.join(links) or 'true'})" if tables else scan
    objects = reversed([*enumerate(o for _, _, o in patterns)])
    return Join(tables, values, {o: f"t{index}.o" for index, o in objects if is_variable(o)})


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
