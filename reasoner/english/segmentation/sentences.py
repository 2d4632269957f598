"""Paragraphs to sentences."""

import re

from reasoner.english.segmentation.abbreviations import (
    CONTINUATIONS,
    LEADING,
    OPENERS,
    REPORTING,
    TRAILING,
)
from reasoner.english.segmentation.tokens import Token, tokenize
from reasoner.english.words.morphology import possible_tags, readings

_CLOSERS = {"(": ")", "[": "]", '"': '"', "'": "'", "``": "''", "«": "»"}
_CLOSING_MARKS = frozenset(_CLOSERS.values())

# "LEEDS, Nov. 21 (Newswire) --" heads a news report, and is no part of its first sentence.
_PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_DATELINE = re.compile(
    r"(?:[A-Z][\w.]{0,30},? ){1,5}(?:\d\d? )?\([A-Z][\w ]{1,30}\) ?(?:--?|[–—])(?= [A-Z\"])"
)


def split(paragraph: str) -> list[tuple[int, int]]:
    """Find the span of each sentence.

    A quotation or bracket is never cut: a sentence taken out of one would seem to be asserted.

    >>> split("Dr. Bo joined Acme Ltd. The firm grew.")
    [(0, 23), (24, 38)]
    """
    tokens = tokenize(paragraph)
    closers = _pair_marks(tokens)
    dateline = _DATELINE.match(paragraph)
    spans = []
    first = enclosed_until = stop = 0
    for index, token in enumerate(tokens):
        enclosed_until = max(enclosed_until, closers.get(index, 0))
        if token.text not in _CLOSING_MARKS:
            stop = index
        is_last = index == len(tokens) - 1 or (dateline and token.end == dateline.end())
        if is_last or (index >= enclosed_until and _ends(tokens, stop, index)):
            spans.append((tokens[first].start, token.end))
            first = stop = index + 1
    return spans


def split_text(text: str) -> list[tuple[int, int]]:
    """Like `split`, for a text in which blank lines part the paragraphs."""
    return [
        (paragraph.start() + start, paragraph.start() + end)
        for paragraph in _PARAGRAPH.finditer(text)
        for start, end in split(paragraph[0])
    ]


def _pair_marks(tokens: list[Token]) -> dict[int, int]:
    """Map the index of each opening quote or bracket to that of its partner, if it has one."""
    pairs = {}
    awaited: dict[str, list[int]] = {closer: [] for closer in _CLOSING_MARKS}
    for index, token in enumerate(tokens):
        before = tokens[index - 1]
        starts_word = index == 0 or before.end < token.start or before.text in "([:—"
        if token.text in _CLOSERS and (starts_word or token.text not in _CLOSING_MARKS):
            awaited[_CLOSERS[token.text]].append(index)
        elif awaited.get(token.text):
            pairs[awaited[token.text].pop()] = index
    return pairs


def _ends(tokens: list[Token], stop: int, last: int) -> bool:
    """Whether a sentence ends at `last`, where only closing marks follow `stop`."""
    mark = tokens[stop].text
    if mark[-1] not in ".?!…":
        return False
    is_touching = tokens[last].end == tokens[last + 1].start
    ahead = [token.text for token in tokens[last + 1 : last + 5] if token.text not in _CLOSERS]
    following = ahead[0] if ahead else ""
    if is_touching and not (mark == "." and tokens[last + 1].text.istitle()):
        return False
    if following.startswith((",", ";", ":", ".", "?", "!")):
        return False
    if stop < last:
        is_reported = mark[-1] in "?!" and not REPORTING.isdisjoint(ahead[:3])
        is_aside = tokens[last].text in ")]" and mark != "." and following not in OPENERS
        return following[:1].isupper() and not is_reported and not is_aside
    if mark == "." or mark[-1] in "?!":
        return True
    if not mark.strip(".…") or mark in TRAILING:
        return following[:1].isupper() and following not in TRAILING | CONTINUATIONS
    if mark in LEADING:
        return False
    is_initial = len(mark) == 2 and stop > 0
    return following in OPENERS or (is_initial and _is_label(tokens[stop - 1].text, following))


def _is_label(before: str, after: str) -> bool:
    """Tell "vitamin C. Oranges" from "met C. Pike" by the words on either side of the letter."""
    follows_noun = [reading.tag for reading in readings(before)[:1]] == ["NN"]
    tags = possible_tags(after)
    return follows_noun and after.istitle() and bool(tags) and "NNP" not in tags
