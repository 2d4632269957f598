"""Minimal sets of statements that cannot hold, alone or together with some goals."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from reasoner.evidence import Statement
from reasoner.logic.terms import Term
from reasoner.prover.relevance import off_topic, reading_order
from reasoner.prover.solver import Solver, Subset

MOST_REPAIRS = 200
"""How many ways of setting conflicts aside are tried before the search gives up."""

Core = tuple[Statement[Term], ...]


class Problem:
    """Goals and statements in one solver. The goals have the first indexes."""

    def __init__(
        self, goals: Sequence[Term], statements: Sequence[Statement[Term]], budget: int
    ) -> None:
        self._goals = goals
        self._statements = dict(enumerate(statements, len(goals)))
        self.everything = frozenset(self._statements)
        self.assumed = frozenset(i for i, each in self._statements.items() if each.is_assumed)
        self.stated = self.everything - self.assumed
        formulas = [*goals, *(each.content for each in statements)]
        self.solver = Solver(formulas, budget, likely=self.assumed)

    def cite(self, core: Subset) -> Core:
        cited = (self._statements[index] for index in sorted(core & self.everything))
        return tuple(sorted(cited, key=reading_order))

    def conflict(self, allowed: Subset) -> Subset | None:
        """Find a minimal inconsistent part of some statements."""
        core = self.solver.core(allowed)
        return None if core is None else self.minimise(core, allowed)

    def refute(self, goals: Subset, allowed: Subset) -> Subset | None:
        """Find a core of the goals and some statements, in which the statements are consistent.

        A consistent set lacks a member of every conflict, so the search tries the ways of
        dropping one from each that it meets: Reiter's (1987) hitting-set tree.
        """
        pending, tried = [allowed], set[Subset]()
        while pending:
            if (kept := pending.pop()) in tried:
                continue
            if len(tried) == MOST_REPAIRS:
                self.solver.gave_up = True
                break
            tried.add(kept)
            if (core := self.solver.core(kept | goals)) is None:
                continue
            if (conflict := self.conflict(core - goals)) is None:
                return core
            if aside := conflict & self._off_topic:
                pending.append(kept - aside)
            else:
                pending += [kept - {index} for index in sorted(conflict)]
        return None

    def prove(self, goal: Subset, allowed: Subset) -> Subset | None:
        """Find a minimal consistent set of statements that rules out a goal."""
        if (core := self.refute(goal, allowed)) is None:
            return None
        smallest = self.minimise(core, allowed, goal)
        if self.solver.core(smallest) is None:
            return smallest
        # The rest of the cited sentences brought in a contradiction, so do without it.
        return self.minimise(core, core, goal)

    def minimise(self, core: Subset, allowed: Subset, goals: Subset = frozenset()) -> Subset:
        """Shrink a core, first by whole sentences, any allowed part of which it may use."""
        sentences = [each & allowed for each in self._sentences if not each.isdisjoint(core)]
        core = self._delete(sentences, core, goals)
        statements = [frozenset({index}) for index in self._weakest_first(core - goals)]
        return self._delete(statements, core, goals) - goals

    def tenable_assumptions(self) -> Subset:
        """Take the assumptions, most confident first, that conflict with nothing taken before."""
        undisputed = self.stated
        while conflict := self.conflict(undisputed):
            undisputed -= conflict
        return self._admit(self._weakest_first(self.assumed)[::-1], undisputed) - undisputed

    def _admit(self, candidates: Sequence[int], accepted: Subset) -> Subset:
        if self.solver.core(together := accepted.union(candidates)) is None:
            return together
        if len(candidates) <= 1:
            return accepted
        half = len(candidates) // 2
        return self._admit(candidates[half:], self._admit(candidates[:half], accepted))

    def _delete(self, parts: Sequence[Subset], core: Subset, goals: Subset) -> Subset:
        """Deletion with clause-set refinement (Marques-Silva and Lynce 2011)."""
        kept = list(parts)
        for part in parts:
            if part in kept:
                others = goals.union(*(other for other in kept if other != part))
                if (smaller := self.solver.core(others)) is not None:
                    core = smaller
                    kept = [other for other in kept if not other.isdisjoint(core)]
        return core

    def _weakest_first(self, indexes: Iterable[int]) -> list[int]:
        """Assumptions by rising confidence, then the rest, furthest from the goals first."""

        def strength(index: int) -> tuple[bool, float, int]:
            if index not in self.assumed:
                return True, 1.0, -index
            return False, min(each.confidence for each in self._statements[index].support()), -index

        return sorted(indexes, key=strength)

    @cached_property
    def _sentences(self) -> list[Subset]:
        """Statements grouped by source. An assumption is no part of the sentence it is about."""
        groups: dict[object, list[int]] = defaultdict(list)
        for index in self._weakest_first(self.everything):
            source = self._statements[index].source
            groups[index if source is None or index in self.assumed else source].append(index)
        return list(map(frozenset, groups.values()))

    @cached_property
    def _off_topic(self) -> Subset:
        formulas = [statement.content for statement in self._statements.values()]
        return frozenset(len(self._goals) + index for index in off_topic(self._goals, formulas))
