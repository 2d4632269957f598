"""The routes, and how replies and refusals become HTTP responses."""

from __future__ import annotations

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from reasoner.errors import ReasonerError
from reasoner.web import endpoints
from reasoner.web.access import Access
from reasoner.web.replies import RefusalError, Reply
from reasoner.web.service import Job
from reasoner.web.workers.pool import Pool

_STATIC = Path(__file__).with_name("static")
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_METHODS = ["GET", "POST"]
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
        " img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
        " require-trusted-types-for 'script'"
    ),
    "Vary": "Accept",
    "X-Content-Type-Options": "nosniff",
}


def application(pool: Pool, access: Access) -> ASGIApp:
    routes = [
        _file("/", _STATIC / "index.html"),
        *(_file(f"/{each.name}", each) for each in _STATIC.iterdir() if each.suffix in _TYPES),
        _work("/sparql", endpoints.sparql, pool),
        _work("/sparql/", endpoints.sparql, pool),
        _work("/api/{operation}", endpoints.api, pool),
    ]
    cors = Middleware(
        CORSMiddleware, allow_origins=access.origins, allow_methods=_METHODS, allow_headers=["*"]
    )
    handlers = dict.fromkeys((ReasonerError, HTTPException, ClientDisconnect), _on_error)
    routed = Starlette(routes=routes, middleware=[cors], exception_handlers=handlers)

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        try:
            access.check(request)
        except RefusalError as refusal:
            await _refuse(request, refusal)(scope, receive, send)
        else:
            await routed(scope, receive, send)

    return guarded


def _file(path: str, file: Path) -> Route:
    reply = Reply(_TYPES[file.suffix], file.read_bytes())

    async def endpoint(_: Request) -> Response:
        return _respond(reply)

    return Route(path, endpoint)


def _work(path: str, job_for: Callable[[Request], Awaitable[Job]], pool: Pool) -> Route:
    async def endpoint(request: Request) -> Response:
        job = await job_for(request)
        # Once the body has been read, the only message left is that the client hung up.
        hang_up = asyncio.ensure_future(request.receive())
        abandoned = threading.Event()
        hang_up.add_done_callback(lambda _: abandoned.set())
        try:
            return _respond(await pool.run(job, abandoned))
        finally:
            hang_up.cancel()

    return Route(path, endpoint, methods=_METHODS)


async def _on_error(request: Request, error: Exception) -> Response:
    if isinstance(error, ClientDisconnect):
        return Response(status_code=HTTPStatus.BAD_REQUEST)
    if isinstance(error, HTTPException):
        response = _refuse(request, RefusalError(HTTPStatus(error.status_code), error.detail))
        response.headers.update(error.headers or {})
        return response
    return _refuse(request, RefusalError.from_error(error))


def _refuse(request: HTTPConnection, refusal: RefusalError) -> Response:
    if refusal.is_bug:
        logging.getLogger(__name__).error("internal error: %r", refusal.message)
    is_api = request.scope["path"].startswith("/api/")
    response = _respond(refusal.as_json() if is_api else refusal.as_text(), refusal.status)
    if refusal.status is HTTPStatus.SERVICE_UNAVAILABLE:
        response.headers["Retry-After"] = "1"
    return response


def _respond(reply: Reply, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(reply.body, status, _HEADERS, reply.media_type)
