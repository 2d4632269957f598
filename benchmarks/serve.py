"""The SPARQL endpoint under load: clients that each ask the 14 queries of LUBM(1), over and over.

Run `python -m benchmarks.serve`. Beside it are the same queries in process, as rdflib results.
The clients share the machine with the server. They count rows in SPARQL's JSON.
A query is timed as a repeat, and with a new comment each time, so that no cache knows its text.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from benchmarks.harness import corpora, print_table
from benchmarks.lubm import ROWS
from reasoner import KnowledgeBase

Client = AbstractContextManager[Callable[[str], int]]
"""Gives a function from a query to its number of rows."""


@contextmanager
def serving(files: Sequence[Path], *options: str) -> Iterator[str]:
    command = [sys.executable, "-m", "reasoner", "serve", "--port", "0", *options]
    with subprocess.Popen([*command, *files], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield urlsplit(server.stdout.readline().split()[-1]).netloc
        finally:
            server.terminate()


@contextmanager
def http_client(address: str) -> Iterator[Callable[[str], int]]:
    def count(query: str) -> int:
        connection.request("GET", f"/sparql?{urlencode({'query': query})}")
        return len(json.load(connection.getresponse())["results"]["bindings"])

    with closing(HTTPConnection(address)) as connection:
        yield count


def measure(
    connect: Callable[[], Client],
    clients: int,
    is_new: bool,
    rounds: int,
    cases: Sequence[tuple[str, int]],
) -> list[str]:
    def run(client: int) -> list[tuple[float, bool]]:
        outcomes = []
        with connect() as count:
            for turn in range(rounds * len(cases)):
                query, rows = cases[(client + turn) % len(cases)]
                asked = time.perf_counter()
                is_right = count(f"{query} # {asked}" if is_new else query) == rows
                outcomes.append((time.perf_counter() - asked, is_right))
        return outcomes

    run(0)  # to warm up
    started = time.perf_counter()
    with ThreadPoolExecutor(clients) as threads:
        outcomes = [each for some in threads.map(run, range(clients)) for each in some]
    rate = len(outcomes) / (time.perf_counter() - started)
    centiles = statistics.quantiles((1000 * seconds for seconds, _ in outcomes), n=100)
    right = sum(is_right for _, is_right in outcomes)
    return [
        f"{rate:.0f}",
        f"{centiles[49]:.1f}",
        f"{centiles[94]:.0f}",
        f"{right} of {len(outcomes)}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    folder = corpora() / "graphs" / "lubm"
    files = [folder / "univ-bench.owl", folder / "lubm1-abox.nt.gz"]
    queries = json.loads((folder / "queries.json").read_text()).values()
    timed = partial(measure, rounds=options.rounds, cases=[*zip(queries, ROWS[1], strict=True)])

    kb = KnowledgeBase()
    for file in files:
        kb.load(file)
    with serving(files) as address:
        ways = [
            ("in process", lambda: nullcontext(lambda query: len(kb.query(query))), 1),
            ("HTTP", partial(http_client, address), 1),
            ("HTTP", partial(http_client, address), options.clients),
        ]
        table = [
            [name, clients, "new" if is_new else "repeated", *timed(connect, clients, is_new)]
            for is_new in (False, True)
            for name, connect, clients in ways
        ]
    header = [
        "LUBM(1)",
        "Clients",
        "Text",
        "A second",
        "Median (ms)",
        "95% (ms)",
        "Right row counts",
    ]
    print_table(header, table)


if __name__ == "__main__":
    main()
