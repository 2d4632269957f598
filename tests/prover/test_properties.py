"""Random problems, checked against truth tables and small models."""

import operator
from itertools import combinations, product
from random import Random

import pytest

from reasoner.evidence import Standing
from reasoner.logic import terms
from reasoner.prover import conflicts, consequences, explain, judge

OPERATORS = {"<": operator.lt, "≤": operator.le}


def value(term, model, domain):
    """Evaluate a term. A model maps names to values, and predicates to sets of tuples."""

    def over(variables, body):
        for values in product(*(model.get(f"{v.name} in", domain) for v in variables)):
            yield value(
                body, model | dict(zip([v.name for v in variables], values, strict=True)), domain
            )

    def of(part):
        return value(part, model, domain)

    match term:
        case terms.Constant(name) | terms.Variable(name):
            return model[name]
        case terms.Number(number):
            return number
        case terms.Apply(terms.Constant("member"), (member, group)):
            return of(member) in of(group)
        case terms.Apply(terms.Constant(name), arguments) if name in OPERATORS:
            return OPERATORS[name](*map(of, arguments))
        case terms.Apply(predicate, arguments):
            return tuple(map(of, arguments)) in of(predicate)
        case terms.Not(body):
            return not of(body)
        case terms.And(operands):
            return all(map(of, operands))
        case terms.Or(operands):
            return any(map(of, operands))
        case terms.Implies(antecedent, consequent):
            return not of(antecedent) or of(consequent)
        case terms.Equals(left, right):
            return of(left) == of(right)
        case terms.Exists(variables, body):
            return any(over(variables, body))
        case terms.ForAll(variables, body):
            return all(over(variables, body))
        case terms.Count(variable, body):
            return sum(over([variable], body))


def subsets(items):
    return [part for size in range(len(items) + 1) for part in combinations(items, size)]


# Without equality or existentials, two named things are all that a countermodel needs.
MODELS = [
    {"a": 0, "b": 1} | dict(zip("ABC", extents, strict=True))
    for extents in product(subsets([(0,), (1,)]), repeat=3)
]
EVERY_MODEL = frozenset(range(len(MODELS)))


def models(formula):
    return frozenset(i for i, model in enumerate(MODELS) if value(formula, model, (0, 1)))


def literal(random, subjects="ab"):
    return f"{random.choice(['', '', '¬'])}{random.choice('ABC')}({random.choice(subjects)})"


def sentence(random):
    return random.choice(
        [
            literal(random),
            f"{literal(random)}; {literal(random)} ∨ {literal(random)}",
            f"∀x. {literal(random, 'x')} → {literal(random, 'x')}",
            f"∀x. {literal(random, 'x')} ∧ {literal(random, 'xab')} → {literal(random, 'xab')}",
        ]
    )


@pytest.mark.parametrize("seed", range(60))
def test_verdicts_and_cores_agree_with_truth_tables(seed, formula, stated):
    random = Random(seed)
    statements = stated(*(sentence(random) for _ in range(6)))
    claim = formula(literal(random))
    table = {each: models(each.content) for each in statements}

    def common(some):
        return EVERY_MODEL.intersection(*(table[each] for each in some))

    def proves(some, goal):
        return bool(common(some)) and common(some) <= goal

    judgement = judge(claim, statements)
    sides = [(claim, judgement.support), (terms.Not(claim), judgement.refutation)]
    follows = []
    for goal, core in sides:
        truth = models(goal)
        follows.append(any(proves(some, truth) for some in subsets(statements)))
        assert proves(core, truth) == follows[-1]
        if not core:
            continue
        assert not any(proves(fewer, truth) for fewer in combinations(core, len(core) - 1))
        cited = {each.source for each in core}
        for source in cited if common(statements) else ():
            assert not proves([s for s in statements if s.source in cited - {source}], truth)
        steps = list(explain(goal, core, "So", str).support())
        assert {step for step in steps if step.standing is Standing.STATED} == set(core)
        for step in (step for step in steps if step.premises):
            given = EVERY_MODEL.intersection(*(models(each.content) for each in step.premises))
            assert given <= models(step.content)
    assert judgement.verdict == [["unknown", "no"], ["yes", "inconsistent"]][follows[0]][follows[1]]

    found = conflicts(statements)
    assert bool(found) == (not common(statements))
    for conflict in found:
        assert not common(conflict)
        assert all(map(common, combinations(conflict, len(conflict) - 1)))
    facts = consequences(statements, str, 100)
    assert all(common(statements) <= models(fact.content) for fact in facts)

    random.shuffle(statements)
    assert judge(claim, statements) == judgement
    assert conflicts(statements) == found
    assert consequences(statements, str, 100) == facts


def quantity(random):
    def quality(subject="x"):
        return random.choice([" ∧ ", " ∨ "]).join(
            literal(random, subject) for _ in range(random.randint(1, 2))
        )

    sign, size = random.choice(["=", "≥", ">", "≤", "<"]), random.randint(0, 3)
    group = f"∃h. #(x. member(x, h)) {sign} {size} ∧ (∀x. member(x, h) → {quality()})"
    return random.choice(
        [
            f"#(x. {quality()}) {sign} {size}",
            f"#(x. {quality()}) {sign} #(y. {quality('y')})",
            f"#(x. member(x, g)) {sign} {size} ∧ ∀x. member(x, g) → {quality()}",
            f"∀y. {quality('y')} → #(x. x ≠ y ∧ {literal(random, 'x')}) {sign} {size}",
            group.replace("≤", "=").replace("<", "="),
            group.replace("≤", "=").replace("<", "=") + " ∧ member(a, h)",
            random.choice(["a = b", "member(a, g)", literal(random)]),
        ]
    )


@pytest.mark.parametrize("seed", range(30))
def test_counting_never_refutes_what_has_a_small_model(seed, formula, stated):
    random = Random(seed)
    domain = range(random.randint(1, 4))
    groups = subsets(domain)
    model = {"h in": groups, "g": random.choice(groups)}
    model |= {name: random.choice(domain) for name in "ab"}
    model |= {name: {(each,) for each in random.choice(groups)} for name in "ABC"}
    texts = [quantity(random) for _ in range(4)]
    truths = [text if value(formula(text), model, domain) else f"¬({text})" for text in texts]
    assert conflicts(stated(*truths), budget=50_000) == []
    verdict = judge(formula(truths[0]), stated(*truths[1:]), budget=50_000).verdict
    assert verdict not in ("no", "inconsistent")
