"""States that are told of one time or case: who was stable on Monday may not be on Tuesday."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from reasoner.discourse.formulas import conjunction
from reasoner.discourse.witnesses.passages import (
    Edit,
    Passage,
    dependents,
    is_fact,
    words,
)
from reasoner.english import dates, vocabulary
from reasoner.english.composition import Reading
from reasoner.english.composition.nodes import is_figure, is_negated, lemma_of, preposition_of
from reasoner.english.composition.repairs.corrections import repaired
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.english.words.time_nouns import is_time_noun
from reasoner.logic.terms import Apply, Equals, Number, Term, conjuncts, map_children


def edits(claim: Sequence[Reading], told: Sequence[Passage]) -> Iterator[Edit]:
    """Keep an adjective or a figure from bearing on a time or case that it was not told of."""
    for reading in claim:
        asked = reading.tree.root
        is_quality = asked.kind == "ADJECTIVE" or asked.forms("passive") in (["is"], ["are"])
        if is_quality and reading.tense == vocabulary.PRESENT:
            yield from _bygone(asked, told)
        if reading.is_state and _case_of(asked := repaired(reading.tree)):
            yield from _of_other_cases(asked, told)


def _bygone(asked: Node, told: Sequence[Passage]) -> Iterator[Edit]:
    """What "stayed open" need not be open now, nor a "broken pump" that was repaired broken."""
    describing = {each.form for each in asked.walk() if each.role == "amod"}
    for passage in told:
        for part, verb in dependents(passage.root):
            over = []
            if part.role == "xcomp" and part.kind == "ADJECTIVE":
                over = [part] if lemma_of(verb) in words("states", "lasting_a_while") else []
            elif part.role in ("nsubj", "obj") and lemma_of(verb) in words("states", "remedies"):
                over = [n for n in part.all("amod") if n.form in words("states", "troubles")]
            is_recent = {"has", "have"} & {*verb.forms("aux")} and part.role == "xcomp"
            for each in over if is_fact(verb.without("xcomp")) and not is_recent else ():
                if each.form not in describing:
                    yield passage.source, partial(_set_aside, each)


def _of_other_cases(asked: Node, told: Sequence[Passage]) -> Iterator[Edit]:
    for passage in told:
        for state in passage.root.walk():
            if not state.first("cop") or is_negated(state):
                continue
            is_rival = state.kind == asked.kind == "ADJECTIVE" and state.form != asked.form
            if is_rival and _differ(_time_of(state), _time_of(asked)):
                yield passage.source, partial(_set_aside, state)
            elif is_figure(state) and _differ(_case_of(state), _case_of(asked)):
                yield passage.source, _without_figures


def _differ(one: set[str], other: set[str]) -> bool:
    return not (one <= other or other <= one)


def _case_of(state: Node) -> set[str]:
    """The words that say when, where or for whom it holds."""
    phrases = (n for n in state.all("obl", "nmod", "unmarked") if preposition_of(n) != "of")
    return {word.form for each in phrases for word in each.words}


def _time_of(state: Node) -> set[str]:
    """The words that place it at a time. "From May to July" is a stretch, and has none."""
    found: set[str] = set()
    for phrase in state.all("obl", "unmarked"):
        word = preposition_of(phrase)
        is_a_time = dates.period(phrase.word.text) or is_time_noun(lemma_of(phrase))
        if word in ("before", "after"):
            found |= {each.form for each in phrase.words}
        elif is_a_time and (not word or word in word_class("locating_in_time")):
            found |= {each.form for each in phrase.without("case").words}
    return found


def _set_aside(quality: Node, formula: Term) -> Term:
    for kind, word in ((vocabulary.adjective, quality.form), (vocabulary.verb, lemma_of(quality))):
        if isinstance(formula, Apply) and formula.function == kind(word):
            return kind(f"{word} (at that time)")(*formula.arguments)
    return map_children(formula, partial(_set_aside, quality))


def _without_figures(formula: Term) -> Term:
    """Leave out each measure that is stated outright, and keep those that are tied to a time."""

    def is_measure(part: Term) -> bool:
        sides = (part.left, part.right) if isinstance(part, Equals) else ()
        return any(isinstance(each, Number) for each in sides)

    return conjunction(each for each in conjuncts(formula) if not is_measure(each))
