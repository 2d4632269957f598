"""Whether a template of several facts is made of nothing but wordings of each.

A writer who knows the things may put "plays jazz with the Owls" for a genre and a band. That is
no wording of either fact, and need not hold of the next musician. So a template is taken apart by
the joins of English, each of which fixes what a phrase is about, until one fact's wording is left.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from reasoner.english.label_shapes import is_participle, is_preposition
from reasoner.generation.clauses import RELATIVES
from reasoner.generation.templates import Edge, Slot, Template
from reasoner.learning.templates.frames import SUBJECT, Frame, frame_of, is_a_time

_CONJUNCTIONS = ((",", "and"), ("and",))


class _Wording(NamedTuple):
    frame: Frame
    is_attached: bool = False


class Composer:
    def __init__(self, singles: Iterable[Template], defaults: Mapping[str, set[Frame]]) -> None:
        self._wordings: dict[tuple[str, str | None], set[_Wording]] = defaultdict(set)
        for predicate, frames in defaults.items():
            self._wordings[predicate, None].update(map(_Wording, frames))
        for single in singles:
            wording = _Wording(frame_of(single.parts), single.is_attached)
            self._wordings[single.edges[0].predicate, single.only_for].add(wording)

    def can_make(self, template: Template) -> bool:
        frame = _with_subject_first(frame_of(template.parts))
        times = {it.number for it in template.parts if isinstance(it, Slot) and is_a_time(it)}
        wordings = {
            edge: self._for(edge, template, {*frame, "be", "has"}) for edge in template.edges
        }

        def reduces(words: Frame, edges: frozenset[Edge]) -> bool:
            if len(edges) == 1:
                return _Wording(words, template.is_attached) in wordings[min(edges)]
            return any(
                reduces(rest, edges - {edge})
                for edge in edges
                for wording in wordings[edge]
                for rest in _without(words, wording, times)
            )

        return all(wordings.values()) and reduces(frame, frozenset(template.edges))

    def _for(self, edge: Edge, template: Template, words: set[str | int]) -> set[_Wording]:
        """The wordings of a fact that need no other words, with the template's own slots."""
        classes = {None, template.only_for if edge.subject == SUBJECT else None}
        slots, words = (edge.subject, edge.object), words | {"'s", ","}
        found = (
            _Wording(tuple(it if isinstance(it, str) else slots[it] for it in frame), is_attached)
            for label in classes
            for frame, is_attached in self._wordings.get((edge.predicate, label), ())
        )
        return {wording for wording in found if words.issuperset(wording.frame)}


def _with_subject_first(words: Frame) -> Frame:
    """Read "born in {1}, {0} is …" as "{0} is born in {1} and is …"."""
    if not isinstance(words[0], str) or not is_participle(words[0]):
        return words
    for at, word in enumerate(words[:-2]):
        if word == "," and words[at + 1] == SUBJECT and words[at + 2] != "'s":
            return (SUBJECT, "be", *words[:at], "and", *words[at + 2 :])
    return words


def _without(words: Frame, wording: _Wording, times: set[int]) -> Iterator[Frame]:
    """What is left of some words, for each way in which they have a wording joined to them."""
    host, *rest = wording.frame
    if not wording.is_attached:
        for join in (*_CONJUNCTIONS, (";",)):
            clauses = _before(words, (*join, *wording.frame))
            yield from (each for each in clauses if "and" not in each and "," not in each)
    if isinstance(host, str):
        return
    for aside in _asides(tuple(rest), wording.is_attached):
        yield from _without_aside(words, host, aside)
    if wording.is_attached:
        yield from _without_second_clause(words, host, tuple(rest))
    elif rest[0] != "'s":
        yield from _without_verb_phrase(words, host, tuple(rest))
        yield from _without_circumstance(words, host, tuple(rest), times)


def _before(words: Frame, ending: Frame) -> list[Frame]:
    return [words[: -len(ending)]] if words[1:][-len(ending) :] == ending else []


