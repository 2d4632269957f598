"""Indexing only what a query needs must give the answers of the whole graph."""

import random
from collections import Counter
from itertools import pairwise

import pyoxigraph
import pytest

from reasoner import KnowledgeBase
from reasoner.errors import LimitError
from reasoner.formats.owltime import vocabulary
from reasoner.knowledge.graph.sparql import narrowing, supply, view
from reasoner.knowledge.graph.sparql.patterns import algebra_of
from reasoner.rdf import Index, graph_name
from reasoner.temporal import Relation

PREFIX = """@prefix : <urn:x:> . @prefix time: <http://www.w3.org/2006/time#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix r: <urn:reasoner:> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
THINGS = [f":n{number}" for number in range(7)]
LITERALS = ['"a"', '"a"@EN', '"b\\tc"', "1", '"01"^^xsd:int', "1.0", "1.00", "true", '"1"^^:unit']
STATED = [":p", ":p", ":q", ":q", "rdfs:label", "r:subsetOf"]
PROPERTIES = [*STATED, "time:intervalBefore", "r:older", "time:after", "owl:sameAs", "a"]
VARIABLES = ["?a", "?b", "?c", "?d"]


def write_sources(rng, folder):
    for name in "fg":
        lines = [":q rdfs:domain :n0 .", "_:x :p _:y . _:y :q 2 ."]
        for _ in range(10):
            s, o = rng.choice([*THINGS, "_:x"]), rng.choice([*THINGS * 3, *LITERALS, "_:x"])
            lines.append(f"{s} {rng.choice(STATED)} {o} .")
        for _ in range(3):
            first, second = sorted(rng.sample(THINGS, 2))
            lines.append(f"{first} time:intervalBefore {second} .")
        lines += [f"{rng.choice(THINGS)} time:intervalBefore :n3 ."] * (rng.random() < 0.2)
        lines += [":p a owl:TransitiveProperty ."] * (rng.random() < 0.2)
        lines += [":n1 owl:sameAs :alias ."] * rng.randrange(2)
        (folder / f"{name}.ttl").write_text(PREFIX + "\n".join(lines))
    return [str(folder / f"{name}.ttl") for name in "fg"]


class Queries:
    def __init__(self, rng, graphs):
        self.rng, self.graphs, self.pick = rng, graphs, rng.choice

    def constant(self):
        return self.pick([*THINGS * 3, *LITERALS, ":absent", '"b\tc"'])

    def variable(self):
        return self.pick(VARIABLES)

    def end(self):
        return self.pick([self.variable] * 5 + [self.constant] * 2 + [lambda: "[]"])()

    def path(self, depth=2):
        if not depth or self.rng.random() < 0.4:
            return self.pick(PROPERTIES)
        one, other = self.path(depth - 1), self.path(depth - 1)
        forms = [f"({one}){each}" for each in "*+?"] + [f"^({one})", f"({one}|{other})"]
        return self.pick([*forms, f"({one}/{other})", "!:p", "!(:p|^:q)", "!^:p"])

    def test(self, depth):
        a, b, x, y = self.variable(), self.variable(), self.constant(), self.constant()
        tests = [f"{a} = {x}", f"{x} = {a}", f"{a} IN ({x}, {y})", f"sameTerm({a}, {x})"]
        tests += [f"{a} != {x}", f"{a} NOT IN ({x})", f"{a} = {b}", f"!BOUND({a})", f"{a} IN ()"]
        if depth and self.rng.random() < 0.6:
            one, other = self.test(depth - 1), self.test(depth - 1)
            tests = [f"({one} || {other})", f"({one} && {other})", f"!({one})"]
            tests += [f"{each}EXISTS {self.group(depth - 1)}" for each in ("", "NOT ")] * 2
        return self.pick(tests)

    def part(self, depth):
        def group():
            return self.group(depth - 1)

        def cell():
            return self.pick([self.constant()] * 4 + ["UNDEF"])

        a, b = self.rng.sample(VARIABLES, 2)
        parts = [
            *[lambda: f"{self.end()} {self.pick(PROPERTIES)} {self.end()} ."] * 5,
            *[lambda: f"{self.end()} {self.path()} {self.end()} ."] * 2,
            lambda: f"{self.end()} {self.variable()} {self.end()} .",
            lambda: f"VALUES ({a} {b}) {{ ({cell()} {cell()}) ({cell()} {cell()}) }}",
            lambda: f"VALUES {a} {{ {cell()} {cell()} }}",
            lambda: f"BIND({self.pick([self.constant(), b, f'STR({b})'])} AS {a})",
            *[lambda: f"FILTER({self.test(depth)})"] * 2,
        ]
        nested = [
            *[lambda: f"OPTIONAL {group()}"] * 2,
            lambda: f"MINUS {group()}",
            lambda: f"{group()} UNION {group()}",
            lambda: f"GRAPH {self.pick(['?g', '?g', a, *self.graphs])} {group()}",
            lambda: f"{{ {self.select(depth - 1)} }}",
            lambda: f"BIND(EXISTS {group()} AS {a})",
            group,
        ]
        return self.pick(parts + nested * bool(depth))()

    def group(self, depth):
        return f"{{ {' '.join(self.part(depth) for _ in range(self.pick([1, 2, 2, 3])))} }}"

    def select(self, depth, dataset=""):
        a, b, c = self.rng.sample(VARIABLES, 3)
        where, test = f"{dataset} {self.group(depth)}", self.group(0)
        return self.pick(
            [
                *[f"SELECT * {where}"] * 4,
                f"SELECT DISTINCT {a} {b} {where}",
                f"SELECT {a} ({b} AS {c}) {where}",
                f"SELECT {a} (EXISTS {test} AS {c}) {where}",
                f"SELECT * {where} VALUES {a} {{ {self.constant()} }}",
                f"SELECT {a} {where} ORDER BY (isLiteral({a})) STR({a}) LANG({a})"
                f" DATATYPE({a}) (isBlank({a})) {a} LIMIT 2",
                f"SELECT (COUNT(*) AS {a}) {where}",
                f"SELECT {a} (COUNT({b}) AS {c}) {where} GROUP BY {a}",
                f"SELECT {a} {where} GROUP BY {a} HAVING(EXISTS {test})",
            ]
        )

    def query(self):
        f, g = self.graphs
        dataset = self.pick([""] * 10 + [f"FROM {f}", f"FROM {f} FROM NAMED {g}"])
        described = self.pick(["*", self.variable(), f"?a {self.pick(THINGS)}"])
        heads = ["ASK", "CONSTRUCT { ?a :p ?b . ?c :q ?d }", f"DESCRIBE {described}"]
        if self.rng.random() < 0.8:
            return self.select(2, dataset)
        return f"{self.pick(heads)} {dataset} {self.group(2)}"


def contents(answer):
    if isinstance(answer, pyoxigraph.QueryBoolean):
        return bool(answer)
    if isinstance(answer, pyoxigraph.QueryTriples):
        return set(answer)
    return Counter(map(tuple, answer))


def dataset_of(*files):
    kb = KnowledgeBase()
    for file in files:
        kb.load(file)
    return kb._dataset(assume=False)


@pytest.fixture(autouse=True)
def _every_graph_is_large(monkeypatch):
    monkeypatch.setattr(view, "_SMALL", -1)


@pytest.mark.parametrize("seed", range(4))
def test_random_queries_have_the_answers_of_the_whole_graph(seed, tmp_path, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(narrowing, "_MANY", seed % 2 * 1000)
    monkeypatch.setattr(narrowing, "_FEW_STEPS", seed % 3)
    dataset = dataset_of(*(files := write_sources(rng, tmp_path)))
    stated = {each.file: each for each in dataset._documents}
    whole = Index(dataset.triples(), stated, dataset.closure.prefixes)
    queries = Queries(rng, [*map(graph_name, files)])
    for _ in range(50):
        query = queries.query()
        try:
            pyoxigraph.Store().query(query, prefixes=dataset.closure.prefixes)
        except SyntaxError:
            continue  # it binds a variable twice
        if rng.random() < 0.7:
            dataset._view._clear()
        assert algebra_of(query, dataset.closure.prefixes), query
        assert contents(dataset.solve(query)) == contents(whole.solve(query)), query


@pytest.fixture
def chains(tmp_path, monkeypatch):
    """Four chains of 40 events. A query may need the pairs of each, but not all that dates add."""
    monkeypatch.setattr(supply, "MAX_TRIPLES", 4_000)
    monkeypatch.setattr(narrowing, "_MANY", 4_000)
    for part in range(4):
        names = [f":e{40 * part + number}" for number in range(40)]
        lines = [f'{name} a r:Event ; rdfs:label "{name[1:]}" .' for name in names]
        lines += [f"{a} time:intervalBefore {b} ." for a, b in pairwise(names)]
        lines += [f'{names[0]} time:hasBeginning [ time:inXSDgYear "{2000 + 2 * part}" ] .']
        lines += [f'{names[-1]} time:hasEnd [ time:inXSDgYear "{2001 + 2 * part}" ] .']
        (tmp_path / f"{part}.ttl").write_text(PREFIX + "\n".join(lines))
    return dataset_of(tmp_path)


@pytest.mark.parametrize(
    ("where", "rows"),
    [
        ("?a time:intervalBefore :e100", 100),
        ('?a time:intervalBefore/rdfs:label "e100"', 100),
        ('?b rdfs:label "e100" OPTIONAL { ?a time:intervalBefore ?b }', 100),
        ("?a time:intervalBefore ?b FILTER(?b IN (:e1, :e2))", 3),
        ("?a time:intervalBefore ?b VALUES ?a { :e150 }", 9),
        ("BIND(:e3 AS ?b) { ?a time:intervalBefore ?b } UNION { ?b time:intervalBefore ?a }", 159),
        ("?a a r:Event FILTER NOT EXISTS { ?a time:intervalBefore :e100 }", 60),
        ("?a a r:Event MINUS { ?a time:intervalBefore :e100 }", 60),
        ("VALUES ?b { :e9 } { SELECT ?b (COUNT(*) AS ?n) { ?a r:older ?b } GROUP BY ?b }", 1),
        ("?a time:intervalBefore* :e150", 151),
        ("?a (time:intervalBefore|time:intervalMeets)+ :e5", 5),
        (":e1 ?p :e100", sum(Relation.BEFORE in each for each in vocabulary.PROPERTIES.values())),
        ("GRAPH ?g { ?a a r:Event . ?b a r:Event } ?a time:intervalBefore ?b", 4 * 780),
    ],
)
def test_a_bounded_query_is_answered_where_the_whole_is_too_large(chains, where, rows):
    assert len(chains.query(f"SELECT * {{ {where} }}")) == rows


def test_a_query_that_needs_too_much_fails_and_spoils_no_other(chains):
    with pytest.raises(LimitError, match="more than 4,000 triples"):
        chains.query("SELECT (COUNT(*) AS ?n) { ?a time:intervalBefore ?b }")
    with pytest.raises(LimitError):
        chains.triples()
    assert len(chains.query("SELECT * { ?a time:intervalBefore :e7 }")) == 7


def test_any_few_triples_do_for_a_limit(chains):
    assert len(chains.query("SELECT * { ?s ?p ?o } LIMIT 2000")) == 2000
    assert chains.query("ASK { ?a time:intervalAfter ?b }").askAnswer


def test_the_index_starts_again_when_it_is_full(chains, monkeypatch):
    monkeypatch.setattr(view, "_KEPT", 300)
    for number in [*range(100, 110), 100]:
        assert len(chains.query(f"SELECT * {{ ?a time:intervalBefore :e{number} }}")) == number
        assert len(chains._view._held) <= 300


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { ?a ?b ?c # \r . ?c ?d ?e\n }",
        'SELECT * { ?a ?b "\\u0061" }',
        "SELECT * { ?a ?b ?c LATERAL { ?c ?d ?e } }",
    ],
)
def test_what_two_parsers_might_read_differently_is_not_narrowed(query):
    assert algebra_of(query, {}) is None
