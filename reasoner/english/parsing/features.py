"""What the statistical model sees of a word, in training and in use."""

import math
import re
import zlib

from reasoner.english.words.morphology import readings

SPELLING_BUCKETS = 8192
DICTIONARY_TAGS = (
    *("NN", "NNS", "NNP", "JJ", "JJR", "JJS", "RB", "RBR", "RBS"),
    *("VB", "VBP", "VBZ", "VBD", "VBN", "VBG"),
)


def vocabulary_key(word: str) -> str:
    """Fold case and digits."""
    return re.sub(r"\d", "0", word.lower())


def spelling_features(word: str) -> list[int]:
    """Hash a word's shape, prefixes and suffixes (Weinberger et al. 2009)."""
    classes = (
        "X" if char.isupper() else "x" if char.isalpha() else "0" if char.isdigit() else char
        for char in word
    )
    shape = re.sub(r"(.)\1{2,}", r"\1\1", "".join(classes))
    key = vocabulary_key(word)
    parts = (shape, shape[:1], key[:2], key[:3], key[-1:], key[-2:], key[-3:], key[-4:])
    return [
        zlib.crc32(f"{slot}{part}".encode(errors="replace")) % SPELLING_BUCKETS
        for slot, part in enumerate(parts)
    ]


def dictionary_features(word: str) -> list[float]:
    """For each open-class tag: whether the word can have it, how often, and how dominantly."""
    weights = dict.fromkeys(DICTIONARY_TAGS, 0)
    for reading in readings(word):
        weights[reading.tag] += reading.frequency + 1
    greatest = max(1, *weights.values())
    return [
        feature
        for weight in weights.values()
        for feature in (float(weight > 0), math.log1p(weight) / 5, weight / greatest)
    ]
