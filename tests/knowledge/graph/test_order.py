"""Every way of searching a network must find the pairs of its plain closure."""

import random
from itertools import pairwise, product

import pytest

from reasoner.formats.owltime.vocabulary import PROPERTIES
from reasoner.knowledge.graph.time import order, parts
from reasoner.knowledge.graph.time.order import Order, Question
from reasoner.temporal import Constraint, Endpoint, Gap, Instant, Network, Relation, end, start
from reasoner.temporal import network as networks
from reasoner.temporal.links import as_seen

RELATIONS = sorted(set(PROPERTIES.values()), key=lambda each: each.value)
QUESTIONS = [
    *(Question(each, (False, False)) for each in RELATIONS),
    *(Question(Relation.BEFORE, kinds) for kinds in [(False, True), (True, False), (True, True)]),
    Question(Relation.CONTAINS, (False, True)),
]


def facts_of(rng, style):
    """Facts that are true of a hidden timeline, and all in one part."""
    spans = {f"e{n}": sorted(rng.sample(range(7), 2)) for n in range(7)}
    spans |= {Instant(n): [(at := rng.randrange(7)), at + 0.5] for n in range(2)}
    nodes, facts = [*spans], []
    for first, second in [*pairwise(nodes), rng.sample(nodes[:7], 2)]:
        true = as_seen(first, Relation.between(spans[first], spans[second]), second)
        looser = [r for r in RELATIONS if true in r and (r.is_convex or style == "alternatives")]
        is_exact = Instant in (type(first), type(second)) or rng.random() < 0.4
        facts.append(Constraint(first, true if is_exact else rng.choice(looser), second))
    local = start(Instant("local"))
    for node in rng.sample(nodes, 4) if style in ("dates", "local", "durations") else ():
        point = rng.choice([start, end])(node)
        at = spans[node][point.is_end]
        limits = at - rng.choice([0, 0, 1, float("inf")]), at + rng.choice([0, 0, 1])
        facts.append(Gap(local, point, *limits) if style == "local" else Gap.dated(point, *limits))
    facts += [Gap.dated(local, -9, 9)] * (style == "local")
    for node in rng.sample(nodes[:7], 3) if style == "durations" else ():
        length = spans[node][1] - spans[node][0]
        facts.append(Gap(start(node), Endpoint(node, True), length - rng.randrange(2), length))
    return nodes, facts


@pytest.mark.parametrize("way", ["closure", "search", "pairs", "timeline"])
@pytest.mark.parametrize("style", ["links", "dates", "local", "durations", "alternatives"])
def test_pairs_are_those_of_the_closure(style, way, monkeypatch):
    monkeypatch.setattr(order, "_SEARCH_COST", 99 if way == "closure" else 0)
    monkeypatch.setattr(parts, "_PAIR_COST", {"pairs": 0.01, "timeline": 2}.get(way, 999))
    for seed in range(1 if style == "alternatives" else 6):
        rng = random.Random(f"{seed}{way}")
        nodes, facts = facts_of(rng, style)
        firsts, seconds = (rng.sample(nodes, rng.randint(4, 9)) for _ in "12")
        expected = {
            (a, place, b)
            for (a, known, b), (place, (wanted, kinds)) in product(
                Network(facts).closure(), enumerate(QUESTIONS)
            )
            if a in firsts and b in seconds and known in wanted
            if kinds == (type(a) is Instant, type(b) is Instant)
        }
        searched = Order(facts)
        assert searched.is_consistent()
        assert set(searched.pairs(QUESTIONS, firsts, seconds)) == expected


@pytest.mark.parametrize("style", ["links", "dates", "local", "durations"])
@pytest.mark.parametrize("large", [1, 10_000])
def test_support_implies_what_follows_and_nothing_else(style, large, monkeypatch):
    monkeypatch.setattr(networks, "LARGE", large)
    rng = random.Random(style)
    nodes, facts = facts_of(rng, style)
    searched, network = Order(facts), Network(facts)
    for _ in range(60):
        (first, second), wanted = rng.sample(nodes[:7], 2), rng.choice(RELATIONS)
        places = searched.support(Constraint(first, wanted, second))
        assert (places is not None) == (network.relation(first, second) in wanted)
        if places and wanted.is_convex:
            assert Network(facts[each] for each in places).relation(first, second) in wanted


@pytest.mark.parametrize("seed", range(20))
def test_consistency_is_that_of_the_network(seed):
    rng = random.Random(seed)
    nodes, facts = facts_of(rng, rng.choice(["dates", "durations"]))
    facts.append(Gap.dated(end(rng.choice(nodes)), rng.randrange(7), rng.randrange(3, 9)))
    assert Order(facts).is_consistent() == Network(facts).is_consistent()
