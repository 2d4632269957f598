"""Path consistency beside the textbook's, and the compiled searches beside Z3."""

import random
import subprocess
import sys
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
import z3

from reasoner.errors import LimitError
from reasoner.formats import csp
from reasoner.temporal import (
    Constraint,
    Gap,
    Instant,
    Network,
    Relation,
    UndecidedError,
    path_consistent,
    search,
)
from reasoner.temporal.dense import matrices, portfolio, tables
from reasoner.temporal.dense.local_search import LocalSearch
from reasoner.temporal.links import Link
from reasoner.temporal.reasons import UnshrunkConflictError, disjoint_conflicts
from reasoner.temporal.relations import convex_hull
from reasoner.temporal.search import Search

EXAMPLES = {Relation.between(*two): two for two in product(combinations(range(4), 2), repeat=2)}

compose = cache(Relation.compose)


def random_network(seed, size, count, planted=False, shape=lambda relation: relation):
    chance = random.Random(seed)
    times = [sorted(chance.sample(range(2 * size), 2)) for _ in range(size)]
    constraints = []
    for _ in range(count):
        first, second = chance.sample(range(size), 2)
        hidden = Relation.between(times[first], times[second]) if planted else Relation.NONE
        relation = hidden | Relation(chance.getrandbits(13) or 1)
        constraints.append(Constraint(first, shape(relation), second))
    return constraints


def horn_hull(relation):
    return Relation(int(tables.HORN_HULL[relation.value]))


def horn_part(relation):
    return Relation(int(tables.HORN_PART[relation.value]))


def textbook(constraints):
    names = sorted({end for each in constraints for end in each[::2]}, key=repr)
    known = {(a, b): Relation.EQUALS if a == b else Relation.ANY for a in names for b in names}
    pending = [*constraints]
    while pending:
        a, relation, b = pending.pop(0)
        if known[a, b] not in relation:
            known[a, b] = new = known[a, b] & relation
            known[b, a] = new.converse
            if not new:
                return None
            for c, (x, y) in product(names, [(a, b), (b, a)]):
                if known[y, c] is not Relation.ANY:
                    pending.append((x, compose(known[x, y], known[y, c]), c))
    pairs = combinations(names, 2)
    return [(a, known[a, b], b) for a, b in pairs if known[a, b] is not Relation.ANY]


def can_hold(constraints):
    def basic(relation, a, b):
        x, y = EXAMPLES[relation]
        signs = ("=><"[(p > q) - (p < q)] for p in x for q in y)
        points = product((f"s{a}", f"e{a}"), (f"s{b}", f"e{b}"))
        tests = (f"({sign} {p} {q})" for sign, (p, q) in zip(signs, points, strict=True))
        return f"(and {' '.join(tests)})"

    names = sorted({end for each in constraints for end in each[::2]})
    solver = z3.SimpleSolver()
    solver.from_string(
        "".join(
            f"(declare-const s{a} Real)(declare-const e{a} Real)(assert (< s{a} e{a}))"
            for a in names
        )
        + "".join(
            f"(assert (or {' '.join(basic(each, a, b) for each in relation)}))"
            for a, relation, b in constraints
        )
    )
    return solver.check() == z3.sat


def holds(constraints, times):
    return all(Relation.between(times[a], times[b]) in relation for a, relation, b in constraints)


@pytest.fixture
def always_compiled(monkeypatch):
    monkeypatch.setattr(search, "_COST_OF_LOADING_NUMBA", 0)
    monkeypatch.setattr(matrices, "_MAX_UNCOMPILED", 0)


def test_the_tables_agree_with_the_algebra():
    assert len(set(tables.HORN_HULL)) == 868
    for value in random.Random(0).sample(range(1, 8192), 200):
        relation = Relation(value)
        assert tables.CONVERSE[value] == relation.converse.value
        assert tables.CONVEX_HULL[value] == convex_hull(relation).value
        assert horn_part(relation) in relation in horn_hull(relation)
        assert horn_part(relation).is_ord_horn
        assert (horn_hull(relation) is relation) == relation.is_ord_horn


@pytest.mark.parametrize("seed", range(24))
def test_path_consistency_is_the_textbooks(seed, monkeypatch):
    size, count = [(8, 26), (12, 50), (35, 90)][seed % 3]
    shape = horn_part if seed % 4 == 3 else lambda relation: relation
    constraints = random_network(seed, size, count, shape=shape)
    expected = textbook(constraints)
    assert path_consistent(constraints) == expected
    monkeypatch.setattr(matrices, "_MAX_UNCOMPILED", 0)
    assert path_consistent(constraints) == expected


@pytest.mark.parametrize("seed", range(4))
def test_path_consistency_finds_the_closure_of_a_convex_network(seed):
    chance = random.Random(seed)
    times = [sorted(chance.sample(range(30), 2)) for _ in range(80)]
    constraints = []
    for a, b in chance.sample([*combinations(range(80), 2)], 150):
        basic = Relation.between(times[a], times[b])
        loosened = convex_hull(basic | chance.choice([basic, *Relation.ANY][: 1 + 13 * (seed % 2)]))
        constraints.append(Constraint(a, loosened, b))
    found = path_consistent(constraints)
    assert {*found, *(each.converse for each in found)} == {*Network(constraints).closure()}
    first, relation, second = next(each for each in reversed(found) if len(each.relation) == 1)
    assert path_consistent([*constraints, Constraint(first, relation.converse, second)]) is None


