"""What a line break means where no full stop precedes it: a wrap, or the end of something."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from reasoner.english.segmentation.abbreviations import LEADING, OPENERS, UNFINISHED
from reasoner.english.segmentation.tokens import tokenize
from reasoner.english.words.morphology import lemma, possible_tags, readings

_STOP = re.compile(r"""[.?!…]["'”’»)\]]*$""")
_FINITE_TAGS = {"MD", "VBD", "VBP", "VBZ"}
_CREDIBLE = 0.05  # low, since a statement taken for a title would not be read
_LONGEST_TITLE = 16  # words
_NARROWEST_WRAP = 30  # characters
_WIDEST_SHORT_LINE = 60  # characters

Line = Sequence[str]


def has_stop(words: Line) -> bool:
    """Whether words end in a full stop, a question mark or the like."""
    return _STOP.search(words[-1][-8:]) is not None


def hard_breaks(lines: Sequence[Line]) -> list[int]:
    """Find the lines of a paragraph that start afresh although no full stop precedes them.

    In doubt a break is a wrap: two sentences glued together are merely unread, while half a
    sentence may say something false.

    >>> hard_breaks([["Orchard", "Notes"], ["Bo", "watered", "the"], ["Bramley", "trees."]])
    [1]
    """
    width = max(_NARROWEST_WRAP, *(len(" ".join(line)) for line in lines))
    is_punctuated = has_stop(lines[-1])
    breaks: list[int] = []
    starts_afresh = True
    for number in range(1, len(lines)):
        line, following = lines[number - 1], lines[number]
        if has_stop(line) or _is_unfinished(line):
            is_break = False
        elif not is_punctuated:
            is_full = len(" ".join([*line, following[0]])) > max(width, _WIDEST_SHORT_LINE)
            is_break = _opens_sentence(following) if is_full else _start_alike(line, following)
        else:
            is_break = _opens_sentence(following) or (
                starts_afresh and _stops_short(line, following, width)
            )
        if is_break:
            breaks.append(number)
        starts_afresh = is_break or (has_stop(line) and line[-1] not in LEADING)
    return breaks


def is_title(words: Line) -> bool:
    """Whether words without a full stop name a topic, and state nothing."""
    if has_stop(words) or len(words) > _LONGEST_TITLE or words[-1].endswith(":"):
        return False
    minor = UNFINISHED - {"is", "are", "was", "were", "has", "have", "had", "said", "says"}
    is_title_case = all(word in minor or not word.islower() for word in words)
    return (is_title_case and not "".join(words).isupper()) or not _has_finite_verb(words)


def _has_finite_verb(words: Line) -> bool:
    """Whether a word after the first may well be a finite verb."""
    tokens = [token.text for token in tokenize(" ".join(words))]
    if any(_likeliest_tag(token) in _FINITE_TAGS for token in tokens[1:]):
        return True
    # The tagger takes "Pumps leak" for a compound, but compounds seldom start with a plural.
    if any(
        lemma(subject, "NNS") != subject.lower() and "VBP" in (possible_tags(verb) or {"VBP"})
        for subject, verb in pairwise(tokens)
        if verb.islower() and verb not in UNFINISHED
    ):
        return True
    from reasoner.english.parsing import scores  # loads numpy, and most texts never come here

    finite = [scores.TAGS.index(tag) for tag in _FINITE_TAGS]
    tags = scores.score([*tokens[: scores.MAX_WORDS - 1], "."]).tags
    return bool((tags[1:, finite] > math.log(_CREDIBLE)).any())


def _likeliest_tag(word: str) -> str:
    return next((reading.tag for reading in readings(word)), "")


def _is_unfinished(line: Line) -> bool:
    return line[-1] in UNFINISHED or line[-1].endswith((*",;:-–—&(", "'s", "’s"))


def _start_alike(line: Line, following: Line) -> bool:
    """In a paragraph without full stops, whether the next line starts as a sentence would."""
    if not following[0][0].islower():
        return True
    is_continuation = following[0] in UNFINISHED and following[0].title() not in OPENERS
    is_continuation |= following[0] in ("and", "but", "if", "that", "when", "which", "who")
    is_continuation |= _likeliest_tag(following[0]).startswith("VB")
    return line[0][0].islower() and not is_continuation and _has_finite_verb(following)


def _opens_sentence(line: Line) -> bool:
    # A second capital may be a name: "The Reaper".
    return line[0] in OPENERS and len(line) > 1 and line[1].islower() and line[0] != "A"


def _stops_short(line: Line, following: Line, width: int) -> bool:
    """Whether a line ends though the next word, a capitalised one, would have fitted on it."""
    length = len(" ".join(line))
    return (
        length < _WIDEST_SHORT_LINE
        and length + 1 + len(following[0]) <= width
        and not following[0][0].islower()
        and not any(has_stop([word]) and word not in LEADING for word in line)
        and (is_title(line) or following[0] in OPENERS or _is_clause(line, following))
    )


def _is_clause(line: Line, following: Line) -> bool:
    """Whether each of two lines has a verb of its own, and the first awaits no object."""
    awaits_object = _likeliest_tag(line[-1]).startswith("VB")
    return line[-1].islower() and not awaits_object and _has_finite_verb(following)
