"""What a request comes to: a whole reply, or a refusal."""

from __future__ import annotations

import json
from dataclasses import dataclass
from http import HTTPStatus

from reasoner.errors import InputError, LimitError, ReasonerError

JSON = "application/json"


@dataclass(frozen=True, slots=True)
class Reply:
    media_type: str
    body: bytes


class RefusalError(ReasonerError):
    """A request that gets no result, with the place of its fault if it has one."""

    def __init__(
        self, status: HTTPStatus, message: str, line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(status, message, line, column)
        self.status = status
        self.message = message
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return self.message

    @classmethod
    def from_error(cls, error: Exception) -> RefusalError:
        match error:
            case RefusalError():
                return error
            case LimitError():
                return cls(HTTPStatus.UNPROCESSABLE_ENTITY, str(error), error.line, error.column)
            case InputError():
                return cls(HTTPStatus.BAD_REQUEST, str(error), error.line, error.column)
            case MemoryError():
                message = "the request needs more memory than --max-memory allows"
                return cls(HTTPStatus.SERVICE_UNAVAILABLE, message)
            case ReasonerError() | OSError():
                return cls(HTTPStatus.SERVICE_UNAVAILABLE, str(error))
        return cls(HTTPStatus.INTERNAL_SERVER_ERROR, f"{type(error).__name__}: {error}")

    @property
    def is_bug(self) -> bool:
        return self.status is HTTPStatus.INTERNAL_SERVER_ERROR

    def as_text(self) -> Reply:
        return Reply("text/plain", _encode(f"{self.message}\n"))

    def as_json(self) -> Reply:
        fields = {"error": self.message, "line": self.line, "column": self.column}
        return Reply(JSON, json_line(fields))


def json_line(value: object) -> bytes:
    return _encode(json.dumps(value, ensure_ascii=False) + "\n")


def _encode(text: str) -> bytes:
    # A file's name may hold bytes that are not UTF-8.
    return text.encode(errors="backslashreplace")
