"""What the model sees of tokens, spans and pairs of units, in training and in use."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reasoner.english.parsing.features import vocabulary_key
from reasoner.english.parsing.network import Array
from reasoner.english.parsing.scores import TAGS, encode, score
from reasoner.english.ucca.constituents import LABELS, MAIN_RELATIONS, Constituent
from reasoner.english.ucca.sentence import Sentence
from reasoner.english.words.morphology import lemma
from reasoner.english.words.wordnet import Link, PartOfSpeech, senses

Indexes = NDArray[np.int64]

SLOT = 32
"""Each trait of a span or a pair is a number below this."""

_PARTS_OF_SPEECH: dict[str, PartOfSpeech] = {"N": "n", "V": "v", "J": "a", "R": "r"}
_LENGTHS = (1, 2, 3, 4, 5, 7, 10, 15, 25)
_DISTANCES = (-20, -10, -6, -3, -2, -1, 0, 1, 2, 3, 4, 7, 11, 20)
_EXPECTED_ARCS = (0.1, 0.5, 0.9, 1.02, 1.1, 1.3, 1.6, 1.9, 2.2, 3.2)
_SENSES = 3


class Features(NamedTuple):
    states: Array
    """For each token, the syntactic model's states."""
    names: list[list[str]]
    """For each token, what is true of it."""
    anchors: Indexes
    """For each span, in the order of `spans`: its first token, its last and its head."""
    traits: Indexes
    """For each span, its length and how it fits the tree."""


def spans(words: int) -> tuple[Indexes, Indexes]:
    """The starts and ends of all spans."""
    starts, ends = np.triu_indices(words + 1, 1)
    return starts, ends


def span_number(unit: Constituent, words: int) -> int:
    return unit.start * words - unit.start * (unit.start - 1) // 2 + unit.end - unit.start - 1


def describe(sentence: Sentence) -> Features:
    scores = score(sentence.tokens)
    tags = [TAGS[best] for best in scores.tags.argmax(axis=1)]
    names = [list(_names(sentence, index, tag)) for index, tag in enumerate(tags)]
    words = np.array(sentence.words)
    starts, ends = spans(len(words))
    arcs = np.array(sentence.heads)[words, None] == words
    leaving, entering = _crossings(arcs.astype(np.float32))
    likely_leaving, likely_entering = _crossings(np.exp(scores.arcs[words][:, words]))
    traits = [
        np.digitize(ends - starts, _LENGTHS),
        4 * np.minimum(leaving, 4) + np.minimum(entering, 3),
        np.digitize(likely_leaving, _EXPECTED_ARCS),
        np.digitize(likely_entering, _EXPECTED_ARCS),
        2 * (starts == 0) + (ends == len(words)),
    ]
    anchors = words[np.stack([starts, ends - 1, _heads(arcs)], axis=1)]
    return Features(encode(sentence.tokens), names, anchors, _in_slots(np.stack(traits, axis=1)))


def _names(sentence: Sentence, index: int, tag: str) -> Iterator[str]:
    word, role = vocabulary_key(sentence.tokens[index]), sentence.roles[index]
    base = lemma(word, tag)
    yield from (f"word {word}", f"lemma {base} {tag[0]}", f"ending {word[-3:]} {tag[0]}")
    yield from (f"tag {tag}", f"role {role}", f"role {role} {sentence.heads[index] > index}")
    below = (r for r, head in zip(sentence.roles, sentence.heads, strict=True) if head == index)
    yield from (f"has {each}" for each in sorted(set(below)))
    if tag[0] in _PARTS_OF_SPEECH and (found := senses(base, _PARTS_OF_SPEECH[tag[0]])):
        first = found[0]
        yield f"mostly {first.category}"
        yield from sorted({f"may be {sense.category}" for sense in found[:_SENSES]})
        yield from sorted(f"is a {sense.key}" for sense in {first, *first.ancestors()})
        yield from sorted(f"like {sense.key}" for sense in first.related(Link.SIMILAR_TO)[:1])
        yield from sorted({f"{tag[0]} from {s.category}" for s in first.related(Link.DERIVATION)})


def _crossings(arcs: Array) -> tuple[Array, Array]:
    """For each span, how many of its words have a head outside it, and the reverse."""
    starts, ends = spans(len(arcs))
    sums = np.pad(arcs.cumsum(axis=0).cumsum(axis=1), (1, 0))
    within = sums[ends, ends] - sums[starts, ends] - sums[ends, starts] + sums[starts, starts]
    return (ends - starts - within).astype(np.float32), sums[-1, ends] - sums[-1, starts] - within


def _heads(arcs: NDArray[np.bool_]) -> Indexes:
    """For each span, the word that has most others under it."""
    sizes = np.ones(len(arcs))
    for _ in arcs:
        sizes = 1 + sizes @ arcs
    heads = []
    for start in range(len(arcs)):
        best = start
        for last in range(start, len(arcs)):
            best = last if sizes[last] >= sizes[best] else best
            heads.append(best)
    return np.array(heads)


def scenes(units: Sequence[Constituent]) -> list[int]:
    parents = {unit.parent for unit in units if unit.label in (*MAIN_RELATIONS, "A")}
    return sorted(parent for parent in parents if parent is not None)


def candidates(units: Sequence[Constituent], scene: int) -> tuple[list[int], Indexes]:
    """The units that a Scene could have as a remote Participant, and the traits of each pair.

    The first is the Scene itself, which stands for the choices that need no other unit.
    """
    own, above = units[scene], _lineage(units, scene)
    inside = [unit.label for unit in units if unit.parent == scene]
    main = next((MAIN_RELATIONS.index(each) + 1 for each in inside if each in MAIN_RELATIONS), 0)
    shape = 6 * main + 2 * min(inside.count("A"), 2) + (inside[0] == "A")
    others = [
        index
        for index, unit in enumerate(units)
        if (unit.end <= own.start or unit.start >= own.end)
        and unit.label in ("A", "C", "S|A", "P|A")
    ]
    traits = []
    for index in (scene, *others):
        unit, path = units[index], _lineage(units, index)
        up, down = len(above - path), len(path - above)
        gap = unit.end - own.start - 1 if unit.end <= own.start else unit.start - own.end + 1
        siblings = [each.label for each in units[:index] if each.parent == unit.parent]
        is_late = any(label in MAIN_RELATIONS for label in siblings)
        traits.append(
            (
                LABELS.index(own.label),
                LABELS.index(unit.label),
                len(LABELS) if unit.parent is None else LABELS.index(units[unit.parent].label),
                shape,
                5 * min(up, 4) + min(down, 4),
                np.searchsorted(_DISTANCES, gap),
                2 * min(siblings.count(unit.label), 2) + is_late,
            )
        )
    return [scene, *others], _in_slots(np.array(traits))


def _lineage(units: Sequence[Constituent], index: int | None) -> set[int]:
    found = set()
    while index is not None:
        found.add(index)
        index = units[index].parent
    return found


def _in_slots(traits: Indexes) -> Indexes:
    """Number the traits so that one table can hold a vector for each."""
    return traits.astype(np.int64) + SLOT * np.arange(traits.shape[1])
