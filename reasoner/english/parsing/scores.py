"""Probabilities of tags and dependencies, by which the grammar's parses are ranked.

The model is a bidirectional LSTM with biaffine scorers: Dozat and Manning 2017, "Deep Biaffine
Attention for Neural Dependency Parsing". `scripts/train_scores.py` trains it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from reasoner.english.parsing.features import dictionary_features, spelling_features, vocabulary_key
from reasoner.english.parsing.network import Array, Network, log_softmax
from reasoner.errors import LimitError
from reasoner.resources import GRAMMARS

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


def encode(words: Sequence[str]) -> Array:
    """What each layer of the network makes of each word, side by side, for other models to read."""
    return np.hstack(_model().layers(words))[:-1]


class Model(Network):
    def __init__(self, path: Path) -> None:
        super().__init__(path, FORMAT)

    def layers(self, words: Sequence[str]) -> list[Array]:
        found = [np.vstack([*map(self._embed, words), self._weights["root"]])]
        for layer in range(LAYERS):
            found.append(self._bilstm(f"lstms.{layer}", found[-1]))
        return found

    def score(self, words: Sequence[str]) -> Scores:
        states = self.layers(words)[-1]
        tags = self._linear("tags", self._hidden("tag_hidden", states[:-1]))
        arcs = self._biaffine("arcs", states)[..., 0]
        np.fill_diagonal(arcs, IMPOSSIBLE)
        relations = self._biaffine("relations", states)
        return Scores(log_softmax(tags), log_softmax(arcs), log_softmax(relations))

    def _embed(self, word: str) -> Array:
        word_id = self._word_ids.get(vocabulary_key(word), UNKNOWN_WORD)
        spelling = self._weights["spellings.weight"][spelling_features(word)].sum(axis=0)
        dictionary = self._linear("dictionary", np.array(dictionary_features(word), np.float32))
        return np.concatenate([self._weights["words.weight"][word_id], spelling, dictionary])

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
