"""Groups that no phrase names, but that "they" can mean (Kamp and Reyle 1993, chapter 4).

Abstraction gathers those of whom a quantified sentence holds; summation joins several referents.
A group's definition waits in the history until a pronoun needs it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reasoner.discourse.axioms import assumption
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.referents import History, Referent
from reasoner.english.meanings import word_class
from reasoner.english.mentions import Kind, Mention
from reasoner.english.words import animacy
from reasoner.evidence import Source, Standing, Statement
from reasoner.logic.substitution import free_variables, substitute
from reasoner.logic.symbols import AT_MOST, LESS, MEMBER
from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Count,
    Equals,
    Exists,
    ForAll,
    Implies,
    Number,
    Or,
    Term,
    Variable,
    conjuncts,
)
from reasoner.logic.types import ENTITY

_X = Variable("member")


def offer_groups(
    formula: Term, mentions: Sequence[Mention], history: History, source: Source
) -> None:
    """Let the next sentences' pronouns reach the groups that this one brings to mind."""
    referents = history.sentences[-1]
    for each in referents:
        if each.mention.is_group and (maximal := _all_of_them(each, formula, source)):
            history.latent[each.term] = maximal
    found = [*_sums(referents), *_abstractions(formula, mentions)]
    for mention, condition in found:
        plural = replace(mention, kind=Kind.DEFINITE, is_plural=True, is_group=True)
        group = history.introduce(None, ENTITY, source)
        definition = ForAll((_X,), Equals(MEMBER(_X, group), condition))
        claim = f'"they" can be those that "{mention.words}" speaks of'
        history.latent[group] = Statement(
            definition, claim, source, Standing.CONVENTION, "the words' meaning"
        )
        referents.insert(0, Referent(group, plural, len(history.sentences) - 1))


def _sums(referents: Sequence[Referent]) -> Iterator[tuple[Mention, Term]]:
    """Join "Ann and her pupils", and the two in "Ann met Bo"."""
    coordinations = defaultdict(list)
    for each in referents:
        if each.mention.coordination is not None:
            coordinations[each.mention.coordination].append(each)
    joined = [p for p in coordinations.values() if p[1:] and any(e.mention.is_group for e in p)]
    people = [each for each in referents if _is_someone(each) and each.mention.coordination is None]
    verbs = (each.mention for each in referents if each.mention.is_main_event)
    for verb in (each for each in verbs if each.head in word_class("joining")):
        pair = [each for each in people if each.mention.clause == verb.position]
        joined += [pair] * (len(pair) == 2)
    for parts in joined:
        first = parts[0].mention
        words = " and ".join(each.mention.words for each in parts)
        tests = ((MEMBER if each.mention.is_group else Equals)(_X, each.term) for each in parts)
        role = first.role if first.coordination is not None else ""
        yield replace(first, words=words, role=role, coordination=None), Or(tuple(tests))


def _is_someone(referent: Referent) -> bool:
    mention = referent.mention
    if not isinstance(referent.term, Constant) or mention.is_plural:
        return False
    if mention.kind is Kind.NAME:
        return animacy.surely_names_a_person(mention.head, mention.title)
    return mention.head in ("he", "she") or animacy.must_be_person(mention.head)


def _abstractions(formula: Term, mentions: Sequence[Mention]) -> Iterator[tuple[Mention, Term]]:
    for variable, condition in _quantified(formula):
        mention = None if variable.anchor is None else mentions[variable.anchor]
        if mention and mention.kind is Kind.INDEFINITE and free_variables(condition) == {variable}:
            yield mention, substitute(condition, {variable: _X})


def _quantified(formula: Term) -> Iterator[tuple[Variable, Term]]:
    """Yield each variable of an affirmed quantifier, with what its witnesses satisfy."""
    match formula:
        case And(parts):
            yield from (found for part in parts for found in _quantified(part))
        case Exists(variables, body):
            yield from ((each, _some(variables, each, body)) for each in variables)
        case ForAll(variables, Implies(restrictor, scope)):
            yield from ((each, _some(variables, each, restrictor)) for each in variables)
            for inner, condition in _quantified(scope):
                yield inner, Exists(variables, conjunction([restrictor, condition]))
        case Apply(sign, (Count(), Count(variable, body))) if sign in (LESS, AT_MOST):  # "most"
            yield variable, body
        case Apply(_, (Count(variable, body), Constant() | Number())) | Equals(
            Count(variable, body), Number()
        ):
            yield variable, body


def _some(variables: Sequence[Variable], kept: Variable, body: Term) -> Term:
    others = tuple(each for each in variables if each != kept)
    return Exists(others, body) if others else body


def _all_of_them(group: Referent, formula: Term, source: Source) -> Statement[Term] | None:
    """After "Ann keeps several goats", "them" is all the goats that she keeps (Evans 1980)."""
    said, is_vague = [], False
    for part in conjuncts(formula):
        match part:
            case ForAll((x,), Implies(guard, body)) if guard == MEMBER(x, group.term):
                said.append(substitute(body, {x: _X}))
            case Apply(_, (Constant(), Count(x, body))) if body == MEMBER(x, group.term):
                is_vague = True
    if not is_vague or len(said) < 2:
        return None
    maximal = ForAll((_X,), Implies(conjunction(said), MEMBER(_X, group.term)))
    claim = f'"{group.mention.words}" are all that there are'
    return assumption(maximal, claim, "uniqueness", 0.5, source)
