import os
import signal
import subprocess
import sys
import time

import pytest

from reasoner.errors import LimitError, ReasonerError
from reasoner.owl.dl.reasoners import first_inconsistent

pytestmark = pytest.mark.skipif(
    os.name != "posix", reason="the stand-in for Java is a shell script"
)


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a script in place of Java, and gives the folder for temporary files."""

    def install(script):
        for name in ("bin", "tmp"):
            (tmp_path / name).mkdir()
        (tmp_path / "bin/java").write_text(f"#!/bin/sh\necho $$ > '{tmp_path}/pid'\n{script}\n")
        (tmp_path / "bin/java").chmod(0o755)
        monkeypatch.setenv("JAVA_HOME", str(tmp_path))
        monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
        return tmp_path / "tmp"

    return install


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def test_without_java_the_error_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with pytest.raises(ReasonerError, match=r"needs Java.*apt install"):
        first_inconsistent([[]])


@pytest.mark.parametrize(
    ("script", "error", "message"),
    [
        ("exec sleep 60", LimitError, "HermiT did not finish in 1 seconds"),
        ("echo Terminating due to java.lang.OutOfMemoryError; exit 3", LimitError, "out of memory"),
        (
            "echo a.BadException: no good >&2; exit 1",
            ReasonerError,
            "failed .BadException: no good",
        ),
    ],
)
def test_a_failure_is_a_clear_error_and_leaves_no_files(
    stand_in, monkeypatch, script, error, message
):
    temporary = stand_in(script)
    monkeypatch.setenv("REASONER_DL_SECONDS", "1" if "sleep" in script else "60")
    with pytest.raises(error, match=message):
        first_inconsistent([[]])
    assert not [*temporary.iterdir()]


def test_java_does_not_outlive_a_caller_that_is_killed(stand_in, tmp_path):
    temporary, pid = stand_in("exec sleep 60"), tmp_path / "pid"
    code = "from reasoner.owl.dl.reasoners import first_inconsistent; first_inconsistent([[]])"
    with subprocess.Popen([sys.executable, "-c", code]) as caller:
        wait_until(lambda: pid.exists() and pid.read_text())
        caller.send_signal(signal.SIGKILL)
    wait_until(lambda: not [*temporary.iterdir()])
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid.read_text()), 0)
