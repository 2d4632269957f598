"""A search for a timeline, which moves one interval at a time to where it breaks least.

Thornton, Beaumont, Sattar and Maher, "A Local Search Approach to Modelling and Solving Interval
Algebra Problems", 2004, with weights that grow on the edges that stay broken (Morris, "The Breakout
Method", 1993). It finds timelines far beyond the reach of backtracking, but refutes nothing.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reasoner.temporal.compiling import kernel
from reasoner.temporal.dense.tables import CONVERSE
from reasoner.temporal.relations import Relation

# An interval cuts time into five zones: before it, its start, inside it, its end and after it.
_ZONES = [(0, 1), (2, 2), (3, 4), (5, 5), (6, 7)]
_BASIC = np.array(
    [[Relation.between((s, e), (2, 5)).value if s < e else 0 for _, e in _ZONES] for s, _ in _ZONES]
)
"""The relation to an interval of one that starts in one zone of it and ends in another."""

_SWEEPS = 8  # in a round, of which the first moves even the intervals that break nothing
_FORGETTING = 1 / 3000  # the chance in each sweep that an edge which holds loses some weight
_MAX_DEGREE = 500  # a move takes its square, so a hub stays put and its neighbours move
_COUNTS = np.dtype([("work", np.int64), ("seed", np.uint64)])


class _Walk(NamedTuple):
    edges: NDArray[np.int32]
    arcs: NDArray[np.int32]
    """Rows of relation, neighbour and edge. An interval's run from its offset to the next."""
    offsets: NDArray[np.int64]
    times: NDArray[np.float64]
    weights: NDArray[np.int64]
    is_troubled: NDArray[np.bool_]
    counts: NDArray[Any]


class _Slots(NamedTuple):
    """Where the interval that is moving can go.

    An odd slot is an instant at which some neighbour starts or ends, and an even one is a gap.
    """

    instants: NDArray[np.float64]
    points: NDArray[np.int64]
    """The neighbours' endpoints in order of time: twice an arc's place, and 1 more for an end."""
    of_point: NDArray[np.int64]
    steps: NDArray[np.int64]
    """How much more it costs to end in each slot than in the next."""


class LocalSearch:
    """A walk from some starts and ends. It runs a stretch at a time, and is always the same."""

    def __init__(self, times: ArrayLike, edges: NDArray[np.int32]) -> None:
        self.times = np.array(times, np.float64)
        size, edges = len(self.times), edges[edges[:, 0] != edges[:, 2]]
        first, relation, second = edges.T
        numbers, owners = np.arange(len(edges)), np.concatenate([first, second])
        arcs = np.hstack([[relation, second, numbers], [CONVERSE[relation], first, numbers]]).T
        degrees = np.bincount(owners, minlength=size)
        self._walk = _Walk(
            edges=edges,
            arcs=np.ascontiguousarray(arcs[owners.argsort(kind="stable")], np.int32),
            offsets=np.concatenate([[0], degrees.cumsum()]),
            times=self.times,
            weights=np.ones(len(edges), np.int64),
            is_troubled=np.zeros(size, np.bool_),
            counts=np.zeros(1, _COUNTS),
        )
        self._is_closed = False
        room = 4 * _MAX_DEGREE + 2
        self._slots = _Slots(np.empty(room), *np.empty((3, room), np.int64))

    @property
    def work(self) -> int:
        return int(self._walk.counts[0]["work"])

    def run(self, work: int) -> bool:
        """Tell whether `times` now satisfies every edge."""
        limit = self.work + work
        while self.work < limit and not self._is_closed:
            # Moves split gaps, so the instants are spread out again before precision runs out.
            self.times[:] = np.unique(self.times, return_inverse=True)[1].reshape(-1, 2)
            if _round(self._walk, self._slots, limit):
                return True
        return False

    def close(self) -> None:
        """Cut short a stretch on another thread, whose result is no longer wanted."""
        self._is_closed = True


@kernel
def _round(walk: _Walk, slots: _Slots, limit: int) -> bool:
    for sweep in range(_SWEEPS):
        for interval in range(len(walk.times)):
            if walk.counts[0].work >= limit:
                return False
            if not sweep or walk.is_troubled[interval]:
                _move(walk, slots, interval)
            walk.is_troubled[interval] = False
        if _reweigh(walk):
            return True
    return False


