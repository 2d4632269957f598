"""Writing users' text to a terminal without letting it give the terminal orders."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import TextIO, TypeVar

from reasoner.cli.progress import progress
from reasoner.styles import Style, Styled, Text, parts

_Item = TypeVar("_Item")

# Control characters but for tab and line end, and the marks that reorder text on screen.
_UNSAFE = re.compile(r"(?!\r\n)[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_LABEL_STYLES = {
    "error": Style.BAD,
    "internal error": Style.BAD,
    "warning": Style.DOUBTFUL,
    "note": Style.STRONG,
}


class Status(IntEnum):
    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    BUG = 3


def harmless(text: str) -> str:
    r"""Spell out control characters, in a form that JSON and Turtle read back.

    >>> print(harmless("\x1b[2J"))
    \u001b[2J
    """
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def show(text: Text) -> None:
    _write_line(text, sys.stdout)


def show_json(value: object) -> None:
    show(json.dumps(value, ensure_ascii=False))


def show_data(data: str | bytes) -> None:
    """Write a data format, which must reach a file or pipe unchanged."""
    with progress.hidden():
        if sys.stdout.isatty():
            sys.stdout.write(harmless(data if isinstance(data, str) else data.decode()))
        elif isinstance(data, str):
            sys.stdout.write(data)
        else:
            sys.stdout.buffer.write(data)
        sys.stdout.flush()


def warn(text: Text) -> None:
    """Write to standard error. A leading "error:", "warning:" or "note:" stands out."""
    if isinstance(text, str):
        label, colon, rest = text.partition(":")
        text = [Styled(label, _LABEL_STYLES.get(label)), colon, rest]
    _write_line(text, sys.stderr)


def with_progress(items: Iterable[_Item], total: int, name: str = "working") -> Iterator[_Item]:
    """Count the items on the progress line."""
    with progress.task(name, total) as task:
        for item in items:
            yield item
            task.done += 1


def _write_line(text: Text, stream: TextIO) -> None:
    has_colour = _has_colour(stream)
    line = "".join(
        f"\x1b[{part.style}m{harmless(part.words)}\x1b[0m"
        if has_colour and part.style and part.words
        else harmless(part.words)
        for part in parts(text)
    )
    with progress.hidden():
        print(line, file=stream, flush=True)


def _has_colour(stream: TextIO) -> bool:
    """As no-color.org and force-color.org ask."""
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR", "") not in ("", "0"):
        return True
    return stream.isatty() and os.environ.get("TERM") != "dumb"
