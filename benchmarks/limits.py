"""Input just past each limit of docs/limits.md, under a cap on memory and CPU time.

Each must be refused for the stated reason. `python -m benchmarks.limits WORD` runs the cases
that have the word in their names.
"""

import gzip
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.growth import name as made_up_name
from benchmarks.harness import print_table

CAP_BYTES, CAP_SECONDS = 2 * 1024**3, 20
OPEN_FILES = 2048  # room for the server's connections
ROOT = Path(__file__).parents[1]
FERRY = str(ROOT / "examples/ferry.ttl")
PREFIX = "@prefix : <urn:x:> .\n"
RDF = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="urn:x:">{}</rdf:RDF>'
EVERYTHING = "SELECT * { ?s ?p ?o }"


class Case(NamedTuple):
    name: str
    refusal: str
    """Words that the output must have."""
    command: tuple[str, ...]
    file: str = "unused"
    content: Callable[[], str | bytes | int] = str
    """The file's content, or the size of a sparse file."""


def validating(
    name: str, refusal: str, file: str, content: Callable[[], str | bytes | int]
) -> Case:
    return Case(name, refusal, ("-m", "reasoner", "validate", file), file, content)


def querying(name: str, refusal: str, content: Callable[[], str]) -> Case:
    command = ("-m", "reasoner", "query", "q.rq", FERRY)
    return Case(name, refusal, command, "q.rq", content)


def calling(name: str, refusal: str, code: str) -> Case:
    script = (
        "from reasoner import LimitError, logic, temporal\n"
        "BEFORE = temporal.Relation.BEFORE\n"
        "def chain(length):\n"
        "    return [temporal.Constraint(at, BEFORE, at + 1) for at in range(length)]\n"
        "GAP = temporal.Gap.between(temporal.end(0), temporal.start(1), 1)\n"
        f"try: {code}\n"
        "except LimitError as error: print(error)"
    )
    return Case(name, refusal, ("-c", script))


def overloading(name: str, refusal: str, function: str) -> Case:
    return Case(name, refusal, ("-c", f"from benchmarks.overloads import {function}; {function}()"))


def lines(pattern: str, count: int) -> str:
    return "".join(pattern.format(at, at + 1) for at in range(count))


def with_entities(declarations: str, uses: int = 1) -> str:
    body = f"<Thing><says>{'&e0;' * uses}</says></Thing>"
    return f"<!DOCTYPE rdf:RDF [{declarations}]>{RDF.format(body)}"


def term_chain() -> str:
    terms = {f"t{at}": f"t{at + 1}:x" for at in range(300)}
    return json.dumps({"@context": {**terms, "t300": "urn:x:"}, "t0": 1})


def two_crowds(size: int) -> str:
    """Events in March and as many in May, so that each of those directly follows each of these."""
    event = (
        ":MONTH{0} a <http://www.w3.org/2006/time#ProperInterval> ;"
        " <http://www.w3.org/2006/time#intervalDuring> :MONTH .\n"
    )
    order = ":march <http://www.w3.org/2006/time#intervalBefore> :may .\n"
    crowds = (lines(event.replace("MONTH", month), size) for month in ("march", "may"))
    return PREFIX + order + "".join(crowds)


def one_event(times_count: int, links: int) -> str:
    times = lines('<TIMEX3 tid="t{1}" type="DATE" value="2024">then</TIMEX3>. ', times_count)
    event = '<EVENT eid="e1" class="OCCURRENCE">fell</EVENT>'
    link = lines(
        '<TLINK lid="l{1}" eventInstanceID="ei1" relType="BEFORE" relatedToTime="t1"/>', links
    )
    instance = '<MAKEINSTANCE eiid="ei1" eventID="e1"/>'
    return f"<TimeML><TEXT>It {event} {times}</TEXT>{instance}{link}</TimeML>"


