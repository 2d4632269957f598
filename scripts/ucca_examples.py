"""Annotated UCCA passages as examples for training."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from reasoner.english.ucca import features
from reasoner.english.ucca.constituents import CHAINS, LABELS, Constituent
from reasoner.english.ucca.sentence import analyse
from reasoner.ucca import Passage, Unit


class Choice(NamedTuple):
    """A Scene's options: no further Participant, an implicit one, or each candidate as remote."""

    spans: list[int]
    traits: features.Indexes
    is_right: list[bool]


class Example(NamedTuple):
    features: features.Features
    chains: features.Indexes
    choices: list[Choice]


def example(passage: Passage) -> Example:
    words = [token.position for token in passage.tokens if not token.is_punctuation]
    units, constituents = _constituents(passage, words)
    numbers = [features.span_number(each, len(words)) for each in constituents]
    labels = defaultdict(list)
    for number, each in zip(numbers, constituents, strict=True):
        labels[number].append(each.label)
    chains = np.zeros(len(features.spans(len(words))[0]), np.int64)
    for number, (outer, *inner) in labels.items():
        options = [*((outer, label) for label in reversed(inner)), (outer,)]
        chains[number] = CHAINS.index(next(each for each in options if each in CHAINS))
    choices = []
    for scene in features.scenes(constituents):
        found, traits = features.candidates(constituents, scene)
        edges = [edge for edge in units[scene].outgoing if edge.has("A")]
        remote = [units[i] in (edge.child for edge in edges if edge.is_remote) for i in found[1:]]
        implicit = any(edge.child.is_implicit for edge in edges) and not any(remote)
        is_right = [not implicit and not any(remote), implicit, *remote]
        choices.append(Choice([numbers[index] for index in found], traits, is_right))
    sentence = analyse([token.text for token in passage.tokens], words)
    return Example(features.describe(sentence), chains, choices)


def _constituents(passage: Passage, words: list[int]) -> tuple[list[Unit], list[Constituent]]:
    """A discontiguous unit is cut down to the stretch that holds its head."""
    found = []
    for unit in list(passage.root.walk())[1:]:
        if isinstance(unit, Unit) and (own := _words(unit, words)):
            start = end = _head(unit, words)
            while start - 1 in own:
                start -= 1
            while end in own:
                end += 1
            found.append((start, end, unit))
    found.sort(key=lambda each: (each[0], -each[1]))
    constituents: list[Constituent] = []
    for start, end, unit in found:
        parent = max((i for i, each in enumerate(constituents) if each.end >= end), default=None)
        both = (label for label in LABELS if set(label.split("|")) == set(unit.labels))
        constituents.append(Constituent(start, end, next(both, unit.labels[0]), parent))
    return [unit for _, _, unit in found], constituents


def _words(unit: Unit, words: list[int]) -> list[int]:
    return [words.index(token.position) for token in unit.tokens if not token.is_punctuation]


def _head(unit: Unit, words: list[int]) -> int:
    for child in unit.children("P", "S", "C", "H"):
        if child.parent is unit and _words(child, words):
            return _head(child, words)
    return _words(unit, words)[0]
