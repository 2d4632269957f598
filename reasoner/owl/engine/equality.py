"""Groups of terms that are owl:sameAs each other, and why they are.

Each group has one representative, which stands for it in all facts (Motik, Nenov, Piro and
Horrocks, "Handling owl:sameAs via rewriting", 2015). The links that joined groups form a forest,
and the path between two terms in it is their proof (Nieuwenhuis and Oliveras, "Proof-producing
congruence closure", 2005).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import pairwise

from reasoner.owl.engine.paths import shortest_path


class Equality:
    def __init__(self) -> None:
        self.groups: dict[int, list[int]] = {}
        """The members of each group of two or more, by its representative."""
        self._representatives: dict[int, int] = {}
        self._forest: dict[int, list[int]] = defaultdict(list)
        self._links: set[tuple[int, int]] = set()

    def representative(self, term: int) -> int:
        return self._representatives.get(term, term)

    def group(self, term: int) -> Sequence[int]:
        return self.groups.get(self.representative(term), (term,))

    def merge(self, links: Iterable[tuple[int, int]], favoured: Container[int]) -> dict[int, int]:
        """Join groups, and map each term that stops being a representative to its new one."""
        deposed = []
        for link in links:
            loser, winner = sorted(
                map(self.representative, link),
                key=lambda term: (term in favoured, len(self.group(term)), -term),
            )
            if loser != winner:
                moved = self.groups.pop(loser, [loser])
                self.groups.setdefault(winner, [winner]).extend(moved)
                self._representatives.update(dict.fromkeys(moved, winner))
                self._links.add(link)
                for one, other in (link, link[::-1]):
                    self._forest[one].append(other)
                deposed.append(loser)
        return {term: self.representative(term) for term in deposed}

    def links_between(self, first: int, last: int) -> list[tuple[int, int]]:
        """The links that lead from one member of a group to another, each as it was given."""
        path = shortest_path([first], last, lambda term: self._forest[term])
        return [(a, b) if (a, b) in self._links else (b, a) for a, b in pairwise(path)]
