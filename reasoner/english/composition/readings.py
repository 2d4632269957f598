"""Phrases with a likely meaning beside their certain one. What is only likely is an assumption."""

from __future__ import annotations

from collections.abc import Mapping

from reasoner.english.composition.frame import Frame, merge
from reasoner.english.vocabulary import guard
from reasoner.logic.terms import Implies, Or, Term


def guessing(frame: Frame, guesses: Mapping[str, Term], certain: Term | None = None) -> Term:
    """Join readings, each under the words that say it is meant, to what holds in any case.

    A source gives each of them on its own assumption. Any one is enough to meet a claim.
    """
    if frame.is_affirmed:
        least = Or((*guesses.values(),)) if certain is None else certain
        return merge(least, *(Implies(guard(claim), term) for claim, term in guesses.items()))
    options = [merge(guard(claim), term) for claim, term in guesses.items()]
    return Or((*([certain] if certain else []), *options))
