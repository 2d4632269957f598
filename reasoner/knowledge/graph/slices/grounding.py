"""Replacing a rule that makes an event for every pair by its instances for the known pairs.

An event is itself an individual, so such a rule has models that never end, and the solver spends
its budget on them instead of saying that a claim does not follow.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import permutations

from reasoner import prover
from reasoner.evidence import Statement
from reasoner.logic.substitution import substitute
from reasoner.logic.terms import (
    Apply,
    Constant,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Term,
    conjuncts,
)

_MOST_CONSEQUENCES = 5000
_DIFFER = Constant("≠")


def grounded(
    links: Sequence[Statement[Term]],
    graph: Sequence[Statement[Term]],
    english: Sequence[Statement[Term]] | None,
    unknown: Collection[Term],
    asked: Sequence[Term],
) -> list[Statement[Term]]:
    """Ground the links that make events, on the graph's pairs and any that `english` leads to.

    The `unknown` properties may have other pairs, so their links stay as they are. That two things
    differ is only ever asked of the individuals in the question.
    """
    making = ((link, _making_events(link.content)) for link in links)
    rules = {link: rule for link, rule in making if rule and rule[0].function not in unknown}
    kept = [link for link in links if link not in rules]
    facts = list(graph)
    if rules and english:
        facts += prover.consequences([*english, *kept, *graph], lambda _: "…", _MOST_CONSEQUENCES)
    extents: dict[Term, dict[tuple[Term, ...], None]] = defaultdict(dict)
    for atom in (atom for fact in facts for atom in conjuncts(fact.content)):
        if isinstance(atom, Apply):
            extents[atom.function][atom.arguments] = None
    for link, (condition, body) in rules.items():
        is_difference = condition.function == _DIFFER
        for pair in permutations(asked, 2) if is_difference else extents[condition.function]:
            values = dict(zip(condition.arguments, pair, strict=True))
            kept.append(replace(link, content=substitute(body, values)))
    return kept


def _making_events(formula: Term) -> tuple[Apply, Term] | None:
    match formula:
        case ForAll(_, Implies(Apply() as condition, Exists()) as body):
            return condition, body
        case ForAll(pair, Implies(Not(Equals()), Exists()) as body):
            return _DIFFER(*pair), body
    return None
