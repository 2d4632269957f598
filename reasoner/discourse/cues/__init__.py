"""Assumptions that only the form of a question calls for, and that would mislead another."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.discourse.cues.addressees import addressees
from reasoner.discourse.cues.continuing import still_going_on
from reasoner.discourse.cues.pending import not_yet_done
from reasoner.discourse.cues.prohibitions import prohibitions
from reasoner.english.composition import Reading
from reasoner.evidence import Statement
from reasoner.logic.terms import Term

__all__ = ["cued"]


def cued(
    reading: Reading, claim: Term, stated: Sequence[Statement[Term]]
) -> Iterator[Statement[Term]]:
    text = [each.content for each in stated]
    yield from addressees(reading, claim, text)
    yield from prohibitions(reading, claim, text)
    yield from not_yet_done(reading, claim, text)
    yield from still_going_on(claim, text)
