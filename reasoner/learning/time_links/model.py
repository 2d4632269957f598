"""A trained model of link types: its two stages, its file, and labelling with it."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from reasoner.errors import InputError
from reasoner.formats.timeml import Document
from reasoner.formats.timeml.variants import During, relations
from reasoner.learning import files
from reasoner.learning.linear import Belief, Classifier
from reasoner.learning.time_links.closure import closure_features
from reasoner.learning.time_links.decoding import Choice, decode
from reasoner.learning.time_links.problems import Problem, problem_of, without_conflicts
from reasoner.temporal import Constraint

_KIND, _FORMAT = "time-links", 1


@dataclass(frozen=True)
class LinkModel:
    """For each kind of pair, a classifier of its text, and one that revises it by closure."""

    scheme: str
    text: Mapping[str, Classifier]
    closure: Mapping[str, Classifier]

    def label(self, document: Document) -> Document:
        """Give the untyped links the most probable types that can hold with all that is stated."""
        problem = problem_of(document)
        if problem.scheme != self.scheme:
            message = f"this is {problem.scheme}, but the model gives the relTypes of {self.scheme}"
            raise InputError(f"{message}; train one on {problem.scheme}", file=document.file)
        labels = consistent_labels(problem, self.revise(problem, self.read(problem)))
        pairs = zip(problem.pairs, labels, strict=True)
        return document.with_types(
            {pair.lid: label for pair, label in pairs if pair.lid and label and not pair.label}
        )

    def read(self, problem: Problem) -> list[Belief]:
        """Judge each pair by its text alone. Of a kind that was never seen, believe nothing."""
        return [
            {pair.label: 1.0}
            if pair.label
            else self.text[pair.kind].predict(pair.features)
            if pair.kind in self.text
            else {}
            for pair in problem.pairs
        ]

    def revise(self, problem: Problem, beliefs: Sequence[Belief]) -> list[Belief]:
        """Judge each untyped link again, in the light of the beliefs about the others."""
        evidence = closure_features(problem, beliefs)
        return [
            self.closure[pair.kind].predict(features)
            if features and not pair.label and pair.kind in self.closure
            else belief
            for pair, belief, features in zip(problem.pairs, beliefs, evidence, strict=True)
        ]

    def dumps(self) -> bytes:
        stages = {
            name: {kind: classifier.to_json() for kind, classifier in stage.items()}
            for name, stage in (("text", self.text), ("closure", self.closure))
        }
        return files.dumps(_KIND, _FORMAT, {"scheme": self.scheme, **stages})

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> LinkModel:
        return cls.loads(files.read(path), os.fspath(path))

    @classmethod
    def loads(cls, data: bytes, file: str) -> LinkModel:
        content = files.loads(data, file, _KIND, _FORMAT)
        if not isinstance(scheme := content.get("scheme"), str):
            raise InputError('the model is damaged: it has no "scheme"', file=file)
        return cls(scheme, *(_stage(name, content.get(name), file) for name in ("text", "closure")))


def consistent_labels(problem: Problem, beliefs: Sequence[Belief]) -> list[str | None]:
    """Label each pair: as stated if it is typed, and with None if it is no link or nothing fits."""
    pairs, meanings = problem.pairs, problem.meanings
    stated = [Constraint(each[0], meanings[each.label], each[1]) for each in pairs if each.label]
    choices = {
        place: Choice(pair.first, pair.second, beliefs[place])
        for place, pair in enumerate(pairs)
        if pair.lid and not pair.label
    }
    labels = decode([*choices.values()], meanings, without_conflicts([*problem.values, *stated]))
    chosen = dict(zip(choices, labels, strict=True))
    return [chosen.get(place, pair.label) for place, pair in enumerate(pairs)]


def _stage(name: str, data: object, file: str) -> dict[str, Classifier]:
    if not isinstance(data, dict):
        raise InputError(f'the model is damaged: it has no "{name}" stage', file=file)
    stage = {}
    for kind, each in data.items():
        try:
            stage[kind] = Classifier.from_json(each)
            if unknown := sorted({*stage[kind].labels} - relations(During.EQUALS).keys()):
                raise ValueError(f"{unknown[0]} is no relType")
        except ValueError as error:
            raise InputError(
                f"the model is damaged at {name}, {kind}: {error}", file=file
            ) from None
    return stage
