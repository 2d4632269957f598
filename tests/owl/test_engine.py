"""The closure against a naive fixpoint, which is written apart from the rule tables."""

import random
from functools import cache
from itertools import product

import pytest

from reasoner.errors import LimitError
from reasoner.evidence import Source, Standing, Statement
from reasoner.owl import Closure, Rule
from reasoner.owl.engine import evaluation
from reasoner.owl.engine.model import Model
from reasoner.rdf import OWL, RDF, RDFS, R
from reasoner.rdf.table import Table

A, SUBCLASS, SUBPROPERTY = RDF.type, RDFS.subClassOf, RDFS.subPropertyOf
THINGS, CLASSES, PROPERTIES = (
    [f"<urn:{name}>" for name in names] for names in ("abcdef", "ABCDEFG", "pqrs")
)
SAME = OWL.sameAs
SEEDS = range(10)


def equalities(facts):
    for x, y in ((s, o) for s, p, o in facts if p == SAME and '"' not in s + o):
        yield y, SAME, x
        for fact in facts:
            yield from ((*fact[:i], y, *fact[i + 1 :]) for i in range(3) if fact[i] == x)


def consequences(facts):
    @cache
    def pairs(predicate):
        return [(s, o) for s, p, o in facts if p == predicate]

    def same(things):
        return ((x, SAME, y) for x, y in product(things, repeat=2) if x != y and '"' not in x + y)

    def values(thing, predicate):
        return {o for s, o in pairs(predicate) if s == thing}

    def restrictions(kind):
        return [(c, p, v) for c, v in pairs(kind) for p in values(c, OWL.onProperty)]

    def members(class_):
        return {s for s, o in pairs(A) if o == class_}

    first, rest = dict(pairs(RDF.first)), dict(pairs(RDF.rest))

    def items(cell):
        """A proof cites only as much of a list as it needs, so None stands for what is missing."""
        if cell in (RDF.nil, None):
            return [] if cell else [None]
        return [first.get(cell), *items(rest.get(cell))]

    for p in [SUBCLASS, SUBPROPERTY, R.subsetOf, *members(OWL.TransitiveProperty)]:
        yield from ((x, p, z) for x, y in pairs(p) for w, z in pairs(p) if y == w)
    yield from equalities(facts)
    for below, equivalent in (
        (SUBCLASS, OWL.equivalentClass),
        (SUBPROPERTY, OWL.equivalentProperty),
    ):
        yield from ((x, equivalent, y) for x, y in pairs(below) if (y, below, x) in facts)
    for end in (RDFS.domain, RDFS.range):
        yield from ((p, end, d) for p, c in pairs(end) for d in values(c, SUBCLASS))
        yield from ((p, end, c) for p, q in pairs(SUBPROPERTY) for c in values(q, end))
    for kind in (OWL.someValuesFrom, OWL.allValuesFrom, OWL.hasValue):
        for (c, p, v), (d, q, w) in product(restrictions(kind), repeat=2):
            if p == q and (v, SUBCLASS, w) in facts and kind != OWL.hasValue:
                yield c, SUBCLASS, d
            if v == w and (p, SUBPROPERTY, q) in facts:
                yield (d, SUBCLASS, c) if kind == OWL.allValuesFrom else (c, SUBCLASS, d)
    for p in members(OWL.FunctionalProperty):
        yield from (each for x, _ in pairs(p) for each in same(values(x, p)))
    for p in [OWL.equivalentClass, OWL.equivalentProperty, *members(OWL.SymmetricProperty)]:
        yield from ((y, p, x) for x, y in pairs(p))
    for s, p, o in facts:
        match p:
            case RDFS.subClassOf:
                yield from ((x, A, o) for x in members(s))
            case RDFS.subPropertyOf:
                yield from ((x, o, y) for x, y in pairs(s))
                yield from ((each, p, each) for each in (s, o))
            case OWL.equivalentClass:
                yield s, SUBCLASS, o
            case OWL.equivalentProperty:
                yield s, SUBPROPERTY, o
            case RDFS.domain:
                yield from ((x, A, o) for x, _ in pairs(s))
            case RDFS.range:
                yield from ((y, A, o) for _, y in pairs(s))
            case OWL.inverseOf:
                yield from ((y, q, x) for r, q in ((s, o), (o, s)) for x, y in pairs(r))
            case R.subsetOf:
                yield from ((x, R.memberOf, o) for x, y in pairs(R.memberOf) if y == s)
            case OWL.propertyChainAxiom:
                if items(o) == [s, s]:
                    yield s, A, OWL.TransitiveProperty
                ends, *others = map(pairs, items(o))
                for step in others:
                    ends = {(x, z) for x, y in ends for w, z in step if y == w}
                yield from ((x, s, z) for x, z in ends)
            case OWL.hasKey:
                for x, y in product(members(s), repeat=2):
                    if all(values(x, key) & values(y, key) for key in items(o)):
                        yield from same([x, y])
            case OWL.unionOf:
                yield from ((part, SUBCLASS, s) for part in items(o) if part)
            case OWL.intersectionOf:
                yield from ((s, SUBCLASS, part) for part in items(o) if part)
                yield from ((x, A, s) for x in set.intersection(*map(members, items(o))))
        for on in (on for restriction, on in pairs(OWL.onProperty) if restriction == s):
            match p:
                case OWL.someValuesFrom:
                    yield from (
                        (x, A, s) for x, y in pairs(on) if o == OWL.Thing or y in members(o)
                    )
                case OWL.allValuesFrom:
                    yield from ((y, A, o) for x, y in pairs(on) if x in members(s))
                case OWL.hasValue:
                    yield from ((x, on, o) for x in members(s))
                    yield from ((x, A, s) for x, y in pairs(on) if y == o)


