"""The workers run in an empty folder and every path is relative, so no file can be shared."""

import gzip
import json
import os
import shutil
import socket
import sys
import time
from functools import partial
from operator import call
from pathlib import Path

import pytest

from benchmarks.cluster import loopback_cluster
from reasoner.cli.process import run
from reasoner.errors import InputError, ReasonerError
from reasoner.knowledge import validate
from reasoner.knowledge.loading.sources import iso_date
from reasoner.knowledge.parallel import Workers, connection, worker
from reasoner.knowledge.parallel import cluster as scheduling
from reasoner.knowledge.store import Store

pytest.importorskip("distributed", reason="needs Dask, which the extra `cluster` installs")

EXAMPLES = Path(__file__).parents[3] / "examples"
PREFIXES = "@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix : <urn:x:> .\n"
CATALOG = """<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
<uri name="urn:x:middle" uri="../library/middle.ttl"/></catalog>"""
FILES = {
    "data/top.ttl": PREFIXES + ":top owl:imports :middle, :absent . :rex a :Cat, :Dog .",
    "data/catalog-v001.xml": CATALOG,
    "library/middle.ttl": PREFIXES + ":middle a owl:Ontology ; owl:imports :base, :broken .",
    "library/rules.ttl": PREFIXES + ":base a owl:Ontology . :Cat owl:disjointWith :Dog .",
    "library/broken.ttl": "<urn:x:a> <urn:x:b>",
    "data/pet.jsonld": '{"@context": "../library/terms.json", "@id": "urn:x:a", "name": "Rex"}',
    "data/lost.jsonld": '{"@context": "nowhere.json", "@id": "urn:x:a"}',
    "library/terms.json": '{"@context": {"name": "urn:x:name"}}',
    "data/odd/user.ttl": PREFIXES + ":user owl:imports :absent .",
    "data/odd/catalog-v001.xml": "<catalog",
    "data/cut.tml": "<TimeML>",
    "data/notes.pdf": "",
    "data/download": "@prefix : <urn:x:> . :a :b :c .",
    "data/café.txt": "Atlas failed. Atlas did not fail.",
    "data/log.txt": "Every server failed. Borealis is a server.",
    "words.txt": "noun: blick < server\n",
    "pairs.tsv": "id\tpremise\thypothesis\na\tA blick failed.\tA server failed.\nb\tshort\n"
    "c\tNo dog barked.\tA dog barked.\n",
}


@pytest.fixture(scope="module")
def cluster():
    with loopback_cluster(2) as cluster:
        yield cluster


@pytest.fixture
def on_cluster(cluster):
    return partial(Workers(scheduler=cluster.address).map, worthwhile=0, batch=4)


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLES / "timeml", "data")
    shutil.copy(EXAMPLES / "ucca" / "ferry.ucca", "data")
    Path("library").mkdir()
    Path("data/odd").mkdir()
    for name, content in FILES.items():
        Path(name).write_text(content, "utf-8")
    Path("data/zipped.nt.gz").write_bytes(gzip.compress(b"<urn:x:a> <urn:x:b> <urn:x:c> ."))
    Path("data/dangling.ttl").symlink_to("nothing")
    return lambda line: (run(line.split()), *capsys.readouterr())


def test_validate_sends_imports_and_contexts(command, cluster):
    alone = command("validate data --json --jobs 1")
    assert command(f"validate data --json --scheduler {cluster.address}") == alone
    codes = {json.loads(line)["code"] for line in alone[1].splitlines()}
    assert {"owl/inconsistent", "owl/import-missing", "logic/contradiction"} <= codes
    assert "library/broken.ttl" in alone[1]


def test_entail_sends_the_lexicon(command, cluster):
    line = "entail pairs.tsv --lexicon words.txt --json"
    alone = command(line)
    assert command(f"{line} --scheduler {cluster.address}") == alone
    verdicts = [json.loads(each)["verdict"] for each in alone[1].splitlines()]
    assert verdicts == ["yes", "unparsed", "no"]


def test_convert_writes_here(command, cluster):
    def convert(options):
        printed = command(f"convert data out --to ntriples {options}")
        written = {each.name: each.read_bytes() for each in Path("out").rglob("*.nt")}
        shutil.rmtree("out")
        return printed, written

    alone = convert("--jobs 1")
    assert convert(f"--scheduler {cluster.address}") == convert("--jobs 2") == alone
    assert b'<urn:x:name> "Rex"' in alone[1]["pet.nt"]


def test_add_stores_what_the_workers_read(command, cluster, monkeypatch):
    line = "add data/log.txt data/café.txt data/ferry.ucca --store"
    alone = command(f"{line} one.db")
    graph = command("export --store one.db")
    monkeypatch.setattr("reasoner.discourse.read", None)
    assert command(f"{line} many.db --scheduler {cluster.address}") == alone
    assert not Store("many.db").unread_keys()
    assert command("export --store many.db") == graph
    assert "Borealis" in graph[1]


