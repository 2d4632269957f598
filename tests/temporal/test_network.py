import random
from datetime import date
from itertools import combinations, permutations

import pytest
import z3

from reasoner.errors import LimitError
from reasoner.evidence import Source, Standing, Statement
from reasoner.temporal import (
    Constraint,
    Gap,
    InconsistentError,
    Network,
    Relation,
    UndecidedError,
    end,
    start,
)

# Written out apart from the product: x runs from a to b, and y from c to d.
DEFINITIONS = {
    "before": "(< {b} {c})",
    "meets": "(= {b} {c})",
    "overlaps": "(< {a} {c} {b} {d})",
    "starts": "(and (= {a} {c}) (< {b} {d}))",
    "during": "(< {c} {a} {b} {d})",
    "finishes": "(and (< {c} {a}) (= {b} {d}))",
    "equals": "(and (= {a} {c}) (= {b} {d}))",
    "after": "(< {d} {a})",
    "met_by": "(= {d} {a})",
    "overlapped_by": "(< {c} {a} {d} {b})",
    "started_by": "(and (= {a} {c}) (< {d} {b}))",
    "contains": "(< {a} {c} {d} {b})",
    "finished_by": "(and (< {a} {c}) (= {b} {d}))",
}
SIZE = 5
CONVEX = [relation for bits in range(1, 8192) if (relation := Relation(bits)).is_convex]


@pytest.fixture(scope="module")
def can_hold():
    solver = z3.SimpleSolver()
    for n in range(SIZE):
        solver.from_string(
            f"(declare-const s{n} Real) (declare-const e{n} Real) (assert (< s{n} e{n}))"
        )

    def check(constraints):
        solver.push()
        for x, relation, y in constraints:
            cases = " ".join(DEFINITIONS[str(basic)] for basic in relation)
            cases = cases.format(a=f"s{x}", b=f"e{x}", c=f"s{y}", d=f"e{y}")
            solver.from_string(f"(assert (or false {cases}))")
        verdict = solver.check()
        solver.pop()
        return verdict == z3.sat

    return check


def random_constraints(seed):
    """Networks of convex relations for even seeds, and of any relations for odd ones."""
    rng = random.Random(seed)

    def relation():
        if seed % 2:
            return Relation(sum({1 << rng.randrange(13) for _ in range(3)}))
        return rng.choice(CONVEX)

    def pair():
        return rng.sample(range(SIZE), 2) if rng.random() < 0.97 else (0, 0)

    return [Constraint(x, relation(), y) for x, y in (pair() for _ in range(rng.randint(3, 9)))]


def each_left_out(items):
    return combinations(items, len(items) - 1)


@pytest.mark.parametrize("seed", range(120))
def test_conflicts_agree_with_z3(seed, can_hold):
    rest = random_constraints(seed)
    network = Network(rest)
    assert network.is_consistent() == can_hold(rest)
    for conflict in network.conflicts():
        constraints = [statement.content for statement in conflict]
        assert not can_hold(constraints)
        assert all(map(can_hold, each_left_out(constraints)))
        for constraint in constraints:
            rest.remove(constraint)
    assert can_hold(rest)


@pytest.mark.parametrize("seed", range(50))
def test_relations_are_tightest_and_their_proofs_minimal(seed, can_hold):
    constraints = random_constraints(seed)
    while not can_hold(constraints):
        constraints.pop()
    network = Network(constraints)
    closure = {(x, y): relation for x, relation, y in network.closure()}
    assert len(closure) == len(list(network.closure()))
    assert Relation.ANY not in closure.values()
    for x, y in permutations(range(SIZE), 2):
        assert closure.get((x, y), Relation.ANY) is network.relation(x, y)
    for x, y in [(0, 1), (3, 2), (4, 0)]:
        tightest = network.relation(x, y)
        assert [*tightest] == [r for r in Relation.ANY if can_hold([*constraints, (x, r, y)])]
        for goal in (tightest, tightest | Relation.OLDER):
            why = network.explain(x, y, goal)
            cited = [s.content for s in why.support() if s.standing is Standing.STATED]
            denial = (x, ~goal, y)
            assert not can_hold([*cited, denial])
            assert not cited or all(can_hold([*rest, denial]) for rest in each_left_out(cited))