def fixpoint(triples, step=consequences):
    facts = set(triples)
    while new := {fact for fact in step(facts) if fact[1][0] != '"'} - facts:
        facts |= new
    return {fact for fact in facts if fact[0][0] != '"'}


def ontology(seed):
    rng = random.Random(seed)
    values = [*THINGS, '"text"'] if seed % 2 else THINGS
    shapes = [
        *[(THINGS, PROPERTIES, values)] * 5,
        *[(THINGS, [A], CLASSES)] * 4,
        *[(THINGS, [R.memberOf, R.subsetOf], THINGS)] * 3,
        *[(CLASSES, [SUBCLASS, OWL.equivalentClass], CLASSES)] * 2,
        (PROPERTIES, [SUBPROPERTY, OWL.equivalentProperty], PROPERTIES),
        (PROPERTIES, [SUBPROPERTY, OWL.inverseOf], PROPERTIES),
        (PROPERTIES, [RDFS.domain, RDFS.range], CLASSES),
        (PROPERTIES, [A], [OWL.TransitiveProperty, OWL.SymmetricProperty]),
        rng.choice([(each, [SAME], each) for each in (THINGS, THINGS, CLASSES, PROPERTIES)]),
        *[(PROPERTIES, [A], [OWL.FunctionalProperty])] * (seed % 2 == 0),
    ]
    triples = [tuple(map(rng.choice, shape)) for shape in shapes]
    fillers = {
        OWL.someValuesFrom: [*CLASSES, OWL.Thing],
        OWL.allValuesFrom: CLASSES,
        OWL.hasValue: values,
    }
    for kind, class_ in zip(fillers, rng.sample(CLASSES, 3), strict=True):
        triples.append((class_, OWL.onProperty, rng.choice(PROPERTIES)))
        triples.append((class_, kind, rng.choice(fillers[kind])))
    lists = {
        OWL.intersectionOf: (CLASSES, CLASSES),
        OWL.unionOf: (CLASSES, CLASSES),
        OWL.propertyChainAxiom: (PROPERTIES, PROPERTIES),
        OWL.hasKey: (CLASSES, PROPERTIES),
    }
    for number, (kind, (holders, parts)) in enumerate(lists.items()):
        rest = RDF.nil
        for place, part in enumerate(rng.sample(parts, rng.randint(1, 3))):
            cell = f"_:list{number}cell{place}"
            triples += [(cell, RDF.first, part), (cell, RDF.rest, rest)]
            rest = cell
        triples.append((rng.choice(holders), kind, rest))
    return tuple(dict.fromkeys(triples))


@cache
def close(triples):
    return Closure(facts=[(t, Statement(t, "given", Source(" ".join(t)))) for t in triples])


def leaves(proof):
    return tuple(step.content for step in proof.support() if step.standing is Standing.STATED)


