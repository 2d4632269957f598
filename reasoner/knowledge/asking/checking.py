"""Judging a summary against its sources, a sentence at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from reasoner.discourse.summaries import claims
from reasoner.evidence import Answer, Proof, Source, Verdict

if TYPE_CHECKING:
    from reasoner.knowledge.corrections import Corrections


def judge_each(
    sentences: Sequence[Source],
    ask: Callable[[str], Answer],
    corrections: Corrections | None,
    *,
    strict: bool,
) -> Iterator[Answer]:
    for source, claim in zip(sentences, claims(sentences), strict=True):
        links = corrections.applied(claim.links) if corrections else claim.links
        guesses = Proof(links).assumptions
        is_rejected = not {each.content for each in claim.links} <= {each.content for each in links}
        if is_rejected or (strict and guesses):
            doubt = guesses[0] if guesses else claim.links[0]
            yield Answer(Verdict.UNKNOWN, f"it is not settled that {doubt.claim}")
            continue
        answer = ask(claim.text)
        if claim.text != source.text and answer.verdict is not Verdict.UNPARSED:
            reason = answer.reason or f'read as "{claim.text}"'
            answer = replace(answer, reason=reason, assumptions=(*guesses, *answer.assumptions))
        yield answer
