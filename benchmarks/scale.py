"""Check and question convex networks of up to a million intervals, beside networkx.

Each network has three links an interval, all true of one hidden timeline. In the shape "random",
intervals have any length and a link joins any two. In "neighbours", intervals are short and a link
joins two that start at most ten places apart, which makes very long chains.

Each figure is from a fresh process, in CPU time, and includes the imports that it needs.

- check: from a list of constraints between strings, to `is_consistent()`.
- validate: the whole of `reasoner validate` on the same network as a .csp file.
- index: the first `relation`, which builds the index. The queries are between random intervals.
- peak: the process's memory. The first includes the list of constraints and the index.
- networkx: building the graph of endpoints, and its strongly connected components.
"""

import argparse
import multiprocessing
import random
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.harness import peak_megabytes, print_table
from reasoner.temporal import Constraint, Network, Relation
from reasoner.temporal.relations import endpoint_bounds

SHAPES = ("random", "neighbours")
QUERIES = 20_000
MAX_FOR_NETWORKX = 100_000
SYMBOLS = dict(zip(Relation.ANY, "< m o s d f = fi di si oi mi >".split(), strict=True))  # noqa: SIM905


def links(shape: str, size: int) -> zip:
    rng = np.random.default_rng(size)
    first = rng.integers(size, size=3 * size)
    if shape == "random":
        starts, ends = np.sort(rng.integers(10 * size, size=(2, size)), axis=0)
        second = (first + rng.integers(1, size, size=3 * size)) % size
    else:
        starts = np.sort(rng.integers(10 * size, size=size))
        ends = starts + rng.integers(30, size=size)
        steps = rng.integers(1, 11, size=3 * size)
        second = np.where(first + steps < size, first + steps, first - steps)
    spans = np.stack([starts, ends + 1], axis=1)
    signs = np.sign(spans[first, :, None] - spans[second, None, :]).reshape(-1, 4)
    _, examples, kinds = np.unique(signs @ [27, 9, 3, 1], return_index=True, return_inverse=True)
    relations = [Relation.between(*spans[[first[at], second[at]]].tolist()) for at in examples]
    # An interval's number must say nothing of its place in time.
    numbers = rng.permutation(size)
    how = map(relations.__getitem__, kinds.tolist())
    return zip(numbers[first].tolist(), how, numbers[second].tolist(), strict=True)


def constraints(shape: str, size: int) -> list[Constraint]:
    names = [f"e{number}" for number in range(size)]
    return [Constraint(names[one], how, names[other]) for one, how, other in links(shape, size)]


def write(shape: str, size: int, path: Path) -> None:
    with path.open("w") as file:
        file.write(f"{size - 1} #{shape}\n")
        file.writelines(f"{a} {b} ( {SYMBOLS[how]} )\n" for a, how, b in links(shape, size))
        file.write(".\n")


def peak() -> str:
    return f"{peak_megabytes():,} MB"


def from_python(shape: str, size: int) -> list[str]:
    facts, rng = constraints(shape, size), random.Random(0)
    pairs = [(f"e{rng.randrange(size)}", f"e{rng.randrange(size)}") for _ in range(QUERIES)]
    started = time.process_time()
    network = Network(facts)
    assert network.is_consistent()
    checked = time.process_time()
    network.relation(facts[0].first, facts[0].second)
    indexed = time.process_time()
    known = sum(network.relation(*pair) is not Relation.ANY for pair in pairs)
    rate = QUERIES / (time.process_time() - indexed)
    times = [f"{seconds:.2f} s" for seconds in (checked - started, indexed - checked)]
    return [*times, f"{rate:,.0f}", f"{known / QUERIES:.1%}", peak()]


def from_file(path: Path) -> list[str]:
    from reasoner.cli.process import run

    assert run(["validate", "--json", str(path)]) == 0
    return [f"{time.process_time():.2f} s", peak()]


def with_networkx(shape: str, size: int) -> str:
    facts = constraints(shape, size)
    started = time.process_time()
    import networkx

    graph = networkx.DiGraph()
    for first, relation, second in facts:
        points = (first, 0), (first, 1), (second, 0), (second, 1)
        for earlier, later, strict in endpoint_bounds(relation):
            graph.add_edge(points[earlier], points[later], strict=strict)
    graph.add_edges_from((((name, 0), (name, 1)) for name, _ in [*graph]), strict=True)
    components = networkx.strongly_connected_components(graph)
    instant = {point: number for number, points in enumerate(components) for point in points}
    edges = graph.edges(data="strict")
    assert not any(strict and instant[one] == instant[other] for one, other, strict in edges)
    return f"{time.process_time() - started:.2f} s"


def afresh(work, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sizes", nargs="*", type=int, default=[10**4, 10**5, 10**6])
    sizes, rows = parser.parse_args().sizes, []
    afresh(from_python, "random", 10**4)  # so that compiling, which is done once, is not counted
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "network.csp"
        for shape in SHAPES:
            for size in sizes:
                afresh(write, shape, size, path)
                ours = [*afresh(from_python, shape, size), *afresh(from_file, path)]
                theirs = afresh(with_networkx, shape, size) if size <= MAX_FOR_NETWORKX else ""
                rows.append([shape, f"{size:,}", *ours, theirs])
    in_python = ["check", "index", "queries a second", "related pairs", "peak"]
    print_table(["shape", "intervals", *in_python, "validate", "peak", "networkx"], rows)


if __name__ == "__main__":
    main()
