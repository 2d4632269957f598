"""Random ontologies, against Z3 given all of each in a translation of its own."""

import itertools
import random

import pytest
import z3

THING = z3.DeclareSort("Thing")
CLASSES = {c: z3.Function(c, THING, z3.BoolSort()) for c in ("pilot", "baker", "poet", "judge")}
VERBS = {v: z3.Function(v, THING, THING, z3.BoolSort()) for v in ("trust", "envy")}
NAMES = {name: z3.Const(name, THING) for name in ("Ann", "Bo", "Cy")}
LABELS = [f'ex:{each} rdfs:label "{each}" .' for each in (*CLASSES, *NAMES)] + [
    'ex:trust a owl:ObjectProperty ; rdfs:label "trusts" .',
    'ex:envy a owl:ObjectProperty ; rdfs:label "envies" .',
    *(f"ex:{each} a owl:Class ." for each in CLASSES),
]


def fresh(count):
    return [z3.FreshConst(THING) for _ in range(count)]


def expression(rng, depth):
    """A class in Turtle, and a function that says that something is in it."""
    if depth == 0 or rng.random() < 0.45:
        name = rng.choice([*CLASSES])
        return f"ex:{name}", CLASSES[name]
    (a, in_a), (b, in_b) = expression(rng, depth - 1), expression(rng, depth - 1)
    verb, (one, two) = rng.choice([*VERBS]), rng.sample([*NAMES], 2)
    p, on, (y, z) = VERBS[verb], f"owl:onProperty ex:{verb} ;", fresh(2)
    text, formula = rng.choice(
        [
            (f"owl:unionOf ({a} {b})", lambda x: z3.Or(in_a(x), in_b(x))),
            (f"owl:intersectionOf ({a} {b})", lambda x: z3.And(in_a(x), in_b(x))),
            (f"owl:complementOf {a}", lambda x: z3.Not(in_a(x))),
            (f"owl:oneOf (ex:{one} ex:{two})", lambda x: z3.Or(x == NAMES[one], x == NAMES[two])),
            (f"{on} owl:hasValue ex:{one}", lambda x: p(x, NAMES[one])),
            (f"{on} owl:someValuesFrom {a}", lambda x: z3.Exists(y, z3.And(p(x, y), in_a(y)))),
            (f"{on} owl:allValuesFrom {a}", lambda x: z3.ForAll(y, z3.Implies(p(x, y), in_a(y)))),
            (
                f"{on} owl:maxCardinality 1",
                lambda x: z3.ForAll([y, z], z3.Implies(z3.And(p(x, y), p(x, z)), y == z)),
            ),
        ]
    )
    return f"[ {text} ]", formula


def statement(rng):
    (a, in_a), (b, in_b), (c, in_c) = expression(rng, 0), expression(rng, 2), expression(rng, 1)
    (v, p), (w, q) = rng.sample([*VERBS.items()], 2)
    (m, one), (n, two) = rng.sample([*NAMES.items()], 2)
    x, y, z = fresh(3)

    def rule(*parts):
        return z3.ForAll([x, y, z], z3.Implies(z3.And(*parts[:-1]), parts[-1]))

    denial = f"owl:sourceIndividual ex:{m} ; owl:assertionProperty ex:{v} ; owl:targetIndividual"
    common = [
        (f"{a} rdfs:subClassOf {b}", rule(in_a(x), in_b(x))),
        (f"ex:{m} a {c}", in_c(one)),
        (f"ex:{m} ex:{v} ex:{n}", p(one, two)),
    ]
    rare = [
        (f"{b} rdfs:subClassOf {a}", rule(in_b(x), in_a(x))),
        (f"{a} owl:equivalentClass {c}", rule(in_a(x) == in_c(x))),
        (f"{a} owl:disjointWith {c}", rule(in_a(x), z3.Not(in_c(x)))),
        (f"ex:{v} rdfs:domain {c}", rule(p(x, y), in_c(x))),
        (f"ex:{v} rdfs:range {c}", rule(p(x, y), in_c(y))),
        (f"ex:{v} rdfs:subPropertyOf ex:{w}", rule(p(x, y), q(x, y))),
        (f"ex:{v} owl:inverseOf ex:{w}", rule(p(x, y) == q(y, x))),
        (f"ex:{v} owl:propertyDisjointWith ex:{w}", rule(p(x, y), z3.Not(q(x, y)))),
        (f"ex:{v} a owl:FunctionalProperty", rule(p(x, y), p(x, z), y == z)),
        (f"ex:{v} a owl:TransitiveProperty", rule(p(x, y), p(y, z), p(x, z))),
        (f"ex:{v} a owl:AsymmetricProperty", rule(p(x, y), z3.Not(p(y, x)))),
        (f"ex:{m} owl:differentFrom ex:{n}", one != two),
        (f"ex:{m} owl:sameAs ex:{n}", one == two),
        (f"[] a owl:NegativePropertyAssertion ; {denial} ex:{n}", z3.Not(p(one, two))),
    ]
    return rng.choice(common * 4 + rare)


def questions():
    [x] = fresh(1)
    for (name, one), (kind, in_kind) in itertools.product(NAMES.items(), CLASSES.items()):
        yield f"Is {name} a {kind}?", in_kind(one)
        for verb, p in VERBS.items():
            yield f"Does {name} {verb} a {kind}?", z3.Exists(x, z3.And(p(one, x), in_kind(x)))
    for (m, one), (n, two) in itertools.permutations(NAMES.items(), 2):
        yield f"Is {m} the same as {n}?", one == two
        yield from ((f"Does {m} {verb} {n}?", p(one, two)) for verb, p in VERBS.items())
    for (a, in_a), (b, in_b) in itertools.permutations(CLASSES.items(), 2):
        yield f"Is every {a} a {b}?", z3.ForAll(x, z3.Implies(in_a(x), in_b(x)))
        yield f"Is any {a} a {b}?", z3.Exists(x, z3.And(in_a(x), in_b(x)))


def check(*formulas):
    solver = z3.SimpleSolver()
    solver.set(rlimit=100_000)
    solver.add(*formulas)
    return str(solver.check())


def cases(seed):
    """A consistent ontology, and some questions that it settles or leaves open."""
    rng = random.Random(seed)
    lines, formulas = [], []
    while len(lines) < 8:
        text, formula = statement(rng)
        if check(*formulas, formula) == "sat":
            lines.append(f"{text} .")
            formulas.append(formula)
    verdicts = {("unsat", "sat"): "yes", ("sat", "unsat"): "no", ("sat", "sat"): "unknown"}
    asked = {verdict: [] for verdict in verdicts.values()}
    for question, claim in rng.sample([*questions()], 40):
        if verdict := verdicts.get((check(*formulas, z3.Not(claim)), check(*formulas, claim))):
            asked[verdict].append(question)
    return "\n".join([*lines, *LABELS]), [(q, v) for v in asked for q in asked[v][:3]]


@pytest.mark.parametrize("seed", range(3))
def test_verdicts_agree_with_the_whole_ontology(know, seed):
    turtle, expected = cases(seed)
    kb = know(turtle=turtle)
    assert [(question, kb.ask(question).verdict) for question, _ in expected] == expected
