"""The life of a server: take the port, load, answer, and stop."""

from __future__ import annotations

import errno
import socket
from collections.abc import Callable
from contextlib import closing
from functools import partial

import uvicorn

from reasoner.errors import ReasonerError
from reasoner.web.access import Access, is_loopback
from reasoner.web.application import application
from reasoner.web.parameters import MAX_REQUEST_BYTES
from reasoner.web.replies import RefusalError
from reasoner.web.service import Loader
from reasoner.web.settings import Settings
from reasoner.web.workers.pool import Pool

MAX_CONNECTIONS = 1000

_GRACE_SECONDS = 2


def serve(load: Loader, settings: Settings, on_ready: Callable[[str, bool], None]) -> None:
    """Answer requests until a signal comes.

    `load` runs in another process, so it must be picklable. `on_ready` is given the address,
    and whether only this machine can reach it.
    """
    access = Access(settings)
    with _listen(settings.host, settings.port) as listener, closing(_pool(load, settings)) as pool:
        config = uvicorn.Config(
            application(pool, access),
            http="h11",
            ws="none",
            lifespan="off",
            log_level="error",
            server_header=False,
            h11_max_incomplete_event_size=2 * MAX_REQUEST_BYTES,
            limit_concurrency=MAX_CONNECTIONS,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        host, port, *_ = listener.getsockname()
        address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        _Server(config, pool, partial(on_ready, f"{address}/", is_loopback(host))).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, pool: Pool, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._pool = pool
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._pool.close()  # first, so that no running query is waited for
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # TypeError is for a name that cannot be encoded
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = f"port {port} of {host} is already in use; choose another with --port"
            raise ReasonerError(message) from None
        raise ReasonerError(f"cannot listen on {host}, port {port}: {error}") from None
    # Connections inherit this. Without it a reply's body waits for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _pool(load: Loader, settings: Settings) -> Pool:
    try:
        return Pool(load, settings)
    except EOFError:
        raise ReasonerError("the process that was loading the sources was killed") from None
    except RefusalError as refusal:
        if refusal.is_bug:
            raise RuntimeError(refusal.message) from None
        raise
