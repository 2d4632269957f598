"""Who has worked there since 2019 works there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.discourse.axioms import assumption
from reasoner.english.vocabulary import PRESENT, preposition
from reasoner.evidence import Statement
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import INTERVAL_RELATIONS
from reasoner.logic.terms import Apply, Constant, Term, conjuncts
from reasoner.logic.types import EVENT

_OVERLAPS, _SINCE = INTERVAL_RELATIONS["contemporary"], preposition("since")


def still_going_on(claim: Term, text: Sequence[Term]) -> Iterator[Statement[Term]]:
    for formula in text if PRESENT in constants(claim) else ():
        atoms = [each for each in conjuncts(formula) if isinstance(each, Apply)]
        for event, start in (each.arguments for each in atoms if each.function == _SINCE):
            # Only after a present perfect does it overlap a second time, which is that of writing.
            times = {
                e.arguments[1] for e in atoms if e.function == _OVERLAPS and e.arguments[0] == event
            }
            if times - {start} and isinstance(event, Constant) and event.type is EVENT:
                wording = 'what "has" gone on since some time still goes on'
                yield assumption(PRESENT(event), wording, "tense", 0.8)
