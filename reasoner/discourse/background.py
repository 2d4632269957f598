"""What a reader brings to a text: the conventions and assumptions that bear on it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.naming import (
    PERSON,
    distinct,
    named_compounds,
    opening_words,
    persons,
    same_definites,
    short_names,
)
from reasoner.discourse.postulates import postulates
from reasoner.discourse.referents import Individual
from reasoner.discourse.word_knowledge import word_knowledge
from reasoner.english import dates
from reasoner.english.vocabulary import OBJECT, PAST, POSSESSES, PRESENT, SUBJECT, preposition
from reasoner.evidence import Standing, Statement
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, PLUS, START
from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Count,
    Equals,
    ForAll,
    Implies,
    Not,
    Number,
    Term,
    conjuncts,
    subterms,
)
from reasoner.logic.types import NUMBER, Basic


def background(
    stated: Sequence[Statement[Term]],
    individuals: Iterable[Individual],
    claim: Term | None,
) -> list[Statement[Term]]:
    formulas = [statement.content for statement in stated] + ([claim] if claim else [])
    used = frozenset().union(*map(constants, formulas))
    things = sorted(individuals, key=lambda each: each.constant.name)
    names = [each for each in things if each.is_name]
    found = [
        *_calendar(names),
        *_same_events(stated),
        *short_names(names),
        *same_definites(things),
        *opening_words(things, used),
    ]
    if claim is not None:
        wanted = constants(claim).union(*(_tested(each.content) for each in stated))
        found += [
            *_rules_in_the_past(stated, claim),
            *postulates(used, wanted),
            *word_knowledge(used, wanted, _said_together(formulas)),
        ]
        found += _nested_places(stated, {each.constant for each in names})
        if {preposition("of"), POSSESSES} & wanted:
            found += named_compounds(names, used)
        if PERSON in used:
            found += persons(stated, things)
        if any(isinstance(part, Count | Equals) for each in formulas for part in subterms(each)):
            found += distinct(names, claim)
    return found


def _tested(formula: Term) -> Iterator[Constant]:
    """What a formula denies, counts or makes a condition. Only there can a new fact matter."""
    for part in subterms(formula):
        if isinstance(part, Not | Count):
            yield from constants(part.body)
        elif isinstance(part, Implies):
            yield from constants(part.antecedent)


def _said_together(formulas: Iterable[Term]) -> set[frozenset[Term]]:
    """The pairs of predicates that some sentence says of one thing, as in "black and white"."""
    pairs: set[frozenset[Term]] = set()
    for conjunction in (
        part for each in formulas for part in subterms(each) if isinstance(part, And)
    ):
        said: defaultdict[tuple[Term, ...], list[Term]] = defaultdict(list)
        for atom in conjunction.operands:
            if isinstance(atom, Apply):
                said[atom.arguments].append(atom.function)
        pairs.update(frozenset(pair) for each in said.values() for pair in combinations(each, 2))
    return pairs


def _calendar(names: Sequence[Individual]) -> Iterator[Statement[Term]]:
    for name in names:
        if period := dates.period(name.label):
            # It ends an instant early, so that 1991 is wholly before 1992.
            start, end = Number(Fraction(period.start)), Number(period.end - Fraction(1, 1000))
            origin = Constant(f"the {period.lacks}", NUMBER)
            bounds = [(START, start), (END, end)]
            formula = And(
                tuple(
                    Equals(edge(name.constant), PLUS(origin, at) if period.lacks else at)
                    for edge, at in bounds
                )
            )
            if period.lacks:
                claim = f"{name.label} is in the same {period.lacks} as other such times"
                yield assumption(formula, claim, "date", 0.6)
            else:
                claim = f"{name.label} has its place in the calendar"
                yield Statement(formula, claim, None, Standing.CONVENTION, "the calendar")


def _rules_in_the_past(stated: Sequence[Statement[Term]], claim: Term) -> Iterator[Statement[Term]]:
    """A rule in the present tense is usually meant for past cases too."""
    if not any(PAST in constants(each) for each in (claim, *(s.content for s in stated))):
        return
    for statement in stated:
        conditions = [
            part.antecedent
            for rule in conjuncts(statement.content)
            if isinstance(part := rule.body if isinstance(rule, ForAll) else rule, Implies)
        ]
        if any(PRESENT in constants(condition) for condition in conditions):
            yield replace(
                statement,
                content=substitute(statement.content, {PRESENT: PAST}),
                claim=f'"{statement.claim}" held in the past too',
                standing=Standing.ASSUMED,
                rule="tense",
                premises=(statement,),
                confidence=0.7,
            )


def _nested_places(
    stated: Sequence[Statement[Term]], names: set[Constant]
) -> Iterator[Statement[Term]]:
    """What is in a named place is also in the place that holds it."""
    inside = preposition("in")
    for statement in stated:
        for part in conjuncts(statement.content):
            match part:
                case Apply(relation, (Constant() as inner, Constant() as outer)) if (
                    relation == inside
                ):
                    if {inner, outer} <= names:
                        formula = rule(
                            "∀x. P(x, a) ∧ P(a, b) → P(x, b)", P=inside, a=inner, b=outer
                        )
                        claim = f"what is in {inner.name} is in {outer.name}"
                        yield assumption(formula, claim, "place", 0.7)


def _same_events(stated: Sequence[Statement[Term]]) -> Iterator[Statement[Term]]:
    """Two mentions of a past event, with the same participants, are taken to be of one event."""
    first: dict[frozenset[tuple[Term, ...]], tuple[Term, Statement[Term]]] = {}
    for statement in stated:
        events: defaultdict[Term, set[tuple[Term, ...]]] = defaultdict(set)
        timed: set[Term] = set()
        for part in conjuncts(statement.content):
            match part:
                case Apply(relation, arguments) if relation in INTERVAL_RELATIONS.values():
                    timed.update(arguments)
                case Apply(predicate, (Constant(type=Basic.EVENT) as event, *rest)):
                    events[event].add((predicate, *rest))
        for mention, facts in events.items():
            if (
                mention in timed
                and (PAST,) in facts
                and any(f[0] in (SUBJECT, OBJECT) for f in facts)
            ):
                earlier, there = first.setdefault(frozenset(facts), (mention, statement))
                if there is not statement:
                    claim = f'"{statement.claim}" and "{there.claim}" speak of one event'
                    same = assumption(Equals(mention, earlier), claim, "same-event", 0.3)
                    yield replace(same, source=statement.source)
