"""Text in parts, of which some stand out where the terminal has colour."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias


class Style(StrEnum):
    """Each value is an SGR code. The basic colours follow the terminal's own theme."""

    STRONG = "1"
    FAINT = "2"
    BAD = "1;31"
    GOOD = "1;32"
    DOUBTFUL = "1;33"
    CONFLICTING = "1;35"
    PLACE = "36"


@dataclass(frozen=True, slots=True)
class Styled:
    words: str
    style: Style | None


Text: TypeAlias = "str | Styled | list[Text]"
"""Styles stay apart from the words until those are harmless, so no input can pass for a style."""


def lines(texts: Iterable[Text]) -> Text:
    joined: list[Text] = [part for text in texts for part in ("\n", text)]
    return joined[1:]


def plain(text: Text) -> str:
    return "".join(part.words for part in parts(text))


def parts(text: Text) -> Iterator[Styled]:
    if isinstance(text, list):
        for each in text:
            yield from parts(each)
    else:
        yield text if isinstance(text, Styled) else Styled(text, None)
