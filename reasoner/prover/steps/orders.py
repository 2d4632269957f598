"""Chains of facts about intervals, and the relation that each comes to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from reasoner.evidence import Statement
from reasoner.logic.terms import Apply, Constant, Term
from reasoner.prover.intervals import RELATIONS
from reasoner.prover.steps.facts import Derivation, Facts, Reason
from reasoner.temporal.relations import WITHIN, Relation

ONE_SENTENCE = "its order of events"
"""The rule of a chain that one sentence gives whole."""


class Link(NamedTuple):
    first: Term
    relation: Relation
    second: Term
    reasons: tuple[Reason, ...]


def chains(facts: Facts, start: Term, wanted: Relation) -> Iterator[Link]:
    """Yield a link to each individual that a chain of facts relates the start to as wanted."""
    paths: dict[tuple[Term, Relation], tuple[Link, ...]] = {(start, Relation.EQUALS): ()}
    reached = set()
    for state in (queue := list(paths)):
        here, relation = state
        for link in _links(facts, here):
            further = link.second, relation.compose(link.relation)
            if further in paths or further[1] is Relation.ANY:
                continue
            paths[further] = (*paths[state], link)
            queue.append(further)
            if further[1] in wanted and link.second not in reached:
                reached.add(link.second)
                yield _conclude(_collapse(paths[further]))


def _links(facts: Facts, individual: Term) -> Iterator[Link]:
    for alias, equations in facts.aliases(individual).items():
        for fact in facts.atoms.get(alias, ()):
            match fact.formula:
                case Apply(symbol, (Constant() as x, Constant() as y)) if symbol in RELATIONS:
                    relation = RELATIONS[symbol] if x == alias else RELATIONS[symbol].converse
                    other = y if x == alias else x
                    yield Link(individual, relation, other, (*equations, fact.reason))


def _collapse(path: Sequence[Link]) -> list[Link]:
    """Make one link of neighbours that come from one sentence, where a symbol can say it."""

    def origin(link: Link) -> object:
        reason = link.reasons[-1]
        return (isinstance(reason, Statement) and reason.source) or id(reason)

    collapsed = []
    for _, neighbours in groupby(path, origin):
        links = list(neighbours)
        collapsed += [_conclude(links)] if _composition(links) in RELATIONS.values() else links
    return collapsed


def _conclude(links: Sequence[Link]) -> Link:
    if len(links) == 1:
        return links[0]
    first, relation, second = links[0].first, _composition(links), links[-1].second
    reasons = tuple(reason for link in links for reason in link.reasons)
    if atom := _atom(first, relation, second):
        is_one = isinstance(reasons[0], Statement) and all(each is reasons[0] for each in reasons)
        rule = ONE_SENTENCE if is_one else ", then ".join(_word(link.relation) for link in links)
        reasons = (Derivation((atom,), rule, reasons),)
    return Link(first, relation, second, reasons)


def _composition(links: Sequence[Link]) -> Relation:
    return reduce(Relation.compose, (link.relation for link in links))


def _atom(first: Term, relation: Relation, second: Term) -> Term | None:
    """The strongest atom that a relation implies."""
    # RELATIONS has the basic relations first, and then ever wider unions.
    symbols = (symbol for symbol, meaning in RELATIONS.items() if relation in meaning)
    return next((symbol(first, second) for symbol in symbols), None)


def _word(relation: Relation) -> str:
    unions = {
        WITHIN: "during",
        WITHIN.converse: "contains",
        Relation.CONTEMPORARY: "at the same time",
        Relation.MEETS: "just before",
        Relation.STARTS: "at its start",
        Relation.FINISHES: "at its end",
        Relation.MEETS.converse: "just after",
        Relation.STARTS.converse: "begins with",
        Relation.FINISHES.converse: "ends with",
    }
    return unions.get(relation) or str(relation).replace("_", " ")
