"""LUBM (Guo, Pan and Heflin, 2005): from file to closure, to the first answer and to all 14.

Run `python -m benchmarks.lubm`, or `python -m benchmarks.lubm 10` for ten universities. Each run
has a process of its own. The clock starts after the imports, and the median run is reported.

We read the ontology and the gzipped data as they come, and apply every rule. A peer gets one file
of plain N-Triples, made before its clock starts, and Nemo gets just the rules that LUBM needs.
"""

import argparse
import gzip
import json
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.harness import corpora, in_own_process, print_table

ROWS = {
    1: [4, 0, 6, 34, 719, 7790, 67, 7790, 208, 4, 224, 15, 1, 5916],
    10: [4, 28, 6, 34, 719, 99566, 67, 7790, 2540, 4, 224, 15, 33, 75547],
}
_TYPE = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
_STUDENT = "<http://swat.cse.lehigh.edu/onto/univ-bench.owl#Student>"
_NEMO_RULES = """
    @prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
    @prefix owl: <http://www.w3.org/2002/07/owl#> .
    @import t :- ntriples { resource = "FILE" } .
    t(?x, rdf:type, ?d) :- t(?c, rdfs:subClassOf, ?d), t(?x, rdf:type, ?c) .
    t(?x, ?q, ?y) :- t(?p, rdfs:subPropertyOf, ?q), t(?x, ?p, ?y) .
    t(?x, rdf:type, ?c) :- t(?p, rdfs:domain, ?c), t(?x, ?p, ?y) .
    t(?y, rdf:type, ?c) :- t(?p, rdfs:range, ?c), t(?x, ?p, ?y) .
    t(?y, ?q, ?x) :- t(?p, owl:inverseOf, ?q), t(?x, ?p, ?y) .
    t(?y, ?p, ?x) :- t(?p, owl:inverseOf, ?q), t(?x, ?q, ?y) .
    t(?x, ?p, ?z) :- t(?p, rdf:type, owl:TransitiveProperty), t(?x, ?p, ?y), t(?y, ?p, ?z) .
    some(?c, ?p, ?d) :- t(?c, owl:someValuesFrom, ?d), t(?c, owl:onProperty, ?p) .
    t(?x, rdf:type, ?c) :- some(?c, ?p, ?d), t(?x, ?p, ?y), t(?y, rdf:type, ?d) .
    both(?c, ?a, ?b) :- t(?c, owl:intersectionOf, ?l), t(?l, rdf:first, ?a),
        t(?l, rdf:rest, ?m), t(?m, rdf:first, ?b) .
    t(?x, rdf:type, ?c) :- both(?c, ?a, ?b), t(?x, rdf:type, ?a), t(?x, rdf:type, ?b) .
    t(?c, rdfs:subClassOf, ?a), t(?c, rdfs:subClassOf, ?b) :- both(?c, ?a, ?b) .
"""

Timed = tuple[float, int]
"""Seconds, and a count that shows that the work was done."""


def ours(files: list[Path]) -> Timed:
    from reasoner.formats import rdf
    from reasoner.owl import Closure

    started = time.perf_counter()
    closure = Closure(rdf.loads(path.read_bytes(), path.name) for path in files)
    return time.perf_counter() - started, closure.count(None, _TYPE, _STUDENT)


def nemo(plain: Path) -> Timed:
    import nmo_python

    rules = _NEMO_RULES.replace("FILE", str(plain)) + f"student(?x) :- t(?x, {_TYPE}, {_STUDENT}) ."
    started = time.perf_counter()
    engine = nmo_python.NemoEngine(nmo_python.load_string(rules))
    engine.reason()
    return time.perf_counter() - started, sum(1 for _ in engine.result("student"))


def reasonable(plain: Path) -> Timed:
    from reasonable import PyReasoner

    (turtle := plain.with_suffix(".ttl")).hardlink_to(plain)  # it goes by the extension
    started = time.perf_counter()
    engine = PyReasoner()
    engine.load_file(str(turtle))
    triples = engine.reason()
    seconds = time.perf_counter() - started
    return seconds, len({s for s, p, o in triples if (f"<{p}>", f"<{o}>") == (_TYPE, _STUDENT)})


def owlrl(plain: Path) -> Timed:
    from owlrl import DeductiveClosure, OWLRL_Semantics
    from rdflib import RDF, Graph, URIRef

    started = time.perf_counter()
    DeductiveClosure(OWLRL_Semantics).expand(graph := Graph().parse(plain))
    seconds = time.perf_counter() - started
    return seconds, len({*graph.subjects(RDF.type, URIRef(_STUDENT[1:-1]))})


def answering(files: list[Path], queries: list[str], rows: list[int]) -> Timed:
    """Here the clock includes the imports, as it does for a user."""
    started = time.perf_counter()
    from reasoner import KnowledgeBase

    with KnowledgeBase() as kb:
        for path in files:
            kb.load(path)
        right = sum(len(kb.query(query)) == n for query, n in zip(queries, rows, strict=False))
    return time.perf_counter() - started, right


def median(work: Callable[[], Timed], runs: int) -> tuple[float, int, int]:
    results = sorted(in_own_process(work) for _ in range(runs))
    return *results[runs // 2][0], max(megabytes for _, megabytes in results)


def write_plain(files: list[Path], plain: Path) -> None:
    from pyoxigraph import RdfFormat, parse, serialize

    schema = serialize(parse(path=files[0], format=RdfFormat.RDF_XML), format=RdfFormat.N_TRIPLES)
    plain.write_bytes(schema + gzip.decompress(files[1].read_bytes()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("universities", type=int, choices=ROWS, nargs="?", default=1)
    parser.add_argument("--quick", action="store_true", help="leave out the slow peers")
    options = parser.parse_args()
    size, folder = options.universities, corpora() / "graphs" / "lubm"
    files = [folder / "univ-bench.owl", folder / f"lubm{size}-abox.nt.gz"]
    with tempfile.TemporaryDirectory() as scratch:
        in_own_process(partial(write_plain, files, plain := Path(scratch, "lubm.nt")))
        results = {"reasoner": median(partial(ours, files), 5)}
        results["nemo"] = median(partial(nemo, plain), 3)
        for peer in () if options.quick else (reasonable, owlrl) if size == 1 else (reasonable,):
            results[peer.__name__] = median(partial(peer, plain), 1)
    print_table(
        [f"LUBM({size})", "File to closure (s)", "Times ours", "Peak memory (MB)", "Students"],
        (
            [name, f"{seconds:.2f}", f"{seconds / results['reasoner'][0]:.1f}", peak, students]
            for name, (seconds, students, peak) in results.items()
        ),
    )
    queries = [*json.loads((folder / "queries.json").read_text()).values()]
    table = []
    for name, asked in (("the first answer", queries[:1]), ("all 14 answers", queries)):
        seconds, right, peak = median(partial(answering, files, asked, ROWS[size]), 3)
        table.append([name, f"{seconds:.2f}", peak, f"{right} of {len(asked)}"])
    print_table(["From a cold start to", "Seconds", "Peak memory (MB)", "Right row counts"], table)


if __name__ == "__main__":
    main()
