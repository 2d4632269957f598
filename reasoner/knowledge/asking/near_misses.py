"""Why a claim is unknown, where one small change would have proved it.

Each change is proposed by comparing words, and reported only if the proof then goes through.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from reasoner import prover
from reasoner.discourse.formulas import replaced
from reasoner.english import dates
from reasoner.english.meanings import word_class
from reasoner.english.vocabulary import CONTENT, PAST, SUBJECT, TENSES, Word, word_of
from reasoner.english.words.morphology import inflect
from reasoner.evidence import Standing, Statement, Verdict
from reasoner.knowledge.asking.values.written import amounts_in
from reasoner.knowledge.premises import Premises
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.symbols import AT_MOST, LESS, as_actual, is_contextual
from reasoner.logic.terms import (
    TRUE,
    Apply,
    Constant,
    Equals,
    Implies,
    Number,
    Term,
    conjuncts,
    subterms,
)
from reasoner.logic.types import ENTITY, Function

_MOST_TRIES = 4
_MOST_STATEMENTS = 60
_DISCOUNT = 10


class _Change(NamedTuple):
    reason: str
    claim: Term
    about: Statement[Term]
    """The sentence that the reason speaks of, as the proof must use it."""
    instead_of: Statement[Term] | None = None


_NO_HOLDING = ("deny", "doubt", "dispute", "be", "stay", "remain", "have")
"""With these, "Bo only ... this" would mislead or be no English."""


def nearest_miss(claim: Term, premises: Premises, budget: int) -> str | None:
    sentences = [s for s in premises.statements if s.source and s.standing is Standing.STATED]
    changes = (
        change
        for propose in (_held, _short, _renamed)
        for change in propose(claim, sentences, premises)
    )
    for reason, claimed, about, old in islice(changes, _MOST_TRIES):
        others = [each for each in premises.statements if each is not old and each is not about]
        near = [about, *_near([claimed, about.content], others)]
        judgement = prover.judge(claimed, near, budget=budget // _DISCOUNT)
        if judgement.verdict is Verdict.YES and about in judgement.support:
            return reason
    return None


def _near(formulas: list[Term], statements: Sequence[Statement[Term]]) -> list[Statement[Term]]:
    """The statements within two shared things or words of some formulas."""
    keys = [(each, _topics(each.content)) for each in statements]
    topics = frozenset[Constant]().union(*map(_topics, formulas))
    found: dict[int, Statement[Term]] = {}
    for _ in range(2):
        hits = sorted(
            (pair for pair in keys if pair[1] & topics), key=lambda p: -len(p[1] & topics)
        )
        found |= {id(each): each for each, _ in hits[:_MOST_STATEMENTS]}
        topics = topics.union(*(own for _, own in hits[:_MOST_STATEMENTS]))
    return [*found.values()][:_MOST_STATEMENTS]


def _topics(formula: Term) -> frozenset[Constant]:
    return frozenset(
        c for c in constants(formula) if word_of(c) or not isinstance(c.type, Function)
    )


def _words(formula: Term) -> set[Word]:
    return {word for word in map(word_of, constants(formula)) if word and word.pos in "nva"}


def _held(claim: Term, sentences: list[Statement[Term]], premises: Premises) -> Iterator[_Change]:
    """It would follow if what is only said, believed or planned were so."""
    wanted = _words(claim)
    ranked = []
    for sentence in sentences:
        atoms = (each for each in subterms(sentence.content) if isinstance(each, Apply))
        inside = [
            a for a in atoms if isinstance(a.function, Constant) and is_contextual(a.function)
        ]
        for context in dict.fromkeys(each.arguments[0] for each in inside):
            names = {a.function.name for a in inside if isinstance(a.function, Constant)}
            if shared := sum(f"{word.lemma}.{word.pos}@" in names for word in wanted):
                ranked.append((shared, sentence, context))
    timeless = claim
    for part in subterms(claim):  # what is planned has no tense
        if isinstance(part, Apply) and part.function in TENSES:
            timeless = replaced(timeless, part, TRUE)
    for _, sentence, context in sorted(ranked, key=lambda each: -each[0])[:2]:
        actual = replace(sentence, content=as_actual(sentence.content, context))
        yield _Change(_holder(sentence, context, premises), timeless, actual, sentence)


def _holder(sentence: Statement[Term], context: Term, premises: Premises) -> str:
    facts = [each for each in conjuncts(sentence.content) if isinstance(each, Apply)]
    events = [f.arguments[0] for f in facts if f.function == CONTENT and f.arguments[1] == context]
    about = [each for each in facts if each.arguments[0] in events[:1]]
    words = (word_of(each.function) for each in about if isinstance(each.function, Constant))
    verbs = [word.lemma for word in words if word and word.pos == "v"]
    holders = [each.arguments[1] for each in about if each.function == SUBJECT]
    holder = next((premises.individuals.get(e) for e in holders if isinstance(e, Constant)), None)
    if not (verbs and holder) or " " in verbs[0] or verbs[0] in _NO_HOLDING:
        return f'the source does not state this as a fact: "{sentence.claim}"'
    label = holder.label.lower()
    is_plural = holder.is_group or label in ("i", "we", "you", "they")
    if label.split()[-1] in word_class("unchanged_plurals"):  # only its verb tells its number
        is_plural = inflect(verbs[0], "VBZ") not in sentence.claim
    tag = "VBD" if any(each.function == PAST for each in about) else "VBP" if is_plural else "VBZ"
    who = premises.label(premises.representative(holder.constant))
    return f'{who} only {inflect(verbs[0], tag)} this: "{sentence.claim}"'


def _short(claim: Term, sentences: list[Statement[Term]], premises: Premises) -> Iterator[_Change]:
    """It would follow if an amount met the limit in a rule's condition."""
    wanted, named = _words(claim), _topics(claim)
    limits = [(rule, *limit) for rule in sentences for limit in _limits(rule.content)]
    limits.sort(key=lambda each: -len(wanted & _words(each[0].content)))
    things = {premises.representative(each) for each in named if each.type is ENTITY}
    things |= {alias for alias in premises.aliases if premises.representative(alias) in things}
    own = [each for each in sentences if limits and things & constants(each.content)]
    for rule, scale, limit, enough in limits:
        for fact, part in ((s, part) for s in own for part in conjuncts(s.content)):
            match part:
                case Equals(Apply(function) as amount, Number(value)) if function == scale:
                    needed, given = _amount(rule, limit), _amount(fact, value)
                    if needed and given and value != enough:
                        met = replaced(fact.content, part, Equals(amount, Number(enough)))
                        reason = f"the rule needs {needed}; the source says {given}"
                        yield _Change(reason, claim, replace(fact, content=met), fact)


