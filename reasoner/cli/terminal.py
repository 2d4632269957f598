"""Writing users' text to a terminal without letting it give the terminal orders."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable
from enum import IntEnum
from typing import TypeVar

_Item = TypeVar("_Item")

# Control characters but for tab and line end, and the marks that reorder text on screen.
_UNSAFE = re.compile(r"(?!\r\n)[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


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


def show(text: str) -> None:
    print(harmless(text), flush=True)


def show_json(value: object) -> None:
    show(json.dumps(value, ensure_ascii=False))


def show_data(text: str) -> None:
    """Write a data format, which must reach a file or pipe unchanged."""
    sys.stdout.write(harmless(text) if sys.stdout.isatty() else text)


def warn(text: str) -> None:
    print(harmless(text), file=sys.stderr)


def with_progress(items: Iterable[_Item], total: int) -> Iterable[_Item]:
    """Count the items on a terminal, unless the results are scrolling by on it already."""
    is_shown = sys.stderr.isatty() and not sys.stdout.isatty()
    for done, item in enumerate(items, 1):
        if is_shown:
            print(f"\r{done:,} of {total:,}", end="\n" if done == total else "", file=sys.stderr)
        yield item
