"""Every benchmark, which reruns the figures of docs/benchmarks.md."""

import argparse
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.harness import corpora
from scripts.fuzz.targets import TARGETS

Run = tuple[str, ...]
"""A module and its arguments."""

HERE = Path(__file__).parent
# The runs that docs/benchmarks.md reports beside a benchmark's default one.
FURTHER_RUNS = (
    ("lubm", "10"),
    ("sets", "benchmarks/cases/instantiations.jsonl"),
    ("ucca_parsing", "en-20k"),
)
# These report elapsed time or use every core, so nothing runs beside them.
ALONE = (
    *("chains", "cluster", "dl", "entailment", "lubm"),
    *("networks", "parsing", "provers", "serve", "startup"),
)


def names() -> list[str]:
    """The modules and packages here that can be run."""
    packages = [path.parent.name for path in HERE.glob("*/__main__.py")]
    modules = [
        path.stem
        for path in HERE.glob("[!_]*.py")
        if '__name__ == "__main__"' in path.read_text("utf-8")
    ]
    return sorted(packages + modules)


def runs(fuzz_seconds: int) -> tuple[list[Run], list[Run]]:
    """The runs that need the machine to themselves, and those that can share it."""
    alone: list[Run] = []
    shared: list[Run] = []
    for name, *arguments in sorted([*((name,) for name in names()), *FURTHER_RUNS]):
        (alone if name in ALONE else shared).append((f"benchmarks.{name}", *arguments))
    effort = "--seed", "3", "--seconds", str(fuzz_seconds)
    return alone, shared + [("scripts.fuzz", parser, *effort) for parser in TARGETS]


def succeeds(run: Run) -> bool:
    """Print a run's output in one piece, so that two at once do not mix."""
    started = time.monotonic()
    result = subprocess.run(
        [sys.executable, "-m", *run],
        cwd=HERE.parent,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    heading = f"## python -m {' '.join(run)} ({time.monotonic() - started:.0f} s)"
    print(f"{heading}\n\n{result.stdout.rstrip()}\n", flush=True)
    return not result.returncode


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--list", action="store_true", help="print the commands, and run none")
    parser.add_argument("--jobs", type=int, default=2, help="how many may share the machine")
    parser.add_argument("--fuzz-seconds", type=int, default=600, help="for each parser")
    options = parser.parse_args()
    alone, shared = runs(options.fuzz_seconds)
    if options.list:
        print(*(f"python -m {' '.join(run)}" for run in alone + shared), sep="\n")
        return
    corpora()
    with ThreadPoolExecutor(options.jobs) as pool:
        successes = [*map(succeeds, alone), *pool.map(succeeds, shared)]
    outcomes = zip(alone + shared, successes, strict=True)
    if failed := [" ".join(run) for run, is_success in outcomes if not is_success]:
        sys.exit(f"These benchmarks failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
