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
from reasoner.english.composition import Recall
from reasoner.english.composition.nodes import lemma_of
from reasoner.english.syntax import Tree
from reasoner.english.vocabulary import lemma_as
from reasoner.errors import InputError
from reasoner.evidence import Answer, Binding, Standing, Step, Verdict
from reasoner.knowledge.asking.gaps import fillings, gap_in
from reasoner.knowledge.iris import thing_iri
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import is_contextual

_MOST_SENTENCES = 6
_MOST_PROPOSALS = 4


def held_phrases(question: Question, settle: Callable[[str], Answer]) -> Answer | None:
    """`settle` answers a yes/no question."""
    if (gap := gap_in(question.readings[0].tree, question.sought)) is None:
        return None
    trees = _sentences_with(lemma_of(gap.verb), question)
    proposals = dict(each for tree in trees for each in fillings(gap, tree))
    settled = {label: settle(claim) for label, claim in islice(proposals.items(), _MOST_PROPOSALS)}
    proved = {label: each for label, each in settled.items() if each.verdict is Verdict.YES}
    return _together(proved) if proved else None


def _sentences_with(verb: str, question: Question) -> Iterator[Tree]:
    """The sentences that have a verb and a context, those most like the question first."""
    asked = constants(question.formula)
    ranked: dict[str, int] = {}
    for each in question.statements:
        if each.standing is Standing.STATED and each.source and each.source.text:
            used = constants(each.content)
            held = {c.name for c in used if is_contextual(c)}
            if held and (f"{verb}.v@" in held or any(lemma_as(c, "v") == verb for c in used)):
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
