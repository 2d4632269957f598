"""Keeping what a text only speaks of from being taken for what a question asks about.

A hospital that was announced answers "what was announced?", but not "is there a hospital?". So a
sentence has one formula, which is weakened for just those questions that it would mislead.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from reasoner.discourse.witnesses import (
    callings,
    exemptions,
    existence,
    occasions,
    relations,
    transitivity,
)
from reasoner.discourse.witnesses.passages import Passage
from reasoner.english.composition import Reading
from reasoner.evidence import Source, Statement
from reasoner.logic.terms import Term


def weakened(
    stated: Iterable[Statement[Term]],
    claim: Sequence[Reading],
    passages: Mapping[Source | None, Passage],
    *,
    same_scene: bool,
) -> list[Statement[Term]]:
    """The statements, without whatever in them only seems to bear the claim out.

    Two accounts of one scene vouch for each other's senses, so there verbs are left alone.
    """
    stated = list(stated)
    sources = dict.fromkeys(each.source for each in stated)
    told = [passages[each] for each in sources if each in passages]
    judges = [existence.edits, callings.edits, relations.edits, occasions.edits, exemptions.edits]
    judges += [] if same_scene else [transitivity.edits]
    for source, edit in (each for judge in judges for each in judge(claim, told)):
        for index, each in enumerate(stated):
            if each.source == source and (content := edit(each.content)) != each.content:
                stated[index] = replace(each, content=content)
    return stated
