"""Networks of constraints between intervals: what follows from them, and why."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from reasoner.errors import ReasonerError
from reasoner.evidence import Standing, Statement
from reasoner.temporal.endpoints import EndpointOrder, Link
from reasoner.temporal.graphs import connected_labels
from reasoner.temporal.reasons import chain, disjoint_conflicts, minimal_support
from reasoner.temporal.relations import Constraint, Relation
from reasoner.temporal.search import Search

if TYPE_CHECKING:
    import networkx


class InconsistentError(ReasonerError):
    """A question about constraints that cannot all hold."""


class Network:
    """An unchanging set of constraints. Every answer is exact, and ignores their order.

    `label` names an interval in claims. `budget` bounds the search that each question needs where
    relations are not convex; past it, the question raises `UndecidedError`. Where
    statements are costly to make, pass bare constraints, and as `evidence` a function that gives
    the statement of each. It is called only when something has to be cited.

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
        constraints: Iterable[Constraint | Statement[Constraint]] = (),
        *,
        label: Callable[[Hashable], str] = str,
        budget: int = 1_000_000,
        evidence: Callable[[], Iterable[Statement[Constraint]]] | None = None,
    ) -> None:
        self._label = label
        self._budget = budget
        self._evidence = evidence
        self._given = list(constraints)
        bare = [item.content if isinstance(item, Statement) else item for item in self._given]
        named = {end: None for first, _, second in bare for end in (first, second)}
        # Intervals need not be comparable, yet results must not depend on the order of input.
        self.intervals: tuple[Hashable, ...] = tuple(sorted(named, key=repr))
        self._numbers = {interval: number for number, interval in enumerate(self.intervals)}

        links = [
            Link(self._numbers[first], relation, self._numbers[second], origin)
            for origin, (first, relation, second) in enumerate(sorted(bare, key=self._rank))
        ]
        edges = ((link.first, link.second) for link in links)
        self._island_of = connected_labels(len(self.intervals), edges)
        grouped = defaultdict(list)
        for link in links:
            grouped[self._island_of[link.first]].append(link)
        self._islands = {number: _Island(group, budget) for number, group in grouped.items()}

    @cached_property
    def statements(self) -> tuple[Statement[Constraint], ...]:
        """The statement of each constraint, in an order that does not depend on the input's."""
        given = self._evidence() if self._evidence else self._given
        statements = (
            item if isinstance(item, Statement) else Statement(item, item.describe(self._label))
            for item in given
        )
        return tuple(sorted(statements, key=self._canonical_place))

    def is_consistent(self) -> bool:
        """Whether some timeline satisfies every constraint."""
        return self._can_hold

    def conflicts(self) -> list[tuple[Statement[Constraint], ...]]:
        """Find minimal sets that cannot hold. They are disjoint, and all the rest can hold."""
        return [
            tuple(self.statements[origin] for origin in sorted(link.origin for link in conflict))
            for island in self._islands.values()
            if not island.is_consistent()
            for conflict in disjoint_conflicts(island.links, Search(self._budget))
        ]

    def relation(self, first: Hashable, second: Hashable) -> Relation:
        """Find the tightest relation that holds: `Relation.ANY` if nothing is known."""
        self._require_consistency()
        if first == second:
            return Relation.EQUALS
        one, other = self._numbers.get(first), self._numbers.get(second)
        if one is None or other is None or self._island_of[one] != self._island_of[other]:
            return Relation.ANY
        return self._islands[self._island_of[one]].relation(one, other)

    def closure(self) -> Iterator[Constraint]:
        """Yield the tightest relation of each pair of which anything is known, from both sides."""
        self._require_consistency()
        # Constraint's own constructor is twice as slow, and this loop is quadratic.
        intervals, new = self.intervals, tuple.__new__
        return (
            new(Constraint, (intervals[first], relation, intervals[second]))
            for island in self._islands.values()
            for first, relation, second in island.closure()
        )

    def explain(
        self, first: Hashable, second: Hashable, relation: Relation | None = None
    ) -> Statement[Constraint]:
        """Derive the tightest relation, or a looser `relation`, from a minimal set of statements.

        Where one statement says exactly that, it is returned itself.
        """
        tightest = self.relation(first, second)
        goal = Constraint(first, tightest if relation is None else relation, second)
        claim = goal.describe(self._label)
        if tightest not in goal.relation:
            raise ValueError(f"it does not follow that {claim}")
        if first == second or goal.relation is Relation.ANY:
            return Statement(goal, claim, standing=Standing.DERIVED, rule="always true")
        one, other = self._numbers[first], self._numbers[second]
        links = self._islands[self._island_of[one]].support(Link(one, goal.relation, other))
        path = chain(links, one, other)
        premises = tuple(self.statements[link.origin] for link in path or links)
        if premises[0].content == goal:
            return premises[0]
        rule = _name_rule(path, goal.relation)
        return Statement(goal, claim, standing=Standing.DERIVED, rule=rule, premises=premises)

    def to_networkx(self) -> networkx.MultiDiGraph:
        """Build a graph with an edge for each constraint, and its `relation` and `statement`."""
        import networkx

        graph = networkx.MultiDiGraph()
        for statement in self.statements:
            first, relation, second = statement.content
            graph.add_edge(first, second, relation=relation, statement=statement)
        return graph

    @cached_property
    def _can_hold(self) -> bool:
        return all(island.is_consistent() for island in self._islands.values())

    def _require_consistency(self) -> None:
        if not self._can_hold:
            raise InconsistentError("the constraints cannot all hold; conflicts() says which")

    def _rank(self, constraint: Constraint) -> tuple[int, int, int]:
        first, relation, second = constraint
        return self._numbers[first], self._numbers[second], relation._value_

    def _canonical_place(self, statement: Statement[Constraint]) -> tuple[object, ...]:
        # The rank comes first, so that each link's origin is the place of its statement.
        rank = self._rank(statement.content)
        position = statement.source.position if statement.source else ()
        return rank, -statement.confidence, position, statement.claim, statement.rule


class _Island:
    """Links that are connected to each other and to nothing else, and so can be decided alone."""

    def __init__(self, links: list[Link], budget: int) -> None:
        self.links = links
        self._budget = budget
        self._order = EndpointOrder(links)
        self._is_convex = all(link.relation.is_convex for link in links)

    def is_consistent(self) -> bool:
        if self._is_convex:
            return self._order.is_consistent
        return Search(self._budget).is_consistent(self.links)

    def relation(self, first: int, second: int) -> Relation:
        if self._is_convex:
            return self._order.relation(first, second)
        return Search(self._budget).relation(self.links, first, second)

    def closure(self) -> Iterator[tuple[int, Relation, int]]:
        if self._is_convex:
            return self._order.closure()
        return Search(self._budget).closure(self.links)

    def support(self, goal: Link) -> list[Link]:
        suspects = self.links
        if (known := self._order.relation(goal.first, goal.second)) in goal.relation:
            convex = goal.relation if goal.relation.is_convex else known
            suspects = self._order.support(goal.first, convex, goal.second)
        return minimal_support(suspects, goal, Search(self._budget))


def _name_rule(path: list[Link] | None, conclusion: Relation) -> str:
    if path is None:
        return "taken together"
    if len(path) > 1:
        return ", then ".join(str(link.relation) for link in path)
    return "the converse" if path[0].relation is conclusion else f"implied by {path[0].relation}"
