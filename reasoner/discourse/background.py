"""What a reader brings to a text: the conventions and assumptions that bear on it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from reasoner.discourse.events.asked import asked_about
from reasoner.discourse.events.forestalled import came_after_all
from reasoner.discourse.events.places import about_places
from reasoner.discourse.events.sameness import Events
from reasoner.discourse.formulas import constants_in
from reasoner.discourse.names.assumptions import about_names
from reasoner.discourse.referents import Individual
from reasoner.discourse.time.assumptions import about_times
from reasoner.discourse.witnesses.passages import Passage
from reasoner.discourse.words import about_words
from reasoner.evidence import Source, Statement
from reasoner.logic.substitution import constants
from reasoner.logic.terms import (
    Constant,
    Count,
    Implies,
    Not,
    Term,
    subterms,
)


def background(
    stated: Sequence[Statement[Term]],
    individuals: Iterable[Individual],
    claim: Term | None,
    *,
    same_scene: bool = False,
    tense: Constant | None = None,
    passages: Mapping[Source | None, Passage] | None = None,
) -> list[Statement[Term]]:
    """`same_scene` says that the text and the claim describe one moment.

    `tense` is the claim's, which the formula of a state does not show. `passages` has the
    words of each statement, for what its formula does not show.
    """
    text = [statement.content for statement in stated]
    used = constants_in([*text, claim] if claim else text)
    things = sorted(individuals, key=lambda each: each.constant.name)
    tested = frozenset(symbol for each in text if claim for symbol in _tested(each))
    wanted = constants(claim) | tested if claim else tested
    found = [
        *about_times(stated, things, claim, same_scene, tense, passages or {}),
        *about_names(stated, things, claim, used, wanted),
    ]
    events = Events([*stated, *(each for each in found if each.is_assumed)])
    found += events.assumptions
    found += came_after_all(events, claim)
    if claim is not None:
        found += about_places(stated, things, claim)
        found += asked_about(events, claim)
        found += about_words(text, claim, tested, same_scene=same_scene)
    return found


def _tested(formula: Term) -> Iterator[Constant]:
    """What a formula denies, counts or makes a condition. Only there can a new fact matter."""
    for part in subterms(formula):
        if isinstance(part, Not | Count):
            yield from constants(part.body)
        elif isinstance(part, Implies):
            yield from constants(part.antecedent)
