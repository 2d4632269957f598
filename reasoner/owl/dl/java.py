"""Runs the Java programs that owlready2 bundles.

owlready2's own `sync_reasoner` has no time limit, and leaves its files and its JVM behind when it
fails or is interrupted.
"""

from __future__ import annotations

import contextlib
import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from reasoner.errors import LimitError, ReasonerError

DEFAULT_SECONDS = 600

_KEEPER = Path(__file__).with_name("keeper.py")
_OPTIONS = (
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:-UsePerfData",  # which would leave a file in the temporary folder
    "-Dfile.encoding=UTF-8",
    "-Xss64m",
)
_QUICK_START = "-XX:TieredStopAtLevel=1"
_NO_JAVA = (
    "OWL DL reasoning needs Java 11 or later, and no working `java` is on the PATH or in "
    "JAVA_HOME. Install one: `sudo apt install default-jre-headless` on Debian or Ubuntu, "
    "`brew install openjdk` on macOS, or `winget install Microsoft.OpenJDK.21` on Windows."
)


class Program(NamedTuple):
    name: str
    class_path: tuple[str, ...]
    """Patterns for its files and folders in owlready2."""
    main_class: str


class Outcome(NamedTuple):
    status: int
    output: str
    errors: str


def executable() -> str:
    home = os.environ.get("JAVA_HOME")
    found = (home and shutil.which("java", path=Path(home, "bin"))) or shutil.which("java")
    if not found:
        raise ReasonerError(_NO_JAVA)
    return str(Path(found).absolute())


def run(
    program: Program, arguments: Sequence[str], files: Mapping[str, str], *, brief: bool = False
) -> Outcome:
    """Run a program in a folder that holds just `files`. A `brief` run is not worth optimising."""
    options = [*_OPTIONS, *[_QUICK_START] * brief, "-cp", _class_path(program)]
    request = json.dumps([[executable(), *options, program.main_class, *arguments], files])
    seconds = _seconds()
    try:
        outcome = _kept(request, seconds)
    except subprocess.TimeoutExpired:
        raise LimitError(
            f"{program.name} did not finish in {seconds:g} seconds; set REASONER_DL_SECONDS to "
            "allow more, or try the other DL reasoner"
        ) from None
    if outcome.status and "OutOfMemoryError" in outcome.output + outcome.errors:
        raise LimitError(
            f"{program.name} ran out of memory; allow more, as in JDK_JAVA_OPTIONS=-Xmx8g, "
            "or try the other DL reasoner"
        )
    if outcome.status and "Unable to locate a Java Runtime" in outcome.errors:  # macOS's stand-in
        raise ReasonerError(_NO_JAVA)
    return outcome


def _kept(request: str, seconds: float) -> Outcome:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        # In a session of its own, the keeper is spared a Ctrl-C and so lives to tidy up.
        with (
            contextlib.suppress(BrokenPipeError),
            subprocess.Popen(
                [sys.executable, "-I", "-S", _KEEPER],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=errors,
                start_new_session=True,
            ) as keeper,
        ):
            assert keeper.stdin
            keeper.stdin.write(f"{request}\n".encode())
            keeper.stdin.flush()
            keeper.wait(seconds)
        texts = []
        for file in (output, errors):
            file.seek(0)
            texts.append(file.read().decode(errors="replace"))
        return Outcome(keeper.returncode, *texts)


def _class_path(program: Program) -> str:
    # Importing owlready2 would open a database, and only its folder is needed.
    spec = find_spec("owlready2")
    if not (spec and spec.origin):
        raise ReasonerError("OWL DL reasoning needs owlready2: `pip install 'owlready2<0.50'`")
    folder = Path(spec.origin).parent
    found = (path for pattern in program.class_path for path in sorted(folder.glob(pattern)))
    return os.pathsep.join(map(str, found))


def _seconds() -> float:
    given = os.environ.get("REASONER_DL_SECONDS") or DEFAULT_SECONDS
    with contextlib.suppress(ValueError):
        if 0 < float(given) < math.inf:
            return float(given)
    raise ReasonerError(f'REASONER_DL_SECONDS must be a number above 0, not "{given}"')
