"""Answers that are only said, planned, sought or alleged, and so name no individual.

A source's phrase is put into the question's gap, and is an answer if that claim is proved.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from reasoner.discourse import Question
from reasoner.discourse.interpretation.readings import interpret
from reasoner.discourse.sought import Aim, Sought
from reasoner.english.composition import Recall
from reasoner.errors import InputError
from reasoner.evidence import Answer, Binding, Standing, Step, Verdict
from reasoner.knowledge.asking.gaps import Gap, fillings, gap_after, gap_in
from reasoner.knowledge.iris import thing_iri
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import is_contextual

_MOST_SENTENCES = 40
_MOST_ANSWERS = 20
_MOST_FAILURES = 6
"""Each proposal costs as much as a question, so the search ends after so many in a row."""

_CUT_SHORT = "more sentences have the question's verb than were tried"


def held_phrases(question: Question, settle: Callable[[str], Answer]) -> Answer | None:
    """Answer "what", "who" or "how much". `settle` answers a yes/no question."""
    return _filled(gap_in(question.readings[0].tree, question.sought), question, settle)


def held_circumstances(
    whether: Question, sought: Sought, settle: Callable[[str], Answer]
) -> Answer | None:
    """Answer "when", "where" or "how long", given the question without those words."""
    return _filled(gap_after(whether.readings[0].tree, sought), whether, settle)


def _filled(gap: Gap | None, question: Question, settle: Callable[[str], Answer]) -> Answer | None:
    if gap is None:
        return None
    sentences = _sentences_for(gap, question)
    is_cut = len(sentences) > _MOST_SENTENCES
    proved: dict[str, Answer] = {}
    failures = 0
    for label, claim in _proposals(gap, sentences[:_MOST_SENTENCES]):
        if label in proved:
            continue
        if failures == _MOST_FAILURES or len(proved) == _MOST_ANSWERS:
            is_cut = True
            break
        if (found := settle(claim)).verdict is Verdict.YES:
            proved[label] = found
        failures = 0 if label in proved else failures + 1
    if proved:
        reason = f"there may be more answers: {_CUT_SHORT}" if is_cut else None
        return replace(_together(proved), reason=reason)
    return Answer(Verdict.UNKNOWN, _CUT_SHORT) if is_cut else None


def _proposals(gap: Gap, sentences: Sequence[str]) -> Iterator[tuple[str, str]]:
    seen = set()
    for text in sentences:
        with suppress(InputError):
            for each in fillings(gap, interpret(text, Recall(), is_claim=False).tree):
                if each not in seen:
                    seen.add(each)
                    yield each


def _sentences_for(gap: Gap, question: Question) -> list[str]:
    """The sentences that have the gap's word, those most like the question first."""
    asked, lemmas = constants(question.formula), gap.lemmas
    ranked: dict[str, int] = {}
    for each in question.statements:
        if each.standing is Standing.STATED and each.source and each.source.text:
            used = constants(each.content)
            has_word = any(c.name.lower().partition(".")[0] in lemmas for c in used)
            # Times and amounts are also lost in what is said of a state or of a group.
            if has_word and (gap.aim is not Aim.THING or any(map(is_contextual, used))):
                ranked[each.source.text] = len(asked & used)
    return sorted(ranked, key=lambda each: -ranked[each])


def _together(proved: dict[str, Answer]) -> Answer:
    steps: list[Step] = []
    bindings = []
    for label, each in proved.items():
        first = len(steps)
        steps += (replace(s, premises=tuple(first + i for i in s.premises)) for s in each.proof)
        bindings.append(Binding(label, thing_iri(label), len(steps) - 1 if each.proof else None))
    assumptions = dict.fromkeys(one for each in proved.values() for one in each.assumptions)
    unread = dict.fromkeys(one for each in proved.values() for one in each.unread)
    return Answer(Verdict.YES, None, (*bindings,), False, (*steps,), (*assumptions,), (*unread,))
