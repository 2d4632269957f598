"""Graphs whose closure is quadratic, and questions about one of their members.

Run `python -m benchmarks.chains`. Each figure is a whole command in a fresh process.
"""

import argparse
import datetime
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import corpora, print_table
from reasoner.rdf import PREFIXES

HEAD = "".join(f"@prefix {k}: <{v}> .\n" for k, v in {**PREFIXES, "ex": "urn:ex:"}.items())
FIRST_DAY = datetime.date(1700, 1, 1)


class Question(NamedTuple):
    name: str
    arguments: list[str]
    expected: int | bool | None
    """The count or the truth that a query gives. None is a proof."""


class Case(NamedTuple):
    name: str
    file: str
    lines: Callable[[int], Iterator[str]]
    questions: Callable[[int], list[Question]]
    has_ontology: bool = False


def chain(link: str, size: int, *, dated: bool = False, timed: bool = False) -> Iterator[str]:
    yield HEAD
    for n in range(size):
        yield f'ex:e{n} rdfs:label "event {n}" .'
        if n:
            yield f"ex:e{n - 1} {link} ex:e{n} ."
        if dated:
            day = FIRST_DAY + datetime.timedelta(days=n)
            yield f'ex:e{n} time:hasBeginning [ time:inXSDDate "{day}"^^xsd:date ] .'
        if timed and n % 10 == 0:
            yield f'ex:e{n} time:hasXSDDuration "PT1H"^^xsd:duration .'


def timeml(size: int) -> Iterator[str]:
    yield '<TimeML><DCT><TIMEX3 tid="t0" type="DATE" value="2024-03-08"'
    yield ' functionInDocument="CREATION_TIME">today</TIMEX3></DCT><TEXT>'
    yield from (f'<EVENT eid="e{n}" class="OCCURRENCE">event {n}</EVENT>' for n in range(size))
    yield "</TEXT>"
    link = '<TLINK lid="l{}" eventInstanceID="ei{}" relType="BEFORE" {}/>'
    for n in range(size):
        yield f'<MAKEINSTANCE eiid="ei{n}" eventID="e{n}"/>'
        later = f'relatedToEventInstance="ei{n + 1}"' if n + 1 < size else 'relatedToTime="t0"'
        yield link.format(n, n, later)
    yield "</TimeML>"


def count(name: str, where: str, expected: int) -> Question:
    return Question(name, ["query", f"SELECT (COUNT(*) AS ?n) {{ {where} }}"], expected)


def before(size: int, *, touching: int = 0) -> list[Question]:
    middle = size // 2
    where = f'?b rdfs:label "event {middle}" . ?a time:intervalBefore ?b'
    ends = f"event {middle - 100}", f"event {middle}"
    return [
        count("what is before one, by label", where, middle - touching),
        Question("explain, 100 apart", ["explain", ends[0], "time:before", ends[1]], None),
    ]


def about_time(size: int) -> list[Question]:
    middle, last = f"ex:e{size // 2}", f"ex:e{size - 1}"
    return [
        *before(size),
        count("what is after one, by IRI", f"?a time:after {middle}", size - size // 2 - 1),
        count("what is r:older than one", f"?a r:older {middle}", size // 2),
        Question("ASK of a pair", ["query", f"ASK {{ ex:e0 time:before {last} }}"], True),
        Question("explain, first to last", ["explain", "ex:e0", "time:before", last], None),
    ]


def about_meeting(size: int) -> list[Question]:
    return [*before(size, touching=1), count("all that meet", "?a time:intervalMetBy ?b", size - 1)]


def about_equals(size: int) -> list[Question]:
    return [
        count("the labels of one", "ex:e7 rdfs:label ?label", size),
        count("what has one label", '?a rdfs:label "event 7"', size),
        Question("ASK of a pair", ["query", f"ASK {{ ex:e{size - 1} owl:sameAs ex:e0 }}"], True),
    ]


def about_sets(size: int) -> list[Question]:
    where = f'?b rdfs:label "event {size // 2}" . ?a r:subsetOf ?b'
    return [
        count("the subsets of one, by label", where, size // 2),
        Question("ASK of a pair", ["query", f"ASK {{ ex:e0 r:subsetOf ex:e{size - 1} }}"], True),
    ]


BEFORE = partial(chain, "time:intervalBefore")
CASES = [
    Case("intervalBefore", "chain.ttl", BEFORE, about_time),
    Case("before", "chain.ttl", partial(chain, "time:before"), before),
    Case("intervalMeets", "chain.ttl", partial(chain, "time:intervalMeets"), about_meeting),
    Case("dates", "chain.ttl", partial(BEFORE, dated=True), before),
    Case("dates and durations", "chain.ttl", partial(BEFORE, dated=True, timed=True), before),
    Case("W3C ontology", "chain.ttl", BEFORE, before, has_ontology=True),
    Case("TimeML", "chain.tml", timeml, before),
    Case("sameAs", "chain.ttl", partial(chain, "owl:sameAs"), about_equals),
    Case("subsetOf", "chain.ttl", partial(chain, "r:subsetOf"), about_sets),
]


def run(question: Question, files: list[Path]) -> str:
    command = [sys.executable, "-m", "reasoner", *question.arguments, *map(str, files), "--json"]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status or not is_right(question, output):
        return "failed" if status else "wrong"
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    cpu = usage.ru_utime + usage.ru_stime
    return f"{seconds:.1f} s, {cpu:.1f} s of CPU, {kilobytes / 1024:,.0f} MB"


def is_right(question: Question, output: bytes) -> bool:
    answer = json.loads(output)
    if question.expected is None:
        return bool(answer["verdict"] == "yes")
    if "boolean" in answer:
        return answer["boolean"] is question.expected
    return int(answer["results"]["bindings"][0]["n"]["value"]) == question.expected


def measure(case: Case, size: int) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, case.file)]
        files[0].write_text("\n".join(case.lines(size)), encoding="utf-8")
        files += [corpora() / "time/owl-time/rdf/time.ttl"] if case.has_ontology else []
        return [run(question, files) for question in case.questions(size)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--cases", nargs="+", choices=[case.name for case in CASES])
    options = parser.parse_args()
    rows = [
        [case.name, question.name, *cells]
        for case in CASES
        if not options.cases or case.name in options.cases
        for question, *cells in zip(
            case.questions(options.sizes[0]),
            *(measure(case, size) for size in options.sizes),
            strict=True,
        )
    ]
    print_table(["Links", "Question", *(f"{size:,}" for size in options.sizes)], rows)


if __name__ == "__main__":
    main()
