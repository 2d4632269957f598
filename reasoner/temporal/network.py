"""Networks of constraints between intervals: what follows from them, and why."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from reasoner.errors import ReasonerError
from reasoner.evidence import Standing, Statement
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
from reasoner.temporal.incremental import Witness
from reasoner.temporal.links import Link, as_seen, link_for
from reasoner.temporal.reasons import chain, disjoint_conflicts
from reasoner.temporal.relations import Relation
from reasoner.temporal.repairs import cheapest_repair
from reasoner.temporal.search import Search
from reasoner.temporal.snapshot import Snapshot

if TYPE_CHECKING:
    import networkx

Fact: TypeAlias = Constraint | Gap | Statement[Constraint] | Statement[Gap]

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
        evidence: Callable[[], Iterable[Statement[Any]]] | None = None,
    ) -> None:
        self._label = label
        self._budget = budget
        self._evidence = evidence
        self._facts = list(facts)
        self._latest: Snapshot | None = None
        self._witness: Witness | None = None

    @classmethod
    def from_networkx(cls, graph: networkx.DiGraph, *, label: Label = str) -> Network:
        """Read each edge's `statement`, or else its `relation`, which may be given in words."""

        def fact(first: Hashable, second: Hashable, data: dict[str, Any]) -> Any:
            relation = data.get("relation", Relation.ANY)
            relation = Relation.parse(relation) if isinstance(relation, str) else relation
            return data.get("statement") or Constraint(first, relation, second)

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
        return self._snapshot.intervals

    @property
    def statements(self) -> tuple[Statement[Any], ...]:
        """The statement of each fact, in an order that does not depend on the input's."""
        return self._snapshot.statements

    def add(self, fact: Fact) -> None:
        """Add one fact. `is_consistent` and `relation` then redo only the part that it disturbs."""
        if witness := self._before_change():
            witness.add(_content(fact))
        self._facts.append(fact)

    def retract(self, fact: Fact) -> None:
        """Take back one fact, or one statement of it. Raise ValueError if there is none."""
        witness, facts = self._before_change(), self._facts
        places = (i for i in reversed(range(len(facts))) if fact in (facts[i], _content(facts[i])))
        if (place := next(places, None)) is None:
            raise ValueError(f"it was not stated that {_content(fact).describe(self._label)}")
        del facts[place]
        if witness:
            witness.retract(_content(fact))

    def is_consistent(self) -> bool:
        """Whether some timeline satisfies every fact."""
        if self._witness and (known := self._witness.is_consistent) is not None:
            return known
        self._witness = None
        return self._snapshot.is_consistent

    def conflicts(self) -> list[tuple[Statement[Any], ...]]:
        """Find minimal sets that cannot hold. They are disjoint, and all the rest can hold."""
        snapshot = self._snapshot
        return [
            snapshot.cite(sorted(conflict, key=lambda link: link.origin))
            for island in snapshot.islands
            if island.case is None
            for conflict in disjoint_conflicts(island.links, Search(self._budget))
        ]

    def repair(self, cost: Callable[[Statement[Any]], float] | None = None) -> list[Dropped]:
        """Find the cheapest statements to give up so that the rest can hold. Nothing is changed.

        Costs must be positive. By default a statement costs its confidence, and an assumption
        next to nothing.
        """
        snapshot, price = self._snapshot, cost or _default_cost

        def cost_of(link: Link) -> float:
            if (found := price(snapshot.statements[link.origin])) <= 0:
                raise ValueError("a statement's cost must be positive")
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
        island, numbers = self._snapshot.island_of(first, second), self._snapshot.numbers
        found = island.relation(numbers[first], numbers[second]) if island else Relation.ANY
        return as_seen(first, found, second)

    def closure(self) -> Iterator[Constraint]:
        """Yield the tightest relation of each pair of which anything is known, from both sides."""
        self._require_consistency()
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
        snapshot, times = self._snapshot, {}
        for island in snapshot.islands:
            own = island.timeline()
            zero = own.get(snapshot.numbers.get(EPOCH, -1), min(own.values()))[0]
            for number, (first, last) in own.items():
                interval = snapshot.intervals[number]
                times[interval] = (
                    first - zero,
                    (first if type(interval) is Instant else last) - zero,
                )
        return {each: times[each] for each in sorted(times, key=times.__getitem__) if each != EPOCH}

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
        is_trivial = first == second or as_seen(first, Relation.ANY, second) in goal.relation
        return self._derivation(goal, is_trivial)

    def explain_gap(self, first: Endpoint, second: Endpoint) -> Statement[Gap]:
        """Derive the tightest limits between two endpoints from a minimal set of statements."""
        goal = self.gap(first, second)
        return self._derivation(goal, goal.least == -math.inf and goal.most == math.inf)

    def _derivation(self, goal: Constraint | Gap, is_trivial: bool) -> Statement[Any]:
        snapshot, rule, premises = self._snapshot, "always true", tuple[Statement[Any], ...]()
        if not is_trivial:
            link = link_for(goal, snapshot.numbers)
            island = snapshot.island_of(
                snapshot.intervals[link.first], snapshot.intervals[link.second]
            )
            links = island.support(link) if island else []
            path = None if link.distance else chain(links, link.first, link.second)
            premises = snapshot.cite(path or links)
            if premises and premises[0].content == goal:
                return premises[0]
            rule = self._name_rule(path, link.relation) if premises else rule
        claim = goal.describe(self._label)
        return Statement(goal, claim, standing=Standing.DERIVED, rule=rule, premises=premises)

    def _name_rule(self, path: list[Link] | None, conclusion: Relation) -> str:
        if path is None:
            return "taken together"
        names = self.intervals
        steps = [as_seen(names[link.first], link.relation, names[link.second]) for link in path]
        if len(path) > 1:
            return ", then ".join(map(str, steps))
        return "the converse" if path[0].relation is conclusion else f"implied by {steps[0]}"

    @property
    def _snapshot(self) -> Snapshot:
        if self._latest is None:
            self._latest = Snapshot([*map(_content, self._facts)], self._statements, self._budget)
        return self._latest

    def _statements(self) -> Iterator[Statement[Any]]:
        for fact in self._evidence() if self._evidence else self._facts:
            yield (
                fact if isinstance(fact, Statement) else Statement(fact, fact.describe(self._label))
            )

    def _before_change(self) -> Witness | None:
        """Set aside all that was worked out, but for a timeline that the change can start from."""
        if self._evidence:
            self._facts, self._evidence = [*self._evidence()], None
        if not self._witness and (old := self._latest) and old.is_known_consistent:
            parts = (part for island in old.islands for part in island.case or ())
            self._witness = Witness(old.intervals, ((old.constraints[p.origin], p) for p in parts))
        self._latest = None
        return self._witness

    def _require_consistency(self) -> None:
        if not self.is_consistent():
            raise InconsistentError("the constraints cannot all hold; conflicts() says which")


def _content(fact: Fact) -> Constraint | Gap:
    return fact.content if isinstance(fact, Statement) else fact


def _default_cost(statement: Statement[Any]) -> float:
    return statement.confidence * (_COST_OF_AN_ASSUMPTION if statement.is_assumed else 1)


def _as_seen(closure: Iterable[Constraint]) -> Iterator[Constraint]:
    for first, relation, second in closure:
        seen = as_seen(first, relation, second)
        if seen is not as_seen(first, Relation.ANY, second) and EPOCH not in (first, second):
            yield Constraint(first, seen, second)
