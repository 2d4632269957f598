"""A trained model of members and subsets, and its file."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from reasoner.discourse.instances.constructions import Instantiation
from reasoner.discourse.instances.linking import Passage
from reasoner.discourse.instances.phrases import Phrase
from reasoner.errors import InputError
from reasoner.learning import files
from reasoner.learning.linear import Classifier
from reasoner.learning.sets.features import Describer
from reasoner.resources import GRAMMARS

LINKED, UNLINKED = "instance", "none"
THRESHOLD = 0.2
"""Few pairs are linked, so few probabilities are high."""

_KIND, _FORMAT = "sets", 1


def scope_of(whole: Phrase, item: Phrase) -> str:
    return "within" if whole.sentence == item.sentence else "across"


@dataclass(frozen=True)
class SetModel:
    """A classifier for pairs within a sentence, and one for pairs across two."""

    classifiers: Mapping[str, Classifier]

    def links(self, passage: Passage, threshold: float = THRESHOLD) -> Iterator[Instantiation]:
        """Judge the pairs that the rules leave open."""
        describe = Describer(passage)
        for whole, item in passage.open_pairs():
            if classifier := self.classifiers.get(scope_of(whole, item)):
                confidence = classifier.predict(describe(whole, item)).get(LINKED, 0.0)
                if confidence >= threshold:
                    yield Instantiation(whole, item, "classifier", round(confidence, 3))

    def dumps(self) -> bytes:
        content = {scope: each.to_json() for scope, each in self.classifiers.items()}
        return files.dumps(_KIND, _FORMAT, {"classifiers": content})

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> SetModel:
        file = os.fspath(path)
        content = files.loads(files.read(path), file, _KIND, _FORMAT).get("classifiers")
        if not isinstance(content, dict):
            raise InputError('the model is damaged: it has no "classifiers"', file=file)
        try:
            return cls({scope: Classifier.from_json(each) for scope, each in content.items()})
        except ValueError as error:
            raise InputError(f"the model is damaged: {error}", file=file) from None


@cache
def shipped() -> SetModel:
    return SetModel.load(GRAMMARS / "sets.json")
