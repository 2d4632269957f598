"""The array route, forced on small networks, against the plain one."""

import ast
import random
import subprocess
import sys
from itertools import combinations, product

import pytest

from reasoner.errors import LimitError
from reasoner.evidence import Source, Statement
from reasoner.temporal import EPOCH, Constraint, Gap, Instant, Network, Relation, endpoints
from reasoner.temporal import network as module
from reasoner.temporal.relations import convex_hull

BASIC = [*Relation.ANY]
SEEDS = range(40)


@pytest.fixture
def large(monkeypatch):
    """Build a network that is sure to take the array route."""

    def build(facts, **options):
        with monkeypatch.context() as patch:
            patch.setattr(module, "LARGE", 1)
            network = Network(facts, **options)
            assert network._large
        return network

    return build


def planted(seed, size=14, links=24, instants=0):
    """Links that one timeline satisfies, many of them loosened, between few distinct times."""
    rng = random.Random(seed)
    spans = [sorted(rng.sample(range(rng.choice([4, size])), 2)) for _ in range(size)]
    facts = []
    for one, other in (rng.choices(range(size), k=2) for _ in range(links)):
        true = Relation.between(spans[one], spans[other])
        loose = convex_hull(true | rng.choice([true, true.neighbours(), rng.choice(BASIC)]))
        facts.append(Constraint(f"e{one}", loose, f"e{other}"))
    for point in [EPOCH, *map(Instant, range(instants))][:instants]:
        how = rng.choice([Relation.BEFORE, Relation.STARTS, Relation.DURING, Relation.FINISHES])
        facts.append(Constraint(point, how, f"e{rng.randrange(size)}"))
    return facts


def spoilt(seed):
    rng, facts = random.Random(seed), planted(seed, links=30)
    for place in rng.sample(range(len(facts)), rng.randrange(1, 12)):
        facts[place] = facts[place]._replace(relation=rng.choice([*BASIC, Relation.NONE]))
    facts += rng.sample(facts, 5)
    return [Statement(each, each.describe(), Source("a", line)) for line, each in enumerate(facts)]


def shuffled(facts):
    return random.Random(0).sample(facts, len(facts))


@pytest.mark.parametrize("seed", SEEDS)
def test_relations_agree(large, seed):
    size = 14 + seed
    facts = planted(seed, size, links=size * (1 + seed % 3), instants=seed % 4)
    plain, arrays = Network(facts), large(facts)
    assert arrays.intervals == plain.intervals
    for pair in product([*plain.intervals, "unheard of"], repeat=2):
        assert arrays.relation(*pair) is plain.relation(*pair)


@pytest.mark.parametrize(
    "names",
    [
        [3, 0, 9, 4],
        [-1, -2, 0, 2**61 - 1],  # of which two pairs have the same hash
        [10**30, 5, 10**12, 1],
        [(1, 2), "a", None, 0.5],
    ],
)
def test_any_hashable_value_names_an_interval(large, names):
    copies = ast.literal_eval(repr(names))
    network = large(map(Constraint, names, [Relation.MEETS] * 3, copies[1:]))
    assert network.timeline() == {name: (place, place + 1) for place, name in enumerate(names)}


def by_pairs(network, interval, relation):
    others = (each for each in network.intervals if each not in (interval, EPOCH))
    return [each for each in others if network.relation(each, interval) in relation]


WANTED = [Relation.BEFORE, Relation.SUCCEEDS, Relation.OLDER, ~Relation.EQUALS, Relation.ANY]


@pytest.mark.parametrize("seed", range(10))
def test_related_lists_what_relation_says(large, seed):
    facts = planted(seed, links=8 + 2 * seed, instants=seed % 4)
    plain, arrays = Network(facts), large(facts)
    for interval, relation in product([*plain.intervals, "unheard of"], WANTED):
        expected = by_pairs(plain, interval, relation)
        assert plain.related(interval, relation) == expected
        assert arrays.related(interval, relation) == expected


@pytest.mark.parametrize(
    "more",
    [
        [Constraint("a", Relation.BEFORE | Relation.AFTER, "d")],
        [Gap.lasting("a", 1), Gap.lasting("d", 5), Gap.lasting("e", 9)],
    ],
)
def test_related_is_exact_with_alternatives_and_durations(more):
    facts = [
        Constraint("a", Relation.OLDER, "d"),
        Constraint("b", Relation.BEFORE, "a"),
        Constraint("e", Relation.HEAD_TO_HEAD, "d"),
        *more,
    ]
    network = Network(facts)
    for interval, relation in product("abde", [*WANTED, Relation.SURVIVED_BY]):
        assert network.related(interval, relation) == by_pairs(network, interval, relation)


