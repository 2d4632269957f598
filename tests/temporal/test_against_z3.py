"""Every answer of a network with instants, gaps and alternatives, beside Z3's."""

import math
import random
from fractions import Fraction
from itertools import combinations

import pytest
import z3

from reasoner.temporal import EPOCH, Constraint, Gap, Instant, Network, Relation, end, start

NAMES = ["a", "b", "c", "d", Instant("p")]
SEEDS = range(60)


def time(point):
    interval, is_end = point
    return z3.RealVal(0) if interval == EPOCH else z3.Real(f"{interval}{'+' if is_end else '-'}")


def basic_holds(first, basic, second):
    if isinstance(second, Instant) and not isinstance(first, Instant):
        return basic_holds(second, basic.converse, first)
    a, b, c, d = (time(edge(x)) for x in (first, second) for edge in (start, end))
    if isinstance(second, Instant):
        return {"BEFORE": a < c, "EQUALS": a == c, "AFTER": a > c}.get(basic.name, False)
    if isinstance(first, Instant):
        cases = {"BEFORE": a < c, "STARTS": a == c, "FINISHES": a == d, "AFTER": a > d}
        return (cases | {"DURING": z3.And(c < a, a < d)}).get(basic.name, False)
    cases = {
        "BEFORE": b < c,
        "MEETS": b == c,
        "OVERLAPS": z3.And(a < c, c < b, b < d),
        "STARTS": z3.And(a == c, b < d),
        "DURING": z3.And(c < a, b < d),
        "FINISHES": z3.And(c < a, b == d),
        "EQUALS": z3.And(a == c, b == d),
    }
    return cases[basic.name] if basic.name in cases else basic_holds(second, basic.converse, first)


def holds(fact):
    if isinstance(fact, Constraint):
        return z3.Or([basic_holds(fact.first, basic, fact.second) for basic in fact.relation])
    gap = time(fact.second) - time(fact.first)
    lower = [gap >= fact.least] if math.isfinite(fact.least) else []
    return z3.And(lower + ([gap <= fact.most] if math.isfinite(fact.most) else []))


def can_hold(facts, *more):
    solver = z3.SimpleSolver()
    solver.add([time(start(x)) < time(end(x)) for x in NAMES if isinstance(x, str)])
    solver.add(*map(holds, facts), *more)
    return solver.check() == z3.sat


def random_fact(chance, alternatives):
    first, second = chance.sample(NAMES, 2)
    least = chance.choice([-math.inf, *range(-3, 9)])
    most = chance.choice([math.inf, max(least, 0), max(least, 0) + 3])
    point = chance.choice([start, end])
    match chance.randrange(7):
        case 0:
            return Gap(point(first), chance.choice([start, end])(second), least, most)
        case 1:
            return Gap.lasting(chance.choice(NAMES[:4]), least, most + 1)
        case 2:
            return Gap.dated(point(first), least, most)
    if chance.random() < alternatives:
        return Constraint(first, Relation(chance.getrandbits(13)), second)
    return Constraint(first, chance.choice([*Relation.__members__.values()]), second)


def random_facts(seed, size):
    chance = random.Random(seed)
    return [random_fact(chance, alternatives=seed % 2 / 2) for _ in range(size)]


def consistent_facts(seed):
    kept = []
    for fact in random_facts(seed, 7):
        kept += [fact] * can_hold([*kept, fact])
    return kept


def tightest(facts, first, second):
    possible = (b for b in Relation.ANY if can_hold(facts, basic_holds(first, b, second)))
    return Relation(sum(basic.value for basic in possible))


def contents(statements):
    return [each.content for each in statements]


@pytest.mark.parametrize("seed", SEEDS)
def test_conflicts_are_minimal_and_the_repair_is_cheapest(seed):
    facts = [*dict.fromkeys(random_facts(seed, 7))]
    network = Network(facts)
    assert network.is_consistent() == can_hold(facts)
    for conflict in map(contents, network.conflicts()):
        assert not can_hold(conflict)
        assert all(map(can_hold, combinations(conflict, len(conflict) - 1)))
    repair = network.repair()
    kept = [fact for fact in facts if fact not in [each.statement.content for each in repair]]
    assert can_hold(kept)
    assert not repair or not any(map(can_hold, combinations(facts, len(kept) + 1)))
    for statement, reasons in repair:
        assert {*contents(reasons)} <= {*kept}
        assert not can_hold(contents([statement, *reasons]))


@pytest.mark.parametrize("seed", SEEDS[:30])
def test_relations_are_tightest_and_explained(seed):
    network = Network(facts := consistent_facts(seed))
    closure = {(first, second): relation for first, relation, second in network.closure()}
    for first, second in random.Random(seed).sample([*combinations(NAMES, 2)], 3):
        expected = tightest(facts, first, second)
        assert network.relation(first, second) is expected
        assert closure.get((first, second), Network().relation(first, second)) is expected
        why = network.explain(first, second)
        used = contents(each for each in why.support() if each.standing == "stated")
        assert not can_hold(used, z3.Not(holds(why.content)))


@pytest.mark.parametrize("seed", SEEDS)
def test_bounds_are_tightest_and_explained(seed):
    network = Network(facts := consistent_facts(seed))
    for first, second in [(start(EPOCH), end("a")), (start("b"), end("c"))]:
        why = network.explain_gap(first, second)
        gap, between = why.content, time(second) - time(first)
        used = contents(each for each in why.support() if each.standing == "stated")
        assert not can_hold(used, z3.Not(holds(gap)))
        assert can_hold(facts, between < max(gap.least, -1000) + 0.01)
        assert can_hold(facts, between > min(gap.most, 1000) - 0.01)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_timeline_satisfies_every_fact(seed):
    facts = consistent_facts(seed)
    placed = [
        time(edge(interval)) == z3.RealVal(str(Fraction(at)))
        for interval, times in Network(facts).timeline().items()
        for edge, at in zip((start, end), times, strict=True)
    ]
    assert can_hold(facts, *placed)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_reduction_says_the_same_with_nothing_to_spare(seed):
    facts = consistent_facts(seed)
    derived = [*Network(facts).closure()][:4]
    kept = contents(Network([*facts, *derived]).reduction().statements)
    assert not can_hold(kept, z3.Not(z3.And([*map(holds, facts)])))
    for place, fact in enumerate(kept):
        assert can_hold(kept[:place] + kept[place + 1 :], z3.Not(holds(fact)))


@pytest.mark.parametrize("seed", SEEDS[:30])
def test_changes_give_what_starting_again_would(seed):
    chance, network, facts = random.Random(seed), Network(), []
    for fact in random_facts(seed, 20):
        if len(facts) > 4 or (facts and chance.random() < 0.2):
            network.retract(facts.pop(chance.randrange(len(facts))))
        network.add(fact)
        facts.append(fact)
        assert network.is_consistent() == can_hold(facts)
        if network.is_consistent():
            assert network.relation("a", "b") is Network(facts).relation("a", "b")
