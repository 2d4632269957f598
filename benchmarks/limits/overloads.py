"""Traffic past the limits of the server and of the endpoint client, all on loopback.

Each function prints the refusal that it meets. `benchmarks.limits` runs them under its caps.
"""

import json
import socket
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import repeat
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.limits.cases import FERRY
from benchmarks.serve import serving
from reasoner import EndpointError
from reasoner.linking.endpoint import Endpoint

SOURCES = [Path(FERRY)]


def _product(times: int) -> str:
    return "{ " + " ".join(f"?s{at} ?p{at} ?o{at} ." for at in range(times)) + " }"


ENDLESS = f"/sparql?{urlencode({'query': f'SELECT (COUNT(*) AS ?n) {_product(9)}'})}"


def _reply(address: str, path: str, body: object = None) -> str:
    with closing(HTTPConnection(address)) as connection:
        if body is None:
            connection.request("GET", path)
        else:
            connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
        response = connection.getresponse()
        return f"{response.status} {response.read(200).decode()}"


def _send(path: str, body: object = None, *options: str) -> None:
    with serving(SOURCES, *options) as address:
        print(_reply(address, path, body))


def _connect(address: str) -> socket.socket:
    host, port = address.split(":")
    return socket.create_connection((host, int(port)))


def long_url() -> None:
    _send(f"/sparql?query={'x' * 1_000_001}")


def large_body() -> None:
    _send("/api/ask", {"question": "x" * 10_000_001})


def many_documents() -> None:
    documents = [{"name": f"{at}.txt", "text": "Ada left."} for at in range(201)]
    _send("/api/ask", {"question": "Who left?", "documents": documents})


def much_served_text() -> None:
    with serving([Path("a.ttl")]) as address:
        print(_reply(address, "/api/sources"))


def long_work() -> None:
    _send(ENDLESS, None, "--timeout", "2")


def large_result() -> None:
    _send(f"/sparql?{urlencode({'query': f'SELECT * {_product(9)}'})}")


def slow_upload() -> None:
    with serving(SOURCES) as address, _connect(address) as client:
        client.sendall(b"POST /sparql HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        print(client.recv(200).decode())


def many_requests() -> None:
    with (
        serving(SOURCES, "--workers", "1", "--timeout", "2") as address,
        ThreadPoolExecutor(135) as clients,
    ):
        print(*set(clients.map(partial(_reply, address), repeat(ENDLESS, 135))))


def many_connections() -> None:
    with serving(SOURCES) as address, ExitStack() as idle:
        for _ in range(1000):
            idle.enter_context(_connect(address))
        print(_reply(address, "/api/prefixes"))


def _select_from(replies: Callable[[], Iterable[bytes]]) -> None:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.send_response(200)
            self.send_header("Content-Type", "application/sparql-results+json")
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.writelines(replies())

        do_GET = do_POST

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            Endpoint(f"http://127.0.0.1:{server.server_port}/", cache=False).select(
                "?s", "?s ?p ?o"
            )
        except EndpointError as error:
            print(error)


def endless_reply() -> None:
    _select_from(lambda: repeat(b" " * 2**20))


def many_rows() -> None:
    def table(variable: str, values: Iterable[int]) -> list[bytes]:
        rows = [{variable: {"type": "literal", "value": str(each)}} for each in values]
        return [json.dumps({"head": {"vars": [variable]}, "results": {"bindings": rows}}).encode()]

    first_page_then_count: Iterator[list[bytes]] = iter(
        [table("s", range(10_000)), table("rows", [1_000_001])]
    )
    _select_from(lambda: next(first_page_then_count))
