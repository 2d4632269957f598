"""Probabilities of the labels of every span, and of each Scene's unspoken Participant.

A span is scored from an LSTM's states at its edges (Stern, Andreas and Klein 2017, "A Minimal
Span-Based Neural Constituency Parser") and at its head. `scripts/train_ucca.py` trains it.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from reasoner.english.parsing.network import Array, Network, log_softmax
from reasoner.english.ucca.features import Features, Indexes
from reasoner.resources import GRAMMARS

WEIGHTS_FILE = GRAMMARS / "ucca.npz"
FORMAT = 1
_PARTS = 5


def rows(anchors: Indexes) -> Indexes:
    """Where each span finds its vectors, in a table that has five for each token and each margin.

    They are those of the tokens on either side of its two edges, and that of its head.
    """
    first, last, head = anchors.T + 1
    tokens: Indexes = np.stack([first - 1, first, last, last + 1, head], axis=1)
    return tokens * _PARTS + np.arange(_PARTS)


class Model(Network):
    def spans(self, features: Features) -> Array:
        """A vector for each span."""
        bags = ([self._word_ids[n] for n in each if n in self._word_ids] for each in features.names)
        names = np.array([self._weights["names.weight"][bag].sum(axis=0) for bag in bags])
        inputs = np.hstack([self._linear("states", features.states), names])
        parts = self._linear("anchors", np.hstack([self._bilstm("lstm", inputs), inputs]))
        table = np.pad(parts, ((1, 1), (0, 0))).reshape(-1, parts.shape[1] // _PARTS)
        traits = self._weights["span_traits.weight"][features.traits].sum(axis=1)
        return _rectified(table[rows(features.anchors)].sum(axis=1) + traits)

    def chains(self, spans: Array) -> Array:
        """For each span, the probability of each of `CHAINS`."""
        return np.exp(log_softmax(self._linear("chains", _rectified(self._linear("span", spans)))))

    def participants(self, candidates: Array, traits: Indexes) -> Array:
        """The probabilities of none, of an implicit one, and of each candidate after the Scene."""
        pairs = self._linear("scene", candidates[0]) + self._linear("candidate", candidates)
        pairs += self._weights["pair_traits.weight"][traits].sum(axis=1)
        scores = self._linear("choices", _rectified(pairs))
        return np.exp(log_softmax(np.concatenate([scores[0, :2], scores[1:, 2]])))


@cache
def shipped() -> Model:
    return Model(WEIGHTS_FILE, FORMAT)


def _rectified(inputs: Array) -> Array:
    return np.maximum(inputs, np.float32(0))
