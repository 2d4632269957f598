import multiprocessing
import random
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from reasoner import InputError, KnowledgeBase, LimitError
from reasoner.knowledge.store import Store, database

resource = pytest.importorskip("resource")

OLD = ["outage/assets.ttl", "outage/report.txt"]
NEW = ["big/0.nt", "big/1.nt", *OLD]


@pytest.fixture
def big(case):
    Path("big").mkdir()
    for n in range(2):
        Path(f"big/{n}.nt").write_text(f'<urn:a> <urn:b> "{str(n) * 500_000}" .\n')
    return "big"


def state(file):
    """The sources of a store, each of which is checked against its hash."""
    with Store(file).snapshot() as snapshot:
        files = [each.file for each in snapshot.catalog.entries if snapshot.data(each)]
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return files


def started(work):
    child = multiprocessing.get_context("fork").Process(target=work, daemon=True)
    child.start()
    return child


def assert_refused_untouched(file, message):
    before = {each: each.read_bytes() for each in file.parent.glob(f"{file.name}*")}
    for read_only in (True, False):
        with pytest.raises(InputError, match=message):
            KnowledgeBase(file, read_only=read_only).tell("Bo sang.")
    assert {each: each.read_bytes() for each in file.parent.glob(f"{file.name}*")} == before


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("PRAGMA user_version = 2", "format version 2.*newer release"),
        ("PRAGMA application_id = 0", "not a reasoner store"),
        ("CREATE TRIGGER t AFTER INSERT ON told BEGIN DELETE FROM sources; END", "altered"),
        ("UPDATE sources SET record = '[]'", "damaged"),
    ],
)
def test_an_altered_store_is_refused_untouched(execute, case, script, message):
    execute(case, script)
    assert_refused_untouched(case, message)


@pytest.mark.parametrize("data", [b"x", b"Not a store.\n" * 100])
def test_another_kind_of_file_is_refused_untouched(tmp_path, data):
    (file := tmp_path / "notes").write_bytes(data)
    assert_refused_untouched(file, "not a reasoner store")


def test_the_log_of_another_program_is_not_replayed(tmp_path):
    with closing(sqlite3.connect(tmp_path / "live")) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (x)")
        for suffix in ("", "-wal"):
            shutil.copy(tmp_path / f"live{suffix}", tmp_path / f"crashed{suffix}")
    assert_refused_untouched(tmp_path / "crashed", "not a reasoner store")


def test_a_store_that_is_cut_short_is_refused_untouched(case):
    case.write_bytes(case.read_bytes()[:9000])
    assert_refused_untouched(case, "damaged")


def test_a_place_that_cannot_hold_a_store_is_refused(tmp_path):
    with pytest.raises(InputError, match="no such store"):
        KnowledgeBase(tmp_path / "absent.db", read_only=True)
    with pytest.raises(InputError, match="no such folder"):
        KnowledgeBase(tmp_path / "absent" / "case.db")
    with pytest.raises(InputError, match="must be a file"):
        KnowledgeBase(tmp_path)
    assert not any(tmp_path.iterdir())


def test_a_reader_works_during_a_write_and_a_second_writer_is_told(case, big, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.05)
    with database.Database(case).writing() as tables:
        tables.put_reading("more than SQLite's cache holds", "", bytes(5_000_000))
        assert KnowledgeBase(case).ask("Did Atlas fail?").verdict == "yes"
        with pytest.raises(InputError, match="locked"):
            KnowledgeBase(case).load(big)


def test_writers_queue_even_to_make_the_store(tmp_path):
    file = tmp_path / "new.db"
    children = [
        started(lambda n=n: KnowledgeBase(file).tell(f"Pump {n} failed.")) for n in range(6)
    ]
    for child in children:
        child.join()
    assert sorted(Store(file).catalog().told) == [f"Pump {n} failed." for n in range(6)]


def test_a_read_only_store_can_be_read(execute, case, monkeypatch):
    connect = sqlite3.connect  # permissions would not bind root

    def read_only(address, *arguments, **options):
        return connect(address.replace("mode=rw", "mode=ro"), *arguments, **options)

    execute(case, "DELETE FROM readings")
    monkeypatch.setattr(sqlite3, "connect", read_only)
    with KnowledgeBase(case) as kb:
        assert kb.ask("Did Atlas fail?").verdict == "yes"
        with pytest.raises(InputError, match="read-only"):
            kb.remove("outage")


@pytest.mark.parametrize(
    ("limit", "error", "message"),
    [
        (lambda db: db.execute("PRAGMA max_page_count = 200"), InputError, "disk is full"),
        (lambda db: db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 99_999), LimitError, "1 GB"),
    ],
)
def test_a_write_that_does_not_fit_changes_nothing(case, big, monkeypatch, limit, error, message):
    connect, before = sqlite3.connect, case.read_bytes()

    def limited(*arguments, **options):
        limit(connection := connect(*arguments, **options))
        return connection

    monkeypatch.setattr(sqlite3, "connect", limited)
    kb = KnowledgeBase(case)
    with pytest.raises(error, match=message):
        kb.load(big)
    assert (kb.sources(), case.read_bytes()) == (OLD, before)


def test_a_source_too_large_to_store_is_refused_unread(case):
    with Path("huge.nt").open("wb") as sparse:
        sparse.truncate(10**9)
    with pytest.raises(LimitError, match=r"huge\.nt: a store cannot hold"):
        KnowledgeBase(case).load("huge.nt")


@pytest.mark.parametrize("size", [100, 6000, 50_000, 700_000])
@pytest.mark.parametrize("is_new", [False, True])
def test_death_in_the_middle_of_a_commit_leaves_the_old_state(case, big, size, is_new):
    file = "new.db" if is_new else case

    def add():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        KnowledgeBase(file).load(big)

    (child := started(add)).join()
    assert child.exitcode == -signal.SIGXFSZ
    assert state(file) == ([] if is_new else OLD)
    KnowledgeBase(file).load(big)
    assert not Path(f"{file}-journal").exists()


def test_a_kill_leaves_the_old_state_or_the_new(case, big):
    def churn():
        while True:
            KnowledgeBase(case).load(big)
            KnowledgeBase(case).remove(big)

    moments, journal = random.Random(1), Path(f"{case}-journal")
    for _ in range(10):
        journal.unlink(missing_ok=True)  # one that outlives a reader holds nothing
        child = started(churn)
        while not journal.exists():
            assert child.is_alive()
        time.sleep(moments.uniform(0, 0.01))
        child.kill()
        child.join()
        assert state(case) in (OLD, NEW)
