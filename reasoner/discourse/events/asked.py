"""Which of a text's events a claim is about.

These assumptions equate the event that is asked about with one that is told. Those of
`time.uniqueness` say only that no two events fit the claim's description.
"""

from __future__ import annotations

from collections.abc import Iterator

from reasoner.discourse.axioms import assumption, rule
from reasoner.discourse.events.mentions import (
    SAME_EVENT,
    Event,
    events_in,
    is_activity,
    is_counted_once,
    is_ordered,
)
from reasoner.discourse.events.repetition import is_repeated
from reasoner.discourse.events.sameness import Events
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.reference.matching import MATCH
from reasoner.english.vocabulary import (
    CONTENT,
    OBJECT,
    PAST,
    ROLES,
    SUBJECT,
    adverb,
    noun,
)
from reasoner.evidence import Standing, Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import INTERVAL_RELATIONS
from reasoner.logic.terms import (
    Equals,
    Exists,
    ForAll,
    Implies,
    Term,
    Variable,
    subterms,
)
from reasoner.logic.types import EVENT

_EQUALS = INTERVAL_RELATIONS["equals"]


def asked_about(events: Events, claim: Term) -> Iterator[Statement[Term]]:
    """To ask whether it came before or after is to ask about the event that the text has."""
    for asked in events_in(subterms(claim), None, events.root):
        yield from _took_place(events, asked, claim)
        if PAST not in asked.marks or not asked.timing or adverb("again") in asked.marks:
            continue
        if any(isinstance(each, Variable) for each in asked.links.values()):
            yield from _once_each(events, asked)
        else:
            yield from _the_one_told(events, asked)


def _the_one_told(events: Events, asked: Event) -> Iterator[Statement[Term]]:
    alike = events.alike.get(asked.key, ())
    told = [
        each
        for each in alike
        if each not in events.repeats and asked.links.items() <= each.links.items()
    ]
    changes = {each.links.get(CONTENT) for each in alike}
    if changes != {asked.links.get(CONTENT)}:
        return  # to begin to fall is not the only way to begin
    is_matched = bool(told) and events.matched.issuperset(told)
    is_one = len({each.file for each in told}) == len(told) if is_matched else len(told) == 1
    is_known = is_matched or (is_ordered(asked) and not any(map(is_activity, told)))
    if is_one and is_known and is_only_told(events, asked, told[0]):
        assert isinstance(asked.term, Variable) and told[0].statement
        is_it = Equals(asked.term, told[0].term)
        formula = ForAll((asked.term,), Implies(conjunction(asked.atoms), is_it))
        words = f'the "{asked.lemma}" asked about is that of "{told[0].statement.claim}"'
        yield assumption(formula, words, MATCH if is_matched else SAME_EVENT, 0.25)


def _took_place(events: Events, asked: Event, claim: Term) -> Iterator[Statement[Term]]:
    """If the board met in Leeds, then "the meeting" took place, and in Leeds."""
    subject, place = asked.links.get(SUBJECT), asked.links.get(OBJECT)
    is_idiom = asked.lemma == "take" and place and noun("place")(place) in subterms(claim)
    if not subject or not (is_idiom or asked.lemma in ("happen", "occur")):
        return
    told = (each for alike in events.alike.values() for each in alike)
    if event := next((each for each in told if events.root(each.term) == subject), None):
        assert asked.verb and event.statement
        it, where = Variable("e", EVENT), Variable("place")
        said = [asked.verb(it), SUBJECT(it, event.term), PAST(it), _EQUALS(it, event.term)]
        said += [noun("place")(where), OBJECT(it, where)] if is_idiom else []
        said += [
            a.function(it, a.arguments[1])
            for a in event.atoms
            if a.function in event.links.keys() - ROLES
        ]
        formula = Exists((it, where) if is_idiom else (it,), conjunction(said))
        words = f'the event of "{event.lemma}" took place'
        yield Statement(
            formula, words, None, Standing.CONVENTION, "the words' meaning", (event.statement,)
        )


def is_only_told(events: Events, asked: Event, told: Event) -> bool:
    """Whether nothing suggests more such events: "again", "twice", "every week"."""
    general = (
        each
        for each in _quantified(events, asked)
        if each.key == asked.key and not is_counted_once(each)
    )
    is_marked = not told.marks.isdisjoint(map(adverb, ("again", "first", "last")))
    return not (is_marked or any(general) or is_repeated(told.lemma, events.statements))


def _quantified(events: Events, asked: Event) -> Iterator[Event]:
    for statement in events.statements:
        if asked.verb in constants(statement.content):
            for each in events_in(subterms(statement.content), statement, events.root):
                if each.verb == asked.verb and isinstance(each.term, Variable):
                    yield each


def _once_each(events: Events, asked: Event) -> Iterator[Statement[Term]]:
    """After "every witness was questioned", each of them has the one questioning."""
    roles = [each for each in ROLES if each in asked.links]
    if not roles or not is_ordered(asked) or any(k[0] == asked.family for k in events.alike):
        return
    told = [e for e in _quantified(events, asked) if (e.statement, e.term) not in events.retold]
    told = [each for each in told if not is_counted_once(each)]
    if len(told) != 1 or not told[0].timing or not told[0].links.keys() >= {*roles}:
        return
    if any(isinstance(told[0].links[each], Variable) for each in roles) and len(roles) <= 2:
        assert asked.verb and told[0].statement
        schema = "∀x d:v e:v. V(d) ∧ V(e) ∧ R(d, x) ∧ R(e, x) → d = e"
        if roles[1:]:
            alike = "R(d, x) ∧ R(e, x) ∧ S(d, y) ∧ S(e, y)"
            schema = f"∀x y d:v e:v. V(d) ∧ V(e) ∧ {alike} → d = e"
        words = f'each "{asked.lemma}" asked about is one of "{told[0].statement.claim}"'
        once = rule(schema, V=asked.verb, **dict(zip("RS", roles, strict=False)))
        yield assumption(once, words, SAME_EVENT, 0.25)
