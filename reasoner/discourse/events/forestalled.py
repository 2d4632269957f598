"""That it stopped before the train arrived leaves open that it did. Another sentence may say so."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from reasoner.discourse.axioms import assumption
from reasoner.discourse.events.group_events import group_events
from reasoner.discourse.events.mentions import SAME_EVENT, Event, can_be_one, events_in
from reasoner.discourse.events.repetition import is_repeated
from reasoner.discourse.events.sameness import Events
from reasoner.discourse.reference.matching import MATCH
from reasoner.english.vocabulary import PAST, adverb
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants, free_variables
from reasoner.logic.symbols import INTERVAL_RELATIONS, is_contextual, without_context
from reasoner.logic.terms import Apply, Constant, Implies, Or, Term, Variable, conjuncts, subterms
from reasoner.logic.types import ENTITY

_BEFORE = INTERVAL_RELATIONS["before"]
_CONFIDENCE = 0.3


def came_after_all(events: Events, claim: Term | None) -> Iterator[Statement[Term]]:
    """Take what might have been forestalled for the one such event that is told as a fact."""
    for statement in events.statements:
        for earlier, context in _limits(conjuncts(statement.content)):
            if (later := _told(events, statement.content, context)) and later.statement:
                both = f'"{statement.claim}" and "{later.statement.claim}"'
                words = f'{both} speak of one event of "{later.lemma}"'
                is_own = statement.source and statement.source.file == later.file
                kind = SAME_EVENT if is_own else MATCH
                order = _BEFORE(earlier, later.term)
                yield assumption(order, words, kind, _CONFIDENCE, statement.source)
    for part in conjuncts(claim) if claim else ():
        match part:
            case Or((unfulfilled, fulfilled)) if not free_variables(part):
                for _, context in _limits(subterms(unfulfilled)):
                    later = _told(events, unfulfilled, context)
                    if later := later or _told_of_each(events, unfulfilled, context):
                        words = f'the "{later.lemma}" asked about took place'
                        yield assumption(
                            Implies(unfulfilled, fulfilled), words, SAME_EVENT, _CONFIDENCE
                        )


def _limits(parts: Iterable[Term]) -> Iterator[tuple[Term, Term]]:
    for part in parts:
        match part:
            case Apply(relation, (event, Constant() | Variable() as context)):
                if relation == _BEFORE and context.type is ENTITY:
                    yield event, context


def _awaited(events: Events, formula: Term, context: Term) -> Event | None:
    atoms = [
        Apply(without_context(each.function), each.arguments[1:])
        for each in subterms(formula)
        if isinstance(each, Apply) and isinstance(each.function, Constant)
        if is_contextual(each.function) and each.arguments[0] == context and each.arguments[1:]
    ]
    said = events_in(atoms, None, events.root)
    if len(said) != 1 or PAST not in said[0].marks or adverb("again") in said[0].marks:
        return None
    return said[0]


def _told_of_each(events: Events, formula: Term, context: Term) -> Event | None:
    if not (awaited := _awaited(events, formula, context)):
        return None
    groups = {events.root(each) for each in constants(formula)}
    told = (
        event
        for statement in events.statements
        for group, _, event in group_events(statement)
        if events.root(group) in groups and event.family == awaited.family
    )
    return next(told, None)


def _told(events: Events, formula: Term, context: Term) -> Event | None:
    if not (awaited := _awaited(events, formula, context)):
        return None
    alike = (each for each in events.alike.get(awaited.key, ()) if each not in events.repeats)
    told = [each for each in alike if can_be_one(awaited, each)]
    is_one = len(told) == 1 or (bool(told) and events.matched.issuperset(told))
    return told[0] if is_one and not is_repeated(told[0].lemma, events.statements) else None
