"""Path consistency on its own: all that follows from constraints, three intervals at a time."""

from collections.abc import Iterable

from reasoner.errors import LimitError
from reasoner.evidence import Statement
from reasoner.temporal.constraints import Constraint, Instant
from reasoner.temporal.links import as_seen, ends_of, link_for
from reasoner.temporal.relations import Relation


def path_consistent(facts: Iterable[Constraint | Statement[Constraint]]) -> list[Constraint] | None:
    """Narrow each relation by those around it, and list each pair of which something is known.

    None means that the constraints cannot all hold. A list means that they can only if every
    relation `is_ord_horn`, and its relations need not be the tightest. `Network` is exact.

    >>> known = [Constraint("a", Relation.DURING, "b"), Constraint("b", Relation.MEETS, "c")]
    >>> [each.describe() for each in path_consistent(known)]
    ['a is during b', 'a is before c', 'b meets c']
    """
    import numpy as np

    from reasoner.temporal.dense.matrices import closed_matrix
    from reasoner.temporal.dense.tables import ANY, MAX_INTERVALS

    constraints = [fact.content if isinstance(fact, Statement) else fact for fact in facts]
    names = sorted({end: None for each in constraints for end in ends_of(each)}, key=repr)
    if len(names) > MAX_INTERVALS:
        raise LimitError(
            f"there are {len(names):,} intervals, and path consistency takes {MAX_INTERVALS:,}"
        )
    numbers = {name: number for number, name in enumerate(names)}
    links = (link_for(each, numbers) for each in constraints)
    edges = np.array([(link.first, link.relation._value_, link.second) for link in links], np.int32)
    if (matrix := closed_matrix(len(names), edges.reshape(-1, 3))) is None:
        return None
    rows, columns = np.nonzero(np.triu(matrix != ANY, 1))
    values = matrix[rows, columns].tolist()
    relations = {value: Relation(value) for value in set(values)}
    found = [
        Constraint(names[row], relations[value], names[column])
        for row, value, column in zip(rows.tolist(), values, columns.tolist(), strict=True)
    ]
    if Instant not in map(type, names):
        return found
    return [
        Constraint(first, seen, second)
        for first, relation, second in found
        if (seen := as_seen(first, relation, second)) is not as_seen(first, Relation.ANY, second)
    ]
