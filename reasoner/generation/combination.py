"""Several clauses as one sentence: coordination, relative clauses, apposition and participles."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from reasoner.english.lexicon import lexicon
from reasoner.english.morphology import possible_tags
from reasoner.generation.clauses import COPULAS, Clause, Mention, Part, Shape, is_finite
from reasoner.generation.planning import Join, Step


def combined(steps: Sequence[Step], relative_for: Callable[[Mention], str]) -> list[Part]:
    """The words of a sentence. `relative_for` chooses between "who" and "which"."""
    first = steps[0].clause
    phrases: list[list[Part]] = [[*first.parts]]
    for join, clause in steps[1:]:
        if join is Join.RELATIVE:
            phrases[-1] += _subordinated(clause, relative_for)
        elif join is Join.CLAUSE:
            phrases[-1] += ["and", *possessed(clause)]
        else:
            phrases.append([*clause.parts[1:]])
    if len(phrases) == 1:
        return phrases[0]
    return [first.topic, *_coordinated([phrases[0][1:], *phrases[1:]])]


def possessed(clause: Clause) -> list[Part]:
    """Turn "the capital of X is" into "X's capital is", so that "its" or "whose" can stand."""
    at = clause.parts.index(clause.topic)
    if clause.shape is not Shape.ATTRIBUTE or at == 0:
        return [*clause.parts]
    return [clause.topic, "'s", *clause.parts[1 : at - 1], *clause.parts[at + 1 :]]


def _subordinated(clause: Clause, relative_for: Callable[[Mention], str]) -> list[Part]:
    if clause.shape is Shape.ATTACHMENT:
        return [*clause.parts[1:]]
    if clause.shape is Shape.ATTRIBUTE:
        return [",", "whose", *possessed(clause)[2:]]
    return [",", relative_for(clause.topic), *clause.parts[1:]]


def _coordinated(phrases: list[list[Part]]) -> list[Part]:
    merged = phrases[:1]
    for phrase in phrases[1:]:
        last = merged[-1]
        if _is_same_event(last, phrase):
            last += phrase[_verb_length(phrase) :]
        elif (
            len(phrases) == 2
            and _is_classing(last)
            and _is_passive(phrase)
            and last[0] == phrase[0]
        ):
            last += phrase[1:]
        else:
            merged.append(phrase)
    aside: list[Part] = []
    if len(merged) > 2 and _is_classing(merged[0]):
        aside = [",", *merged.pop(0)[1:], ","]
    *others, final = merged
    words = [part for phrase in others for part in (*phrase, ",")][:-1]
    return [*aside, *words, *["and"] * bool(others), *final]


def _verb_length(phrase: Sequence[Part]) -> int:
    return 2 if _is_passive(phrase) else 1


def _is_same_event(first: Sequence[Part], second: Sequence[Part]) -> bool:
    """As "was born in A" and "was born on B", which make "was born in A on B".

    Only a time is added, and only to a place or an agent. "Played for A" and "played in 1990"
    need not be one event.
    """
    length = _verb_length(second)
    if first[:length] != second[:length] or {len(first), len(second)} != {length + 2}:
        return False
    links = {first[length], second[length]}
    return second[length - 1] not in COPULAS and links == {"on", "in"}


def _is_classing(phrase: Sequence[Part]) -> bool:
    """As "is a painter"."""
    if len(phrase) < 2 or phrase[0] not in COPULAS or not isinstance(end := phrase[-1], Mention):
        return False
    opening = [*phrase[1:-1], *(end.words or "").split()][:1]
    return len(phrase) <= 3 and len(end.things) == 1 and opening in (["a"], ["an"])


def _is_passive(phrase: Sequence[Part]) -> bool:
    match phrase:
        case [str(verb), str(word), str(link), *_] if verb in COPULAS:
            is_participle = "VBN" in possible_tags(word)
            return is_participle and link in lexicon().never_open and not is_finite(link)
    return False
