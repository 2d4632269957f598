"""Components of graphs on 0..n-1. Importing networkx would cost more than most networks do."""

from collections.abc import Iterable, Sequence


def strong_components(successors: Sequence[Sequence[int]]) -> list[list[int]]:
    """List the strongly connected components, each after all those that it leads to.

    Tarjan, "Depth-First Search and Linear Graph Algorithms", 1972, without recursion.
    """
    finished = len(successors) + 1
    low = [0] * len(successors)  # 0 until visited, then the lowest place on `path` in reach
    path: list[int] = []
    components = []
    for root, seen in enumerate(low):
        if seen:
            continue
        path.append(root)
        low[root] = 1
        calls = [(root, 1, iter(successors[root]))]
        while calls:
            node, place, remaining = calls[-1]
            for successor in remaining:
                if not low[successor] and not successors[successor]:
                    # A dead end is a component by itself, and needs no visit.
                    components.append([successor])
                    low[successor] = finished
                elif not low[successor]:
                    path.append(successor)
                    low[successor] = len(path)
                    calls.append((successor, len(path), iter(successors[successor])))
                    break
                elif low[successor] < low[node]:
                    low[node] = low[successor]
            else:
                calls.pop()
                if low[node] == place:
                    components.append(path[place - 1 :])
                    del path[place - 1 :]
                    for member in components[-1]:
                        low[member] = finished
                elif low[node] < low[caller := calls[-1][0]]:
                    low[caller] = low[node]
    return components


def connected_labels(size: int, edges: Iterable[tuple[int, int]]) -> list[int]:
    """Label each node with the lowest node that undirected edges connect it to."""
    labels = list(range(size))  # a union-find forest, in which a parent is always lower
    for one, other in edges:
        while labels[one] != labels[other]:
            # Rem's algorithm, in Dijkstra, "A Discipline of Programming", 1976.
            if labels[one] < labels[other]:
                one, other = other, one
            parent, labels[one] = labels[one], labels[other]
            one = parent
    for node, parent in enumerate(labels):
        labels[node] = labels[parent]
    return labels


def membership(components: Sequence[Sequence[int]]) -> list[int]:
    """Find the number of each node's component."""
    numbers = [0] * sum(map(len, components))
    for number, members in enumerate(components):
        for member in members:
            numbers[member] = number
    return numbers
