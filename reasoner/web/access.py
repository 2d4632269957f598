"""Whom the server answers.

Any page that its user visits can send requests to a loopback port. The Origin header gives such
a page away, and the Host header does if the page has pointed its own name at this machine.
"""

from __future__ import annotations

import ipaddress
import re
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from reasoner.errors import InputError
from reasoner.web.replies import RefusalError
from reasoner.web.settings import Settings

_ANY = "*"
_AUTHORITY = r"(?:[a-z0-9._-]+|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?"
_HOST = re.compile(_AUTHORITY)
_ORIGIN = re.compile(rf"[a-z][a-z0-9+.-]*://{_AUTHORITY}")


class Access:
    def __init__(self, settings: Settings) -> None:
        self._hosts = {settings.host.lower(), *map(_allowed_host, settings.allowed_hosts)}
        self.origins = [*map(_allowed_origin, settings.allowed_origins)]

    def check(self, request: HTTPConnection) -> None:
        host = request.headers.get("host", "").lower()
        name = _host_name(host)
        reached, _ = request.scope["server"]
        if not name or not (is_loopback(name) or name == reached or {name, _ANY} & self._hosts):
            raise _forbidden(f'the host "{host}" is not served; --allow-host adds one')
        origin = request.headers.get("origin")
        if origin is None and _is_embedded_elsewhere(request):
            raise _forbidden("another site's page may not embed this server's replies")
        if origin is not None and not self._trusts(origin.lower(), host):
            raise _forbidden(f'the origin "{origin}" is not served; --allow-origin adds one')

    def _trusts(self, origin: str, host: str) -> bool:
        return origin in (f"http://{host}", f"https://{host}", *self.origins) or (
            _ANY in self.origins
        )


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def _is_embedded_elsewhere(request: HTTPConnection) -> bool:
    """Browsers send no Origin for an image or a script, but do say where the request arose."""
    is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    return is_foreign and request.headers.get("sec-fetch-dest") != "document"


def _host_name(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname if _HOST.fullmatch(host) else None
    except ValueError:  # brackets around what is no address
        return None


def _allowed_host(given: str) -> str:
    if name := given if given == _ANY else _host_name(given.lower()):
        return name
    raise InputError(f'"{given}" is not a host, such as kb.example.org')


def _allowed_origin(given: str) -> str:
    origin = given.lower().removesuffix("/")
    if origin == _ANY or _ORIGIN.fullmatch(origin):
        return origin
    raise InputError(f'"{given}" is not an origin, such as https://example.org:3000')


def _forbidden(message: str) -> RefusalError:
    return RefusalError(HTTPStatus.FORBIDDEN, message)
