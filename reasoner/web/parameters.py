"""A request's parameters, wherever it put them: in the URL, a form, JSON or the whole body."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Callable, Iterable, Mapping
from email.message import Message
from http import HTTPStatus
from typing import Any, TypeAlias
from urllib.parse import parse_qsl

from starlette.datastructures import ImmutableMultiDict
from starlette.requests import Request

from reasoner.errors import InputError
from reasoner.web.negotiation import Preference
from reasoner.web.replies import RefusalError
from reasoner.web.settings import MEGABYTE

FORM = "application/x-www-form-urlencoded"
MAX_REQUEST_BYTES = MEGABYTE
MAX_API_BYTES = 10 * MEGABYTE
"""Of a body under /api/, which may bring documents."""
MAX_UPLOAD_SECONDS = 30

Pairs: TypeAlias = Iterable[tuple[str, Any]]

_MOST_BYTES_DISCARDED = 100 * MEGABYTE
_MOST_SECONDS_DISCARDING = 2
_FORMAT_KEYS = ("format", "output", "results")
_TRUTHS = {"true": True, "1": True, "on": True, "false": False, "0": False}


class Parameters:
    def __init__(self, pairs: Pairs, accept: str) -> None:
        self._values = ImmutableMultiDict([pair for pair in pairs if pair[1] is not None])
        self._accept = accept

    @classmethod
    async def read(
        cls,
        request: Request,
        readers: Mapping[str, Callable[[str], Pairs]],
        most_bytes: int = MAX_REQUEST_BYTES,
    ) -> Parameters:
        """`readers` has a function for each media type that the body may have."""
        in_url: bytes = request.scope["query_string"]
        if len(in_url) > MAX_REQUEST_BYTES:
            raise _too_large(HTTPStatus.REQUEST_URI_TOO_LONG, MAX_REQUEST_BYTES)
        body = await _body(request, most_bytes)
        try:
            pairs = [*from_form(in_url.decode())]
            if request.method == "POST" and body:
                pairs += readers[_media_type(request, [*readers])](body.decode("utf-8-sig"))
        except UnicodeError:
            raise InputError("the request is not valid UTF-8") from None
        return cls(pairs, ",".join(request.headers.getlist("accept")))

    def __contains__(self, key: str) -> bool:
        return key in self._values

    @property
    def preference(self) -> Preference:
        named = (name for key in _FORMAT_KEYS for name in self.texts(key))
        # A plus sign that was not escaped arrives as a space.
        return Preference(self._accept, tuple(name.lower().replace(" ", "+") for name in named))

    def values(self, key: str) -> list[object]:
        return self._values.getlist(key)

    def texts(self, key: str) -> list[str]:
        """The values that are not blank. A form sends its empty fields too."""
        values = self._values.getlist(key)
        if not all(isinstance(value, str) for value in values):
            raise InputError(f'"{key}" must be text')
        return [value for value in values if value.strip()]

    def text(self, key: str) -> str:
        match self.texts(key):
            case [text]:
                return text
            case []:
                raise InputError(f'"{key}" is missing')
        raise InputError(f'"{key}" is given more than once')

    def flag(self, key: str) -> bool:
        truths = {_TRUTHS.get(str(value).lower()) for value in self._values.getlist(key)}
        if None in truths or len(truths) > 1:
            raise InputError(f'"{key}" must be either true or false')
        return True in truths


def from_form(text: str) -> Pairs:
    return parse_qsl(text, keep_blank_values=True, errors="strict")


def from_json(text: str) -> Pairs:
    """Read an object. A list stands for a parameter that is repeated."""
    try:
        fields = json.loads(text)
        json.dumps(fields, ensure_ascii=False).encode()  # an escape can spell half a character
    except json.JSONDecodeError as error:
        message = f"not valid JSON: {error.msg}"
        raise InputError(message, file="<request>", line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):
        raise InputError("the JSON nests too deep, or has a value that cannot be read") from None
    if not isinstance(fields, dict):
        raise InputError("the JSON must be an object")
    return [
        (key, each)
        for key, value in fields.items()
        for each in (value if isinstance(value, list) else [value])
    ]


def _media_type(request: Request, supported: list[str]) -> str:
    header = Message()
    header["content-type"] = request.headers.get("content-type", "")
    is_utf8 = header.get_content_charset("utf-8") in ("utf-8", "utf8", "us-ascii")
    if header.get_content_type() not in supported or not is_utf8:
        message = f"the Content-Type must be one of {', '.join(supported)}, in UTF-8"
        raise RefusalError(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, message)
    return header.get_content_type()


async def _body(request: Request, most_bytes: int) -> bytes:
    """Read the body. The excess is read and dropped: most clients listen only once it is sent."""
    declared = int(request.headers.get("content-length", 0))
    will_wait = "expect" in request.headers
    if declared > (most_bytes if will_wait else _MOST_BYTES_DISCARDED):
        raise _too_large(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, most_bytes)
    body, size = bytearray(), 0
    seconds = MAX_UPLOAD_SECONDS if declared <= most_bytes else _MOST_SECONDS_DISCARDING
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                size += len(chunk)
                if size <= most_bytes:
                    body += chunk
                elif size > _MOST_BYTES_DISCARDED:
                    break
    except TimeoutError:
        if max(size, declared) <= most_bytes:
            message = f"the request took more than {MAX_UPLOAD_SECONDS} s to arrive"
            raise RefusalError(HTTPStatus.REQUEST_TIMEOUT, message) from None
    if max(size, declared) > most_bytes:
        raise _too_large(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, most_bytes)
    return bytes(body)


def _too_large(status: HTTPStatus, most_bytes: int) -> RefusalError:
    return RefusalError(status, f"a request may have {most_bytes:,} bytes")
