"""The bare wording of one fact, by which templates are compared."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from reasoner.english.words.morphology import lemma
from reasoner.generation.clauses import COPULAS
from reasoner.generation.labels import DefaultClause
from reasoner.generation.templates import Slot, Template, parts_of
from reasoner.learning.templates.drafts import Drafts

Frame = tuple[str | int, ...]
"""Words and the numbers of slots, with no tense, agreement or "the"."""
SUBJECT, OBJECT = 0, 1

_PLAIN = dict.fromkeys(COPULAS, "be") | {"have": "has", "had": "has", "an": "a"}
_PLAIN |= dict.fromkeys(("who", "that"), "which")


def frame_of(parts: Sequence[str | Slot]) -> Frame:
    """
    >>> frame_of(parts_of("the launch of {0} was on {1:date}"))
    ('launch', 'of', 0, 'be', 1)
    """
    return tuple(
        part.number if isinstance(part, Slot) else _PLAIN.get(part, part.lower())
        for part, after in pairwise((*parts, ""))
        if part != "the" and not (part in ("in", "on") and is_a_time(after))
    )


def is_a_time(part: str | Slot) -> bool:
    return isinstance(part, Slot) and part.kind in ("date", "year")


def default_frames(clause: DefaultClause, kind: str) -> set[Frame]:
    """Those of the clause that a predicate has with no model, for a value of a kind."""
    article = "a" * clause.objects.startswith(("a ", "an "))
    rest = f"{clause.verb} {clause.lead} {article} {Slot(OBJECT, kind)} {clause.tail}"
    noun = clause.attribute
    subjects = [f"{noun} of {{0}}", f"{{0}}'s {noun}"] if noun else ["{0}"]
    return {frame_of(parts_of(f"{subject} {rest}")) for subject in subjects}


def the_right_way_round(
    templates: Sequence[Template], drafts: Drafts, defaults: Mapping[str, set[Frame]]
) -> Iterator[Template]:
    """Of templates for one fact, those that do not swap its ends.

    Texts that say "{1} is part of {0}" are outvoted by the label, or else by the other texts. A
    value acts, as in "{1} built {0}", only if the label has the subject "built by" it.
    """
    uses: dict[str, Counter[Frame]] = defaultdict(Counter)
    for draft in {replace(each, only_for=None) for each in templates}:
        frame = _skeleton(frame_of(draft.parts))
        uses[draft.edges[0].predicate][frame] += drafts[draft].subjects.total()
    for template in templates:
        predicate, frame = template.edges[0].predicate, _skeleton(frame_of(template.parts))
        seen, sure = uses[predicate], {*map(_skeleton, defaults[predicate])}
        mirror = tuple(it if isinstance(it, str) else SUBJECT + OBJECT - it for it in frame)
        is_active = frame[::2] == (OBJECT, SUBJECT) and "by" not in template.parts
        is_active = is_active and len(frame) == 3 and frame[1] != "be"
        if frame in sure or not (is_active or mirror in sure or seen[mirror] >= seen[frame]):
            yield template


def _skeleton(frame: Frame) -> Frame:
    """With no articles, and in the active."""
    words = tuple(word for word in frame if word != "a")
    match words:
        case (int(patient), "be", str(verb), "by", int(agent)):
            return agent, lemma(verb, "VBN"), patient
        case (int(agent), str(verb), int(patient)):
            return agent, lemma(verb, "VBZ" if verb.endswith("s") else "VBD"), patient
    return words
