"""What a reader brings to a text: the calendar, who counts as someone, that names differ."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from reasoner.discourse.axioms import assumption
from reasoner.discourse.postulates import postulates
from reasoner.discourse.referents import Individual
from reasoner.discourse.word_knowledge import word_knowledge
from reasoner.english import animacy, dates
from reasoner.english.meanings import word_class
from reasoner.english.vocabulary import OBJECT, PAST, PRESENT, SUBJECT, noun, preposition, word_of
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

_MOST_NAMES_TOLD_APART = 40
_PERSON = noun("person")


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
    ]
    found += [*_same_events(stated), *_short_names(names)]
    if claim is not None:
        found += [
            *_rules_in_the_past(stated, claim),
            *postulates(used),
            *word_knowledge(used, _said_together(formulas)),
        ]
        if _PERSON in used:
            found += _persons(stated, things)
        if any(isinstance(part, Count | Equals) for each in formulas for part in subterms(each)):
            found += _distinct(names, claim)
    return found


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
            start, end = (Number(Fraction(each)) for each in (period.start, period.end))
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


def _short_names(names: Sequence[Individual]) -> Iterator[Statement[Term]]:
    """Take "Coombe" for "Nessa Coombe", where just one longer name starts or ends so."""
    longer = defaultdict(list)
    for name in names:
        words = [word for word in name.label.split() if word.lower() not in word_class("titles")]
        is_plain = all(word[0].isupper() and len(word) > 1 for word in words)
        if words[1:] and is_plain and not animacy.names_a_place(name.label):
            for short in {
                words[0],
                words[-1],
                *(f"{t} {words[-1]}" for t in ("Mr", "Mr.", "Ms", "Ms.")),
            }:
                longer[short].append(name)
    for name in names:
        if len(full := longer.get(name.label, [])) == 1 and animacy.can_name_a_person(name.label):
            claim = f'"{name.label}" is "{full[0].label}"'
            same = assumption(Equals(name.constant, full[0].constant), claim, "short-name", 0.7)
            yield replace(same, source=name.source if name.source.line else None)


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


def _persons(
    stated: Sequence[Statement[Term]], things: Sequence[Individual]
) -> Iterator[Statement[Term]]:
    kinds: dict[Term, list[str]] = {}
    for statement in stated:
        for part in conjuncts(statement.content):
            match part:
                case Apply(Constant() as kind, (thing,)) if (
                    word := word_of(kind)
                ) and word.pos == "n":
                    kinds.setdefault(thing, []).append(word.lemma)
    places = {
        part.arguments[1]
        for statement in stated
        for part in subterms(statement.content)
        if isinstance(part, Apply) and part.function == preposition("in")
    }
    things = [each for each in things if each.constant not in places]
    people = [
        each
        for each in things
        if (
            animacy.can_name_a_person(each.label) if each.is_name else each.label.lower() in _PEOPLE
        )
        and all(map(animacy.can_be_person, kinds.get(each.constant, ())))
    ]
    # In a fable, rules about "someone" have only animals to be about.
    has_rules = any(
        isinstance(part, ForAll) and _PERSON in constants(part)
        for statement in stated
        for part in conjuncts(statement.content)
    )
    has_people = any(
        animacy.must_be_person(kind) and not animacy.is_animal(kind)
        for nouns in kinds.values()
        for kind in nouns
    )
    if has_rules and not people and not has_people:
        people = [t for t in things if any(map(animacy.is_animal, kinds.get(t.constant, ())))]
    for each in people:
        yield assumption(_PERSON(each.constant), f"{each.label} is someone", "person", 0.7)


_PEOPLE = ("i", "me", "you", "he", "him", "she", "her", "we", "us")


def _distinct(names: Sequence[Individual], claim: Term) -> Iterator[Statement[Term]]:
    asked = constants(claim)
    names = [each for each in names if not dates.period(each.label)]
    names = sorted(names, key=lambda each: each.constant not in asked)[:_MOST_NAMES_TOLD_APART]
    for one, other in combinations(sorted(names, key=lambda each: each.label), 2):
        if not {*one.label.split()} & {*other.label.split()} or len(one.label) == len(other.label):
            formula = Not(Equals(one.constant, other.constant))
            yield assumption(formula, f"{one.label} is not {other.label}", "distinct-names", 0.8)
