"""The rules of verbs, in one tense."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.english.vocabulary import OBJECT, SUBJECT, preposition
from reasoner.knowledge.definitions.meanings import Meaning
from reasoner.knowledge.definitions.shapes import E, Shape, either, rule
from reasoner.knowledge.definitions.usage import Usage
from reasoner.knowledge.words.standins import X, Y
from reasoner.logic.substitution import free_variables, substitute
from reasoner.logic.symbols import SYMBOLS
from reasoner.logic.terms import Apply, Constant, Equals, ForAll, Implies, Term, Variable, conjoin
from reasoner.logic.types import EVENT

_F, _Z = Variable("f", EVENT), Variable("z")
_SETTINGS = tuple(map(preposition, ("at", "in", "on")))
_ENDS = (SYMBOLS["start"], SYMBOLS["end"])


def transitive(term: Shape, meant: Sequence[Meaning], usage: Usage) -> Iterator[Term]:
    """What follows for a subject and an object, or in a passive for the object alone."""
    conclusion = either(_beside(term, each.shape, usage) for each in meant)
    yield rule(term, conclusion)
    yield rule(_passive(term), conclusion)


def intransitive(term: Shape, meant: Sequence[Meaning], usage: Usage) -> Iterator[Term]:
    """What follows for whatever does it, with or without an object."""
    conclusion = either(_beside(term, each.shape, usage) for each in meant)
    if OBJECT(E, X) in term.parts:  # "the ice melted" is read as "something melted the ice"
        if not any(each.has_object for each in meant):
            yield rule(term, conclusion)
    elif not _has_objects(term, usage) or all(
        e.has_object or any(_objects(e.shape)) for e in meant
    ):
        yield rule(term, conclusion)
    else:  # whoever runs a shop need not move quickly
        for event in usage.events(_verb(term))[1]:
            if isinstance(event, Constant):
                yield rule(term.replacing({E: event}), substitute(conclusion, {E: event}))


def with_named_object(term: Shape, meant: Shape, usage: Usage) -> Iterator[Term]:
    """By "pass a ticket to a manager", to escalate a ticket is to pass that ticket."""
    for kind, shape in _objects(meant):
        yield rule(Shape(term.own, (*term.parts, kind)), _beside(term, shape, usage))


def sufficient(
    alone: Shape | None, with_object: Shape | None, meant: Meaning, usage: Usage
) -> Iterator[Term]:
    shapes = [meant.shape] if meant.has_object else [each for _, each in _objects(meant.shape)]
    if with_object and len(shapes) == 1:
        yield rule(shapes[0], _beside(shapes[0], with_object, usage))
        if X not in free_variables(conjoin((passive := _passive(shapes[0])).parts)):
            yield rule(passive, _beside(passive, _passive(with_object), usage))
    # To move a box quickly is not to run.
    is_bare = meant.shape.roles == {SUBJECT(E, X)} and _has_objects(meant.shape, usage)
    if alone and not meant.has_object and not is_bare:
        yield rule(meant.shape, _beside(meant.shape, alone, usage))


def _beside(given: Shape, implied: Shape, usage: Usage) -> Term:
    """One event has both descriptions if its roles agree. Else two share a time and place.

    To page Bo is to send an alert, and not to send Bo.
    """
    # With only a subject in common, either might still be given an object.
    agree = given.roles == implied.roles and given.roles != {SUBJECT(E, X)}
    if agree or E not in free_variables(implied.formula) or E not in free_variables(given.formula):
        return implied.formula
    shared: list[Term] = [
        ForAll((_Z,), Implies(each(E, _Z), each(_F, _Z)))
        for each in _SETTINGS
        if each in usage.symbols
    ]
    if usage.has_times:
        shared += (Equals(end(E), end(_F)) for end in _ENDS)
    return Shape((*implied.own, _F), (*implied.replacing({E: _F}).parts, *shared)).formula


def _passive(shape: Shape) -> Shape:
    return shape.where(lambda part: part != SUBJECT(E, X))


def _verb(shape: Shape) -> Term | None:
    atoms = (each for each in shape.parts if isinstance(each, Apply))
    return next((each.function for each in atoms if each.arguments == (E,)), None)


def _has_objects(shape: Shape, usage: Usage) -> bool:
    return bool(usage.events(_verb(shape))[0])


def _objects(shape: Shape) -> Iterator[tuple[Term, Shape]]:
    """Each thing that a definition names and that may be the verb's object, with its kind."""
    for variable in shape.own:
        if nouns := [*shape.nouns(variable)]:
            yield nouns[0][0].function(Y), shape.replacing({variable: Y})
