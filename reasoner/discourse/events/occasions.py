"""A report's "Nobody was hurt" is about its own incident, and not about another report's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from reasoner.discourse.documents import Document
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.reference.settings import Setting
from reasoner.english.vocabulary import PAST
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import INTERVAL_RELATIONS
from reasoner.logic.terms import Constant, Equals, Exists, Not, Or, Term, conjuncts
from reasoner.logic.types import ENTITY, EVENT

_WITHIN = INTERVAL_RELATIONS["within"]
_MOST_COMPARED = 20


def within_their_incidents(documents: Sequence[Document]) -> Iterator[Statement[Term]]:
    """All that they state. Beside another incident, a sweeping denial says less than alone."""
    settings = [each.history.setting for each in documents]
    dated = [*islice((each for each in settings if each.is_of_an_incident), _MOST_COMPARED)]
    for document, setting in zip(documents, settings, strict=True):
        if not any(map(setting.is_apart_from, dated)):
            yield from document.statements
            continue
        for each in document.statements:
            parts = [*conjuncts(each.content)]
            limited = [_limited(part, setting) for part in parts]
            yield each if limited == parts else replace(each, content=conjunction(limited))


def _limited(formula: Term, setting: Setting) -> Term:
    """Keep a denial that names nothing to its source's days, and to the people that it names."""
    match formula:
        case Not(Exists(variables, body)):
            events = [e for e in variables if e.type is EVENT and PAST(e) in conjuncts(body)]
            if events and not any(each.type in (ENTITY, EVENT) for each in constants(body)):
                then = [_WITHIN(events[0], e) for dates in setting.days.values() for e in dates]
                things = [each for each in variables if each.type is ENTITY]
                own = [Equals(x, Constant(e)) for x in things for e in sorted(setting.people)]
                return Not(Exists(variables, conjunction([body, Or((*then, *own))])))
    return formula