CASES = (
    validating("file size", "2 GiB", "a.nt", lambda: 2**31 + 1),
    validating("unzipped size", "unzips", "a.nt.gz", lambda: gzip.compress(b"\n" * 2**20) * 1025),
    validating("text size", "20,000,000", "a.txt", lambda: "Ada left.\n" * 2_000_001),
    validating("sentence length", "200 words", "a.txt", lambda: f"Ada {'and Bo ' * 100}left."),
    validating("Markdown nesting", "100 levels", "a.md", lambda: ">" * 101 + " Ada left."),
    validating("correction line", "2,000", "a.corrections", lambda: "x" * 2001),
    validating(
        "glossary entry", "5,000", "a.csv", lambda: f"term,definition\npump,{'a thing ' * 700}"
    ),
    validating("RDF literal", "16 MiB", "a.ttl", lambda: f'{PREFIX}:a :b "{"x" * (2**24 + 1)}" .'),
    validating(
        "RDF/XML nesting", "1,000", "a.rdf", lambda: RDF.format("<A><b>" * 501 + "</b></A>" * 501)
    ),
    validating(
        "entity count", "1,000", "a.rdf", lambda: with_entities(lines('<!ENTITY e{0} "x">', 1001))
    ),
    validating(
        "entity nesting",
        "20 deep",
        "a.rdf",
        lambda: with_entities(lines('<!ENTITY e{0} "&e{1};">', 22) + '<!ENTITY e22 "x">'),
    ),
    validating(
        "entity length", "65,536", "a.rdf", lambda: with_entities(f'<!ENTITY e0 "{"x" * 65537}">')
    ),
    validating(
        "entity expansion",
        "10 times",
        "a.rdf",
        lambda: with_entities(f'<!ENTITY e0 "{"x" * 60_000}">', uses=200),
    ),
    validating("JSON-LD nesting", "200 deep", "a.jsonld", lambda: "[" * 202 + "]" * 202),
    validating("JSON-LD term chain", "more than 100", "a.jsonld", term_chain),
    validating("MRP nesting", "too deeply", "a.mrp", lambda: '{"id":' + "[" * 100_000),
    validating(
        "TimeML nesting",
        "256 deep",
        "a.tml",
        lambda: f"<TimeML>{'<s>' * 257}{'</s>' * 257}</TimeML>",
    ),
    validating("TimeML text", "10 MB", "a.tml", lambda: f"<TimeML>{'x' * 10_000_001}</TimeML>"),
    validating("CSP node", "20,000,000", "a.csp", lambda: "20000001 #a\n0 20000001 ( < )\n.\n"),
    validating(
        "rule conditions",
        "30 conditions",
        "a.rules",
        lambda: lines("A{0}(?x) & ", 31) + "B(?x) -> C(?x)",
    ),
    validating(
        "rule clauses",
        "1,000 clauses",
        "a.rules",
        lambda: lines("(A{0}(?x) | B{0}(?x)) & ", 10) + "B(?x) -> C(?x)",
    ),
    validating(
        "property chain",
        "32",
        "a.ttl",
        lambda: f"{PREFIX}:p <http://www.w3.org/2002/07/owl#propertyChainAxiom> ({' :q' * 33} ) .",
    ),
    querying("query length", "1,000,000", lambda: EVERYTHING + " " * 1_000_000),
    querying("query patterns", "1,000", lambda: f"ASK {{ {lines('?a{0} ?p ?a{1} . ', 1001)} }}"),
    querying("query nesting", "64 deep", lambda: "ASK " + "{" * 65 + "}" * 65),
    Case(
        "triples from sameAs",
        "5,000,000",
        ("-m", "reasoner", "query", EVERYTHING, "a.ttl"),
        "a.ttl",
        lambda: PREFIX + lines(":a{0} <http://www.w3.org/2002/07/owl#sameAs> :a{1} .\n", 2300),
    ),
    Case(
        "triples about time",
        "5,000,000",
        ("-m", "reasoner", "query", "SELECT * { ?a time:intervalBefore ?b }", "a.ttl"),
        "a.ttl",
        lambda: (
            PREFIX + lines(":a{0} <http://www.w3.org/2006/time#intervalBefore> :a{1} .\n", 3300)
        ),
    ),
    Case(
        "model size",
        "256 MiB",
        ("-m", "reasoner", "describe", ":a", FERRY, "--model", "m.json"),
        "m.json",
        lambda: 2**28 + 1,
    ),
    Case(
        "times for the link classifier",
        "500 times",
        ("-m", "reasoner", "learn", "time-links", "a.tml", "-o", "m.json"),
        "a.tml",
        lambda: one_event(501, 1),
    ),
    Case(
        "links for the link classifier",
        "5,000 links",
        ("-m", "reasoner", "learn", "time-links", "a.tml", "-o", "m.json"),
        "a.tml",
        lambda: one_event(1, 5001),
    ),
    Case(
        "pairs in a timeline",
        "3,000,000",
        ("-m", "reasoner", "timeline", "a.ttl"),
        "a.ttl",
        lambda: two_crowds(1800),
    ),
    Case(
        "facts from a text's rules",
        "200,000",
        ("-m", "reasoner", "query", EVERYTHING, "a.txt"),
        "a.txt",
        lambda: (
            "".join(f"{made_up_name(at)} is a sailor.\n" for at in range(460))
            + "Every sailor knows every sailor."
        ),
    ),
    calling("term length", "100,000", "logic.loads('p & ' * 25_000 + 'p')"),
    calling("term nesting", "deep", "logic.loads('~' * 102 + 'p')"),
    calling(
        "reduction steps",
        "500,000",
        r"logic.reduce(logic.loads('(\\x. ' * 25 + 'x' + ')(x & x)' * 24 + ')(p)'))",
    ),
    Case(
        "text to link",
        "20,000,000",
        ("-m", "reasoner", "link", "a.txt", FERRY),
        "a.txt",
        lambda: "x" * 20_000_001,
    ),
    calling("closure", "10,000", "list(temporal.Network(chain(10_000)).closure())"),
    calling("closure with gaps", "3,000", "list(temporal.Network([*chain(3000), GAP]).closure())"),
    calling("path consistency", "3,000", "temporal.path_consistent(chain(3000))"),
    Case(
        "lexicon line",
        "2,000",
        ("-m", "reasoner", "ask", "Who left?", FERRY, "--lexicon", "a.lex"),
        "a.lex",
        lambda: "x" * 2001,
    ),
    Case(
        "text for templates",
        "100,000",
        ("-m", "reasoner", "learn", "templates", "a.jsonl", "-o", "m.json"),
        "a.jsonl",
        lambda: json.dumps({"text": "x" * 100_001, "turtle": ""}),
    ),
    Case(
        "source in a store",
        "1 GB",
        ("-m", "reasoner", "add", "a.nt", "--store", "a.db"),
        "a.nt",
        lambda: 10**9,
    ),
    overloading("endpoint reply", "256 MB", "endless_reply"),
    overloading("endpoint rows", "1,000,000 rows", "many_rows"),
    overloading("server URL", "414 ", "long_url"),
    overloading("server body", "413 ", "large_body"),
    overloading("server documents", "200 documents", "many_documents"),
    overloading("server upload time", "408 ", "slow_upload"),
    overloading("server work", "504 ", "long_work"),
    overloading("server result", "422 ", "large_result"),
    overloading("server queue", "128 requests", "many_requests"),
    overloading("server connections", "503 ", "many_connections"),
)


