"""Real servers, each on a free port of loopback."""

import http.client
import json
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

OUTAGE = Path(__file__).parents[2] / "examples" / "outage"
EXTRAS = r"""
@prefix x: <http://example.org/extras/> .
x:odd x:text "Zoë, \"☃\"\t<b>&\r\nend" .
x:bell x:text "\u0007" .
x:Cat <http://www.w3.org/2002/07/owl#disjointWith> x:Dog .
x:tom a x:Cat, x:Dog .
"""
DIGITS = " ".join(f"VALUES ?{name} {{ 0 1 2 3 4 5 6 7 8 9 }}" for name in "abcdefghijkl")


@dataclass
class Received:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def type(self):
        return self.headers.get_content_type()

    @property
    def json(self):
        return json.loads(self.text)


class Server:
    trillion_rows = f"{{ {DIGITS} }}"
    runaway = f"SELECT (COUNT(*) AS ?n) {trillion_rows}"

    def __init__(self, process, folder):
        self.process = process
        self.folder = folder
        announcement = process.stdout.readline()
        assert announcement, process.stderr.read()
        self.url = announcement.split()[-1]
        self.port = urlsplit(self.url).port

    def send(self, path, body=None, *, method=None, headers=None, **parameters):
        """Start a request, and give its connection."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        target = f"{path}?{urlencode(parameters, doseq=True)}" if parameters else path
        connection.request(
            method or ("GET" if body is None else "POST"), target, body, headers or {}
        )
        return connection

    @staticmethod
    def receive(connection):
        with closing(connection):
            response = connection.getresponse()
            return Received(response.status, response.headers, response.read().decode())

    def request(self, *arguments, **options):
        return self.receive(self.send(*arguments, **options))

    def post(self, path, value):
        return self.request(path, json.dumps(value), headers={"Content-Type": "application/json"})

    def query(self, sparql, **options):
        return self.request("/sparql", query=sparql, **options)

    def column(self, sparql, **options):
        rows = self.query(sparql, **options).json["results"]["bindings"]
        return [cell["value"] for row in rows for cell in row.values()]

    @staticmethod
    def processes():
        """Each live process, with its parent and whether it is running."""
        listing = subprocess.check_output(["ps", "-Ao", "pid=,ppid=,stat="], text=True)
        rows = map(str.split, listing.splitlines())
        return {int(pid): (int(up), state[0] == "R") for pid, up, state in rows if state[0] != "Z"}

    def family(self):
        """The server's children, and its workers."""
        parents = {pid: parent for pid, (parent, _) in self.processes().items()}
        children = {pid for pid, parent in parents.items() if parent == self.process.pid}
        return children, {pid for pid, parent in parents.items() if parent in children}

    def start_runaway(self):
        """Give the connection of a query that will never end, once it has a worker."""
        assert self.query("ASK {}").status == 200
        self.wait_until(lambda: not self.busy_workers())
        connection = self.send("/sparql", query=self.runaway)
        self.wait_until(self.busy_workers)
        return connection

    def busy_workers(self):
        running = {pid for pid, (_, is_running) in self.processes().items() if is_running}
        return running & self.family()[1]

    @staticmethod
    def wait_until(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)


@contextmanager
def running(folder, *arguments, program=("-m", "reasoner")):
    command = [sys.executable, *program, "serve", "--port", "0", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as process:
        try:
            yield Server(process, folder)
        finally:
            process.kill()


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(
            running(tmp_path, *arguments, **options)
        )


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    for file in OUTAGE.iterdir():
        (folder / file.name).write_bytes(file.read_bytes())
    (folder / "extras.ttl").write_text(EXTRAS, encoding="utf-8")
    (folder / "notes.txt").write_text("Ann met Sue. She smiled.")
    sources = sorted(file.name for file in folder.iterdir())
    allowed = ("--allow-host", "KB.test", "--allow-origin", "https://app.test/")
    with running(folder, *sources, *allowed, "--max-response", 1, "--max-memory", 600) as server:
        yield server


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
