"""Outcomes that rule each other out: voting for and against, passing and failing, staying open.

Someone can fail in May and pass in June. So where a claim says when, an outcome rules out another
only within that time.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.formulas import constants_in
from reasoner.discourse.words.predicates import WORD_SENSE
from reasoner.discourse.words.tables import data
from reasoner.english.tables import listed
from reasoner.english.vocabulary import (
    CONTENT,
    OBJECT,
    SUBJECT,
    adjective,
    lemma_as,
    preposition,
    verb,
)
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, START, contextual
from reasoner.logic.terms import Apply, Constant, Term, subterms

_CONFIDENCE = 0.45
_WITHIN = INTERVAL_RELATIONS["within"]
_TIMES = frozenset({START, END, *INTERVAL_RELATIONS.values()})
_PLACING = frozenset(map(preposition, ("in", "on", "at")))


class _Outcome(NamedTuple):
    words: str
    verb: Constant
    matter: Constant
    """The role of what it is the outcome of."""


class _Use(NamedTuple):
    """How some formulas use a verb: with which roles and prepositions."""

    verb: Term
    roles: frozenset[Term]


def outcomes(text: Sequence[Term], claim: Term) -> Iterator[Statement[Term]]:
    """Yield the exclusions between what the text says and what the claim does."""
    asked = _uses([claim])
    told = _uses([each for each in text if not constants(each).isdisjoint(_listed_verbs())])
    periods = _periods(claim)
    found = [*_of_events(told, asked, periods), *_of_states(told, asked, text, periods)]
    yield from {each.content: each for each in found}.values()


@cache
def _listed_verbs() -> frozenset[Constant]:
    rows = (*data("outcomes")["subject"], *data("outcomes")["object"])
    return frozenset(each.verb for row in rows for words in row for each in _read(words))


@cache
def _read(words: str) -> list[_Outcome]:
    parts = (each.partition(" ") for each in listed(words))
    return [
        _Outcome(f"{lemma} {link}".strip(), verb(lemma), preposition(link) if link else OBJECT)
        for lemma, _, link in parts
    ]


def _uses(formulas: Sequence[Term]) -> set[_Use]:
    found = set()
    for formula in formulas:
        atoms = [each for each in subterms(formula) if isinstance(each, Apply)]
        for event in atoms:
            if lemma_as(event.function, "v"):
                roles = (n.function for n in atoms if n.arguments[:1] == event.arguments[-1:])
                found.add(_Use(event.function, frozenset(roles)))
    return found


def _periods(claim: Term) -> list[Constant] | None:
    """The times within which a claim is set. None if it says nothing of when or where."""
    if constants(claim).isdisjoint(_TIMES | _PLACING):
        return None
    atoms = (each for each in subterms(claim) if isinstance(each, Apply))
    ends = (each.arguments[-1] for each in atoms if each.function == _WITHIN)
    return [*dict.fromkeys(each for each in ends if isinstance(each, Constant))]


def _of_events(
    told: set[_Use], asked: set[_Use], periods: list[Constant] | None
) -> Iterator[Statement[Term]]:
    for who, name in ((SUBJECT, "subject"), (OBJECT, "object")):
        for first, second in (p for row in data("outcomes")[name] for p in permutations(row, 2)):
            for one, other in product(_read(first), _read(second)):
                said = [use.roles for use in told if use.verb == one.verb and who in use.roles]
                wanted = [n.roles for n in asked if n.verb == other.verb and who in n.roles]
                for schema in sorted(_schemas(one, other, said, wanted, who)):
                    yield from _exclusions(schema, one, other, who, periods)


def _schemas(
    one: _Outcome,
    other: _Outcome,
    said: Sequence[frozenset[Term]],
    wanted: Sequence[frozenset[Term]],
    who: Constant,
) -> set[str]:
    """Both name the matter, or one leaves it understood: "seven passed it, and two failed"."""
    found = set()
    for mine, theirs in product(said, wanted):
        if who == OBJECT:
            found.add("")
        elif one.matter in mine and other.matter in theirs:
            found.add(" ∧ M(e, y) ∧ N(f, y)")
        elif one.verb != other.verb and one.matter == OBJECT and OBJECT not in mine:
            if other.matter in theirs or other.matter == OBJECT:
                found.add(" ∧ N(f, y)" if other.matter in theirs else "")
        elif one.matter in mine and other.matter == OBJECT and OBJECT not in theirs:
            found.add(" ∧ M(e, y)")
    return found


def _exclusions(
    matter: str, one: _Outcome, other: _Outcome, who: Constant, periods: list[Constant] | None
) -> Iterator[Statement[Term]]:
    bound = "∀e:v f:v x y." if matter else "∀e:v f:v x."
    letters = {"A": one.verb, "B": other.verb, "R": who}
    letters |= {n: role for n, role in (("M", one.matter), ("N", other.matter)) if n in matter}
    both = f"A(e) ∧ R(e, x) ∧ B(f) ∧ R(f, x){matter}"
    claim = f'"{one.words}" rules out "{other.words}"'
    if periods is None:
        yield _guess(rule(f"{bound} ¬({both})", **letters), claim)
    for period in periods or ():
        schema = f"{bound} ¬({both} ∧ W(e, t) ∧ W(f, t))"
        yield _guess(rule(schema, **letters, W=_WITHIN, t=period), f"{claim} at that time")


def _of_states(
    told: set[_Use], asked: set[_Use], text: Sequence[Term], periods: list[Constant] | None
) -> Iterator[Statement[Term]]:
    """What stays open is not closed meanwhile."""
    staying = sorted({use.verb for use in told} & {verb("stay"), verb("remain")}, key=str)
    said = constants_in(text if staying else ())
    for states, changes in data("outcomes")["states"].items():
        for state, change, stay in product(listed(states), listed(changes), staying):
            uses = [use.roles for use in asked if use.verb == verb(change)]
            if (held := contextual(adjective(state))) not in said or not uses:
                continue
            assert isinstance(stay, Constant)
            who = OBJECT if any(OBJECT in roles for roles in uses) else SUBJECT
            letters = {"S": stay, "C": CONTENT, "A": held, "B": verb(change), "R": who}
            both = "S(e) ∧ C(e, p) ∧ A(p, x) ∧ B(f) ∧ R(f, x)"
            if periods is not None:
                both, letters = f"{both} ∧ W(f, e)", letters | {"W": _WITHIN}
            formula = rule(f"∀e:v f:v p x. ¬({both})", **letters)
            yield _guess(formula, f'"stay {state}" rules out "{change}"')


def _guess(formula: Term, claim: str) -> Statement[Term]:
    return assumption(formula, claim, WORD_SENSE, _CONFIDENCE)
