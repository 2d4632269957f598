"""Run the W3C suites and close real ontologies, beside owlrl. `closures` takes it minutes."""

import argparse
import logging
import time
from collections.abc import Sequence
from itertools import chain

from benchmarks.conformance import closures, owl_tests, peer, sparql_tests
from benchmarks.conformance.owl_tests import Kind
from benchmarks.harness import corpora, print_table
from reasoner.owl import Closure


def owl() -> None:
    """The tests tagged RL."""
    reasoners = {
        "entails": owl_tests.with_entails,
        "closure alone": owl_tests.with_closure,
        "owlrl": owl_tests.with_owlrl,
    }
    _print_passes([*owl_tests.Suite(corpora()).cases()], reasoners)


def beyond() -> None:
    """The other OWL 2 tests. The rules may miss what these expect, but must never add to it."""
    cases = [*owl_tests.Suite(corpora()).cases(in_rl=False)]
    _print_passes(cases, {"entails": owl_tests.with_entails}, (Kind.NEGATIVE, Kind.CONSISTENT))


def _print_passes(
    cases: Sequence[owl_tests.Case],
    reasoners: dict[str, owl_tests.Reasoner],
    listed: Sequence[Kind] = tuple(Kind),
) -> None:
    rows, misses = [], []
    for kind in Kind:
        of_kind = [case for case in cases if case.kind is kind]
        failed = {
            name: [case.name for case in of_kind if not case.is_passed_by(reasoner)]
            for name, reasoner in reasoners.items()
        }
        rows.append([kind, len(of_kind), *(len(of_kind) - len(each) for each in failed.values())])
        misses += [(name, kind, case) for name in failed if kind in listed for case in failed[name]]
    print_table(["Kind", "Tests", *reasoners], rows)
    print_table(["Failed by", "Kind", "Test"], sorted(misses))


def sparql() -> None:
    engines = {"reasoner": sparql_tests.with_query, "owlrl": sparql_tests.with_owlrl}
    cases = [*sparql_tests.cases(corpora())]
    errors = {case.name: [case.compare(engine) for engine in engines.values()] for case in cases}
    rows = []
    for regime in sparql_tests.REGIMES:
        results = [errors[case.name] for case in cases if regime in case.regimes]
        passes = (sum(not any(each) for each in column) for column in zip(*results, strict=True))
        rows.append([regime, len(results), *passes])
    print_table(["Regime", "Tests", *engines], rows)
    print_table(
        ["Test", *(f"{name}: rows missed, added" for name in engines)],
        (
            [name, *(f"{missed.total()}, {added.total()}" for missed, added in results)]
            for name, results in errors.items()
            if any(map(any, results))
        ),
    )


def real_ontologies() -> None:
    for read in (closures.dbpedia, closures.brick_without_copies):
        documents = read(corpora())
        started = time.perf_counter()
        ours = set(Closure(documents))
        between = time.perf_counter()
        theirs = peer.close(chain(*documents)).triples
        seconds = between - started, time.perf_counter() - between
        print_table(
            [read.__name__, "reasoner", "owlrl"],
            [["triples", len(ours), len(theirs)], ["seconds", *(f"{s:.1f}" for s in seconds)]],
        )
        counts = sorted(closures.differences(ours, theirs).items())
        print_table(["Only in", "Kind", "Triples"], ([*kind, count] for kind, count in counts))


def main() -> None:
    parts = {"owl": owl, "beyond": beyond, "sparql": sparql, "closures": real_ontologies}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    logging.getLogger("rdflib").setLevel(logging.ERROR)  # It logs each ill-typed literal.
    for name in [only] if only else parts:
        parts[name]()


if __name__ == "__main__":
    main()
