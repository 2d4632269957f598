"""The algebra as arrays, each indexed by a relation's bits."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from reasoner.temporal.relations import Bound, Relation, satisfying

BASICS = len(Relation.ANY)
ANY = Relation.ANY.value

MAX_INTERVALS = 3_000
"""The most that a matrix of relations takes."""

_ALL = np.arange(ANY + 1, dtype=np.uint16)
_HAS = (_ALL[:, None] >> np.arange(BASICS) & 1).astype(bool)


def _united(images: list[int] | list[list[int]]) -> NDArray[np.uint16]:
    """Extend a function of basic relations to all relations, by union."""
    basic = np.array(images, np.uint16)
    table = np.zeros_like(basic[:1])
    for image in basic:
        table = np.concatenate([table, table | image])
    return table


def _convex_hulls() -> NDArray[np.uint16]:
    hulls = np.full_like(_ALL, ANY)
    for earlier, later, strict in product(range(4), range(4), (False, True)):
        allowed = satisfying(Bound(earlier, later, strict)).value
        hulls[_ALL & allowed == _ALL] &= allowed
    return hulls


def _horn_hulls() -> NDArray[np.uint16]:
    hulls = np.where(_IS_HORN, _ALL, ANY).astype(np.uint16)
    for bit in range(BASICS):
        hulls &= hulls[_ALL | 1 << bit]
    return hulls


def _loosest_horn_parts() -> NDArray[np.uint16]:
    parts = np.where(_IS_HORN, _ALL, 0).astype(np.uint16)
    for bit in range(BASICS):
        rivals = parts[_ALL & (ANY ^ 1 << bit)]
        parts = np.where(LOOSENESS[rivals] > LOOSENESS[parts], rivals, parts)
    return parts


CONVERSE = _united([basic.converse.value for basic in Relation.ANY])

COMPOSITION = _united([[a.compose(b).value for b in Relation.ANY] for a in Relation.ANY])
"""Each relation composed with each basic relation."""

SIZE = _HAS.sum(axis=1, dtype=np.uint8)

LOOSENESS = _HAS @ SIZE[COMPOSITION[1 << np.arange(BASICS)]].sum(axis=1, dtype=np.int16)
"""How little a relation restricts others (van Beek and Manchak, 1996)."""

CONVEX_HULL = _convex_hulls()

# Ligozat's test, as in Relation.is_ord_horn: each pair of equal endpoints takes a dimension away.
_TIES = (Relation.MEETS, Relation.MET_BY, Relation.HEAD_TO_HEAD, Relation.TAIL_TO_TAIL)
_FREEDOM = [2 - sum(basic in tie for tie in _TIES) for basic in Relation.ANY]
_DIMENSION = np.where(_HAS, _FREEDOM, -1).max(axis=1)
_IS_HORN = (_ALL == 0) | (_DIMENSION[CONVEX_HULL & ~_ALL] < _DIMENSION)

HORN_HULL = _horn_hulls()
"""The smallest ORD-Horn relation that includes each."""

HORN_PART = _loosest_horn_parts()
"""The loosest ORD-Horn relation that each includes."""
