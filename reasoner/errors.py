"""The exceptions that callers may catch."""

from __future__ import annotations

_EXCERPT_WIDTH = 100


class ReasonerError(Exception):
    """The root of every error that input or usage can cause."""


class InputError(ReasonerError):
    """Input that cannot be read, with as much of its place as is known.

    `text` is the offending line. Lines and columns count characters from 1.

    >>> print(InputError("expected a term", file="a.txt", line=2, column=5, text="p ∧ )"))
    a.txt:2:5: expected a term
      p ∧ )
          ^
    """

    def __init__(
        self,
        message: str,
        *,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
        text: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.file = file
        self.line = line
        self.column = column
        self.text = text

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        if self.column and not self.line:
            place = ", ".join(filter(None, (self.file, f"column {self.column}")))
        heading = f"{place}: {self.message}" if place else self.message
        if not self.text:
            return heading
        offset = (self.column or 1) - 1
        first = max(0, offset - _EXCERPT_WIDTH // 2) if len(self.text) > _EXCERPT_WIDTH else 0
        excerpt = self.text[first : first + _EXCERPT_WIDTH].rstrip()
        printable = "".join(char if char.isprintable() else " " for char in excerpt)
        caret = f"\n  {' ' * (offset - first)}^" if self.column else ""
        return f"{heading}\n  {printable}{caret}"


class LimitError(InputError):
    """Input that is larger or more deeply nested than a stated limit."""


class EndpointError(ReasonerError):
    """A SPARQL endpoint that gave no reply, or none that is whole and can be read."""

    def __init__(self, url: str, message: str) -> None:
        super().__init__(url, message)
        self.url = url
        self.message = message

    def __str__(self) -> str:
        return f"{self.url}: {self.message}"


def require_strings(**arguments: object) -> None:
    """Refuse a list, or a table's empty cell, before it fails somewhere deep in a reader."""
    for name, value in arguments.items():
        if not isinstance(value, str):
            raise InputError(f"`{name}` must be a string, not {type(value).__name__}")


def detached(error: ReasonerError) -> ReasonerError:
    """Drop an error's history, which may not pickle, and which Dask would have pickled with it."""
    error.__cause__ = error.__context__ = None
    return error.with_traceback(None)
