"""What ten times the input costs each command, in CPU time and without its start-up.

`python -m benchmarks.growth WORD` runs the cases that have the word in their names.
"""

import io
import json
import os
import shlex
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import in_own_process, print_table
from benchmarks.serve import http_client, serving
from reasoner.cli.process import run

FACTOR = 10
PREFIXES = "@prefix : <urn:x:> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
NOUNS = ("pump", "valve", "server", "truck", "boiler", "crane", "ferry")
VERBS = ("repaired", "inspected", "sold", "painted", "moved")
_SERIALS = count()


def name(number: int) -> str:
    syllables = ("ba", "do", "ki", "lu", "me", "no", "ra", "si", "tu", "ve")
    return "Z" + "".join(syllables[int(digit)] for digit in f"{number:04}") + "n"


def facts(size: int) -> Iterator[tuple[str, str, str]]:
    """Who did what to what. No name comes twice, so that no cache can answer for a later run."""
    for at in islice(_SERIALS, size):
        yield name(at), VERBS[at % len(VERBS)], NOUNS[at % len(NOUNS)]


def text(size: int) -> str:
    body = (
        f"{who} {did} a {what} in {1900 + at % 99}."
        for at, (who, did, what) in enumerate(facts(size))
    )
    return "\n".join(["Ada repaired a kettle.", *body])


def pairs(size: int) -> str:
    rows = (
        {"id": who, "premise": f"{who} {did} a red {what}.", "hypothesis": f"{who} {did} a {what}."}
        for who, did, what in facts(size)
    )
    return "\n".join(map(json.dumps, rows))


def graph(size: int) -> str:
    rows = (
        f':n{at} a :Pump; rdfs:label "{name(at)}"; :feeds :n{at + 1}; :partOf :n{at // 10} .'
        for at in range(size)
    )
    return "\n".join([PREFIXES, ":Pump rdfs:subClassOf :Machine .", *rows])


def timeml(size: int) -> str:
    events = (f'It <EVENT eid="e{at}" class="OCCURRENCE">fell</EVENT>.' for at in range(size))
    instances = (
        f'<MAKEINSTANCE eiid="ei{at}" eventID="e{at}" tense="PAST" aspect="NONE"/>'
        for at in range(size)
    )
    links = (
        f'<TLINK lid="l{at}" eventInstanceID="ei{at - 1}" relatedToEventInstance="ei{at}"'
        f' relType="{"BEFORE" if at % 3 else "INCLUDES"}"/>'
        for at in range(1, size)
    )
    return "\n".join(["<TimeML><TEXT>", *events, "</TEXT>", *instances, *links, "</TimeML>"])


def passage(size: int) -> str:
    scenes = (
        f"[H [A {who}] [P {did}] [A [F a] [C {what}]]] [U .]" for who, did, what in facts(size)
    )
    return "\n".join(["== long", *scenes])


def network(size: int) -> str:
    edges = (f"{at} {at + step} ( < m o )" for at in range(size) for step in (1, 2))
    return "\n".join([f"{size + 1} #chain", *edges, "."])


def glossary(size: int) -> str:
    rows = (f"{who.lower()},A {what} that moves water." for who, _, what in facts(size))
    return "\n".join(["term,definition", *rows])


def sentence(size: int) -> str:
    return " and ".join(f"{who} {did} a {what}" for who, did, what in facts(size)) + "."


def webnlg(size: int) -> str:
    entries = (
        f'<entry category="Thing" eid="Id{who}" size="1"><modifiedtripleset><mtriple>'
        f"{who} | {what} | {who}_Two</mtriple></modifiedtripleset>"
        f"<lex>{who} {did} {who} Two.</lex></entry>"
        for who, did, what in facts(size)
    )
    return f"<benchmark><entries>{''.join(entries)}</entries></benchmark>"


def instantiations(size: int) -> str:
    rows = (
        {
            "text": f"{who} {did} the {what}s. The old {NOUNS[at % 3]} failed.",
            "set": f"the {what}s",
            "item": f"The old {NOUNS[at % 3]}",
            "relation": "member" if what == NOUNS[at % 3] else "none",
        }
        for at, (who, did, what) in enumerate(facts(size))
    )
    return "\n".join(map(json.dumps, rows))


class Case(NamedTuple):
    command: str
    """`{}` stands for the file's content."""
    file: str
    content: Callable[[int], str]
    size: int
    unit: str
    preparation: str = ""


