"""What the grammar takes a phrase to mean, found by saying it of someone."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from reasoner.discourse import read
from reasoner.evidence import Source
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.terms import Constant, Equals, Exists, Term, Variable, conjoin
from reasoner.prover.formulas import individuals

SOMEONE, OTHER = Constant("Kim"), Constant("Lee")
X, Y = Variable("x"), Variable("y")
"""What stands for each of them in a meaning."""


class Said(NamedTuple):
    formula: Term
    is_whole: bool
    is_guess: bool
    """Whether it rests on a choice among a pronoun's candidates."""


@lru_cache(maxsize=1 << 12)
def said_of_someone(predicate: str) -> Said | None:
    """Read a verb phrase as a formula about x, and about y where it names `OTHER`."""
    document = read([Source("", text=f"{SOMEONE.name} {predicate}.")], "")
    links: dict[Term, Term] = {}
    parts, is_guess = [], False
    for each in document.statements:
        match each.content:
            case Equals(Constant() as pronoun, Constant() as meant) if "#" in pronoun.name:
                links[pronoun] = meant
                is_guess |= each.is_assumed
            case content if not each.is_assumed:
                parts.append(content)
    said = substitute(conjoin(parts), links)
    if SOMEONE not in constants(said):
        return None
    others = [each for each in individuals(said) if "#" in each.name]
    variables = tuple(Variable(f"z{index}", each.type) for index, each in enumerate(others))
    body = substitute(said, {SOMEONE: X, OTHER: Y, **dict(zip(others, variables, strict=True))})
    return Said(Exists(variables, body) if variables else body, not document.unread, is_guess)
