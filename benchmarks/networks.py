"""Random interval networks: every verdict, and path consistency beside a peer.

The peer is GQR if `--gqr` gives its binary, and otherwise the textbook algorithm compiled by numba.
"""

import argparse
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numba
import numpy as np

from benchmarks.harness import corpora, median_seconds, print_table
from reasoner.formats import csp
from reasoner.temporal import Constraint, Network, Relation, UndecidedError, path_consistent
from reasoner.temporal.dense.matrices import closed_matrix
from reasoner.temporal.dense.tables import ANY, COMPOSITION, CONVERSE

EQUALS = Relation.EQUALS.value


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gqr", type=Path, metavar="PATH", help="a GQR binary")
    gqr = parser.parse_args().gqr
    if gqr and not gqr.is_file():
        parser.error(f"{gqr} is not a file")
    rows = (corpora() / "time/expected/networks.tsv").read_text().splitlines()[1:]
    expected = {name: verdicts for name, *verdicts in map(str.split, rows)}
    print_table(
        ["network", "kernel", "path_consistent()", "GQR" if gqr else "textbook", "peer / kernel"],
        [race(name, gqr) for name in expected if "-1000-" in name],
    )
    Network(read("A-100-0")).is_consistent()  # loads the compiled searches
    results = [verdicts(name, *wanted) for name, wanted in expected.items()]
    print_table(["network", "path consistent", "satisfiable", "expected", "time", ""], results)
    if wrong := [row[0] for row in results if row[-1]]:
        sys.exit(f"Not as expected: {', '.join(wrong)}")


def path_of(name: str) -> Path:
    return corpora() / f"time/networks/{name}.csp"


def read(name: str) -> list[Constraint]:
    (block,) = csp.loads(path_of(name).read_bytes(), name).blocks
    return [statement.content for statement in block.network().statements]


def verdicts(name: str, is_path_consistent: str, is_satisfiable: str) -> list[str]:
    constraints = read(name)
    passes = str(int(path_consistent(constraints) is not None))
    started, network = time.perf_counter(), Network(constraints)
    try:
        verdict = str(int(network.is_consistent()))
    except UndecidedError:
        verdict = "?"
    seconds = time.perf_counter() - started
    is_right = passes == is_path_consistent and is_satisfiable in (verdict, "?")
    if verdict == "1":
        times = network.timeline()
        is_right &= all(Relation.between(times[a], times[b]) in how for a, how, b in constraints)
    wanted = f"{is_path_consistent} {is_satisfiable}"
    return [name, passes, verdict, wanted, f"{seconds:.2f} s", "" if is_right else "WRONG"]


def race(name: str, gqr: Path | None) -> list[str]:
    """The kernel and the textbook go from an array of edges to a matrix. GQR is a whole process."""
    constraints = read(name)
    edges = np.array([(a, how.value, b) for a, how, b in constraints], np.int32)
    size = int(edges[:, ::2].max()) + 1
    matrix = closed_matrix(size, edges)
    if gqr:
        command = [gqr.resolve(), "pc", "-C", "allen", path_of(name).resolve()]
        peer = partial(subprocess.run, command, capture_output=True, check=True)
    else:
        peer = partial(textbook, size, edges, split_composition())
        assert np.array_equal(peer(), matrix)
    kernel = median_seconds(lambda: closed_matrix(size, edges), runs=15)
    public, theirs = median_seconds(lambda: path_consistent(constraints)), median_seconds(peer, 3)
    times = (f"{1000 * seconds:.1f} ms" for seconds in (kernel, public, theirs))
    return [name, *times, f"{theirs / kernel:.0f}"]


def split_composition() -> np.ndarray:
    """Hogge's method: each relation composed with each value of another's low and high bits."""
    halves = np.concatenate([np.arange(128), np.arange(64) << 7])
    table = np.zeros((ANY + 1, len(halves)), np.uint16)
    for bit, images in enumerate(COMPOSITION.T):
        table[:, halves >> bit & 1 == 1] |= images[:, None]
    return table


@numba.njit
def textbook(size: int, edges: np.ndarray, table: np.ndarray) -> np.ndarray | None:
    """Allen's algorithm, with a first-in, first-out queue of pairs."""
    matrix = np.full((size, size), ANY, np.uint16)
    np.fill_diagonal(matrix, EQUALS)
    is_waiting = np.zeros((size, size), np.bool_)
    queue = [(np.int64(i), np.int64(j)) for i, _, j in edges]
    for i, relation, j in edges:
        matrix[i, j] &= relation
        matrix[j, i] = CONVERSE[matrix[i, j]]
    head = 0
    while head < len(queue):
        first, second = queue[head]
        head += 1
        is_waiting[first, second] = is_waiting[second, first] = False
        for i, j in ((first, second), (second, first)):
            images = table[matrix[i, j]]
            for k in range(size):
                new = matrix[i, k] & (
                    images[matrix[j, k] & 127] | images[128 + (matrix[j, k] >> 7)]
                )
                if new != matrix[i, k]:
                    if not new:
                        return None
                    matrix[i, k], matrix[k, i] = new, CONVERSE[new]
                    if not is_waiting[i, k]:
                        is_waiting[i, k] = is_waiting[k, i] = True
                        queue.append((i, k))
    return matrix


if __name__ == "__main__":
    main()
