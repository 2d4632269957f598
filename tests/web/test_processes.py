import os
import signal
import socket
import sys

import pytest

from reasoner import KnowledgeBase
from reasoner.cli.process import run
from reasoner.web.workers.pool import MAX_WAITING

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these need ps and signals")

NAMES = "SELECT ?name { ?x <urn:name> ?name } ORDER BY ?name"
WITHOUT_FORK = """
import multiprocessing, reasoner.cli
multiprocessing.get_all_start_methods = lambda: ["spawn"]
reasoner.cli.main()
"""


@pytest.fixture
def named(tmp_path):
    def named(name):
        file = tmp_path / f"{name}.nt"
        file.write_text(f'<urn:{name}> <urn:name> "{name}" .')
        return file

    return named


def test_a_runaway_is_killed_and_nothing_is_loaded_again(start, named):
    source = named("ann")
    server = start(source, "--timeout", 1)
    source.unlink()
    runaway = server.start_runaway()
    [worker] = server.busy_workers()
    reply = server.receive(runaway)
    assert (reply.status, reply.text[:32]) == (504, "stopped at the time limit of 1 s")
    assert server.column(NAMES) == ["ann"]
    server.wait_until(lambda: worker not in server.processes())

    claims = " ".join(f"Every server that failed in room {n} was replaced." for n in range(5000))
    reply = server.post("/api/check", {"claims": claims})
    assert (reply.status, reply.type) == (504, "application/json")

    # Stopping answers whoever still waits.
    runaway, family = server.start_runaway(), set.union(*server.family())
    server.process.terminate()
    assert server.receive(runaway).status == 503
    server.wait_until(lambda: family.isdisjoint(server.processes()))


def test_a_runaway_blocks_nobody_and_ends_with_its_client(server):
    runaway = server.start_runaway()
    [worker] = server.busy_workers()
    assert server.query("ASK {}").json["boolean"] is True
    assert worker in server.busy_workers()
    runaway.close()
    server.wait_until(lambda: worker not in server.processes())


def test_workers_are_kept_between_requests(server):
    server.query("ASK {}")
    before = server.family()
    assert [server.query(query).status for query in ("ASK {}", "ASK {", "ASK {}")] == [
        200,
        400,
        200,
    ]
    assert server.family() == before


def test_clients_that_hang_up_do_no_harm(server):
    for _ in range(3):
        connection = server.send("/sparql", query=f"SELECT * {server.trillion_rows} LIMIT 1500")
        connection.sock.recv(1)
        connection.close()
        server.send("/sparql", "ASK", headers={"Content-Length": 100}).close()
    server.process.send_signal(signal.SIGPIPE)
    assert server.query("ASK {}").status == 200


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a worker's memory")
def test_a_query_cannot_take_all_the_memory(server):
    doublings = " ".join(f"BIND(CONCAT(?s{n}, ?s{n}) AS ?s{n + 1})" for n in range(30))
    reply = server.query(f'SELECT (STRLEN(?s30) AS ?n) {{ BIND("x" AS ?s0) {doublings} }}')
    assert reply.status == 503
    assert "--max-memory" in reply.text
    assert server.query("ASK {}").status == 200


def test_it_recovers_from_the_death_of_its_children(server):
    server.query("ASK {}")
    _, workers = server.family()
    template, _ = server.processes()[min(workers)]
    for victims in (workers, {template}):
        doomed = victims | server.family()[1]
        for pid in victims:
            os.kill(pid, signal.SIGKILL)
        server.wait_until(lambda doomed=doomed: doomed.isdisjoint(server.processes()))
        # A killed process can keep its pipes for a moment, and a request sent then is refused.
        server.wait_until(lambda: server.query("ASK {}").status != 503)
        assert server.query("ASK { ex:atlas ex:locatedIn ex:england }").json["boolean"] is True


def test_waiting_is_bounded_and_ctrl_c_ends_it_quietly(start, named):
    server = start(named("ann"), "--workers", 1)
    runaway = server.start_runaway()
    waiting = [server.send("/sparql", query="ASK {}") for _ in range(MAX_WAITING + 5)]
    assert server.request("/").status == 200
    refused = server.query("ASK {}")
    assert (refused.status, refused.headers["Retry-After"]) == (503, "1")
    runaway.close()
    assert [server.receive(each).status for each in waiting].count(200) == MAX_WAITING

    runaway, family = server.start_runaway(), set.union(*server.family())
    server.process.send_signal(signal.SIGINT)
    assert server.receive(runaway).status == 503
    assert server.process.communicate() == ("", "")
    server.wait_until(lambda: family.isdisjoint(server.processes()))


def test_it_works_without_fork(start, named):
    server = start(named("ann"), "--timeout", 0.5, program=("-c", WITHOUT_FORK))
    assert server.column(NAMES) == ["ann"]
    assert server.query(server.runaway).status == 504


def test_a_store_is_followed_and_never_written_and_kill_9_leaves_nobody(start, named, tmp_path):
    store = tmp_path / "case.db"
    with KnowledgeBase(store) as kb:
        kb.load(named("ann"))
    before = store.read_bytes()
    server = start(named("extra"), "--store", store)
    assert server.column(NAMES) == ["ann", "extra"]
    assert server.request("/api/validate").json == []
    assert store.read_bytes() == before

    _, old_workers = server.family()
    with KnowledgeBase(store) as kb:
        kb.load(named("bo"))
        kb.remove(tmp_path / "ann.nt")
        kb.tell("Atlas failed.")
    assert server.column(NAMES) == ["bo", "extra"]
    assert server.request("/api/ask", question="Did Atlas fail?").json["verdict"] == "yes"
    server.wait_until(lambda: old_workers.isdisjoint(server.processes()))

    runaway, family = server.start_runaway(), set.union(*server.family())
    server.process.kill()
    server.wait_until(lambda: family.isdisjoint(server.processes()))
    runaway.close()


def test_a_port_in_use_is_an_error(capsys, named):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert run(["serve", str(named("ann")), "--port", str(port)]) == 2
    assert f"port {port} of 127.0.0.1 is already in use" in capsys.readouterr().err


def test_a_bad_source_is_a_located_error(capsys, tmp_path):
    (tmp_path / "bad.ttl").write_text("\n<urn:a> <urn:b> .")
    assert run(["serve", str(tmp_path / "bad.ttl"), "--port", "0"]) == 2
    assert "bad.ttl:2:" in capsys.readouterr().err
