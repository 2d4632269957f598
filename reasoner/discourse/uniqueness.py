"""What "Bo's dog" and "both pilots" suggest: that there are no others."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from reasoner.discourse.formulas import formula_of
from reasoner.discourse.presuppositions import Resolution
from reasoner.english.composition import Reading
from reasoner.english.syntax import Node
from reasoner.evidence import Source, Standing, Statement
from reasoner.logic.substitution import free_variables, substitute
from reasoner.logic.terms import Apply, Count, Equals, ForAll, Implies, Term, Variable, conjuncts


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


def exhaustive(reading: Reading, resolution: Resolution) -> dict[Variable, Term]:
    """Say who is in the group of each "all the pumps" or "none of the pumps" that is new."""
    universal = {each.position for each in _quantified_universally(reading.tree.root)}
    found: dict[Variable, Term] = {}
    for group, description in resolution.descriptions.items():
        if reading.mentions[group.anchor or 0].position in universal:
            match conjuncts(formula_of([description], {})):
                case [Apply(), ForAll(members, Implies(is_member, kind))]:
                    found[group] = ForAll(members, Equals(is_member, kind))
    return found


def _quantified_universally(root: Node) -> Iterator[Node]:
    for node in root.walk():
        if "all" in node.forms("predet", "floating"):
            yield from node.all("nsubj") or [node]
        elif node.form in ("all", "each", "none", "any"):
            yield from node.all("nmod")
