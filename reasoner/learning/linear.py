"""Multinomial logistic regression over named features. Only fitting needs scikit-learn."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from reasoner.errors import ReasonerError

Features: TypeAlias = Mapping[str, float]
Belief: TypeAlias = dict[str, float]
"""The probability of each label."""

_DECIMALS = 4
_FEWEST_SIGHTINGS = 2
_LARGEST_WEIGHT = 1e6


@dataclass(frozen=True, eq=False)
class Classifier:
    labels: tuple[str, ...]
    rows: Mapping[str, int]
    """Each feature's row in `weights`, which has a column for each label."""
    weights: NDArray[np.float64]
    bias: NDArray[np.float64]

    def predict(self, features: Features) -> Belief:
        known = [name for name in features if name in self.rows]
        values = np.array([features[name] for name in known])
        scores = self.bias + values @ self.weights[[self.rows[name] for name in known]]
        odds = np.exp(scores - scores.max())
        return dict(zip(self.labels, (odds / odds.sum()).tolist(), strict=True))

    def to_json(self) -> dict[str, Any]:
        weights = {name: self.weights[row].tolist() for name, row in self.rows.items()}
        return {"labels": [*self.labels], "bias": self.bias.tolist(), "weights": weights}

    @classmethod
    def from_json(cls, data: object) -> Classifier:
        """Raise ValueError, naming the fault, unless `to_json` could have made this."""
        match data:
            case {"labels": [_, *_] as labels, "bias": bias, "weights": dict(weights)}:
                if not all(isinstance(label, str) for label in labels):
                    raise ValueError("each label must be a string")
                for name, row in (("bias", bias), *weights.items()):
                    if not _is_row(row, len(labels)):
                        raise ValueError(f'"{name}" must have {len(labels)} weights, one a label')
                table = np.array([*weights.values()], float).reshape(-1, len(labels))
                rows = {name: row for row, name in enumerate(weights)}
                return cls(tuple(labels), rows, table, np.array(bias, float))
        raise ValueError('expected "labels", "bias" and "weights"')


class Examples:
    """Labelled examples, laid out once so that classifiers can be fitted to several parts."""

    def __init__(self, features: Sequence[Features], labels: Sequence[str]) -> None:
        try:
            from sklearn.feature_extraction import DictVectorizer
        except ImportError:
            message = "learning needs scikit-learn: pip install 'semantic-reasoner[learn]'"
            raise ReasonerError(message) from None
        vectorizer = DictVectorizer()
        matrix = vectorizer.fit_transform({"": 1.0, **each} for each in features)
        (kept,) = np.nonzero(matrix.getnnz(axis=0) >= min(_FEWEST_SIGHTINGS, len(labels)))
        self._rows = {vectorizer.feature_names_[column]: row for row, column in enumerate(kept)}
        self._matrix, self._labels = matrix[:, kept], np.array(labels)

    def fit(self, penalty: float, chosen: Sequence[bool] | None = None) -> Classifier:
        """Fit the chosen examples, or all. `penalty` weighs the squares of the weights."""
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.linear_model import LogisticRegression

        part = slice(None) if chosen is None else np.array(chosen)
        labels = tuple(sorted(set(self._labels[part].tolist())))
        weights, bias = np.zeros((len(self._rows), len(labels))), np.zeros(len(labels))
        if len(labels) > 1:
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                fitted = LogisticRegression(C=1 / penalty, tol=1e-3, solver="newton-cg")
                fitted.fit(self._matrix[part], self._labels[part])
            # Of two labels, scikit-learn scores only the second.
            scored = slice(-len(fitted.intercept_), None)
            weights[:, scored], bias[scored] = fitted.coef_.T, fitted.intercept_
        return Classifier(labels, self._rows, weights.round(_DECIMALS), bias.round(_DECIMALS))


def _is_row(row: object, length: int) -> bool:
    return (
        isinstance(row, list)
        and len(row) == length
        and all(isinstance(each, int | float) and abs(each) < _LARGEST_WEIGHT for each in row)
    )
