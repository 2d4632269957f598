"""What "Bo's dog" and "both pilots" suggest: that there are no others."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from reasoner.discourse.axioms import assumption
from reasoner.discourse.formulas import formula_of
from reasoner.discourse.reference.presuppositions import Resolution
from reasoner.discourse.referents import History, Referent
from reasoner.english.composition import Reading
from reasoner.english.meanings import word_class
from reasoner.english.mentions import Kind
from reasoner.english.syntax import Node
from reasoner.evidence import Source, Statement
from reasoner.logic.substitution import free_variables, substitute
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import (
    Apply,
    Count,
    Equals,
    ForAll,
    Implies,
    Not,
    Term,
    Variable,
    conjuncts,
)

_MEMBER = Variable("member")


def uniqueness(
    reading: Reading, resolution: Resolution, constants: Mapping[Term, Term], source: Source
) -> Iterator[Statement[Term]]:
    for variable, description in resolution.descriptions.items():
        mention = reading.mentions[variable.anchor or 0]
        if mention.extent.is_complement:
            continue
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
            yield assumption(formula, claim, "uniqueness", 0.5, source)


def exhaustive(
    reading: Reading, resolution: Resolution, histories: Sequence[History]
) -> dict[Variable, Term]:
    """Say who is in the group of each "all the pumps" or "none of the pumps" that is new.

    After "every pump", a plain "the pumps" is all of them too.
    """
    universal = {each.position for each in _quantified_universally(reading.tree.root)}
    found: dict[Variable, Term] = {}
    for group, description in resolution.descriptions.items():
        mention = reading.mentions[group.anchor or 0]
        kind_of_all = mention.head, mention.descriptors
        if mention.position in universal or any(kind_of_all in h.quantified for h in histories):
            match conjuncts(formula_of([description], {})):
                case [Apply(), ForAll(members, Implies(is_member, kind))]:
                    found[group] = ForAll(members, Equals(is_member, kind))
    return found


def _quantified_universally(root: Node) -> Iterator[Node]:
    for node in root.walk():
        if "all" in node.forms("predet", "floating"):
            yield from node.all("nsubj") or [node]
        elif node.form in ("all", "each", "none", "any") or _is_proportion(node):
            yield from node.all("nmod")


def _is_proportion(node: Node) -> bool:
    """Some group of pumps is mostly faulty if any pump is, so "most" must be of them all."""
    is_share = node.form in ("most", "majority", "minority") or node.form.endswith("half")
    return is_share or node.form.removesuffix("s") in word_class("fractions")


def distinct_conjuncts(referents: Sequence[Referent], source: Source) -> Iterator[Statement[Term]]:
    """In "a nurse and two doctors", no one is counted twice."""
    listed = [each for each in referents if each.mention.coordination is not None]
    for pair in combinations(listed, 2):
        one, other = sorted(pair, key=lambda each: each.mention.is_group)
        are_named = one.mention.kind is Kind.NAME and other.mention.kind is Kind.NAME
        if one.mention.coordination != other.mention.coordination or are_named:
            continue
        if one.mention.is_group:
            apart: Term = ForAll(
                (_MEMBER,), Implies(MEMBER(_MEMBER, one.term), Not(MEMBER(_MEMBER, other.term)))
            )
        else:
            apart = Not((MEMBER if other.mention.is_group else Equals)(one.term, other.term))
        if not free_variables(apart) and one.term != other.term:
            claim = f'"{one.mention.words}" and "{other.mention.words}" are not the same'
            yield assumption(apart, claim, "uniqueness", 0.8, source)
