"""Decisions about what a mention refers to, as statements."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from reasoner.discourse.referents import Referent
from reasoner.english.mentions import Kind, Mention
from reasoner.evidence import Source, Standing, Statement
from reasoner.logic.substitution import substitute
from reasoner.logic.terms import Constant, Equals, Term, Variable

_CONFIDENCE = 0.6


class Link(NamedTuple):
    mention: Mention
    antecedent: Referent
    is_certain: bool
    variable: Variable | None
    """The mention's own referent, where it is kept so that the decision can be withdrawn."""
    rivals: tuple[Referent, ...] = ()
    """What else it could mean, the likeliest first."""

    def equation(self, constants: Mapping[Term, Term]) -> Term | None:
        if self.variable is None:
            return None
        return substitute(Equals(self.variable, self.antecedent.term), constants)

    def runners_up(
        self, constants: Mapping[Term, Term], source: Source
    ) -> Iterator[tuple[Statement[Term], Statement[Term]]]:
        """Pair each guess with the one to make if a user rejects it."""
        links = [self, *(self._replace(antecedent=each) for each in self.rivals)]
        equations = ((each, each.equation(constants)) for each in links)
        return pairwise(
            each.statement(equation, source)
            for each, equation in equations
            if isinstance(equation, Equals) and isinstance(equation.right, Constant)
        )

    def statement(self, content: Term, source: Source | None) -> Statement[Term]:
        claim = f'"{self.mention.words}" is "{self.antecedent.mention.words}"'
        if self.is_certain:
            return Statement(content, claim, source, Standing.CONVENTION, "nothing else fits")
        kind = "pronoun" if self.mention.kind is Kind.PRONOUN else "coreference"
        return Statement(content, claim, source, Standing.ASSUMED, kind, confidence=_CONFIDENCE)
