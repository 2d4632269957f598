"""One query over HTTP: waiting while the server is busy, and naming each way in which it fails."""

from __future__ import annotations

import time
from collections.abc import Mapping
from contextlib import suppress
from email.message import Message
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse, IncompleteRead
from typing import NamedTuple
from urllib.error import HTTPError, URLError
from urllib.parse import parse_qsl, quote, urljoin, urlsplit

from reasoner.errors import EndpointError, InputError

NAMED: Mapping[str, str] = {"dbpedia": "https://dbpedia.org/sparql"}

MAX_BYTES = 256 << 20
MAX_ATTEMPTS = 6
LONGEST_WAIT = 120.0
"""A server that asks for a longer pause, in seconds, is given up on at once."""

_BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
_AGENT = "semantic-reasoner (SPARQLWrapper)"
_LONGEST_QUOTE = 200


class Reply(NamedTuple):
    body: bytes
    is_capped: bool
    """Whether the server says that it stopped at its limit on rows."""


class OutOfTimeError(EndpointError):
    """The server gave up on a query. It may manage a smaller one."""


class RefusedError(EndpointError):
    """The server answered a query with an error status."""


def address(name: str) -> str:
    """The URL of an endpoint that is given by URL or by name.

    >>> address("dbpedia")
    'https://dbpedia.org/sparql'
    """
    url = NAMED.get(name.strip().lower(), name.strip())
    with suppress(ValueError):
        parts = urlsplit(url)
        if "@" in parts.netloc:
            raise InputError("an endpoint's URL may hold no user or password, since proofs cite it")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts._replace(fragment="").geturl()
    raise InputError(f'an endpoint is an http or https URL, or "dbpedia"; not "{name}"')


def is_html(body: bytes) -> bool:
    start = body[:1000].lower()
    return b"<html" in start or b"<!doctype html" in start


class Transport:
    def __init__(self, url: str, timeout: int) -> None:
        self._url = url
        self._timeout = timeout
        parts = urlsplit(url)
        self._target = parts._replace(path=quote(parts.path, "/%:@+,;=~"), query="").geturl()
        self._parameters = parse_qsl(parts.query)

    def send(self, query: str) -> Reply:
        attempt = 1
        while True:
            try:
                return self._exchange(query)
            except HTTPError as refusal:
                time.sleep(self._pause(refusal, attempt))
                attempt += 1
            except (OSError, HTTPException, UnicodeError) as error:
                raise EndpointError(self._url, self._failure(error)) from None

    def _exchange(self, query: str) -> Reply:
        """Raise HTTPError only where the server is busy."""
        # It loads rdflib, which a reply from the cache can do without.
        from SPARQLWrapper import JSON, POST, SPARQLWrapper
        from SPARQLWrapper.SPARQLExceptions import SPARQLWrapperException

        request = SPARQLWrapper(self._target, returnFormat=JSON, agent=_AGENT)
        request.setMethod(POST)
        request.setOnlyConneg(True)
        request.setTimeout(self._timeout)
        for name, value in self._parameters:
            request.addParameter(name, value)
        request.setQuery(query)
        deadline = time.monotonic() + self._timeout
        try:
            response = request.query().response
        except SPARQLWrapperException as error:
            # It stands for an HTTPError, whose body it has read into its own message.
            assert isinstance(error.__context__, HTTPError)
            said = str(error).partition("Response:\n")[2]
            body = said[2:-1].encode().decode("unicode_escape").encode("latin-1")
            raise self._refusal(error.__context__, body) from None
        except HTTPError as error:
            with error:
                if error.code in _BUSY:
                    raise
                raise self._refusal(error, error.read(10_000)) from None
        with response:
            if response.url != self._target:
                raise self._moved(response.url)
            self._check_state(response.headers)
            return Reply(self._read(response, deadline), "X-SPARQL-MaxRows" in response.headers)

    def _check_state(self, headers: Message) -> None:
        """Virtuoso sends what it has when time runs out, under status 200."""
        if (state := headers.get("X-SQL-State")) == "S1TAT":
            raise OutOfTimeError(self._url, "the server ran out of time, and sent only a part")
        if state and not state.startswith(("00", "01")):  # SQL's classes of success and warning
            said = _quoted(headers.get("X-SQL-Message", state))
            raise EndpointError(self._url, f"the server did not finish the query: {said}")

    def _read(self, response: HTTPResponse, deadline: float) -> bytes:
        """A socket's time-out starts again with each byte, so the whole has a deadline too."""
        body = bytearray()
        while piece := response.read1(1 << 16):
            body += piece
            if time.monotonic() > deadline:
                raise TimeoutError
            if len(body) > MAX_BYTES:
                raise EndpointError(self._url, f"a reply may have {MAX_BYTES >> 20} MB")
        if response.length:
            raise IncompleteRead(b"")
        return bytes(body)

    def _pause(self, refusal: HTTPError, attempt: int) -> float:
        busy = f"the server is busy (HTTP {refusal.code})"
        if attempt == MAX_ATTEMPTS:
            raise EndpointError(self._url, f"{busy}, after {attempt} attempts") from None
        asked = _retry_after(refusal.headers.get("Retry-After", ""))
        if asked is not None and asked > LONGEST_WAIT:
            raise EndpointError(self._url, f"{busy}, and asks to wait {asked:,.0f} s") from None
        return 2.0 ** (attempt - 2) if asked is None else asked

    def _refusal(self, error: HTTPError, body: bytes) -> EndpointError:
        if location := error.headers.get("Location"):
            return self._moved(urljoin(self._target, location))
        if error.url != self._target:
            return self._moved(error.url)
        said = "" if is_html(body) else body.decode(errors="replace").strip().partition("\n")[0]
        if error.code == HTTPStatus.NOT_FOUND:
            return EndpointError(self._url, "there is no SPARQL endpoint here (HTTP 404)")
        is_late = error.code == HTTPStatus.GATEWAY_TIMEOUT or "S1T00" in said
        message = f"the server refused the query (HTTP {error.code}): "
        message += _quoted(said or error.reason)
        return (OutOfTimeError if is_late else RefusedError)(self._url, message.rstrip(": "))

    def _moved(self, url: str) -> EndpointError:
        # A redirected POST arrives without its query.
        return EndpointError(self._url, f"it redirects to {_quoted(url)}; name that instead")

    def _failure(self, error: Exception) -> str:
        cause = error.reason if isinstance(error, URLError) else error
        if isinstance(cause, TimeoutError):
            return f"there was no whole reply within {self._timeout} s"
        if isinstance(cause, IncompleteRead | ConnectionResetError):
            return "the connection broke before the reply was whole"
        if isinstance(cause, HTTPException):
            return f"it does not speak HTTP: {_quoted(str(cause))}"
        return f"it cannot be reached: {getattr(cause, 'strerror', None) or cause}"


def _retry_after(header: str) -> float | None:
    """RFC 9110 allows seconds or a date."""
    if header.strip().isdecimal():
        return float(header)
    try:
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    except ValueError:
        return None


def _quoted(text: str) -> str:
    """A server's words, made safe for a terminal."""
    return "".join(each if each.isprintable() else " " for each in text[:_LONGEST_QUOTE]).strip()
