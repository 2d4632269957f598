"""Answers that are only said, planned, sought or alleged, and so name no individual.

A source's phrase is put into the question's gap, and is an answer if that claim is proved.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from reasoner.discourse import Question
from reasoner.discourse.interpretation.readings import interpret
from reasoner.discourse.sought import Aim, Sought
from reasoner.english.composition import Recall
from reasoner.english.composition.nodes import lemma_of
from reasoner.english.syntax import Tree
from reasoner.errors import InputError
from reasoner.evidence import Answer, Binding, Standing, Step, Verdict
from reasoner.knowledge.asking.gaps import Gap, fillings, gap_after, gap_in
from reasoner.knowledge.iris import thing_iri
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import is_contextual

_MOST_SENTENCES = 6
_MOST_PROPOSALS = 4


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
    proposals = dict(each for tree in _sentences_for(gap, question) for each in fillings(gap, tree))
    settled = {label: settle(claim) for label, claim in islice(proposals.items(), _MOST_PROPOSALS)}
    proved = {label: each for label, each in settled.items() if each.verdict is Verdict.YES}
    return _together(proved) if proved else None


def _sentences_for(gap: Gap, question: Question) -> Iterator[Tree]:
    """The sentences that have the gap's word, those most like the question first."""
    asked, lemma = constants(question.formula), lemma_of(gap.verb)
    ranked: dict[str, int] = {}
    for each in question.statements:
        if each.standing is Standing.STATED and each.source and each.source.text:
            used = constants(each.content)
            has_word = any(c.name.lower().partition(".")[0] == lemma for c in used)
            # Times and amounts are also lost in what is said of a state or of a group.
            if has_word and (gap.aim is not Aim.THING or any(map(is_contextual, used))):
                ranked[each.source.text] = len(asked & used)
    for text in sorted(ranked, key=lambda each: -ranked[each])[:_MOST_SENTENCES]:
        with suppress(InputError):
            yield interpret(text, Recall(), is_claim=False).tree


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