TEXT = ("a.txt", text, 30, "sentences")
GRAPH = ("a.ttl", graph, 1000, "resources")
TIMEML = ("a.tml", timeml, 200, "events")
PASSAGE = ("a.ucca", passage, 200, "scenes")
WEBNLG = ("a.xml", webnlg, 100, "entries")
CASES = {
    "ask, text": Case("ask 'Who repaired a kettle?' a.txt", *TEXT),
    "ask, RDF": Case(f"ask 'Is {name(1)} a machine?' a.ttl", *GRAPH),
    "check": Case("check a.txt a.txt", "a.txt", text, 10, "claims and sentences"),
    "entail": Case("entail a.jsonl --jobs 1", "a.jsonl", pairs, 10, "pairs"),
    "query": Case("query 'SELECT * { ?s a :Machine; :feeds ?o }' a.ttl", *GRAPH),
    "explain": Case("explain :n1 rdf:type :Machine a.ttl", *GRAPH),
    "validate, text": Case("validate a.txt", *TEXT),
    "validate, RDF": Case("validate a.ttl", *GRAPH),
    "validate, TimeML": Case("validate a.tml", *TIMEML),
    "validate, UCCA": Case("validate a.ucca", *PASSAGE),
    "validate, CSP": Case("validate a.csp", "a.csp", network, 2000, "intervals"),
    "validate, glossary": Case("validate a.csv", "a.csv", glossary, 20, "terms"),
    "timeline, text": Case("timeline a.txt", *TEXT),
    "timeline, TimeML": Case("timeline a.tml", *TIMEML),
    "parse": Case("parse '{}'", "a.txt", sentence, 3, "clauses"),
    "convert, text": Case("convert a.txt b.tml", *TEXT),
    "convert, RDF": Case("convert a.ttl b.jsonld", *GRAPH),
    "convert, TimeML": Case("convert a.tml b.ttl", *TIMEML),
    "convert, UCCA": Case("convert a.ucca b.mrp", *PASSAGE),
    "score, TimeML": Case("score a.tml a.tml", *TIMEML),
    "score, UCCA": Case("score a.ucca a.ucca", *PASSAGE),
    "link": Case("link names.txt a.ttl", "a.ttl", graph, 300, "names and resources"),
    "describe": Case("describe a.xml", *WEBNLG),
    "learn templates": Case("learn templates a.xml -o b.json", *WEBNLG),
    "learn time-links": Case("learn time-links a.tml -o b.json", "a.tml", timeml, 30, "events"),
    "learn ontology": Case(
        "learn ontology a.csv --rounds 0 -o b.ttl", "a.csv", glossary, 20, "terms"
    ),
    "learn sets": Case("learn sets a.jsonl -o b.json", "a.jsonl", instantiations, 30, "pairs"),
    "serve": Case("serve a.ttl", "a.ttl", graph, 10_000, "resources"),
    "add": Case("add a.txt --store b.db", *TEXT),
    "remove": Case("remove a.ttl --store b.db", *GRAPH, "add a.ttl --store b.db"),
    "export": Case("export a.ttl -o b.ttl", *GRAPH),
}


def serve_once(file: str) -> None:
    with serving([Path(file)]) as address, http_client(address) as count_rows:
        count_rows("SELECT * { ?s a :Machine; :feeds ?o }")


def execute(command: str) -> None:
    if command.startswith("serve "):  # it runs until it is stopped, so its start-up counts too
        serve_once(command.removeprefix("serve "))
        return
    output = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with redirect_stdout(output), redirect_stderr(output):
        status = run(shlex.split(command))
    if status > 1:
        sys.exit(f"{command[:80]} went wrong: {output.buffer.getvalue()[-400:].decode()}")


def cpu_so_far() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def cpu_seconds(case: Case, size: int) -> float:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        content = case.content(size)
        Path(case.file).write_text(content, "utf-8")
        Path("names.txt").write_text(
            "\n".join(f"We saw {name(at)}." for at in range(size)), "utf-8"
        )
        if case.preparation:
            execute(case.preparation)
        started = cpu_so_far()
        execute(case.command.replace("{}", content))
        return cpu_so_far() - started


def measure(label: str) -> tuple[float, float]:
    case = CASES[label]
    cpu_seconds(case, case.size)  # it loads the modules and tables
    return cpu_seconds(case, case.size), cpu_seconds(case, case.size * FACTOR)


def main() -> None:
    rows = []
    for label, case in CASES.items():
        if sys.argv[1:] and not any(word in label for word in sys.argv[1:]):
            continue
        (usual, tenfold), _ = in_own_process(partial(measure, label))
        times = f"{usual:.2f} s", f"{tenfold:.2f} s", f"{tenfold / usual:.1f}"
        rows.append([label, f"{case.size:,} {case.unit}", *times])
    print_table(["Command", "Input", "CPU", "Ten times the input", "Ratio"], rows)


if __name__ == "__main__":
    main()