def _limits(formula: Term) -> Iterator[tuple[Term, Fraction, Fraction]]:
    """Each scale that a condition limits, the limit, and an amount that meets it."""
    conditions = (part.antecedent for part in subterms(formula) if isinstance(part, Implies))
    for part in (each for condition in conditions for each in subterms(condition)):
        match part:
            case Apply(sign, (Number(limit), Apply(scale))) if sign in (LESS, AT_MOST):
                yield scale, limit, limit + Fraction(sign == LESS, 1000)
            case Apply(sign, (Apply(scale), Number(limit))) if sign in (LESS, AT_MOST):
                yield scale, limit, limit - Fraction(sign == LESS, 1000)


def _amount(sentence: Statement[Term], value: Fraction) -> str | None:
    written = amounts_in([sentence.source.text or ""] if sentence.source else [])
    return next((each.words for each in written if each.number * each.unit.size == value), None)


def _renamed(
    claim: Term, sentences: list[Statement[Term]], premises: Premises
) -> Iterator[_Change]:
    """It would follow with another name or date in the place of one of its own."""

    def names(formula: Term) -> list[Constant]:
        known = (premises.individuals.get(each) for each in constants(formula))
        return sorted((e.constant for e in known if e and e.is_name), key=lambda each: each.name)

    wanted, asked = _words(claim), names(claim)
    if not (wanted and asked):
        return
    verbs = {word for word in wanted if word.pos == "v"} or wanted
    alike = [each for each in sentences if verbs <= _words(each.content)]
    alike.sort(key=lambda each: -len(_topics(claim) & _topics(each.content)))
    for sentence in alike[:2]:
        said = names(sentence.content)
        for old in (each for each in asked if each not in said):
            for new in (each for each in said if each not in asked):
                is_like = (dates.period(old.name) is None) == (dates.period(new.name) is None)
                if is_like and _places(old, claim) & _places(new, sentence.content):
                    reason = f"the source says {premises.label(new)}"
                    yield _Change(reason, substitute(claim, {old: new}), sentence)


def _places(name: Constant, formula: Term) -> set[Term]:
    return {p.function for p in subterms(formula) if isinstance(p, Apply) and name in p.arguments}
