"""Nouns for several events: "three plants were closed", and then "the closures"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.discourse.axioms import assumption
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.referents import MOST_IN_REACH, History
from reasoner.discourse.words.nominals import verbs_of
from reasoner.english.mentions import Kind, Mention
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.vocabulary import PAST, lemma_as, noun
from reasoner.evidence import Source, Statement
from reasoner.logic.symbols import INTERVAL_RELATIONS, MEMBER
from reasoner.logic.terms import (
    Apply,
    Constant,
    Equals,
    Exists,
    ForAll,
    Implies,
    Or,
    Term,
    Variable,
    conjuncts,
)

_ONE = Variable("one")


def note_series(formula: Term, history: History) -> None:
    """Remember what each member of a group did or underwent."""
    for part in conjuncts(formula):
        match part:
            case ForAll(_, Implies(Apply(test), Exists(_, body))) if test == MEMBER:
                for lemma, event in _past_events(body):
                    history.series[lemma].append((part, event))


def _past_events(body: Term) -> Iterator[tuple[str, Term]]:
    for atom in conjuncts(body):
        match atom:
            case Apply(Constant() as symbol, (Variable() as event,)):
                if (lemma := lemma_as(symbol, "v")) and PAST(event) in conjuncts(body):
                    yield lemma, event


def as_events(
    mention: Mention, group: Term, histories: Sequence[History], source: Source | None
) -> Statement[Term] | None:
    """Assume that a definite plural is all the events of its verb that the texts tell of."""
    is_plain = mention.kind is Kind.DEFINITE and mention.is_group and mention.owner is None
    if not is_plain or mention.is_another or not mention.descriptors <= lexicon().numbers.keys():
        return None
    verbs = sorted(verbs_of(mention.head))
    series = [each for past in histories for verb in verbs for each in past.series.get(verb, ())]
    singles = [e.event.term for past in histories for v in verbs for e in past.events.get(v, ())]
    if (not series and len(singles) < 2) or (source and len(series) + len(singles) > MOST_IN_REACH):
        return None
    ways: list[Term] = [Equals(_ONE, each) for each in singles]
    members: list[Term] = [MEMBER(each, group) for each in singles]
    for rule, event in series:
        match rule:
            case ForAll(variables, Implies(condition, Exists(inner, body))):
                is_it = conjunction([condition, body, Equals(_ONE, event)])
                ways.append(Exists((*variables, *inner), is_it))
                has_one = Exists(inner, conjunction([body, MEMBER(event, group)]))
                members.append(ForAll(variables, Implies(condition, has_one)))
    each_is = conjunction([noun(mention.head)(_ONE), Or(tuple(ways))])
    formula = conjunction([ForAll((_ONE,), Implies(MEMBER(_ONE, group), each_is)), *members])
    claim = f'"{mention.words}" are the events that the text tells of with a verb'
    return assumption(formula, claim, "coreference", 0.5, source)


def as_one_occasion(
    mention: Mention, thing: Term, history: History, source: Source
) -> Statement[Term] | None:
    """After "the keys were returned", "the return of the keys" is the time of each return."""
    if mention.kind is not Kind.DEFINITE or mention.is_plural or mention.is_another:
        return None
    verbs = verbs_of(mention.head)
    series = [each for verb in verbs for each in history.series.get(verb, ())[:2]]
    if len(series) != 1 or mention.owner is not None or any(map(history.events.get, verbs)):
        return None
    match series[0]:
        case ForAll(each, Implies(Apply(_, (_, group)) as condition, Exists(inner, body))), event:
            if mention.descriptors <= history.nouns.get(group, set()):
                at_once = conjunction([body, INTERVAL_RELATIONS["equals"](event, thing)])
                formula = ForAll(each, Implies(condition, Exists(inner, at_once)))
                claim = f'"{mention.words}" is what the text tells of with a verb, done at one time'
                return assumption(formula, claim, "coreference", 0.5, source)
    return None
