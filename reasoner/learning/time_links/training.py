"""Training both stages of a model of link types.

The second stage must learn how far to trust predictions, so it is shown those made for documents
that the first had not seen: Wolpert, "Stacked Generalization", 1992.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from reasoner.errors import InputError
from reasoner.formats.timeml import Document
from reasoner.learning.linear import Classifier, Examples, Features
from reasoner.learning.time_links.closure import closure_features
from reasoner.learning.time_links.model import LinkModel
from reasoner.learning.time_links.problems import Problem, problems_of

_INNER_FOLDS = 4
_TEXT_PENALTY, _CLOSURE_PENALTY = 10.0, 3.0
_FEWEST_TO_REVISE = 50


def learn_links(documents: Iterable[Document]) -> LinkModel:
    """Train on the typed links of documents, whose order does not matter."""
    return train(problems_of(documents))


def train(problems: Sequence[Problem]) -> LinkModel:
    scheme = _scheme(problems)
    text: dict[str, Classifier] = {}
    blind: list[dict[str, Classifier]] = [{} for _ in range(_INNER_FOLDS)]
    own = [[pair.features for pair in problem.pairs] for problem in problems]
    for kind, (folds, examples) in _by_kind(problems, own).items():
        text[kind] = examples.fit(_TEXT_PENALTY)
        for fold, stage in enumerate(blind):
            if any(others := [each != fold for each in folds]):
                stage[kind] = examples.fit(_TEXT_PENALTY, others)
    models = [LinkModel(scheme, stage, {}) for stage in blind]
    evidence = [
        closure_features(problem, models[place % _INNER_FOLDS].read(problem.untyped()))
        for place, problem in enumerate(problems)
    ]
    closure = {
        kind: examples.fit(_CLOSURE_PENALTY)
        for kind, (folds, examples) in _by_kind(problems, evidence).items()
        if len(folds) >= _FEWEST_TO_REVISE
    }
    return LinkModel(scheme, text, closure)


def _by_kind(
    problems: Sequence[Problem], features: Sequence[Sequence[Features]]
) -> dict[str, tuple[Sequence[int], Examples]]:
    """Gather each kind's examples, with the inner fold of each."""
    rows = defaultdict(list)
    for place, (problem, described) in enumerate(zip(problems, features, strict=True)):
        for pair, each in zip(problem.pairs, described, strict=True):
            if pair.label and each:
                rows[pair.kind].append((place % _INNER_FOLDS, each, pair.label))
    gathered: dict[str, tuple[Sequence[int], Examples]] = {}
    for kind in sorted(rows):
        folds, examples, labels = zip(*rows[kind], strict=True)
        gathered[kind] = folds, Examples(examples, labels)
    return gathered


def _scheme(problems: Sequence[Problem]) -> str:
    typed = [problem for problem in problems if any(pair.label for pair in problem.pairs)]
    if not typed:
        raise InputError("there is no TLINK with a relType to learn from")
    for problem in typed:
        if problem.scheme != typed[0].scheme:
            message = f"this is {problem.scheme}, but {typed[0].file} is {typed[0].scheme}"
            raise InputError(f"{message}; train a model for each", file=problem.file)
    return typed[0].scheme
