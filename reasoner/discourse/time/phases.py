"""Claims about when something began or ended, which are claims about the ends of its time.

A text that gives a thing's time need never say "began". Nor need a graph.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.discourse.formulas import conjunction, constants_in, simplified
from reasoner.discourse.time.atoms import is_date, timed
from reasoner.english import meanings
from reasoner.english.vocabulary import (
    BIRTH,
    FUTURE,
    OBJECT,
    PAST,
    SUBJECT,
    TENSES,
    lemma_as,
    preposition,
    verb,
)
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants, free_variables, substitute
from reasoner.logic.symbols import AT_MOST, END, INTERVAL_RELATIONS, LESS, START
from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Exists,
    Or,
    Term,
    Variable,
    conjuncts,
    map_children,
    subterms,
)

_WITHIN, _SHARED = INTERVAL_RELATIONS["within"], INTERVAL_RELATIONS["contemporary"]
_EDGES: dict[Term, Constant] = {
    INTERVAL_RELATIONS["starts"]: START,
    INTERVAL_RELATIONS["finishes"]: END,
}
_TABLES = ("aspectual", "loosely_aspectual")
_WHOLE = INTERVAL_RELATIONS["equals"]
_BEFORE, _AFTER = INTERVAL_RELATIONS["before"], INTERVAL_RELATIONS["after"]


def by_endpoints(claim: Term, stated: Sequence[Statement[Term]]) -> Term:
    """Let a claim be proved from the time of what began, ended or went on."""
    used = constants(claim)
    if used.isdisjoint((*INTERVAL_RELATIONS.values(), START, END)):
        return claim
    coming = frozenset().union(*(c for s in stated if FUTURE in (c := constants(s.content))))
    told = constants_in(each.content for each in stated)
    told -= _with_times(stated)
    lasting = _bounded_verbs(stated) & used

    def rewrite(term: Term) -> Term:
        term = map_children(term, rewrite)
        if not isinstance(term, Exists):
            return term
        parts = [_partly(each, term.body, lasting) for each in conjuncts(term.body)]
        said = Exists(term.variables, conjunction(parts)) if lasting else term
        points = said
        for event in term.variables:
            points = _without(event, points, coming, told) or points
            points = (BIRTH in told and _without_birth(event, points)) or points
        return said if points is said else Or((said, simplified(points)))

    return rewrite(claim)


def _with_times(stated: Sequence[Statement[Term]]) -> set[Term]:
    return {it for each in stated for atom in conjuncts(each.content) for it in timed(atom)}


def _bounded_verbs(stated: Sequence[Statement[Term]]) -> set[Term]:
    """The verbs that a text says went on from one date to another."""
    found = set[Term]()
    for statement in stated:
        if preposition("from") in constants(statement.content):
            atoms = [each for each in subterms(statement.content) if isinstance(each, Apply)]
            spans = [a for a in atoms if a.function == _SHARED and is_date(a.arguments[1])]
            events = {(each.arguments[0],) for each in spans}
            said = (each.function for each in atoms if each.arguments in events)
            found |= {each for each in said if lemma_as(each, "v")}
    return found


def _partly(atom: Term, body: Term, lasting: set[Term]) -> Term:
    """Who directed it from 1950 to 1962 directed it in 1955."""
    if not (isinstance(atom, Apply) and atom.function == _WITHIN and is_date(atom.arguments[1])):
        return atom
    goes_on = any(Apply(each, atom.arguments[:1]) in conjuncts(body) for each in lasting)
    return _SHARED(*atom.arguments) if goes_on else atom


def _implied_ties(event: Term, parts: Sequence[Term], told: frozenset[Constant]) -> Iterator[Term]:
    """If no text says "opened", to ask when the fair opened is to ask when it began.

    `told` holds the texts' words, and those of their things to which they give no time.
    """
    roles = [a for a in parts if isinstance(a, Apply) and a.function in (SUBJECT, OBJECT)]
    things = [each.arguments[1] for each in roles if each.arguments[0] == event]
    for lemma, name in meanings.table("loosely_aspectual").items():
        if (
            len(things) == 1
            and verb(lemma)(event) in parts
            and told.isdisjoint((verb(lemma), *things))
        ):
            yield INTERVAL_RELATIONS[name](event, things[0])


def _without(
    event: Variable, claim: Exists, coming: frozenset[Constant], told: frozenset[Constant]
) -> Exists | None:
    """Say it with no event of beginning or ending, if nothing but its time is asked."""
    parts = conjuncts(claim.body)
    atoms = (*parts, *_implied_ties(event, parts, told))
    ties = (each for each in atoms if isinstance(each, Apply) and each.arguments[0] == event)
    tie = next((each for each in ties if each.function in (*_EDGES, _WHOLE)), None)
    if tie is None or not isinstance(thing := tie.arguments[1], Constant):
        return None
    if thing in coming and PAST(event) in parts:
        return None
    phases = [verb(each)(event) for kind in _TABLES for each in meanings.table(kind)]
    own = {tie, SUBJECT(event, thing), OBJECT(event, thing), *phases, *(t(event) for t in TENSES)}
    rest = [each for each in parts if each not in own]
    asked = [each for each in rest if event in free_variables(each)]
    if not asked or any(event not in timed(each) for each in asked):
        return None
    if tie.function == _WHOLE:
        said = [substitute(each, {event: thing}) for each in rest]
    else:
        point = _EDGES[tie.function](thing)
        said = [_at(point, event, each) if each in asked else each for each in rest]
    if event in free_variables(body := conjunction(said)):
        return None
    return Exists(tuple(each for each in claim.variables if each != event), body)


def _without_birth(event: Variable, claim: Exists) -> Exists | None:
    """Who is said to have an age was born, though no text says so."""
    parts = conjuncts(claim.body)
    roles = [each for each in parts if isinstance(each, Apply) and each.function == OBJECT]
    role = next((each for each in roles if each.arguments[0] == event), None)
    if role is None or verb("bear")(event) not in parts:
        return None
    rest = [each for each in parts if each not in (role, verb("bear")(event), PAST(event))]
    body = conjunction(_at(BIRTH(role.arguments[1]), event, each) for each in rest)
    others = tuple(each for each in claim.variables if each != event)
    return None if not rest or event in free_variables(body) else Exists(others, body)


def _at(point: Term, event: Term, atom: Term) -> Term:
    """Say of a moment what an atom says of an event."""

    def edge(it: Term, which: Constant) -> Term:
        return point if it == event else which(it)

    def replaced(term: Term) -> Term:
        return point if term in (START(event), END(event)) else map_children(term, replaced)

    if not isinstance(atom, Apply) or len(atom.arguments) != 2 or event not in timed(atom):
        return atom
    one, other = atom.arguments
    if atom.function in (_BEFORE, _AFTER):
        one, other = (one, other) if atom.function == _BEFORE else (other, one)
        return LESS(edge(one, END), edge(other, START))
    if atom.function == _SHARED and other == event:
        one, other = other, one
    if atom.function in (_WITHIN, _SHARED) and one == event:
        return And((AT_MOST(START(other), point), AT_MOST(point, END(other))))
    return replaced(atom)
