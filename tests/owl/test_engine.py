"""The closure against a naive fixpoint, which is written apart from the rule tables."""

import random
from functools import cache
from itertools import product

import pytest

from reasoner.evidence import Source, Standing, Statement
from reasoner.owl import Closure, Rule
from reasoner.owl.engine import Model
from reasoner.rdf import OWL, RDF, RDFS, R

A, SUBCLASS, SUBPROPERTY = RDF.type, RDFS.subClassOf, RDFS.subPropertyOf
THINGS, CLASSES, PROPERTIES = (
    [f"<urn:{name}>" for name in names] for names in ("abcd", "ABCDEFG", "pqr")
)
SEEDS = range(8)


def consequences(facts):
    def pairs(predicate):
        return [(s, o) for s, p, o in facts if p == predicate]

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
    for p in [OWL.equivalentClass, OWL.equivalentProperty, *members(OWL.SymmetricProperty)]:
        yield from ((y, p, x) for x, y in pairs(p))
    for s, p, o in facts:
        match p:
            case RDFS.subClassOf:
                yield from ((x, A, o) for x in members(s))
            case RDFS.subPropertyOf:
                yield from ((x, o, y) for x, y in pairs(s))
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
    while new := {fact for fact in step(facts) if fact[0][0] != '"' != fact[1][0]} - facts:
        facts |= new
    return facts


def ontology(seed):
    rng = random.Random(seed)
    values = [*THINGS, '"text"']
    shapes = [
        *[(THINGS, PROPERTIES, values)] * 5,
        *[(THINGS, [A], CLASSES)] * 4,
        *[(THINGS, [R.memberOf, R.subsetOf], THINGS)] * 3,
        *[(CLASSES, [SUBCLASS, OWL.equivalentClass], CLASSES)] * 2,
        (PROPERTIES, [SUBPROPERTY, OWL.equivalentProperty], PROPERTIES),
        (PROPERTIES, [SUBPROPERTY, OWL.inverseOf], PROPERTIES),
        (PROPERTIES, [RDFS.domain, RDFS.range], CLASSES),
        (PROPERTIES, [A], [OWL.TransitiveProperty, OWL.SymmetricProperty]),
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
    for number, kind in enumerate((OWL.intersectionOf, OWL.unionOf)):
        rest = RDF.nil
        for place, part in enumerate(rng.sample(CLASSES, rng.randint(1, 3))):
            cell = f"_:list{number}cell{place}"
            triples += [(cell, RDF.first, part), (cell, RDF.rest, rest)]
            rest = cell
        triples.append((rng.choice(CLASSES), kind, rest))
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
    assert close(ontology(seed)).match() == sorted(fixpoint(ontology(seed)))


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
    terms, names = [*THINGS[:3], '"text"'], ["?x", "?y", "?z"]
    triples = [tuple(map(rng.choice, (THINGS[:3], THINGS[:2], terms))) for _ in range(5)]
    rules = []
    for _ in range(4):
        body = [tuple(rng.choices(names * 2 + THINGS[:2], k=3)) for _ in range(rng.randint(1, 3))]
        head = tuple(rng.choices([term for pattern in body for term in pattern], k=3))
        rules.append(Rule("random", "", tuple(body), head))

    def step(facts):
        for rule, values in product(rules, product(terms, repeat=3)):
            bound = dict(zip(names, values, strict=True))
            head, *body = (tuple(bound.get(t, t) for t in p) for p in (rule.head, *rule.body))
            if facts.issuperset(body):
                yield head

    model, expected = Model(triples, rules), fixpoint(triples, step)
    assert set(model.match((None, None, None))) == expected
    for fact in sorted(expected.difference(triples))[:3]:
        assert expected.issuperset(model.inference(fact).premises)


def test_nothing_follows_from_nothing():
    assert (Closure().match(), Closure().findings(), Closure().find("a")) == ([], [], [])