@kernel
def _reweigh(walk: _Walk) -> bool:
    """Add weight to each broken edge, and tell whether there is none."""
    edges, times, all_hold = walk.edges, walk.times, True
    walk.counts[0].work += len(edges)
    for edge in range(len(edges)):
        first, second = edges[edge, 0], edges[edge, 2]
        basic = _BASIC[_zone(times[first, 0], times[second]), _zone(times[first, 1], times[second])]
        if not edges[edge, 1] & basic:
            walk.weights[edge] += 1
            walk.is_troubled[first] = walk.is_troubled[second] = True
            all_hold = False
        elif walk.weights[edge] > 1 and _random(walk) < _FORGETTING:
            walk.weights[edge] -= 1
    return all_hold


@kernel
def _move(walk: _Walk, slots: _Slots, interval: int) -> None:
    """Try each slot for the start, and each for the end. Ties are broken at random."""
    arcs = walk.arcs[walk.offsets[interval] : walk.offsets[interval + 1]]
    if not 0 < len(arcs) <= _MAX_DEGREE:
        return
    last = _lay_out(walk, slots, arcs)
    walk.counts[0].work += last * last // 16 + 4 * last
    slots.steps[: last + 1] = 0
    for arc in range(len(arcs)):
        _charge(walk, slots, arcs, arc, last, 0, 1)
    noise, stride = int(_random(walk) * 2**32), int(_random(walk) * 2**32)
    best, best_start, best_end = 1 << 62, 0, 0
    passed = 0
    for start in range(last + 1):
        # At an instant the start reaches some endpoints, and in the gap after it passes them.
        place = passed
        while place < 2 * len(arcs) and slots.of_point[slots.points[place]] <= start:
            point = slots.points[place]
            zone = 2 * (point & 1) + 2 - (start & 1)
            _charge(walk, slots, arcs, point >> 1, last, zone - 1, -1)
            _charge(walk, slots, arcs, point >> 1, last, zone, 1)
            place += 1
        if not start & 1:
            passed = place
        cost = 0
        for end in range(last, start + (start & 1) - 1, -1):
            cost += slots.steps[end]
            noise += stride
            key = cost << 32 | noise & 0xFFFFFFFF
            if key < best:
                best, best_start, best_end = key, start, end
    one, other = _time_in(walk, slots, best_start), _time_in(walk, slots, best_end)
    if one != other:
        walk.times[interval, 0], walk.times[interval, 1] = min(one, other), max(one, other)


@kernel
def _lay_out(walk: _Walk, slots: _Slots, arcs: NDArray[np.int32]) -> int:
    """Sort the neighbours' endpoints into slots, and give the last slot."""
    instants, points = slots.instants, slots.points
    for point in range(2 * len(arcs)):
        time, place = walk.times[arcs[point >> 1, 1], point & 1], point
        while place and instants[place] > time:
            instants[place + 1], points[place] = instants[place], points[place - 1]
            place -= 1
        instants[place + 1], points[place] = time, point
    count = 0
    for place in range(2 * len(arcs)):
        if not count or instants[place + 1] != instants[count]:
            count += 1
        instants[count] = instants[place + 1]
        slots.of_point[points[place]] = 2 * count - 1
    instants[0] = min(instants[1] - 1, 0)
    instants[count + 1] = max(instants[count] + 1, 2 * len(walk.times))
    return 2 * count


@kernel
def _charge(
    walk: _Walk, slots: _Slots, arcs: NDArray[np.int32], arc: int, last: int, zone: int, sign: int
) -> None:
    """Add an arc's weight to the ends that break it, given the zone of the start."""
    start, end = slots.of_point[2 * arc], slots.of_point[2 * arc + 1]
    weight, later = sign * walk.weights[arcs[arc, 2]], 0
    for back, slot in enumerate((last, end, end - 1, start, start - 1)):
        cost = 0 if arcs[arc, 0] & _BASIC[zone, 4 - back] else weight
        slots.steps[slot] += cost - later
        later = cost


@kernel
def _time_in(walk: _Walk, slots: _Slots, slot: int) -> float:
    low, high = slots.instants[(slot + 1) // 2], slots.instants[slot // 2 + 1]
    return float(low + (high - low) * (0.25 + _random(walk) / 2))


@kernel
def _zone(time: float, span: NDArray[np.float64]) -> int:
    return int(time >= span[0]) + int(time > span[0]) + int(time >= span[1]) + int(time > span[1])


@kernel
def _random(walk: _Walk) -> float:
    """Knuth's MMIX generator."""
    counts = walk.counts[0]
    counts.seed = counts.seed * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return float(counts.seed >> np.uint64(11)) / 2**53
