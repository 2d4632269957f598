"""The rules of nouns and adjectives.

These have no tense in the logic, so a definition takes that of the sentences which use its term.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.english.vocabulary import PAST, PRESENT
from reasoner.english.words.wordnet import senses
from reasoner.knowledge.definitions.shapes import Shape, either, is_in_context, rule
from reasoner.knowledge.definitions.usage import Sentence, Usage
from reasoner.knowledge.words.standins import X
from reasoner.logic.substitution import free_variables, substitute
from reasoner.logic.symbols import MEMBER, SYMBOLS, without_context
from reasoner.logic.terms import Apply, Constant, Term, Variable, conjoin
from reasoner.prover.formulas import is_event

_PASSING = ("noun.act", "noun.event", "noun.process", "noun.state", "noun.time")
_SPANS = ("period", "time", "interval")
_WITHIN = SYMBOLS["within"]


def necessary(term: Shape, meant: Sequence[Shape], mentions: Sequence[Sentence]) -> Iterator[Term]:
    """What holds at any time of whatever is called so, and what holds now of what still is."""
    shapes = [*map(_throughout, meant)]
    if len(shapes) == 1:
        # Its simplest part is a rule of its own, which also derives triples.
        yield rule(term, conjoin(_lasting(shapes[0]).where(_is_of_x_alone).parts))
    yield rule(term, always := either(_lasting(each).formula for each in shapes))
    if (now := either(each.formula for each in shapes)) != always:
        is_passing = any(map(_is_passing, meant))
        over = [e for e in mentions if e.is_past_state or (is_passing and not e.is_present)]
        yield from _for_some(term, now, [each for each in mentions if each not in over], over)


def formerly(term: Shape, meant: Sequence[Shape], mentions: Sequence[Sentence]) -> Iterator[Term]:
    """What held then, of whatever a sentence in the past calls so."""
    shapes = [*map(_throughout, meant)]
    past = [each for each in mentions if each.is_past]
    if past and any(each != _lasting(each) for each in shapes):
        then = either(each.replacing({PRESENT: PAST}).formula for each in shapes)
        yield from _for_some(term, then, past, [each for each in mentions if not each.is_past])


def sufficient(terms: Sequence[Shape], meant: Shape, usage: Usage) -> Iterator[Term]:
    if _span(meant) and usage.is_only_past(meant.formula):
        return
    for tense in (PRESENT, PAST)[: 1 + usage.is_about_the_past]:
        named = conjoin(each.replacing({PRESENT: tense}).formula for each in terms)
        shape = meant.replacing({PRESENT: tense})
        yield from (rule(each, named) for each in (shape, *_without_span(shape)))


def _for_some(
    term: Shape, meant: Term, fitting: Sequence[Sentence], others: Sequence[Sentence]
) -> Iterator[Term]:
    """A rule for everything, or only for what some sentences mention if there are others."""
    if not others:
        yield rule(term, meant)
        return
    for thing in dict.fromkeys(each for sentence in fitting for each in sentence.things):
        if not any(thing in each.things for each in others if each.is_claim):
            yield rule(term.replacing({X: thing}), substitute(meant, {X: thing}))
            if "#" in thing.name and not is_event(thing):
                yield rule(Shape(term.own, (MEMBER(X, thing), *term.parts)), meant)


def _is_of_x_alone(part: Term) -> bool:
    return isinstance(part, Apply) and free_variables(part) == {X}


def _is_passing(shape: Shape) -> bool:
    """Whether it describes an event or a time, which is over once it is past."""
    kinds = (sense for _, noun in shape.nouns(X) for sense in senses(noun, "n")[:1])
    return _span(shape) is not None or any(each.category in _PASSING for each in kinds)


def _span(shape: Shape) -> Variable | None:
    """The state or event in "a period during which ..."."""
    if any(noun in _SPANS for _, noun in shape.nouns(X)):
        return next((each for each in shape.own if _WITHIN(each, X) in shape.parts), None)
    return None


def _throughout(shape: Shape) -> Shape:
    """A state that fills a period has the period's date and length."""
    if (state := _span(shape)) is None or is_event(state):
        return shape
    return shape.where(lambda part: part != _WITHIN(state, X)).replacing({state: X})


def _without_span(shape: Shape) -> Iterator[Shape]:
    """Whatever happens has a period, even if the text names none."""
    if (state := _span(shape)) is None:
        return
    implicit = [_WITHIN(state, X), *(p for p, noun in shape.nouns(X) if noun in _SPANS)]
    rest = shape.where(lambda part: part not in implicit)
    if X not in free_variables(conjoin(rest.parts)):
        if not is_event(state):
            yield rest.without(state)
        yield rest.replacing({state: X})


def _lasting(shape: Shape) -> Shape:
    """What holds at any time: no tense, and no state that holds only for a while."""
    passing = {
        without_context(part.function)(*part.arguments[1:])
        for part in shape.parts
        if isinstance(part, Apply) and isinstance(part.function, Constant) and is_in_context(part)
    }
    return shape.where(lambda part: part not in passing).timeless()
