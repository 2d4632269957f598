"""Networks of constraints between intervals: what follows from them, and why."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from reasoner.errors import ReasonerError
from reasoner.evidence import Statement
from reasoner.temporal.constraints import (
    EPOCH,
    Amount,
    Constraint,
    Endpoint,
    Gap,
    Instant,
    Label,
    start,
)
from reasoner.temporal.derivations import derivation, truism
from reasoner.temporal.endpoints import MAX_TABULATED, check_closable
from reasoner.temporal.facts import Evidence, Fact, Facts, Statements, check_type, content_of
from reasoner.temporal.incremental import Witness
from reasoner.temporal.links import Link, as_seen
from reasoner.temporal.relations import Relation
from reasoner.temporal.repairs import cheapest_repair
from reasoner.temporal.snapshot import Snapshot

if TYPE_CHECKING:
    import networkx

    from reasoner.temporal.large import LargeNetwork

LARGE = 10_000
"""From this many facts, a convex network is kept in arrays."""

_WORTH_ARRAYS = 100_000  # passing this many links in plain searches costs as much as loading arrays
_REBUILDS = 20  # a witness costs about as much as checking a large network afresh this often
_COST_OF_AN_ASSUMPTION = 1e-4  # beside 1 for what is stated


class InconsistentError(ReasonerError):
    """A question about constraints that cannot all hold."""


class Dropped(NamedTuple):
    """A statement that a repair gives up, and a minimal set of those kept that rule it out."""

    statement: Statement[Any]
    ruled_out_by: tuple[Statement[Any], ...]


class Network:
    """A set of constraints and gaps. Every answer is exact, and ignores their order.

    `label` names an interval in claims. `budget` bounds the search that each question needs where
    relations are not convex; past it, the question raises `UndecidedError`. Where
    statements are costly to make, pass bare constraints, and as `evidence` a function that gives
    the statement of each. It is called only when something has to be cited or changed.

    >>> network = Network([
    ...     Constraint("the failure", Relation.DURING, "the storm"),
    ...     Constraint("the audit", Relation.AFTER, "the storm"),
    ... ])
    >>> why = network.explain("the failure", "the audit")
    >>> why.claim, why.rule
    ('the failure is before the audit', 'during, then before')
    """

    def __init__(
        self,
        facts: Iterable[Fact] = (),
        *,
        label: Label = str,
        budget: int = 1_000_000,
        evidence: Evidence | None = None,
    ) -> None:
        self._label = label
        self._budget = budget
        self._facts = Facts(facts, label, evidence)
        self._rebuilds = 0
        self._links_passed = 0
        self._latest: Snapshot | None = None
        self._witness: Witness | None = None

    @classmethod
    def from_networkx(cls, graph: networkx.DiGraph, *, label: Label = str) -> Network:
        """Read each edge's `gap` or `relation`, and its `statement` if that says the same.

        A relation may be given in words.
        """
        if not graph.is_directed():
            raise TypeError("an undirected graph does not say which interval comes first")

        def fact(first: Hashable, second: Hashable, data: dict[str, Any]) -> Any:
            relation, statement = data.get("relation", Relation.ANY), data.get("statement")
            relation = Relation.parse(relation) if isinstance(relation, str) else relation
            content = data.get("gap") or Constraint(first, relation, second)
            is_current = statement and (statement.content == content or len(data) == 1)
            return statement if is_current else content

        return cls((fact(*edge) for edge in graph.edges(data=True)), label=label)

    def to_networkx(self) -> networkx.MultiDiGraph:
        """Build a graph with an edge a fact: its `statement`, and its `relation` or `gap`."""
        import networkx

        graph = networkx.MultiDiGraph()
        for statement in self.statements:
            match statement.content:
                case Gap(first, second) as gap:
                    graph.add_edge(first.interval, second.interval, gap=gap, statement=statement)
                case Constraint(one, relation, other):
                    graph.add_edge(one, other, relation=relation, statement=statement)
        return graph

    @property
    def intervals(self) -> tuple[Hashable, ...]:
        return (self._large or self._snapshot).intervals

    @property
    def statements(self) -> Statements:
        """The statement of each fact, in an order that does not depend on the input's."""
        return self._snapshot.statements

    def add(self, fact: Fact) -> None:
        """Add one fact. `is_consistent` and `relation` then redo only the part that it disturbs."""
        check_type(fact)
        if witness := self._before_change():
            witness.add(content_of(fact))
        self._facts.add(fact)

    def retract(self, fact: Fact) -> None:
        """Take back one fact, or one statement of it. Raise ValueError if there is none."""
        witness = self._before_change()
        self._facts.remove(fact)
        if witness:
            witness.retract(content_of(fact))

    def is_consistent(self) -> bool:
        """Whether some timeline satisfies every fact."""
        if self._witness and (known := self._witness.is_consistent) is not None:
            return known
        self._witness = None
        return self._large.graph.is_consistent if self._large else self._snapshot.is_consistent

    def conflicts(self) -> list[Statements]:
        """Find minimal sets that cannot hold. They are disjoint, and all the rest can hold.

        If the budget runs out after some are found, `PartialConflictsError` has them.
        """
        if not self._large:
            return self._snapshot.conflicts()
        found, suspects = self._large.conflicts(few=LARGE)
        return found + self._narrowed(suspects).conflicts()

    def repair(self, cost: Callable[[Statement[Any]], float] | None = None) -> list[Dropped]:
        """Find the cheapest statements to give up so that the rest can hold. Nothing is changed.

        Costs are finite and positive. By default a statement costs its confidence, and an
        assumption next to nothing.
        """
        snapshot = self._narrowed(self._large.suspects()) if self._large else self._snapshot
        price = cost or _default_cost

        def cost_of(link: Link) -> float:
            if not 0 < (found := price(snapshot.statements[link.origin])) < math.inf:
                raise ValueError("a statement's cost must be positive and finite")
            return found

        return [
            Dropped(
                snapshot.statements[link.origin],
                snapshot.cite(each for each in conflict if each != link),
            )
            for island in snapshot.islands
            if island.case is None
            for link, conflict in cheapest_repair(island.links, cost_of, self._budget).items()
        ]

    def relation(self, first: Hashable, second: Hashable) -> Relation:
        """Find the tightest relation that holds: `Relation.ANY` if nothing is known."""
        self._require_consistency()
        if first == second:
            return Relation.EQUALS
        if self._latest is None and self._witness and self._witness.is_exact:
            return as_seen(first, self._witness.relation(first, second), second)
        return as_seen(first, self._searcher(first).relation(first, second), second)

    def related(self, interval: Hashable, relation: Relation) -> list[Hashable]:
        """List the other intervals that must have a relation to one, in the order of `intervals`.

        >>> Network([Constraint("dawn", Relation.MEETS, "day")]).related("day", Relation.PRECEDES)
        ['dawn']
        """
        self._require_consistency()
        found = self._searcher(interval).related(interval, relation)
        return [each for each in found if each not in (interval, EPOCH)]

    def closure(self) -> Iterator[Constraint]:
        """Yield the tightest relation of each pair of which anything is known, from both sides."""
        self._require_consistency()
        if self._large:
            check_closable(self._large.graph.largest_island())
        # Constraint's own constructor is twice as slow, and this loop is quadratic.
        intervals, new = self.intervals, tuple.__new__
        found = (
            new(Constraint, (intervals[first], relation, intervals[second]))
            for island in self._snapshot.islands
            for first, relation, second in island.closure()
        )
        return _as_seen(found) if Instant in map(type, intervals) else found

    def gap(self, first: Endpoint, second: Endpoint) -> Gap:
        """Find the tightest limits on the time between two endpoints. A limit may be unattained."""
        if not isinstance(first, Endpoint) or not isinstance(second, Endpoint):
            raise TypeError("expected an endpoint: start(interval) or end(interval)")
        self._require_consistency()
        island, numbers = self._snapshot.island_of(first[0], second[0]), self._snapshot.numbers
        if island is None:
            return Gap(first, second)
        one, other = (2 * numbers[interval] + is_end for interval, is_end in (first, second))
        return Gap(first, second, *island.limits(one, other))

    def bounds(self, point: Endpoint) -> tuple[Amount, Amount]:
        """Find the earliest and the latest time of an endpoint, in seconds from `EPOCH`."""
        gap = self.gap(start(EPOCH), point)
        return gap.least, gap.most

    def timeline(self) -> dict[Hashable, tuple[Amount, Amount]]:
        """Give each interval a start and an end, so that every fact holds."""
        self._require_consistency()
        return (self._large or self._snapshot).timeline()

    def reduction(self) -> Network:
        """Build a network that says the same, in which no fact follows from the others."""
        self._require_consistency()
        kept = (link for island in self._snapshot.islands for link in island.reduction())
        return Network(self._snapshot.cite(kept), label=self._label, budget=self._budget)

    def explain(
        self, first: Hashable, second: Hashable, relation: Relation | None = None
    ) -> Statement[Constraint]:
        """Derive the tightest relation, or a looser `relation`, from a minimal set of statements.

        Where one statement says exactly that, it is returned itself.
        """
        tightest = self.relation(first, second)
        goal = Constraint(first, tightest if relation is None else relation, second)
        if tightest not in goal.relation:
            raise ValueError(f"it does not follow that {goal.describe(self._label)}")
        if first == second or as_seen(first, Relation.ANY, second) in goal.relation:
            return truism(goal, self._label)
        snapshot = self._narrowed(self._large.support(goal)) if self._large else self._snapshot
        return derivation(snapshot, goal, self._label)

    def explain_gap(self, first: Endpoint, second: Endpoint) -> Statement[Gap]:
        """Derive the tightest limits between two endpoints from a minimal set of statements."""
        goal = self.gap(first, second)
        if goal.least == -math.inf and goal.most == math.inf:
            return truism(goal, self._label)
        return derivation(self._snapshot, goal, self._label)

    def _repr_svg_(self) -> str | None:
        from reasoner.temporal.drawing import draw

        return draw(self, self._label) if len(self._facts) < LARGE else None

    @property
    def _snapshot(self) -> Snapshot:
        if self._latest is None:
            self._latest = Snapshot(self._facts.contents(), self._facts.statements, self._budget)
        return self._latest

    @cached_property
    def _large(self) -> LargeNetwork | None:
        return self._arrays if len(self._facts) >= LARGE else None

    @cached_property
    def _arrays(self) -> LargeNetwork | None:
        from reasoner.temporal.large import LargeNetwork

        return LargeNetwork.of(self._facts)

    def _searcher(self, interval: Hashable) -> LargeNetwork | Snapshot:
        """Choose what answers one more question. Many long searches repay the loading of arrays."""
        if self._large:
            return self._large
        island = self._snapshot.island_of(interval, interval)
        if not island or len(island.links) < MAX_TABULATED:
            return self._snapshot
        self._links_passed += len(island.links)
        return (self._arrays if self._links_passed > _WORTH_ARRAYS else None) or self._snapshot

    def _narrowed(self, statements: Statements) -> Snapshot:
        return Snapshot([each.content for each in statements], lambda: statements, self._budget)

    def _before_change(self) -> Witness | None:
        """Set aside all that was worked out, but for a timeline that the change can start from."""
        was_large = vars(self).pop("_large", None) is not None
        vars(self).pop("_arrays", None)
        self._links_passed = 0
        self._rebuilds += was_large
        if not self._witness and (
            (self._latest and self._latest.is_known_consistent)
            or (was_large and not self._rebuilds % _REBUILDS and self._snapshot.is_consistent)
        ):
            old = self._snapshot
            parts = (part for island in old.islands for part in island.case or ())
            self._witness = Witness(old.intervals, ((old.constraints[p.origin], p) for p in parts))
        self._latest = None
        return self._witness

    def _require_consistency(self) -> None:
        if not self.is_consistent():
            raise InconsistentError("the constraints cannot all hold; conflicts() says which")


def _default_cost(statement: Statement[Any]) -> float:
    return statement.confidence * (_COST_OF_AN_ASSUMPTION if statement.is_assumed else 1)


def _as_seen(closure: Iterable[Constraint]) -> Iterator[Constraint]:
    for first, relation, second in closure:
        seen = as_seen(first, relation, second)
        if seen is not as_seen(first, Relation.ANY, second) and EPOCH not in (first, second):
            yield Constraint(first, seen, second)
