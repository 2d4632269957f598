"""Training a model of members and subsets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from reasoner.discourse.instances.phrases import Phrase
from reasoner.english.parsing.rough import rough_tree
from reasoner.errors import InputError
from reasoner.learning.linear import Classifier, Examples, Features
from reasoner.learning.sets.annotations import Annotation
from reasoner.learning.sets.features import Describer
from reasoner.learning.sets.model import LINKED, UNLINKED, SetModel, scope_of
from reasoner.learning.sets.texts import Text

_PENALTY = 5.0
_MOST_WEIGHTS = 3000


def learn_sets(annotations: Iterable[Annotation]) -> SetModel:
    return train((each, Text(each.text, rough_tree)) for each in annotations)


def train(texts: Iterable[tuple[Annotation, Text]]) -> SetModel:
    features: dict[str, list[Features]] = defaultdict(list)
    labels: dict[str, list[str]] = defaultdict(list)
    for annotation, text in texts:
        describe = Describer(text)
        for whole, item, is_linked in judged_pairs(annotation, text):
            features[scope := scope_of(whole, item)].append(describe(whole, item))
            labels[scope].append(LINKED if is_linked else UNLINKED)
    scopes = [scope for scope in sorted(labels) if len({*labels[scope]}) == 2]
    if not scopes:
        raise InputError(
            "learning needs pairs of noun phrases that are linked, and some that are not"
        )
    return SetModel({s: _pruned(Examples(features[s], labels[s]).fit(_PENALTY)) for s in scopes})


def entities_of(annotation: Annotation, text: Text) -> dict[Phrase, str]:
    found = ((text.phrase_at(*span), entity) for span, entity in annotation.entities.items())
    return {phrase: entity for phrase, entity in found if phrase}


def judged_pairs(annotation: Annotation, text: Text) -> Iterator[tuple[Phrase, Phrase, bool]]:
    """Yield each candidate set and item that the annotation speaks for."""
    entities = entities_of(annotation, text)
    for item in (each for sentence in text.candidates for each in sentence if each in entities):
        for whole in (each for each in text.near(item) if each.is_plural and each in entities):
            pair = entities[whole], entities[item]
            if annotation.only in (None, pair):
                yield whole, item, pair in annotation.links


def _pruned(classifier: Classifier) -> Classifier:
    """Keep the largest weights, so that the file is small."""
    sizes = np.abs(classifier.weights).sum(axis=1)
    names = sorted(classifier.rows, key=lambda name: (-sizes[classifier.rows[name]], name))
    kept = sorted(names[:_MOST_WEIGHTS])
    weights = classifier.weights[[classifier.rows[name] for name in kept]]
    rows = {name: row for row, name in enumerate(kept)}
    return Classifier(classifier.labels, rows, weights, classifier.bias)
