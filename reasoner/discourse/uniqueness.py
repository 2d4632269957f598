"""What "Bo's dog" and "both pilots" suggest: that there are no others."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from reasoner.discourse.formulas import formula_of
from reasoner.discourse.presuppositions import Resolution
from reasoner.english.composition import Reading
from reasoner.evidence import Source, Standing, Statement
from reasoner.logic.substitution import free_variables, substitute
from reasoner.logic.terms import Count, Equals, ForAll, Implies, Term, conjuncts


def uniqueness(
    reading: Reading, resolution: Resolution, constants: Mapping[Term, Term], source: Source
) -> Iterator[Statement[Term]]:
    for variable, description in resolution.descriptions.items():
        mention = reading.mentions[variable.anchor or 0]
        others = {key: value for key, value in constants.items() if key != variable}
        fits = formula_of([description], others)
        formula: Term | None = None
        if not mention.is_group and mention.owner is not None:
            formula = ForAll((variable,), Implies(fits, Equals(variable, constants[variable])))
        match conjuncts(fits):
            case [Equals(Count(), _), ForAll(members, Implies(is_member, kind))]:
                formula = substitute(ForAll(members, Implies(kind, is_member)), constants)
        if formula and not free_variables(formula):
            claim = f'nothing else fits "{mention.words}"'
            yield Statement(formula, claim, source, Standing.ASSUMED, "uniqueness", confidence=0.5)
