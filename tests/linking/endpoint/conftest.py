"""Real Virtuoso on loopback, and a scripted server for failures that it cannot be made to have."""

import json
import shutil
import socket
import subprocess
import threading
import time
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs

import pytest

HERE = Path(__file__).parent


def free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


class Virtuoso:
    def __init__(self, folder):
        self._folder = folder
        self._sql, self._http = free_ports(2)
        settings = (HERE / "virtuoso.ini").read_text().format(sql=self._sql, http=self._http)
        (folder / "virtuoso.ini").write_text(settings)
        with (folder / "output").open("w") as output:
            command = ["virtuoso-t", "+foreground", "+configfile", "virtuoso.ini"]
            self._process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)

    def comes_online(self):
        deadline = time.monotonic() + 180
        while self._process.poll() is None and time.monotonic() < deadline:
            if "Server online" in (self._folder / "output").read_text():
                return True
            time.sleep(0.1)
        return False

    def serve(self, file):
        """Load a file as a graph of its own, and return the URL that queries only that."""
        shutil.copy(file, self._folder)
        load = f"DB.DBA.TTLP_MT(file_to_string_output('{file.name}'), '', 'urn:{file.name}');"
        command = ["isql-vt", f"127.0.0.1:{self._sql}", "dba", "dba", f"exec={load}"]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        assert "Error" not in done.stdout + done.stderr, done.stdout + done.stderr
        return f"http://127.0.0.1:{self._http}/sparql?default-graph-uri=urn:{file.name}"

    def stop(self):
        self._process.kill()
        self._process.wait()


@pytest.fixture(scope="session")
def virtuoso(tmp_path_factory):
    if not (shutil.which("virtuoso-t") and shutil.which("isql-vt")):
        pytest.skip("install virtuoso-opensource-7-bin")
    for _ in range(3):  # another process can take a free port before the server does
        server = Virtuoso(folder := tmp_path_factory.mktemp("virtuoso"))
        try:
            if server.comes_online():
                yield server
                return
        finally:
            server.stop()
    pytest.fail((folder / "output").read_text())


@pytest.fixture(scope="session")
def encyclopedia(virtuoso):
    return virtuoso.serve(HERE / "encyclopedia.ttl")


@pytest.fixture(scope="session")
def dbpedia(corpora, virtuoso):
    return virtuoso.serve(corpora / "dbpedia" / "slice.nt")


@pytest.fixture
def closed_url():
    """A port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/sparql"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        [self.query] = parse_qs(form).get("query", [""])
        self.server.queries.append(self.query)
        replies = self.server.replies
        with suppress(OSError):  # the client has given up
            (replies.pop(0) if replies[1:] else replies[0])(self)

    do_GET = do_POST

    def reply(self, body=b"", status=200, **headers):
        self.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def rows(self, *values, variable="s", **headers):
        bindings = [{variable: {"type": "literal", "value": str(each)}} for each in values]
        self.reply(json.dumps({"results": {"bindings": bindings}}).encode(), **headers)

    def log_message(self, *_):
        pass


@pytest.fixture
def scripted():
    """A server that calls each of its `replies` in turn with the request, and repeats the last."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/sparql"
        server.queries, server.replies, server.ended = [], [], threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.ended.set()
        server.shutdown()
