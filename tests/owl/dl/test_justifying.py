from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from reasoner.owl.dl.justifying import conflict
from reasoner.owl.dl.locality import module
from reasoner.owl.dl.syntax import NOTHING, THING, Axiom, Entity, Sort

A, B, C = CLASSES = [Entity(Sort.CLASS, name) for name in "ABC"]
P, X = Entity(Sort.OBJECT_PROPERTY, "p"), Entity(Sort.INDIVIDUAL, "x")
DOMAIN = frozenset({0, 1})
SUBSETS = [frozenset(), frozenset({0}), frozenset({1}), DOMAIN]
PAIRS = [frozenset(), frozenset({(0, 1)}), frozenset({(0, 0), (0, 1)}), {*product(DOMAIN, DOMAIN)}]
WORLDS = [
    {A: a, B: b, C: c, P: p, THING: DOMAIN, NOTHING: frozenset()}
    for a, b, c, p in product(SUBSETS, SUBSETS, SUBSETS, PAIRS)
]

classes = st.recursive(
    st.sampled_from([*CLASSES, THING, NOTHING]),
    lambda inner: st.one_of(
        st.tuples(st.just("ObjectComplementOf"), inner),
        st.tuples(st.sampled_from(["ObjectUnionOf", "ObjectIntersectionOf"]), inner, inner),
        st.tuples(
            st.sampled_from(["ObjectSomeValuesFrom", "ObjectAllValuesFrom"]), st.just(P), inner
        ),
        st.tuples(
            st.sampled_from([f"Object{bound}Cardinality" for bound in ("Min", "Max", "Exact")]),
            st.sampled_from("012"),
            st.just(P),
            inner,
        ),
    ),
    max_leaves=3,
)
trees = st.one_of(
    st.tuples(
        st.sampled_from(["SubClassOf", "EquivalentClasses", "DisjointClasses"]), classes, classes
    ),
    st.tuples(st.just("ClassAssertion"), classes, st.just(X)),
)


def members(node, world):
    def counted(filler, test):
        inside = members(filler, world)
        return {x for x in DOMAIN if test(sum((x, y) in world[P] for y in inside))}

    match node:
        case ("ObjectComplementOf", inner):
            return DOMAIN - members(inner, world)
        case ("ObjectUnionOf", first, second):
            return members(first, world) | members(second, world)
        case ("ObjectIntersectionOf", first, second):
            return members(first, world) & members(second, world)
        case ("ObjectSomeValuesFrom", _, filler):
            return counted(filler, bool)
        case ("ObjectAllValuesFrom", _, filler):
            return counted(("ObjectComplementOf", filler), (0).__eq__)
        case (name, count, _, filler):
            n = int(count)
            return counted(filler, {"Min": n.__le__, "Max": n.__ge__, "Exa": n.__eq__}[name[6:9]])
    return {0} if node == X else world[node]


def holds(axiom, world):
    name, first, second = axiom.tree[0], *(members(part, world) for part in axiom.tree[1:])
    return {
        "SubClassOf": first <= second,
        "EquivalentClasses": first == second,
        "DisjointClasses": not first & second,
        "ClassAssertion": second <= first,
    }[name]


def models(axioms):
    return [world for world in WORLDS if all(holds(axiom, world) for axiom in axioms)]


@settings(max_examples=150)
@given(st.lists(trees.map(Axiom), max_size=4), st.sets(st.sampled_from([*CLASSES, P])))
def test_a_module_says_all_that_the_ontology_does_about_its_signature(axioms, signature):
    def seen(worlds):
        return {tuple(frozenset(world[each]) for each in sorted(signature)) for world in worlds}

    assert seen(models(module(axioms, signature))) == seen(models(axioms))


def test_a_module_leaves_out_what_cannot_matter():
    up, on, aside = (Axiom(("SubClassOf", *pair)) for pair in ((A, B), (B, C), (C, THING)))
    assert module([up, on, aside], [A, B]) == [up]
    assert module([up, on, aside], [A, C]) == [up, on]


@given(st.integers(1, 300), st.data())
def test_a_conflict_is_one_of_the_minimal_ones(size, data):
    axioms = [Axiom(("SameIndividual", X, Entity(Sort.INDIVIDUAL, str(n)))) for n in range(size)]
    planted = data.draw(
        st.lists(st.sets(st.sampled_from(axioms), min_size=1, max_size=6), max_size=3)
    )

    def oracle(ontologies):
        hits = (n for n, each in enumerate(ontologies) if any(p <= {*each} for p in planted))
        return next(hits, None)

    found = conflict(axioms, oracle=oracle)
    if not planted:
        assert found is None
    else:
        assert {*found} in planted
        assert not any(each < {*found} for each in planted)