def test_both_workers_are_used_and_the_order_is_kept(on_cluster, cluster):
    assert [*on_cluster(str, range(200))] == [*map(str, range(200))]
    assert {*on_cluster(call, [os.getpid] * 20)} == {each.pid for each in cluster.processes[1:]}


def test_an_error_comes_after_the_results_before_it(on_cluster):
    seen = []
    with pytest.raises(InputError, match="never"):
        seen.extend(on_cluster(iso_date, ["2024-03-01"] * 101 + ["never"] * 99))
    assert len(seen) == 101


def test_large_files_are_not_read_far_ahead(on_cluster, monkeypatch):
    monkeypatch.setattr(scheduling, "_BYTES_IN_A_TASK", 100)
    monkeypatch.setattr(scheduling, "_BYTES_AHEAD", 100)
    read = []
    results = on_cluster(str, range(1000), file_of=lambda item: read.append(item) or __file__)
    assert next(results) == "0"
    results.close()
    assert read == [0, 1]


def test_another_version_is_refused_before_anything_is_stored(command, cluster, monkeypatch):
    own = worker.versions()
    monkeypatch.setitem(own, "z3-solver", "0.1")
    status, out, err = command(f"add data/log.txt --store a.db --scheduler {cluster.address}")
    assert (status, out, Path("a.db").exists()) == (2, "", False)
    assert "has z3-solver" in err and "this machine has 0.1" in err


def test_the_scheduler_must_have_the_same_dask(on_cluster, monkeypatch):
    monkeypatch.setitem(worker.versions(), "distributed", "0.1")
    with pytest.raises(ReasonerError, match="the scheduler has Dask 20"):
        next(on_cluster(str, [1]))


def test_a_worker_that_joins_later_is_checked_too(on_cluster, monkeypatch):
    monkeypatch.setattr(connection.Connection, "check_versions", lambda _: None)
    monkeypatch.setitem(worker.versions(), "reasoner build", "other")
    with pytest.raises(ReasonerError, match="a worker has reasoner build"):
        next(on_cluster(str, [1]))


def test_a_worker_without_a_package_is_explained(on_cluster):
    with pytest.raises(ReasonerError, match=r"lacks a package.*no_such_package"):
        next(on_cluster(__import__, ["no_such_package"]))


def test_deaths_of_a_worker_then_the_last_then_the_scheduler(command, monkeypatch):
    """One test, since a cluster is slow to start."""
    for number in range(40):
        shutil.copy("data/bakery.tml", f"library/{number}.tml")
    expected = [*validate(["library"])]
    with loopback_cluster(2) as cluster:
        scheduler, first, last = cluster.processes
        found = []
        for finding in validate(["library"], scheduler=cluster.address):
            found.append(finding)
            if len(found) == len(expected) // 2:
                first.kill()
        assert found == expected and first.poll() is not None

        monkeypatch.setattr(connection, "SECONDS_TO_CONNECT", 1)
        workers = Workers(scheduler=cluster.address)
        naps = partial(workers.map, time.sleep, [0.05] * 999, worthwhile=0, batch=1)
        abandoned, cut_off = naps(), naps()
        next(abandoned), next(cut_off)
        monkeypatch.setattr(connection, "SECONDS_WITHOUT_WORKERS", 0)
        last.kill()
        with pytest.raises(ReasonerError, match="no worker for"):
            list(abandoned)
        scheduler.kill()
        with pytest.raises(ReasonerError, match="connection to the scheduler was lost"):
            list(cut_off)


@pytest.mark.parametrize("is_listening", [False, True])
def test_a_scheduler_that_is_down_or_silent(command, monkeypatch, is_listening):
    monkeypatch.setattr(connection, "SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        if is_listening:
            deaf.listen()
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        status, _, err = command(f"convert data out --scheduler {address}")
    assert (status, Path("out").exists()) == (2, False)
    assert err.startswith(f"error: {address}: no Dask scheduler answers")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--scheduler 127.0.0.1:1", 'pip install "semantic-reasoner[cluster]"'),
        ("--scheduler 127.0.0.1:1 --jobs 2", "not both"),
        ("--scheduler 127.0.0.1:1 --together", "one piece of work"),
        ("--scheduler 127.0.0.1:1 --store a.db", "one piece of work"),
        ("--scheduler=", "not a scheduler's address"),
        ("--scheduler 127.0.0.1", "not a scheduler's address"),
        ("--scheduler 127.0.0.1:99999", "not a scheduler's address"),
        ("--scheduler http://127.0.0.1:1", "not a scheduler's address"),
    ],
)
def test_what_is_refused_without_dask(command, monkeypatch, options, message):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = command(f"validate data {options}")
    assert status == 2 and message in err
