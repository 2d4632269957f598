"""Several clauses as one sentence: coordination, relative clauses, apposition and participles."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from reasoner.english.label_shapes import is_active
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.realisation import words_for
from reasoner.english.words.morphology import lemma, possible_tags
from reasoner.generation.clauses import COPULAS, Clause, Mention, Part, Shape, is_finite
from reasoner.generation.messages import kind_of
from reasoner.generation.planning import Join, Step


def combined(steps: Sequence[Step], relative_for: Callable[[Mention], str]) -> list[Part]:
    """The words of a sentence. `relative_for` chooses between "who" and "which"."""
    first = steps[0].clause
    is_coordinated = any(step.join is Join.VERB_PHRASE for step in steps)
    is_coordinated |= first.shape is Shape.PREDICATION and len(_verb_phrases(first)) > 1
    phrases = _verb_phrases(first) if is_coordinated else [[*first.parts]]
    for join, clause in steps[1:]:
        if join is Join.RELATIVE:
            phrases[-1] += _subordinated(clause, relative_for)
        elif join is Join.CLAUSE:
            phrases[-1] += ["and", *possessed(clause)]
        else:
            phrases += _verb_phrases(clause)
    return _coordinated(first.topic, phrases) if is_coordinated else phrases[0]


def _verb_phrases(clause: Clause) -> list[list[Part]]:
    """Undo a template's own coordination, so that the sentence has one "and"."""
    parts = (*clause.parts, "", "")
    phrases: list[list[Part]] = [[]]
    for at, part in enumerate(clause.parts[1:], 1):
        if part in ("and", ",") and clause.is_simple and _opens_phrase(*parts[at + 1 : at + 3]):
            phrases.append([])
        elif parts[at : at + 2] != (",", "and"):
            phrases[-1].append(part)
    return phrases


def _opens_phrase(word: Part, after: Part) -> bool:
    """Not "raised" of "was born in A and raised in B"."""
    if not isinstance(word, str) or not is_finite(word):
        return False
    if "VBN" not in possible_tags(word) or word == "had":
        return True
    return (
        isinstance(after, Mention)
        or (word, after) == ("used", "to")
        or after == "for"
        or is_active(lemma(word, "VBN"))
    )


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


def _coordinated(subject: Mention, phrases: list[list[Part]]) -> list[Part]:
    merged = phrases[:1]
    for phrase in phrases[1:]:
        last = merged[-1]
        if _is_same_event(last, phrase):
            last += phrase[_verb_length(phrase) :]
        elif len(phrases) == 2 and _is_classing(last) and _is_passive(phrase):
            last += phrase[1:] if last[0] == phrase[0] else ["and", *phrase]
        else:
            merged.append(phrase)
    opening: list[Part] = [subject]
    if len(merged) > 2 and _is_classing(merged[0]):
        opening = [subject, ",", *merged.pop(0)[1:], ","]
    elif len(merged) > 2 and _is_passive(merged[0]) and merged[0][0] != merged[1][0]:
        opening = [*merged.pop(0)[1:], ",", subject]
    verb = merged[0][0]
    if all(phrase[:2] in ([verb, "a"], [verb, "an"]) for phrase in merged):
        merged[1:] = [phrase[1:] for phrase in merged[1:]]
    elif len(merged) == 2 and _differ_only_in_objects(*merged):
        merged[1] = merged[1][len(merged[0]) - 2 :]
    *others, final = merged
    words = [part for phrase in others for part in (*phrase, ",")][:-1]
    return [*opening, *words, *["and"] * bool(others), *final]


def _differ_only_in_objects(first: Sequence[Part], second: Sequence[Part]) -> bool:
    """As "is found in A" and "is found in B", which make "is found in A and in B"."""
    *words, _ = first
    is_same = len(words) > 1 and list(second[: len(words)]) == words
    return is_same and words[-1] in words_for("plain_prepositions")


def _verb_length(phrase: Sequence[Part]) -> int:
    return 2 if _is_passive(phrase) else 1


def _is_same_event(first: Sequence[Part], second: Sequence[Part]) -> bool:
    """As "was born in A" and "was born on B", which make "was born in A on B".

    "Played in A" and "played in 1990" need not be one event, so the verb must be passive or "died".
    """
    length = _verb_length(second)
    if first[:length] != second[:length] or {len(first), len(second)} != {length + 2}:
        return False
    times = [_is_a_time(phrase[-1]) for phrase in (first, second)]
    is_once = length == 2 or second[0] == "died"
    links = {first[length], second[length]}
    return is_once and sum(times) == 1 and links <= words_for("circumstances")


def _is_a_time(part: Part) -> bool:
    if not isinstance(part, Mention) or not part.predicate or len(part.things) > 1:
        return False
    return kind_of(part.things[0], part.predicate) in ("date", "year")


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
