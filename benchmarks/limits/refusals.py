"""The limits past which input is refused."""

import gzip
import json
from collections.abc import Callable

from benchmarks.growth import name as made_up_name
from benchmarks.limits.cases import FERRY, PREFIX, Case, lines, validating

RDF = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="urn:x:">{}</rdf:RDF>'
EVERYTHING = "SELECT * { ?s ?p ?o }"
DATED = (
    ':a{0} time:hasBeginning [ time:inXSDDate "2024-03-01"^^xsd:date ] ;'
    ' time:hasXSDDuration "PT1H"^^xsd:duration .\n'
)
ODD_CYCLE = """
from pathlib import Path
from reasoner import LimitError, owl
from reasoner.formats import rdf
cycle = " ".join(f"_:n{at} <urn:x:p> _:n{(at + 1) % 7} ." for at in range(7)).encode()
try: owl.entails([rdf.loads(Path("a.ttl").read_bytes(), "a.ttl")], rdf.loads(cycle, "b.ttl"))
except LimitError as error: print(error)
"""
HURRIED = """
import os
from reasoner.cli.process import run
os.environ["REASONER_DL_SECONDS"] = "3"
run(["validate", "--dl", "a.ttl"])
"""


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
    return Case(
        name, refusal, ("-c", f"from benchmarks.limits.overloads import {function}; {function}()")
    )


def with_entities(declarations: str, uses: int = 1) -> str:
    body = f"<Thing><says>{'&e0;' * uses}</says></Thing>"
    return f"<!DOCTYPE rdf:RDF [{declarations}]>{RDF.format(body)}"


def term_chain() -> str:
    terms = {f"t{at}": f"t{at + 1}:x" for at in range(300)}
    return json.dumps({"@context": {**terms, "t300": "urn:x:"}, "t0": 1})


def two_crowds(size: int) -> str:
    """Events in March and as many in May, so that each of those directly follows each of these."""
    event = ":MONTH{0} a time:ProperInterval ; time:intervalDuring :MONTH .\n"
    order = ":march time:intervalBefore :may .\n"
    crowds = (lines(event.replace("MONTH", month), size) for month in ("march", "may"))
    return PREFIX + order + "".join(crowds)


def two_sides(size: int) -> str:
    """A complete bipartite graph, which has many paths and no cycle of odd length."""
    links = (f":a{a} :p :b{b} . :b{b} :p :a{a} .\n" for a in range(size) for b in range(size))
    return PREFIX + "".join(links)


def pigeons(holes: int) -> str:
    """One more pigeon than there are holes, which a tableau takes exponential time to refute."""
    axioms = [PREFIX]
    for pigeon in range(holes + 1):
        axioms.append(f":loft a [ owl:unionOf ({lines(f' :in{pigeon}_{{0}}', holes)} ) ] .\n")
    for hole in range(holes):
        members = lines(f" :in{{0}}_{hole}", holes + 1)
        axioms.append(f"[] a owl:AllDisjointClasses ; owl:members ({members} ) .\n")
    return "".join(axioms)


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
    Case(
        "JSON-LD contexts",
        "contexts read from files",
        ("-m", "reasoner", "validate", "a.jsonld"),
        "context.json",
        lambda: 2**24 + 1,
        beside=(("a.jsonld", '{"@context": "context.json"}'),),
    ),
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
        lambda: f"{PREFIX}:p owl:propertyChainAxiom ({' :q' * 33} ) .",
    ),
    querying("query length", "1,000,000", lambda: EVERYTHING + " " * 1_000_000),
    querying("query patterns", "1,000", lambda: f"ASK {{ {lines('?a{0} ?p ?a{1} . ', 1001)} }}"),
    querying("query nesting", "64 deep", lambda: "ASK " + "{" * 65 + "}" * 65),
    Case(
        "triples from sameAs",
        "5,000,000",
        ("-m", "reasoner", "query", EVERYTHING, "a.ttl"),
        "a.ttl",
        lambda: PREFIX + lines(":a{0} owl:sameAs :a{1} .\n", 2300),
    ),
    Case(
        "triples about time",
        "5,000,000",
        ("-m", "reasoner", "query", "SELECT * { ?a time:intervalBefore ?b }", "a.ttl"),
        "a.ttl",
        lambda: PREFIX + lines(":a{0} time:intervalBefore :a{1} .\n", 3300),
    ),
    Case(
        "dated intervals",
        "30,000",
        ("-m", "reasoner", "query", "SELECT * { ?a time:intervalBefore ?b }", "a.ttl"),
        "a.ttl",
        lambda: PREFIX + lines(DATED, 15_001),
    ),
    Case("blank nodes", "10,000 tries", ("-c", ODD_CYCLE), "a.ttl", lambda: two_sides(30)),
    Case(
        "DL reasoner's time",
        "did not finish",
        ("-c", HURRIED),
        "a.ttl",
        lambda: pigeons(30),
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
