"""The forward pass of the layers that the shipped models are made of, named as in PyTorch."""

from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from reasoner.errors import InputError

Array = NDArray[np.float32]


class Network:
    """A vocabulary, numbered from 1, and weights."""

    def __init__(self, path: Path, version: int) -> None:
        try:
            with path.open("rb") as file:
                arrays = dict(np.load(file, allow_pickle=False))
        except (OSError, ValueError, EOFError, BadZipFile) as error:
            raise InputError("cannot read this model; reinstall", file=str(path)) from error
        if arrays.pop("format", None) != version:
            raise InputError(f"expected a model in format {version}; reinstall", file=str(path))
        vocabulary = arrays.pop("vocabulary").tobytes().decode().split("\n")
        self._word_ids = {word: number for number, word in enumerate(vocabulary, start=1)}
        # Each matrix is stored as bytes, with a scale for each row.
        self._weights: dict[str, Array] = {
            name: array * arrays[f"{name}.scale"]
            for name, array in arrays.items()
            if not name.endswith(".scale")
        }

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


def log_softmax(logits: Array) -> Array:
    shifted: Array = logits - logits.max(axis=-1, keepdims=True)
    shifted -= np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return shifted
