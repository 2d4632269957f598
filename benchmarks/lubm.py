"""LUBM (Guo, Pan and Heflin, 2005): from file to closure, then the 14 queries.

Run `python -m benchmarks.lubm`, or `python -m benchmarks.lubm 10` for ten universities.
The peer is `reasonable`, whose closure is queried through the same index.
"""

import argparse
import gzip
import json
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

import pyoxigraph
import reasonable

from benchmarks.harness import corpora, print_table
from reasoner.formats import rdf
from reasoner.owl import Closure
from reasoner.rdf import Index, Triple

ROWS = {
    1: [4, 0, 6, 34, 719, 7790, 67, 7790, 208, 4, 224, 15, 1, 5916],
    10: [4, 28, 6, 34, 719, 99566, 67, 7790, 2540, 4, 224, 15, 33, 75547],
}


def ours(ontology: Path, data: Path) -> tuple[float, Iterable[Triple]]:
    started = time.perf_counter()
    closure = Closure(rdf.loads(path.read_bytes(), path.name) for path in (ontology, data))
    return time.perf_counter() - started, closure


def peer(ontology: Path, data: Path) -> tuple[float, Iterable[Triple]]:
    """The peer gets one file of plain N-Triples, made before the clock starts."""
    schema = pyoxigraph.parse(path=ontology, format=pyoxigraph.RdfFormat.RDF_XML)
    text = pyoxigraph.serialize(schema, format=pyoxigraph.RdfFormat.N_TRIPLES)
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "lubm.ttl")
        plain.write_bytes(text + gzip.decompress(data.read_bytes()))
        started = time.perf_counter()
        engine = reasonable.PyReasoner()
        engine.load_file(str(plain))
        triples = engine.reason()
        seconds = time.perf_counter() - started
    written = ((s.n3(), p.n3(), o.n3()) for s, p, o in triples)
    return seconds, [triple for triple in written if not triple[0].startswith('"')]


def query_all(triples: Iterable[Triple], queries: Iterable[str], rows: Sequence[int]) -> list[str]:
    started = time.perf_counter()
    index = Index(triples)
    indexed = time.perf_counter()
    counts = [len(index.query(query)) for query in queries]
    finished = time.perf_counter()
    right = sum(count == expected for count, expected in zip(counts, rows, strict=True))
    return [f"{indexed - started:.2f}", f"{finished - indexed:.2f}", f"{right} of {len(rows)}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("universities", type=int, choices=ROWS, nargs="?", default=1)
    size = parser.parse_args().universities
    folder = corpora() / "graphs" / "lubm"
    queries = json.loads((folder / "queries.json").read_text()).values()
    table = []
    for name, close in (("reasoner", ours), ("reasonable", peer)):
        seconds, triples = close(folder / "univ-bench.owl", folder / f"lubm{size}-abox.nt.gz")
        table.append([name, f"{seconds:.2f}", *query_all(triples, queries, ROWS[size])])
    header = [
        f"LUBM({size})",
        "File to closure (s)",
        "Index (s)",
        "Queries (s)",
        "Right row counts",
    ]
    print_table(header, table)


if __name__ == "__main__":
    main()
