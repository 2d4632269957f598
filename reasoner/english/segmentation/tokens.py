"""Sentences to tokens, in the conventions of Universal Dependencies for English."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from reasoner.english.segmentation.abbreviations import (
    BEFORE_NUMBER,
    LEADING,
    MEDIAL,
    PREFIXES,
    TRAILING,
)

STRAIGHT_QUOTES = str.maketrans("‘’ʼ“”„", "'''\"\"\"")

# Each character stands for one, so that offsets hold: hyphens, and spaces of no width.
_PLAIN = STRAIGHT_QUOTES | str.maketrans("\u2010\u2011\u200b\u2060\ufeff", "--   ")
_SOFT_HYPHEN = "\xad"

_MULTIPLES = {"mn": "million", "bn": "billion", "tn": "trillion"}
_MULTIPLES_OF_MONEY = _MULTIPLES | dict.fromkeys("mM", "million") | dict.fromkeys("kK", "thousand")


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))


_LETTER = r"[^\W\d_]"
_PART = rf"[\w\u0300-\u036f{_SOFT_HYPHEN}]"
_CLITIC = rf"(?i:n't|'(?:s|re|ve|ll|d|m))(?!{_PART})"
_WORD = rf"{_PART}(?:(?!{_CLITIC})(?:{_PART}|'(?={_LETTER})))*+"

# The first alternative that matches wins. Each either consumes what it scans or scans a bounded
# stretch, so the time is linear.
_TOKEN = re.compile(
    rf"""
      (?:(?i:https?|ftp)://|www\.) [^\s<>"]* [\w/=\#]               # URL
    | \w[\w.+-]{{0,63}}+ @ [\w-]{{1,63}}+ (?:\.[\w-]+)++            # e-mail address
    | (?:{_any_of(LEADING | TRAILING | MEDIAL)}) (?!{_LETTER}\.)
    | (?:{_any_of(BEFORE_NUMBER)}) (?=\s?\d)
    | (?:[A-Za-z]\.){{2,8}} (?!\w)                                  # U.S.
    | (?:[A-Z]\.){{1,8}}[A-Z] (?![\w.])                             # "U.S" without its last stop
    | [A-Z]\. (?=\s{{1,8}}{_LETTER})                                # an initial
    | \d{{4}}-\d\d-\d\d (?:T\d\d(?::\d\d){{1,2}}(?:\.\d{{1,9}})?(?:Z|[+-]\d\d:?\d\d)?)? (?!\w)
    | (?:\d{{1,2}}(?:[:.]\d\d)?) (?=(?i:[ap]m\b|[ap]\.m\.))         # 5 in 5pm
    | \d{{1,9}}+ (?:\.\d{{1,9}}+)? (?=(?:bn|mn|tn)\b)                 # 5 in 5bn
    | (?<=[$£€¥]) \d{{1,9}}+ (?:\.\d{{1,9}}+)? (?=[mMkK]\b)
    | (?:(?<![^\s(])[-−]\.?|(?<![^\s($])\.)?
      \d++ (?:(?:,\d{{3}}(?!\d)|[.:/]\d++)++|(?!\w))                # 1,200.5 or 02:10
    | {_CLITIC} | '\d\ds?\b
    | (?i:can(?=not\b))
    | (?!(?i:mid|pre|post)-) {_LETTER}\w{{0,31}}+ (?:-[A-Z]{{1,8}}+){{0,3}}
      -\d\w*+ (?:[-.]\d\w*+)*+                                      # PC-6082, db-01
    | [A-Z]{{1,4}}&[A-Z]{{1,4}}\b | (?:US|[ACS])\$ | C\+\+ | C\#
    | (?i:(?:{_any_of(PREFIXES)})-(?={_LETTER}))?
      {_WORD} (?:\.(?=[a-z\d]){_WORD})*+                            # a word, or report.txt
    | \.{{2,}} | -{{2,}} | [?!]+ | `` | '' | \S
    """,
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Token:
    """A word or mark, and its span in the original. `text` is in NFC, with straight quotes."""

    text: str
    start: int
    end: int


def tokenize(sentence: str) -> list[Token]:
    """Split a sentence into tokens. An abbreviation keeps its full stop, even at the end.

    >>> [token.text for token in tokenize("Dr. Bo’s PC-6082 didn't cost $1,200.")]
    ['Dr.', 'Bo', "'s", 'PC-6082', 'did', "n't", 'cost', '$', '1,200', '.']
    """
    tokens = [
        Token(unicodedata.normalize("NFC", text), *match.span())
        for match in _TOKEN.finditer(sentence.translate(_PLAIN))
        if (text := match[0].replace(_SOFT_HYPHEN, ""))
    ]
    return [_spelt_out(token, tokens[max(0, at - 2) : at]) for at, token in enumerate(tokens)]


def _spelt_out(token: Token, before: list[Token]) -> Token:
    """Write "billion" for the "bn" of "2 bn", and "million" for the "m" of "£2m" but not "2 m"."""
    if token.text not in _MULTIPLES_OF_MONEY or not before or not before[-1].text[-1].isdigit():
        return token
    multiples = _MULTIPLES_OF_MONEY if before[0].text[-1] in "$£€¥" else _MULTIPLES
    return replace(token, text=multiples.get(token.text, token.text))
