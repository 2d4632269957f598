"""Path consistency on its own: all that follows from constraints, three intervals at a time."""

from collections.abc import Iterable
from itertools import chain, repeat

from reasoner.errors import LimitError
from reasoner.evidence import Statement
from reasoner.temporal.constraints import Constraint, Gap, Instant
from reasoner.temporal.links import as_seen, link_for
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
    if Gap in map(type, constraints):
        raise TypeError("path consistency takes no gaps; use a Network")
    names = sorted({end: None for each in constraints for end in each[::2]}, key=repr)
    if len(names) > MAX_INTERVALS:
        raise LimitError(
            f"there are {len(names):,} intervals, and path consistency takes {MAX_INTERVALS:,}"
        )
    numbers = {name: number for number, name in enumerate(names)}
    has_instants = Instant in map(type, names)
    if has_instants:
        constraints = [
            each._replace(relation=link_for(each, numbers).relation) for each in constraints
        ]
    cells = ((numbers[one], how._value_, numbers[other]) for one, how, other in constraints)
    edges = np.fromiter(chain.from_iterable(cells), np.int32)
    if (matrix := closed_matrix(len(names), edges.reshape(-1, 3))) is None:
        return None
    rows, columns = np.divmod(np.flatnonzero(matrix != ANY), len(names))
    rows, columns = rows[rows < columns], columns[rows < columns]
    values = matrix[rows, columns].tolist()
    relations = {value: Relation(value) for value in set(values)}
    labels = np.fromiter(names, object, len(names))
    triples = zip(labels[rows], map(relations.get, values), labels[columns], strict=True)
    # Making these takes longer than finding them, and Constraint's constructor would double it.
    found: list[Constraint] = [*map(tuple.__new__, repeat(Constraint), triples)]
    if not has_instants:
        return found
    return [
        Constraint(first, seen, second)
        for first, relation, second in found
        if (seen := as_seen(first, relation, second)) is not as_seen(first, Relation.ANY, second)
    ]
