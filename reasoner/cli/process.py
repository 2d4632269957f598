"""The life of the process: signals, streams, and errors as exit statuses."""

from __future__ import annotations

import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from reasoner.cli.terminal import Status, warn
from reasoner.errors import ReasonerError

if TYPE_CHECKING:
    from typer import Typer


def main() -> None:
    # The scorer's matrices are small, so threads only slow it. numpy reads this when it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Native solvers and queries never return to Python to hear a signal, and a store
    # survives any death, so Ctrl-C and a closed pipe end the process as they end any other.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed, as by >&-
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    app = program()
    try:
        app(arguments, prog_name="reasoner")
    except SystemExit as ending:
        return int(ending.code or 0)
    except (ReasonerError, OSError) as error:
        warn(f"error: {error}")
        return Status.BAD_INPUT
    except MemoryError:
        warn("error: there is not enough memory for these sources")
        return Status.BAD_INPUT
    except Exception as error:
        if os.environ.get("REASONER_DEBUG"):
            raise
        warn(f"internal error: {type(error).__name__}: {error}")
        warn("This is a bug in reasoner. Set REASONER_DEBUG=1 to see where it arose.")
        return Status.BUG
    return Status.DONE


def program() -> Typer:
    """The program with all its commands. They load only now, so that Ctrl-C is already quiet."""
    from reasoner.cli.app import app
    from reasoner.cli.commands import (  # noqa: F401 - each adds its commands
        asking,
        corpora,
        describing,
        learning,
        linking,
        serving,
        storing,
        timeline,
        validating,
    )

    return app
