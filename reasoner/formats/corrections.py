"""A user's decisions about assumptions: a `.corrections` file, with one on each line."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum

from reasoner.errors import InputError, LimitError
from reasoner.evidence import Source
from reasoner.formats.decoding import decode

LONGEST_LINE = 2000

_ID = re.compile(r"\[?([a-z][a-z-]*-[0-9a-f]{8})\]?", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#(?:\s.*|$)|^\s*#.*")
_QUOTES = "\"'“”‘’"


class Action(StrEnum):
    ACCEPT = "accept"
    REJECT = "reject"
    REPLACE = "replace"


@dataclass(frozen=True, slots=True)
class Correction:
    action: Action
    id: str
    source: Source
    antecedent: str | None = None
    """The words for what a pronoun or definite means instead."""
    sentence: str | None = None
    """What holds instead."""


def loads(data: bytes, file: str) -> tuple[Correction, ...]:
    """
    >>> [correction] = loads(b"replace pronoun-0c9d51f2 with Ann Lee  # not Bo", "my.corrections")
    >>> correction.id, correction.antecedent
    ('pronoun-0c9d51f2', 'Ann Lee')
    """
    found: dict[str, Correction] = {}
    for number, line in enumerate(decode(data, file).split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise LimitError(f"a line may have {LONGEST_LINE:,} characters", file=file, line=number)
        if (text := _COMMENT.sub("", line)).strip():
            new = _correction(text, file, number)
            if not agree(old := found.setdefault(new.id, new), new):
                message = f"line {old.source.line} already decides {new.id} otherwise"
                raise InputError(message, file=file, line=number, text=line)
    return tuple(found.values())


def agree(one: Correction, other: Correction) -> bool:
    return all(
        getattr(one, key) == getattr(other, key) for key in ("action", "antecedent", "sentence")
    )


def _correction(line: str, file: str, number: int) -> Correction:
    tokens = [*re.finditer(r"\S+", line)]
    words = [each[0] for each in tokens] + [""] * 3

    def expected(what: str, index: int) -> InputError:
        column = tokens[index].start() if index < len(tokens) else len(line.rstrip())
        return InputError(f"expected {what}", file=file, line=number, column=column + 1, text=line)

    if words[0].lower() not in list(Action):
        raise expected('"accept", "reject" or "replace"', 0)
    if not (match := _ID.fullmatch(words[1])):
        raise expected("an assumption's id, such as pronoun-0c9d51f2", 1)
    action, id = Action(words[0].lower()), match[1].lower()
    source = Source(file, number, tokens[0].start() + 1, " ".join(line.split()))
    if action is not Action.REPLACE:
        if words[2]:
            raise expected('the end of the line, or "#" and a comment', 2)
        return Correction(action, id, source)
    if words[2].lower() != "with":
        raise expected('"with"', 2)
    rest = " ".join(words[3:]).strip()
    is_quoted = len(rest) > 1 and rest[0] in _QUOTES and rest[-1] in _QUOTES
    if not (rest := rest[1:-1].strip() if is_quoted else rest):
        raise expected("a name, or a sentence with its full stop", 3)
    if rest.endswith(".") and not is_quoted:
        return Correction(action, id, source, sentence=rest)
    return Correction(action, id, source, antecedent=rest)
