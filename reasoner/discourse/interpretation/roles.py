"""A rule's role nouns: in "a claim is paid only if the claimant signs", each claim has its own."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from reasoner.discourse.formulas import conjunction
from reasoner.discourse.interpretation import guesses
from reasoner.discourse.reference.presuppositions import Resolution
from reasoner.discourse.words.nominals import is_role_in, verbs_of, verbs_of_agent
from reasoner.discourse.words.tables import entry
from reasoner.english.composition import Reading
from reasoner.english.mentions import Kind
from reasoner.english.vocabulary import (
    OBJECT,
    POSSESSES,
    RECIPIENT,
    SUBJECT,
    noun,
    preposition,
    verb,
)
from reasoner.english.words.animacy import can_be_person
from reasoner.evidence import Source, Statement
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.terms import (
    Apply,
    Exists,
    ForAll,
    Implies,
    Not,
    Or,
    Term,
    Variable,
    conjuncts,
)
from reasoner.logic.types import EVENT

_HOLDER, _ACT = Variable("holder"), Variable("act", EVENT)
_TO = preposition("to")


def role_rules(
    said: Term, reading: Reading, resolution: Resolution, named: Mapping[Term, Term], source: Source
) -> Iterator[Statement[Term]]:
    """Restate a rule for whoever has the role in each case. `named` holds the constants."""
    rules = [each for each in conjuncts(said) if isinstance(each, ForAll)]
    for variable in resolution.descriptions:
        role = reading.mentions[variable.anchor or 0]
        if role.is_plural or role.descriptors or role.owner is not None or variable not in named:
            continue
        for each in (each for each in rules if named[variable] in constants(each)):
            if for_receiver := _for_receiver(_as_only_if(each), role.head, named[variable]):
                claim = f'"{role.words}" is whoever it is given to in each case'
                yield guesses.reading(for_receiver, claim, source)
            for case in (v for v in each.variables if v.anchor is not None and v.type is not EVENT):
                thing = reading.mentions[case.anchor or 0]
                if thing.kind is Kind.INDEFINITE and is_role_in(role.head, thing.head):
                    body = substitute(each.body, {named[variable]: _HOLDER})
                    tie = _tie(role.head, thing.head, case)
                    if isinstance(body, Implies):
                        body = Implies(conjunction([body.antecedent, tie]), body.consequent)
                        claim = f'"{role.words}" is whoever has that role in each {thing.head}'
                        yield guesses.reading(
                            ForAll((*each.variables, _HOLDER), body), claim, source
                        )
                    break


def _as_only_if(rule: ForAll) -> ForAll:
    """Turn "no pass is issued unless ..." into "a pass is issued only if ..."."""
    match rule.body:
        case Implies(case, Not(Exists(acts, act))):
            match conjuncts(case):
                case [*kind, Not(needed)]:
                    only_if = Implies(conjunction([*kind, act]), needed)
                    return ForAll((*rule.variables, *acts), only_if)
    return rule


def _for_receiver(rule: ForAll, role: str, someone: Term) -> Term | None:
    """In "a pass is issued only if the driver is insured", it is issued to the driver."""
    if not isinstance(rule.body, Implies) or not can_be_person(role):
        return None
    case, verbs = rule.body.antecedent, {verb(each) for each in entry("verbs", "giving")}
    atoms = [each for each in conjuncts(case) if isinstance(each, Apply)]
    acts = [each.arguments[0] for each in atoms if each.function in verbs]
    if len(acts) != 1 or not constants(case).isdisjoint({someone, RECIPIENT, _TO}):
        return None
    ties: list[Term] = [Or((RECIPIENT(acts[0], _HOLDER), _TO(acts[0], _HOLDER)))]
    if role not in entry("nouns", "receivers"):
        ties.append(noun(role)(_HOLDER))
    then = substitute(rule.body.consequent, {someone: _HOLDER})
    return ForAll((*rule.variables, _HOLDER), Implies(conjunction([case, *ties]), then))


def _tie(role: str, thing: str, case: Term) -> Term:
    """The ways in which a text says who has a role."""
    ways: list[Term] = [conjunction([noun(role)(_HOLDER), preposition("of")(_HOLDER, case)])]
    lemmas = verbs_of_agent(role)
    if thing in entry("roles", role) or role in ("owner", "holder"):
        ways.append(POSSESSES(_HOLDER, case))
    if thing in entry("roles", role) and verbs_of(thing):
        lemmas |= entry("verbs", "putting_forward")
    if lemmas:
        acts = Or(tuple(verb(each)(_ACT) for each in sorted(lemmas)))
        ways.append(
            Exists((_ACT,), conjunction([acts, SUBJECT(_ACT, _HOLDER), OBJECT(_ACT, case)]))
        )
    return Or(tuple(ways))
