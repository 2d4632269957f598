"""What users write is never taken for markup, a query, a formula or an order to a terminal."""

import csv
import io
import json
import re
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import z3
from lxml import etree, html
from rdflib import RDFS, Graph, Literal, URIRef
from rdflib.plugins.sparql import prepareQuery

from reasoner import Answer, Finding, InputError, KnowledgeBase, Verdict, logic, rdf
from reasoner.cli.process import run
from reasoner.evidence import Assumption, Binding, Severity, Source, Step, Unread
from reasoner.linking.endpoint import Endpoint
from reasoner.logic.types import TRUTH
from reasoner.prover import smtlib
from reasoner.temporal import Constraint, Network, Relation

TEXTS = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=a()>',
    '" } DROP ALL #',
    '\\" } ; DROP ALL',
    "=1+1",
    "|) (assert false) (|",
    "\x1b[2J\x1b]0;a\x07\x9b1m\u202e",
]
UNSAFE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202e]")
EX = "http://example.org/"

each_text = pytest.mark.parametrize("text", TEXTS)


@pytest.fixture
def reasoner(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def reasoner(*arguments):
        assert run(arguments) != 3
        return capsys.readouterr()

    return reasoner


def write_graph(*labels, file="a.ttl"):
    """Things with these labels, each before the next."""
    lines = [f"@prefix ex: <{EX}> .", "@prefix time: <http://www.w3.org/2006/time#> ."]
    for number, label in enumerate(labels):
        lines.append(f"ex:n{number} <{RDFS.label}> {json.dumps(label, ensure_ascii=False)} .")
        lines.append(f"ex:n{number} a time:ProperInterval ; time:intervalBefore ex:n{number + 1} .")
    Path(file).write_text("\n".join(lines), encoding="utf-8")
    return file


def assert_is_only_text(draw, text, parse):
    """The picture of a text has the same elements and attributes as that of a plain word."""
    plain, found = (parse(draw(each)) for each in ("word", text))
    shapes = [[(each.tag, each.keys()) for each in root.iter()] for root in (plain, found)]
    assert shapes[0] == shapes[1]
    shown = "".join(found.itertext())
    assert not UNSAFE.search(shown)
    assert UNSAFE.search(text) or text in shown or json.dumps(text) in shown


@each_text
def test_in_html(text):
    def answer(words):
        source = Source(words, 1, 1, f"{words}.")
        return Answer(
            Verdict.YES,
            reason=words,
            bindings=(Binding(words, words, 0),),
            proof=(Step(words, words, (), source),),
            assumptions=(Assumption(words, words, words, source),),
            unread=(Unread(source, words, relevant=True),),
            countermodel=(words,),
        )._repr_html_()

    def finding(words):
        source = Source(words, 1, 1, words)
        return Finding.at(source, words, Severity.ERROR, words, [source])._repr_html_()

    for draw in (answer, finding):
        assert_is_only_text(draw, text, html.fromstring)


@each_text
def test_in_svg(text, reasoner):
    def network(words):
        return Network([Constraint(words, Relation.BEFORE, "dawn")])._repr_svg_()

    def box(words):
        condition = logic.Pointed(1, logic.Constant(words, TRUTH))
        return logic.Box(1, (), (condition,))._repr_svg_()

    def timeline(words):
        return reasoner("timeline", write_graph(words), "--format", "svg").out

    def passage(words):
        edge = {"source": 0, "target": 1, "label": "H"}
        nodes = [{"id": 0}, {"id": 1, "anchors": [{"from": 0, "to": len(words)}]}]
        graph = {"id": "1", "framework": "ucca", "input": words, "tops": [0], "nodes": nodes}
        Path("a.mrp").write_text(json.dumps(graph | {"edges": [edge]}))
        reasoner("convert", "a.mrp", "a.svg")
        return Path("a.svg").read_bytes()

    for draw in (network, box, timeline):
        assert_is_only_text(draw, text, etree.fromstring)
    token = text.replace(" ", "")  # a space would part it in two
    assert_is_only_text(passage, token, etree.fromstring)


@each_text
def test_in_the_sparql_that_an_endpoint_is_sent(text, monkeypatch):
    sent = []
    monkeypatch.setattr(Endpoint, "_request", lambda _, query: sent.append(query) or ([], False))
    url = "http://127.0.0.1:9/sparql"  # nothing is sent to it
    Endpoint(url).select_each("?x", "?name", [rdf.literal(text)], "?x ?p ?name")
    (row,) = Graph().add((URIRef(EX), RDFS.label, Literal(text))).query(sent.pop())
    assert row.x == URIRef(EX)
    kb = KnowledgeBase(endpoint=url)
    kb.link(f"Bo {text} Lund sang.")
    for entity in (text, f"{EX}{text}", f"<{EX}> {text}"):
        with suppress(InputError):
            kb.describe(entity)
    assert {prepareQuery(query).algebra.name for query in sent} == {"SelectQuery"}


@each_text
def test_in_a_graph_that_is_queried_and_written(text, reasoner):
    kb = KnowledgeBase()
    kb.load(write_graph(text))
    rows = kb.query("SELECT ?label { ex:n0 rdfs:label ?label }")
    assert [str(row.label) for row in rows] == [text]
    assert kb.explain("ex:n0", "rdfs:label", Literal(text)).verdict == "yes"
    written = Graph().parse(data=kb.export(), format="turtle")
    assert written.value(URIRef(f"{EX}n0"), RDFS.label) == Literal(text)


@each_text
def test_in_smt_lib(text):
    thing = logic.Constant(text)
    holds = logic.Constant(f"{text}.n", logic.Function(thing.type, TRUTH))
    other = logic.Variable(text)
    formula = logic.And((holds(thing), logic.Exists((other,), logic.Not(holds(other)))))
    solver = z3.Solver()
    solver.from_string(script := smtlib.dumps(formula))
    assert (len(solver.assertions()), solver.check()) == (1, z3.sat)
    assert not UNSAFE.search(script)


def test_on_a_terminal(reasoner, monkeypatch):
    text = TEXTS[-1]
    name = "".join(each for each in text if each.isprintable()) if sys.platform == "win32" else text
    graph = write_graph(text, file=f"{name}.ttl")
    Path(story := f"{name}.txt").write_text(f"Bo sang.\nBo {text} sang.\n", encoding="utf-8")
    Path("p.jsonl").write_text(json.dumps({"id": text, "premise": text, "hypothesis": text}))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("NO_COLOR", "1")
    labels = "SELECT ?label { ex:n0 rdfs:label ?label }"
    commands = [
        ["ask", "Did Bo sing?", story],
        ["ask", "Did Bo sing?", story, "--json"],
        ["ask", "Did Bo sing?", f"missing{text}.txt"],
        ["check", story, story],
        ["entail", "p.jsonl"],
        *(["query", labels, graph, "--format", each] for each in ("table", "csv", "tsv", "json")),
        ["explain", "ex:n0", "time:intervalBefore", "ex:n1", graph],
        ["timeline", graph],
        ["export", graph],
        ["validate", story],
        ["add", story, "--store", "s.db"],
        ["sources", "--store", "s.db"],
    ]
    for command in commands:
        shown = "".join(reasoner(*command))
        assert not UNSAFE.search(shown), command
        assert "\\u001b" in shown.lower(), command
    for misuse in ([text], [f"--{text}"], ["parse", "Bo sang.", text], ["parse", f"--{text}"]):
        assert not UNSAFE.search(reasoner(*misuse).err), misuse


def test_in_a_table_on_its_way_to_a_pager(reasoner):
    table = reasoner("query", "SELECT ?label { ?x rdfs:label ?label }", write_graph(TEXTS[-1])).out
    assert "\\u001b[2J" in table
    assert not UNSAFE.search(table)


def test_in_a_spreadsheet(reasoner):
    cells = {
        "=1+1": "'=1+1",
        "+1+1": "'+1+1",
        "-1+1": "'-1+1",
        "@SUM(A1)": "'@SUM(A1)",
        "\t=1+1": "'\t=1+1",
        "a;=1+1": "a;'=1+1",
        'a",=1+1': 'a",=1+1',
        "1+1=2": "1+1=2",
        "Zoë": "Zoë",
    }
    query = "SELECT ?label (-5 AS ?n) { ?x rdfs:label ?label } ORDER BY ?x"

    def table(format):
        out = reasoner("query", query, write_graph(*cells), "--format", format).out
        return [*csv.reader(io.StringIO(out.removeprefix("\ufeff")))]

    assert table("spreadsheet") == [["label", "n"], *([each, "-5"] for each in cells.values())]
    assert table("csv") == [["label", "n"], *([each, "-5"] for each in cells)]
