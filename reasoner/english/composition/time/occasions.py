"""How often something happens: "three times", "at most twice", "every month"."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from reasoner.english import dates, meanings, vocabulary
from reasoner.english.composition.frame import Frame, Property, implicating, merge
from reasoner.english.composition.nodes import lemma_of
from reasoner.english.composition.noun_phrases import descriptions, nouns
from reasoner.english.composition.noun_phrases.numerals import numeral
from reasoner.english.composition.predicates import events, operators
from reasoner.english.syntax import Node
from reasoner.english.words.time_nouns import is_time_noun
from reasoner.logic.symbols import INTERVAL_RELATIONS
from reasoner.logic.terms import TRUE, Count, Equals, Implies, Number, Term
from reasoner.logic.types import EVENT

_TIMES = {"once": 1, "twice": 2, "thrice": 3}
_LOWER_BOUNDS = ("at least", "more than")
_EXACT = ("just", "only", "exactly")

Happening = Callable[[Node, Property | None], Term]
"""Composes a predicate, and says one thing more of its event."""


def repeated(node: Node, frame: Frame, happening: Happening, about: Property | None) -> Term | None:
    """Compose a predicate that says how often it holds, or give None if it does not."""
    for phrase in node.all("unmarked", "advmod"):
        rest = node.without(phrase)
        if rest.first("unmarked") or phrase.first("apart", "nmod"):  # "twice a week" is a rate
            continue
        if _is_one_act(rest, frame) and (bound := _number_of_times(phrase, frame)):
            fits, is_some = bound
            event = frame.variable("e", EVENT)
            count = Count(event, happening(rest, _and(about, event)))
            once = happening(rest, about) if frame.is_affirmed and is_some else TRUE
            return merge(once, fits(count))
        if phrase.form == "always" and frame.is_affirmed and (manner := _last_adjunct(rest)):
            whenever = Implies(happening(rest.without(manner), None), happening(rest, None))
            return merge(happening(node, about), whenever)
        if is_time_noun(lemma_of(phrase)) and phrase.forms("det") in (["every"], ["each"]):
            once = happening(rest, about) if frame.is_affirmed else TRUE
            return merge(once, _in_each(phrase, rest, frame, happening))
    return None


def only_occasion(node: Node, frame: Frame, said: Happening, about: Property | None) -> Term | None:
    """Compose "rang just once, at noon". With no comma, only the rings at noon are counted."""
    for phrase in node.all("advmod") if frame.is_affirmed else ():
        *modifiers, last = (word.form for word in phrase.words)
        if last != "once" or " ".join(modifiers) not in _EXACT:
            continue
        later = [each for each in node.all("obl", "advcl") if each.position > phrase.position]
        if any(operators.is_operator(each, node) for each in node.children if each is not phrase):
            continue  # "according to Ann" governs the count too
        bare = node.without(phrase, *later)
        if later and frame.tree.is_set_off(later[0]) and _is_one_act(bare, frame):
            pair = frame.variable("e", EVENT), frame.variable("e", EVENT)
            both = (merge(frame.box(each), said(bare, _and(None, each))) for each in pair)
            no_other, once = Implies(merge(*both), Equals(*pair)), said(node.without(phrase), about)
            # An aside is stated apart, so it still counts where the occasion is disputed.
            is_outright = node.position == frame.tree.root.position and not frame.is_consequent
            is_outright &= not frame.is_embedded and not frame.tree.root.first("conj")
            return implicating([no_other], once) if is_outright else merge(once, no_other)
    return None


def _last_adjunct(node: Node) -> Node | None:
    """What "always" is about in "always pays late"."""
    last = node.children[-1] if node.children else node
    return last if last.role in ("advmod", "obl") and last.position > node.position else None


def _and(about: Property | None, event: Term) -> Property:
    return lambda it: merge(about(it) if about else TRUE, Equals(it, event))


def _is_one_act(node: Node, frame: Frame) -> bool:
    phrases = node.all("obj", "iobj", "obl")
    are_single = not any(descriptions.is_plural(each) or each.first("conj") for each in phrases)
    return are_single and events.has_one_event(node, frame)


def _number_of_times(phrase: Node, frame: Frame) -> tuple[Term, bool] | None:
    """Which counts fit a phrase, and whether that rules out none."""
    if phrase.form == "times" and (size := phrase.first("nummod")):
        number = numeral(size, frame)
        if number.bound is None:
            return meanings.entry("bounds", "at least")(Number(number.value)), number.value > 0
        return number.fits, number.introduces_a_group
    *modifiers, last = (word.form for word in phrase.words)
    bound = " ".join(modifiers) or "at least"
    is_formerly = last == "once" and not modifiers
    if last not in _TIMES or is_formerly or bound not in meanings.table("bounds"):
        return None
    is_some = bound in _LOWER_BOUNDS or (last == "once" and bound in _EXACT)
    return meanings.entry("bounds", bound)(Number(Fraction(_TIMES[last]))), is_some


def _in_each(unit: Node, node: Node, frame: Frame, happening: Happening) -> Term:
    """Only "every month in 2019" speaks of the calendar's months: alone it does not say which."""
    relation = vocabulary.preposition("at")
    for span in node.all("obl"):
        name = descriptions.constant_for(span, frame)
        if name and dates.period(name.name) and span.forms("case") in (["in"], ["during"]):
            unit, node = unit.adding(span.as_role("nmod")), node.without(span)
            relation = INTERVAL_RELATIONS["within"]
        elif is_time_noun(lemma_of(span)):  # "every night in winter" is not every night
            unit, node = unit.adding(span.as_role("nmod")), node.without(span)
    times = nouns.argument(unit, frame)
    return times.each(frame, lambda time: happening(node, lambda event: relation(event, time)))
