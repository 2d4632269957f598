"""JSON Lines: one JSON value a line."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from typing import TypeVar

from reasoner.errors import InputError
from reasoner.formats.decoding import decode
from reasoner.formats.unzipping import unzipped

Record = TypeVar("Record")


def records(data: bytes, file: str, read: Callable[[object], Record]) -> Iterator[Record]:
    """Read each line that is not blank. A ValueError from `read` is placed at that line."""
    text = decode(unzipped(data, file), file)
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            if line.strip():
                yield read(json.loads(line))
        except json.JSONDecodeError as error:
            message = f"expected a JSON object on each line: {error.msg.lower()}"
            raise InputError(message, file=file, line=number, column=error.colno) from None
        except RecursionError:
            raise InputError("the JSON is nested too deeply", file=file, line=number) from None
        except ValueError as error:
            raise InputError(str(error), file=file, line=number) from None