@pytest.mark.parametrize("most_uncompiled", [0, 64])
def test_path_consistency_takes_instants_loops_and_repeats(most_uncompiled, monkeypatch):
    monkeypatch.setattr(matrices, "_MAX_UNCOMPILED", most_uncompiled)
    noon = Instant("noon")
    known = [
        Constraint(noon, Relation.DURING, "lunch"),
        Constraint("lunch", Relation.PRECEDES, "nap"),
        Constraint("nap", Relation.MET_BY | Relation.BEFORE, "lunch"),
        Constraint("nap", Relation.HEAD_TO_HEAD, "nap"),
    ]
    assert path_consistent(known) == [
        ("lunch", Relation.MEETS, "nap"),
        ("lunch", Relation.CONTAINS, noon),
        ("nap", Relation.AFTER, noon),
    ]
    assert path_consistent([]) == []
    pair = Constraint((1, 2), Relation.MEETS, (3, 4))
    assert path_consistent([pair.converse]) == [pair]
    assert path_consistent([Constraint("nap", Relation.BEFORE, "nap")]) is None
    assert path_consistent([Constraint("nap", Relation.NONE, "lunch")]) is None


def test_path_consistency_refuses_gaps_and_too_many_intervals():
    with pytest.raises(TypeError, match="no gaps"):
        path_consistent([Gap.lasting("nap", 60)])
    with pytest.raises(LimitError, match="3,001 intervals"):
        path_consistent(Constraint(n, Relation.BEFORE, n + 1) for n in range(3_000))


@pytest.mark.parametrize("seed", range(40))
def test_verdicts_timelines_and_cores_are_right(seed, always_compiled, monkeypatch):
    monkeypatch.setattr(portfolio, "_WORK_PER_UNIT", 1 if seed % 2 else 1_000)  # 1 forces restarts
    constraints = random_network(seed, size=10, count=30 + seed % 10)
    links = [Link(*each) for each in constraints]
    if core := Search(10**6).core(links):
        assert {*core} <= {*links}
        assert not can_hold([link[:3] for link in core])
    else:
        assert holds(constraints, Network(constraints).timeline())


@pytest.mark.parametrize("seed", range(3))
def test_tightest_relations_and_minimal_conflicts_are_right(seed, always_compiled):
    constraints = random_network(seed, size=6, count=13, planted=True)
    network = Network(constraints)
    possible = [each for each in Relation.ANY if can_hold([*constraints, (0, each, 1)])]
    assert [*network.relation(0, 1)] == possible
    for conflict in Network(random_network(seed, size=7, count=26)).conflicts():
        contents = [each.content for each in conflict]
        assert not can_hold(contents)
        assert all(map(can_hold, combinations(contents, len(contents) - 1)))


@pytest.mark.parametrize("seed", range(10))
def test_ord_horn_networks_need_no_choices(seed):
    constraints = random_network(seed, size=40, count=200, planted=True, shape=horn_hull)
    spent = []
    is_consistent, case = portfolio.decide([Link(*each) for each in constraints], spent.append)
    assert is_consistent
    assert len(spent) == 1
    assert holds(constraints, Network(Constraint(*link[:3]) for link in case).timeline())


@pytest.mark.parametrize("seed", range(5))
def test_local_search_finds_a_planted_timeline_and_always_the_same(seed):
    constraints = random_network(seed, size=60, count=260, planted=True)
    edges = np.array([(a, relation.value, b) for a, relation, b in constraints], np.int32)
    one, other = LocalSearch([(0, 1)] * 60, edges), LocalSearch([(0, 1)] * 60, edges)
    assert one.run(10**8)
    assert other.run(10**8)
    assert holds(constraints, one.times.tolist())
    assert np.array_equal(one.times, other.times)


def test_a_network_too_large_for_a_matrix_is_left_to_local_search(always_compiled, monkeypatch):
    monkeypatch.setattr(portfolio, "MAX_INTERVALS", 10)
    constraints = random_network(0, size=30, count=90, planted=True)
    constraints.append(Constraint(0, Relation.EQUALS | Relation.AFTER, 0))
    constraints += [Constraint(0, Relation.BEFORE | Relation.AFTER, n) for n in range(30, 600)]
    assert holds(constraints, Network(constraints).timeline())


def test_a_hard_network_is_undecided(always_compiled):
    with pytest.raises(UndecidedError, match="budget of 3,000"):
        Network(
            random_network(1, size=300, count=2_400, planted=True), budget=3_000
        ).is_consistent()


def test_inconsistency_stands_when_the_budget_ends_before_the_conflict_is_minimal(always_compiled):
    links = [Link(*each) for each in random_network(3, size=14, count=70)]
    with pytest.raises(UnshrunkConflictError) as raised:
        list(disjoint_conflicts(links, Search(400)))
    assert len(raised.value.links) < len(links)
    assert not can_hold([link[:3] for link in raised.value.links])


def test_a_small_network_does_not_load_numba():
    program = """
import sys
from reasoner.temporal import *
ring = [Constraint(n, Relation.BEFORE | Relation.AFTER, (n + 1) % 12) for n in range(12)]
assert Network(ring).timeline() and path_consistent(ring) and "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_corpus_gets_its_verdicts(corpora, always_compiled):
    for row in (corpora / "time/expected/networks.tsv").read_text().splitlines()[1:]:
        name, is_path_consistent, is_satisfiable = row.split()
        if int(name.split("-")[1]) > 100 and name != "S-1000-0":
            continue
        path = corpora / f"time/networks/{name}.csp"
        (block,) = csp.loads(path.read_bytes(), path.name).blocks
        assert (path_consistent(block.constraints) is not None) == int(is_path_consistent), name
        assert block.network().is_consistent() == int(is_satisfiable), name
