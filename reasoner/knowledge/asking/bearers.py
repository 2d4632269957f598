"""Taking "the tenant who keeps bees", in a question, for the one thing known to fit.

Without this such a question could never be answered "no": another tenant might keep bees too.
"""

from __future__ import annotations

from copy import copy
from dataclasses import replace

from reasoner.discourse.axioms import assumption
from reasoner.knowledge.asking.values import Search
from reasoner.logic.terms import Equals, ForAll, Implies

_MOST_DESCRIPTIONS = 2


def with_sole_bearers(search: Search) -> Search | None:
    """Assume of each description that nothing else fits it, where just one thing is proved to."""
    question, guesses = search.question, []
    if not question.is_thorough:
        return None
    for variable, fits, words in question.descriptions[:_MOST_DESCRIPTIONS]:
        own = Search(replace(question, variable=variable), search.premises, search.budget)
        found = own.among(own.things, fits)
        if len(found) == 1 and not own.ran_out and (bearer := found[0].thing):
            sole = ForAll((variable,), Implies(fits, Equals(variable, bearer)))
            claim = f'nothing but {found[0].label} fits "{words}"'
            guesses.append(assumption(sole, claim, "uniqueness", 0.5))
    if not guesses:
        return None
    premises = copy(search.premises)
    premises.statements = [*premises.statements, *guesses]
    return Search(question, premises, search.budget)
