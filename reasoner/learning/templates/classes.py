"""The classes that best describe an entity (Duma and Klein 2013)."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

_KEPT, _DIVISOR_FOR_ONE_WORD = 5, 1.5


def best_classes(labels: Sequence[str], first_sentence: str) -> list[str]:
    """Prefer the classes whose words recur in the other labels and in the text.

    >>> best_classes(["agent", "tennis player", "person"], "Bo is a tennis player.")[0]
    'tennis player'
    """
    bag = Counter(_words(" ".join([*labels, first_sentence])))

    def score(label: str) -> float:
        words = _words(label)
        return sum(bag[word] for word in words) / max(len(words), _DIVISOR_FOR_ONE_WORD)

    return sorted(labels, key=lambda label: -score(label))[:_KEPT]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
