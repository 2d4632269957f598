"""Minimal sets of links: those that conflict, and those that imply a relation."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from reasoner.temporal.links import Link
from reasoner.temporal.search import Search, UndecidedError, order_of


class UnshrunkConflictError(UndecidedError):
    """The budget ran out in the search for minimal conflicts. `links` still cannot all hold."""

    def __init__(self, links: Sequence[Link]) -> None:
        super().__init__(links)
        self.links = [*links]

    def __str__(self) -> str:
        return (
            f"{len(self.links):,} constraints cannot all hold, but the budget ran out in "
            "the search for minimal conflicts; raise it"
        )


def disjoint_conflicts(links: Sequence[Link], search: Search) -> Iterator[list[Link]]:
    """Yield minimal conflicts that share no link, until the links left over are consistent."""
    smallest: list[Link] = []

    def core_of(some: Sequence[Link]) -> list[Link] | None:
        nonlocal smallest
        try:
            core = search.core(some)
        except UndecidedError as error:
            if smallest:
                raise UnshrunkConflictError(smallest) from error
            raise
        if core:
            smallest = min(smallest or core, core, key=len)
        return core

    # A link that cannot hold even alone would spoil the shortcut for rings below.
    used = {link for link in links if _is_loop_or_empty(link) and core_of([link])}
    yield from ([link] for link in links if link in used)
    while core := core_of(links := [link for link in links if link not in used]):
        # Where no cycle is to blame, the conflict lies in the alternatives.
        for suspects in [*order_of(links).cycles()] or [core]:
            if used.isdisjoint(suspects):
                # Links that form no ring can always hold, so a single ring has none to spare.
                is_ring = chain(suspects, suspects[0].first, suspects[0].first) is not None
                minimal = suspects if is_ring else _shrink(suspects, core_of)
                smallest = min(smallest, minimal, key=len)
                used.update(minimal)
                yield minimal


def minimal_support(suspects: Sequence[Link], goal: Link, search: Search) -> list[Link]:
    """Narrow links that imply a goal to a minimal set that does."""
    if not goal.distance and chain(suspects, goal.first, goal.second) is not None:
        return [*suspects]
    return _shrink(suspects, lambda some: some if search.entails(some, goal) else None)


def chain(links: Sequence[Link], first: int, last: int) -> list[Link] | None:
    """Lay all the links end to end and facing forward, if they form one path with no branch."""
    if any(link.distance for link in links):
        return None
    touching = defaultdict(list)
    for link in links:
        touching[link.first].append(link)
        touching[link.second].append(link)
    if any(len(meeting) > 2 for meeting in touching.values()):
        return None
    unused, here, path = set(links), first, []
    while step := next((link for link in touching[here] if link in unused), None):
        unused.remove(step)
        if step.first != here:
            step = Link(here, step.relation.converse, step.first, step.origin)
        path.append(step)
        if (here := step.second) == last:
            break
    return path if here == last and not unused else None


def _is_loop_or_empty(link: Link) -> bool:
    return link.first == link.second or not link.relation


def _shrink(
    links: Sequence[Link], enough_of: Callable[[list[Link]], list[Link] | None]
) -> list[Link]:
    """Drop links for as long as the rest suffice: large runs first, single links last.

    Of links that suffice, `enough_of` gives some that still do.
    """
    kept, run = [*links], max(2, len(links))
    while run > 1:
        run = (run + 1) // 2
        for dropped in [{*kept[at : at + run]} for at in reversed(range(0, len(kept), run))]:
            rest = [link for link in kept if link not in dropped]
            if len(rest) < len(kept) and (enough := enough_of(rest)) is not None:
                kept = enough
    return kept