def _cap() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
    resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))
    resource.setrlimit(resource.RLIMIT_CPU, (CAP_SECONDS, CAP_SECONDS))


def _write(case: Case, folder: str) -> None:
    content = case.content()
    with Path(folder, case.file).open("wb") as file:
        if isinstance(content, int):
            file.truncate(content)
        else:
            file.write(content.encode() if isinstance(content, str) else content)


def attempt(case: Case) -> tuple[str, float, int]:
    """What a case printed, its seconds of CPU, and its peak memory in megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        _write(case, folder)
        with subprocess.Popen(
            [sys.executable, *case.command],
            cwd=folder,
            env={**os.environ, "PYTHONPATH": str(ROOT)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            preexec_fn=_cap,
        ) as process:
            output = process.stdout.read().decode(errors="replace")
            _, _, usage = os.wait4(process.pid, 0)
    unit = 1 if sys.platform == "darwin" else 1024
    return output, usage.ru_utime + usage.ru_stime, round(usage.ru_maxrss * unit / 1e6)


def main() -> None:
    rows, failures = [], []
    for case in CASES:
        if sys.argv[1:] and not any(word in case.name for word in sys.argv[1:]):
            continue
        output, seconds, megabytes = attempt(case)
        is_refused = case.refusal in output and "Traceback" not in output
        rows.append([case.name, "yes" if is_refused else "NO", f"{seconds:.1f} s", megabytes])
        if not is_refused:
            failures.append(f"{case.name}: {output[-400:]}")
    print_table(["Limit", "Refused", "CPU", "Peak MB"], rows)
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main()