@pytest.mark.parametrize("seed", range(60))
def test_reordering_changes_nothing(seed):
    def results(network):
        if not network.is_consistent():
            return network.conflicts()
        return [*network.closure()], network.explain(0, 1), network.explain(3, 2)

    constraints = random_constraints(seed)
    shuffled = random.Random(seed).sample(constraints, len(constraints))
    assert results(Network(constraints)) == results(Network(shuffled))


def test_a_chain_is_cited_in_order_with_its_sources():
    during = Statement(Constraint("z", Relation.DURING, "storm"), "one", Source("a.txt", 1))
    after = Statement(Constraint("audit", Relation.AFTER, "storm"), "two", Source("a.txt", 2))
    network = Network([after, during], label=str.upper)
    why = network.explain("z", "audit")
    assert (why.claim, why.rule) == ("Z is before AUDIT", "during, then before")
    assert why.premises == (during, after)
    assert network.explain("z", "storm") is during
    assert network.explain("storm", "z").rule == "the converse"
    assert network.to_networkx()["z"]["storm"][0]["statement"] is during
    with pytest.raises(ValueError, match="does not follow"):
        network.explain("z", "audit", Relation.AFTER)


def test_an_inconsistent_network_answers_no_question():
    network = Network([Constraint("a", Relation.NONE, "b")])
    assert [len(conflict) for conflict in network.conflicts()] == [1]
    with pytest.raises(InconsistentError):
        network.relation("a", "b")


def test_a_search_stops_at_its_budget():
    apart = Relation.BEFORE | Relation.AFTER
    network = Network((Constraint(x, apart, y) for x, y in combinations(range(9), 2)), budget=5000)
    assert network.is_consistent()
    with pytest.raises(UndecidedError):
        list(network.closure())


def test_long_chains():
    last = 10_000
    constraints = [Constraint(n, Relation.MEETS, n + 1) for n in range(last)]
    network = Network(constraints)
    assert network.relation(last, 0) is Relation.AFTER
    assert len(network.explain(0, last).premises) == last
    with pytest.raises(LimitError):
        next(network.closure())
    (ring,) = Network([*constraints[:3000], Constraint(3000, Relation.BEFORE, 0)]).conflicts()
    assert len(ring) == 3001


def test_evidence_is_fetched_only_to_be_cited():
    links = [Constraint("b", Relation.BEFORE, "c"), Constraint("a", Relation.MEETS, "b")]
    calls = []

    def evidence():
        calls.append(None)
        return [Statement(link, f"from {link.first}") for link in links]

    network = Network(links, evidence=evidence)
    assert (len([*network.closure()]), network.conflicts(), calls) == (6, [], [])
    assert [each.claim for each in network.explain("a", "c").premises] == ["from a", "from b"]
    assert len(calls) == 1


def test_thirds_add_up():
    parts = [Gap.lasting("a", 1 / 3), Gap.lasting("b", 1 / 3), Constraint("a", Relation.MEETS, "b")]
    assert Network([*parts, Gap.between(start("a"), end("b"), 2 / 3)]).is_consistent()


def test_an_edited_edge_outranks_its_statement():
    graph = Network([Constraint("a", Relation.BEFORE, "b")]).to_networkx()
    graph["a"]["b"][0]["relation"] = "meets"
    assert Network.from_networkx(graph).relation("a", "b") is Relation.MEETS


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Network([Constraint("a", "before", "b")]),
        lambda: Network().bounds("storm"),
        lambda: Gap.lasting("a", date(2024, 1, 1)),
        lambda: Network.from_networkx(Network().to_networkx().to_undirected()),
        lambda: Network().add(("a", Relation.BEFORE, "b")),
        lambda: Network().add(Constraint("a", "before", "b")),
    ],
)
def test_a_wrong_type_is_refused_at_once(mistake):
    with pytest.raises(TypeError):
        mistake()


def test_a_budget_past_32_bits_of_effort_still_finds_a_repair():
    ring = [Constraint(one, Relation.BEFORE, other) for one, other in ("ab", "bc", "ca")]
    assert len(Network(ring, budget=2**32 // 20 + 1).repair()) == 1
