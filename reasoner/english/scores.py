"""Probabilities of tags and dependencies, by which the grammar's parses are ranked.

The model is a bidirectional LSTM with biaffine scorers: Dozat and Manning 2017, "Deep Biaffine
Attention for Neural Dependency Parsing". `scripts/train_scores.py` trains it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from reasoner.english.features import dictionary_features, spelling_features, vocabulary_key
from reasoner.errors import InputError, LimitError
from reasoner.resources import GRAMMARS

Array = NDArray[np.float32]

TAGS: tuple[str, ...] = (
    *("$", "''", ",", "-LRB-", "-RRB-", ".", ":", "``", "ADD", "AFX", "CC", "CD", "DT", "EX"),
    *("FW", "GW", "HYPH", "IN", "JJ", "JJR", "JJS", "LS", "MD", "NFP", "NN", "NNP", "NNPS"),
    *("NNS", "PDT", "POS", "PRP", "PRP$", "RB", "RBR", "RBS", "RP", "SYM", "TO", "UH", "VB"),
    *("VBD", "VBG", "VBN", "VBP", "VBZ", "WDT", "WP", "WP$", "WRB"),
)
RELATIONS: tuple[str, ...] = (
    *("acl", "acl:relcl", "advcl", "advmod", "amod", "appos", "aux", "aux:pass", "case", "cc"),
    *("cc:preconj", "ccomp", "compound", "compound:prt", "conj", "cop", "csubj", "dep", "det"),
    *("det:predet", "discourse", "dislocated", "expl", "fixed", "flat", "goeswith", "iobj"),
    *("list", "mark", "nmod", "nmod:poss", "nmod:unmarked", "nsubj", "nsubj:pass", "nummod"),
    *("obj", "obl", "obl:agent", "obl:unmarked", "orphan", "parataxis", "punct", "reparandum"),
    *("root", "vocative", "xcomp"),
)

WEIGHTS_FILE = GRAMMARS / "scores.npz"
FORMAT = 1
LAYERS = 3
UNKNOWN_WORD = 0
IMPOSSIBLE = -1e4  # finite, so that scores can be added and subtracted
MAX_WORDS = 500  # the table of relations grows with the square


@dataclass(frozen=True, slots=True, eq=False)
class Scores:
    """Log-probabilities for a sentence of n words. Head number n is the root."""

    tags: Array
    """Indexed by word, then by position in `TAGS`."""
    arcs: Array
    """Indexed by dependent, then by head."""
    relations: Array
    """Indexed by dependent, head and position in `RELATIONS`; given that the arc exists."""


def score(words: Sequence[str]) -> Scores:
    """Score every tag of every word, and every labelled arc between two words.

    >>> [TAGS[best] for best in score(["The", "pumps", "failed", "."]).tags.argmax(axis=1)]
    ['DT', 'NNS', 'VBD', '.']
    """
    if len(words) > MAX_WORDS:
        raise LimitError(f"a sentence may have {MAX_WORDS} words, and this has {len(words)}")
    return _model().score(words)


class Model:
    """The network's forward pass."""

    def __init__(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                arrays = dict(np.load(file, allow_pickle=False))
        except (OSError, ValueError, EOFError, BadZipFile) as error:
            raise InputError("cannot read this model; reinstall", file=str(path)) from error
        if arrays.pop("format", None) != FORMAT:
            raise InputError(f"expected a model in format {FORMAT}; reinstall", file=str(path))
        vocabulary = arrays.pop("vocabulary").tobytes().decode().split("\n")
        self._word_ids = {word: number for number, word in enumerate(vocabulary, start=1)}
        # Each matrix is stored as bytes, with a scale for each row.
        self._weights: dict[str, Array] = {
            name: array * arrays[f"{name}.scale"]
            for name, array in arrays.items()
            if not name.endswith(".scale")
        }

    def score(self, words: Sequence[str]) -> Scores:
        states = np.vstack([*map(self._embed, words), self._weights["root"]])
        for layer in range(LAYERS):
            states = self._bilstm(f"lstms.{layer}", states)
        tags = self._linear("tags", self._hidden("tag_hidden", states[:-1]))
        arcs = self._biaffine("arcs", states)[..., 0]
        np.fill_diagonal(arcs, IMPOSSIBLE)
        relations = self._biaffine("relations", states)
        return Scores(_log_softmax(tags), _log_softmax(arcs), _log_softmax(relations))

    def _embed(self, word: str) -> Array:
        word_id = self._word_ids.get(vocabulary_key(word), UNKNOWN_WORD)
        spelling = self._weights["spellings.weight"][spelling_features(word)].sum(axis=0)
        dictionary = self._linear("dictionary", np.array(dictionary_features(word), np.float32))
        return np.concatenate([self._weights["words.weight"][word_id], spelling, dictionary])

    def _linear(self, name: str, inputs: Array) -> Array:
        return inputs @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _hidden(self, name: str, inputs: Array) -> Array:
        outputs = self._linear(name, inputs)
        return np.maximum(outputs, outputs / 10)

    def _bilstm(self, name: str, inputs: Array) -> Array:
        forward = self._lstm(name, "l0", inputs)
        backward = self._lstm(name, "l0_reverse", inputs[::-1].copy())
        return np.hstack([forward, backward[::-1]])

    def _lstm(self, name: str, direction: str, inputs: Array) -> Array:
        entry, recurrence, entry_bias, recurrence_bias = (
            self._weights[f"{name}.{part}_{direction}"]
            for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        state = cell = np.zeros(recurrence.shape[1], np.float32)
        states = []
        for drive in inputs @ entry.T + entry_bias + recurrence_bias:
            gates = (drive + recurrence @ state).reshape(4, -1)
            admit, keep, _, emit = 0.5 + 0.5 * np.tanh(0.5 * gates)  # the logistic function
            cell = keep * cell + admit * np.tanh(gates[2])
            state = emit * np.tanh(cell)
            states.append(state)
        return np.array(states)

    def _biaffine(self, name: str, states: Array) -> Array:
        dependents = self._hidden(f"{name}.dependent", states[:-1])
        heads = self._hidden(f"{name}.head", states)
        heads = np.hstack([heads, np.ones((len(heads), 1), np.float32)])
        forms = self._linear(f"{name}.form", dependents)
        labels = forms.shape[1] // heads.shape[1]
        return heads @ forms.reshape(len(dependents), labels, heads.shape[1]).transpose(0, 2, 1)


@cache
def _model() -> Model:
    return Model(WEIGHTS_FILE)


def _log_softmax(logits: Array) -> Array:
    shifted: Array = logits - logits.max(axis=-1, keepdims=True)
    shifted -= np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return shifted