def _places(words: Frame, run: Frame) -> Iterator[tuple[Frame, Frame]]:
    """What is before a run and what is after it, wherever it comes after something."""
    for at in range(1, len(words)):
        if words[at] == run[0] and words[at : at + len(run)] == run:
            yield words[:at], words[at + len(run) :]


def _asides(rest: Frame, is_attached: bool) -> Iterator[Frame]:
    """The ways to hang a wording from its first slot."""
    verb, after = rest[0], rest[1:]
    if is_attached:
        yield rest
        if verb == "," and isinstance(after[0], str) and after[0] != "a":
            yield after
        return
    forms = [("whose", *after) if verb == "'s" else ("which", *rest)]
    if verb == "has":
        forms.append(("with", *after))
    elif verb == "be" and isinstance(word := after[0], str):
        yield from ((",", *after), ("(", *after, ")"))
        if is_participle(word) or is_preposition(word):
            yield after
    for form in forms:
        yield from (form, (",", *form))


def _without_aside(words: Frame, host: int, aside: Frame) -> Iterator[Frame]:
    for before, after in _places(words, aside):
        # What hangs from the noun of "{0} is a {1}" is about {0}.
        is_classed = before[:3] == (host, "be", "a") and len(before) == 4
        if before[-1] != host and not is_classed:
            continue
        # In "Graz, Austria, where …" the clause would seem to be about Graz.
        is_address = len(before) > 2 and before[-2] == "," and isinstance(before[-3], int)
        if is_address and any(isinstance(it, str) and it not in (",", "in") for it in aside):
            continue
        if after[:1] == (",",):
            yield before + after[1:]
        # A verb after an open relative clause would seem to be that clause's.
        if not after or RELATIVES.isdisjoint(aside):
            yield before + after


def _without_second_clause(words: Frame, host: int, rest: Frame) -> Iterator[Frame]:
    """As in "{0}, where the mayor is {1} and the language is {2}"."""
    if rest[:2] == (",", "where"):
        for join in _CONJUNCTIONS:
            for before in _before(words, (*join, *rest[2:])):
                if _last_clause(before)[:2] == (host, "where"):
                    yield before


def _without_verb_phrase(words: Frame, host: int, rest: Frame) -> Iterator[Frame]:
    for join in (*_CONJUNCTIONS, (",",)):
        for before in _before(words, (*join, *rest)):
            if _verb_of(host, before):
                yield before
        if rest[0] == "has" or (rest[0] == "be" and "and" in join and isinstance(rest[1], str)):
            for before in _before(words, (*join, *rest[1:])):
                if _verb_of(host, before)[:1] == rest[:1]:
                    yield before


def _without_circumstance(words: Frame, host: int, rest: Frame, times: set[int]) -> Iterator[Frame]:
    """As in "{0} was born in {1} on {2}", where a time and one other thing share a verb."""
    length = 2 if rest[0] == "be" else 1
    verb, phrase = rest[:length], rest[length:]
    for before, after in _places(words, phrase) if 0 < len(phrase) <= 2 else ():
        has_a_time = len(times & {before[-1], phrase[-1]}) == 1
        is_own = _verb_of(host, before)[:length] == verb or before[:3] == (host, "(", verb[-1])
        if has_a_time and is_own and verb[-1] in before[-3:-1]:
            yield before + after


def _last_clause(words: Frame) -> Frame:
    """From the slot that the last relative clause hangs from, or else from the start."""
    at = max((at for at, word in enumerate(words) if word in RELATIVES), default=0)
    hosts = [word for word in words[:at] if word != ","]
    return (hosts[-1], *words[at:]) if hosts else words


def _verb_of(host: int, words: Frame) -> Frame:
    """The words from the verb on, if a slot is the subject of the last clause."""
    subject, *rest = _last_clause(words)
    rest = rest[rest[:1] == ["which"] :]
    has_another = any(a == "and" and isinstance(b, int) for a, b in pairwise(rest))
    is_verb = rest and rest[0] not in ("'s", ",", "where", "whose", "whom")
    return tuple(rest) if subject == host and is_verb and not has_another else ()