def some_derived(seed, number):
    derived = sorted(set(close(ontology(seed))).difference(ontology(seed)))
    return random.Random(seed).sample(derived, number)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_closure_is_the_naive_fixpoint(seed):
    closure, expected = close(ontology(seed)), sorted(fixpoint(ontology(seed)))
    assert closure.match() == expected
    assert closure.count() == len(expected)
    assert closure.match(THINGS[:2], None, [*CLASSES, THINGS[0]]) == [
        (s, p, o) for s, p, o in expected if s in THINGS[:2] and o in (*CLASSES, THINGS[0])
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_leaves_of_a_proof_give_its_triple(seed):
    for triple in some_derived(seed, 8):
        cited = leaves(close(ontology(seed)).explain(triple))
        assert set(cited) <= set(ontology(seed))
        assert triple in fixpoint(cited)


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_order_changes_neither_triples_nor_proofs(seed):
    triples = ontology(seed)
    first, second = close(triples), close(tuple(random.Random(0).sample(triples, len(triples))))
    assert first.match() == second.match()
    assert all(first.explain(triple) == second.explain(triple) for triple in some_derived(seed, 8))


@pytest.mark.parametrize("seed", SEEDS)
def test_any_horn_rules_reach_the_naive_fixpoint(seed):
    rng = random.Random(seed)
    terms, names = [*THINGS[:4], '"text"'], ["?x", "?y", "?z"]
    triples = [tuple(map(rng.choice, (THINGS[:4], THINGS[:2], terms))) for _ in range(5)]
    rules = [Rule("equating", "", (("?x", THINGS[0], "?x"),), ("?x", SAME, THINGS[1]))]
    for _ in range(4):
        body = [tuple(rng.choices(names * 2 + THINGS[:2], k=3)) for _ in range(rng.randint(1, 3))]
        head = tuple(rng.choices([term for pattern in body for term in pattern], k=3))
        rules.append(Rule("random", "", tuple(body), head))

    def step(facts):
        yield from equalities(facts)
        for rule, values in product(rules, product([*terms, SAME], repeat=3)):
            bound = dict(zip(names, values, strict=True))
            head, *body = (tuple(bound.get(t, t) for t in p) for p in (rule.head, *rule.body))
            if facts.issuperset(body):
                yield head

    triples[:] = [each for each in triples if '"text"' not in each or seed % 2]
    model, expected = Model([Table.of(triples)], rules), fixpoint(triples, step)
    assert set(model.match((None, None, None))) == expected
    for fact in sorted(expected.difference(triples))[:3]:
        assert expected.issuperset(p for p in model.inference(fact).premises if p[0][0] != '"')


@pytest.mark.parametrize("seed", SEEDS[:4])
@pytest.mark.parametrize("most_stored", [-1000, 1000])
def test_paths_are_the_same_whether_stored_or_not(seed, most_stored, monkeypatch):
    monkeypatch.setattr(evaluation, "MAX_STORED_PATHS", most_stored)
    rng, p = random.Random(seed), PROPERTIES[0]
    things = [f"<urn:{number}>" for number in range(10)]
    predicates = [p] * 8 + [R.subsetOf] * 6 + [R.memberOf] * 2 + [SAME]
    triples = [(rng.choice(things), each, rng.choice(things)) for each in predicates]
    triples = (*triples, (p, A, OWL.TransitiveProperty))
    closure, expected = close.__wrapped__(triples), sorted(fixpoint(triples))
    assert closure.match() == expected
    assert closure.match(o=things[0]) == [each for each in expected if each[2] == things[0]]
    assert closure.match(things[1], p) == [each for each in expected if each[:2] == (things[1], p)]
    assert any(f.code == "owl/not-applied" for f in closure.findings()) == (most_stored < 0)
    for triple in rng.sample(expected, 6):
        assert triple in fixpoint(leaves(closure.explain(triple)))


def test_a_link_survives_when_equality_makes_it_one_of_its_own_paths():
    a, b, c, d = THINGS[:4]
    p, q = PROPERTIES[:2]
    late = [(q, SUBPROPERTY, SAME), (b, q, c), (A, SUBPROPERTY, A), (p, A, OWL.TransitiveProperty)]
    triples = (*late, (a, p, b), (b, p, c), (c, A, CLASSES[0]))
    triples += ((CLASSES[0], SUBCLASS, CLASSES[1]), (CLASSES[1], OWL.hasValue, d))
    triples += ((CLASSES[1], OWL.onProperty, p),)
    assert close(triples).match(a, p) == [(a, p, b), (a, p, c), (a, p, d)]


def test_a_large_group_of_equals_is_counted_and_refused_but_never_stored():
    people = [f"<urn:person{number}>" for number in range(3000)]
    triples = [(each, "<urn:mail>", '"a@b"') for each in people]
    closure = close((*triples, ("<urn:mail>", A, OWL.InverseFunctionalProperty)))
    assert closure.count(p=SAME) == 3000**2
    assert len(closure.match(people[7], SAME)) == len(closure.same(people[7])) == 3000
    assert len(leaves(closure.explain((people[7], SAME, people[8])))) <= 4
    with pytest.raises(LimitError, match="name a subject"):
        closure.match()


def test_nothing_follows_from_nothing():
    assert (Closure().match(), Closure().findings(), Closure().find("a")) == ([], [], [])
