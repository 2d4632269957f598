"""Rules that depend on a phrase: who "may leave with approval" may not simply leave."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from reasoner.english import meanings, vocabulary
from reasoner.english.composition.frame import Frame, merge
from reasoner.english.composition.nodes import is_a, lemma_of, preposition_of
from reasoner.english.composition.noun_phrases import nouns
from reasoner.english.composition.predicates import clauses
from reasoner.english.composition.readings import guessing
from reasoner.english.syntax import Node
from reasoner.logic.terms import Constant, Implies, Not, Or, Term

CURRENT = vocabulary.adverb("going on now")
"""Tells "there is a fire" from a fire that is only mentioned, since nouns have no tense."""

_CONDITIONALLY = vocabulary.modality("conditionally")


def stipulated(
    node: Node, it: Term | None, frame: Frame, say: Callable[[Node, Frame], Term]
) -> Term:
    """Hold the whole in a context, and say what follows where its conditions are met."""
    phrases, rest = node.all("stipulation"), node.without("stipulation")
    whole = rest.adding(*(each.without("focus").as_role("obl") for each in phrases))
    as_written = whole.adding(*(n.as_role("advmod") for each in phrases for n in each.all("focus")))
    # Unlike "members are suspended for cheating", "Bo is suspended for cheating" is news.
    is_news = isinstance(it, Constant) and all(preposition_of(each) == "for" for each in phrases)
    if (frame.is_downward and not frame.is_consequent) or (is_news and frame.is_source):
        return say(as_written, frame)
    inner = frame.but(is_downward=True)

    def met(phrase: Node) -> Term | None:
        return _fulfilment(phrase.without("focus"), rest, it, inner)

    if all(preposition_of(each) == "without" for each in phrases):
        if not frame.is_affirmed or phrases[1:] or not (has := met(phrases[0])):
            return say(as_written, frame)
        return merge(say(as_written, frame), Implies(Not(has), say(rest, frame)))
    held = say(whole, frame.but(is_embedded=True))
    for _ in phrases:  # so that a claim can leave none of them out
        held = frame.context(_CONDITIONALLY, held)
    needs = (met(each) for each in phrases if _is_necessary(each))
    held = merge(held, *(Implies(say(rest, inner), each) for each in needs if each))
    if not frame.is_source:
        return Or((say(as_written, frame), held))
    if any(each.first("focus") for each in phrases):
        return held
    conditions = [Or((way, *_grants(each, it, inner))) for each in phrases if (way := met(each))]
    if len(conditions) < len(phrases):
        return held
    words = " and ".join(f'"{frame.tree.phrase(each)}"' for each in phrases)
    follows = Implies(merge(*conditions), say(rest, frame))
    return guessing(frame, {f"what is known is enough for {words}": follows}, held)


def is_circumstance(noun: Node) -> bool:
    return is_a(noun, "circumstances")


def _is_necessary(phrase: Node) -> bool:
    """No text says that no emergency is going on, so only what one has or does is required."""
    word = preposition_of(phrase)
    return word != "in" and (bool(phrase.first("focus")) or word == "subject to")


def _fulfilment(phrase: Node, rule: Node, it: Term | None, frame: Frame) -> Term | None:
    """What meets a condition, if that can be told."""
    word, noun = preposition_of(phrase), phrase.without("case")
    if any(each.first("case") for each in phrase.all("conj")):
        return None
    inner = next((each for each in noun.all("nmod") if each.forms("case") == ["of"]), None)
    if word == "in" and noun.form in ("event", "case") and inner:
        noun = inner.without("case")
    if word in ("in", "during") and is_circumstance(noun):
        return nouns.argument(noun.as_role("obj"), frame).any(frame, CURRENT)
    if it is None:
        return None
    if _is_warrant(phrase):
        return _doing("have", noun, it, frame.but(tense=vocabulary.PRESENT))
    step = meanings.table("steps").get(lemma_of(noun))
    is_plain = not noun.without(inner, "det").children
    # Who "must show a card on request" is not the one who asks.
    is_own = is_a(rule, "obtaining") or bool(inner and not rule.first("passive"))
    thing = inner.without("case") if inner else rule.first("obj")
    if word in ("on", "upon") and step and is_plain and is_own and thing:
        return _doing(step, thing, it, frame.but(tense=vocabulary.PAST))
    return None


def _is_warrant(phrase: Node) -> bool:
    return preposition_of(phrase) in ("with", "without", "subject to") and is_a(phrase, "warrants")


def _grants(phrase: Node, it: Term | None, frame: Frame) -> list[Term]:
    """Who has obtained or been given permission has it, as far as a rule is concerned."""
    if it is None or not _is_warrant(phrase):
        return []
    noun, past = phrase.without("case"), frame.but(tense=vocabulary.PAST)
    return [
        *(_doing(verb, noun, it, past) for verb in ("obtain", "receive")),
        *(_doing(verb, noun, it, past, "VBN") for verb in ("given", "granted")),
    ]


def _doing(verb: str, thing: Node, it: Term, frame: Frame, tag: str = "VB") -> Term:
    word = replace(thing.word, text=verb, category="VERB BASE", tag=tag)
    clause = clauses.as_passive(Node(word, "advcl").adding(thing.as_role("obj")))
    return clauses.predicate(clause, it, frame)
