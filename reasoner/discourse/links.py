"""Decisions about what a mention refers to, as statements."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from reasoner.discourse.referents import Referent
from reasoner.english.mentions import Kind, Mention
from reasoner.evidence import Source, Standing, Statement
from reasoner.logic.substitution import substitute
from reasoner.logic.terms import Equals, Term, Variable

_CONFIDENCE = 0.6


class Link(NamedTuple):
    mention: Mention
    antecedent: Referent
    is_certain: bool
    variable: Variable | None
    """The mention's own referent, where it is kept so that the decision can be withdrawn."""

    def equation(self, constants: Mapping[Term, Term]) -> Term | None:
        if self.variable is None:
            return None
        return substitute(Equals(self.variable, self.antecedent.term), constants)

    def statement(self, content: Term, source: Source | None) -> Statement[Term]:
        claim = f'"{self.mention.words}" is "{self.antecedent.mention.words}"'
        if self.is_certain:
            return Statement(content, claim, source, Standing.CONVENTION, "nothing else fits")
        kind = "pronoun" if self.mention.kind is Kind.PRONOUN else "coreference"
        return Statement(content, claim, source, Standing.ASSUMED, kind, confidence=_CONFIDENCE)