@pytest.mark.parametrize("few", [1, 10_000])
@pytest.mark.parametrize("seed", SEEDS)
def test_conflicts_are_minimal_disjoint_complete_and_ignore_order(large, monkeypatch, seed, few):
    def conflicts_of(facts):
        network = large(facts)
        with monkeypatch.context() as patch:
            patch.setattr(module, "LARGE", few)
            return network.conflicts()

    facts = spoilt(seed)
    conflicts = conflicts_of(facts)
    assert large(facts).is_consistent() == Network(facts).is_consistent() == (not conflicts)
    assert conflicts_of(shuffled(facts)) == conflicts
    cited = [each for conflict in conflicts for each in conflict]
    assert len(cited) == len(set(cited))
    assert Network(set(facts) - set(cited)).is_consistent()
    for conflict in conflicts:
        assert not Network(conflict).is_consistent()
        assert all(Network(c).is_consistent() for c in combinations(conflict, len(conflict) - 1))


@pytest.mark.parametrize("seed", range(3))
def test_a_repair_costs_the_same(large, seed):
    facts = spoilt(seed)
    dropped = {each.statement for each in large(facts).repair()}
    assert len(dropped) == len(Network(facts).repair())
    assert Network(set(facts) - dropped).is_consistent()


@pytest.mark.parametrize("seed", range(12))
def test_explanations_are_minimal_and_ignore_order(large, seed):
    facts = planted(seed, instants=seed % 3)
    arrays, again, rng = large(facts), large(shuffled(facts)), random.Random(seed)
    for first, second in (rng.sample(arrays.intervals, 2) for _ in range(15)):
        relation = arrays.relation(first, second) | rng.choice([Relation.NONE, *BASIC[:2]])
        why = arrays.explain(first, second, relation)
        assert why == again.explain(first, second, relation)
        premises = why.premises or [why] * (why.rule == "stated")
        assert Network(premises).relation(first, second) in relation
        for fewer in combinations(premises, len(premises) - 1) if premises else ():
            assert Network(fewer).relation(first, second) not in relation


@pytest.mark.parametrize("seed", SEEDS)
def test_a_timeline_satisfies_every_link_and_ignores_order(large, seed):
    facts = planted(seed)
    times = large(facts).timeline()
    assert all(Relation.between(times[one], times[other]) in how for one, how, other in facts)
    assert [*times.items()] == [*large(shuffled(facts)).timeline().items()]
    assert [*times.values()] == sorted(times.values())


def test_a_timeline_counts_from_the_epoch_and_gives_an_instant_no_length(large):
    noon = Instant("noon")
    facts = [Constraint(EPOCH, Relation.AFTER, "a"), Constraint(noon, Relation.AFTER, EPOCH)]
    assert large(facts).timeline() == {"a": (-2, -1), noon: (1, 1)}


def test_evidence_may_come_in_any_order(large):
    facts = spoilt(1)
    network = large([each.content for each in facts], evidence=lambda: shuffled(facts))
    assert network.conflicts() == large(facts).conflicts() != []


def test_changes_are_followed_afresh_and_then_by_a_witness(monkeypatch):
    monkeypatch.setattr(module, "LARGE", 1)
    network = Network([Constraint(0, Relation.BEFORE, 1)])
    for last in range(2, 30):
        network.add(Constraint(last - 1, Relation.MEETS, last))
        assert network.relation(0, last) is Relation.BEFORE
        network.add(wrong := Constraint(last, Relation.BEFORE, 0))
        assert [len(each) for each in network.conflicts()] == [last + 1]
        network.retract(wrong)
        assert network.is_consistent()
    assert network._witness


@pytest.mark.parametrize(
    "odd", [Gap.lasting(0, 5), Constraint(0, Relation.BEFORE | Relation.AFTER, 2)]
)
def test_gaps_and_alternatives_take_the_plain_route(monkeypatch, odd):
    monkeypatch.setattr(module, "LARGE", 1)
    network = Network([Constraint(0, Relation.BEFORE, 1), Constraint(1, Relation.MEETS, 2), odd])
    assert network.relation(0, 2) is Relation.BEFORE


def test_a_closure_that_is_too_large_is_refused(large, monkeypatch):
    monkeypatch.setattr(endpoints, "MAX_CLOSURE", 3)
    with pytest.raises(LimitError, match="4 intervals are connected"):
        large([Constraint(each, Relation.MEETS, each + 1) for each in range(3)]).closure()


def test_a_small_network_loads_neither_numba_nor_scipy():
    script = """
import sys
from reasoner.temporal import Constraint, Network, Relation
assert Network([Constraint(0, Relation.MEETS, 1)]).related(1, Relation.MEETS) == [0]
assert not {"numba", "scipy"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_middling_network_that_is_asked_often_moves_to_arrays_until_it_changes(monkeypatch):
    monkeypatch.setattr(module, "MAX_TABULATED", 5)
    monkeypatch.setattr(module, "_WORTH_ARRAYS", 25)
    network = Network(Constraint(day, Relation.MEETS, day + 1) for day in range(10))
    assert network.relation(0, 1) is Relation.MEETS
    assert "_arrays" not in vars(network)
    for day in range(2, 11):
        assert network.relation(0, day) is Relation.BEFORE
        assert network.related(day, Relation.MEETS) == [day - 1]
    assert vars(network)["_arrays"]
    network.retract(Constraint(9, Relation.MEETS, 10))
    for _ in range(5):
        assert network.related(9, Relation.MET_BY) == []
