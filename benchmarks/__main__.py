"""Every benchmark in turn, which reruns the figures of docs/benchmarks.md."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from benchmarks.harness import corpora
from scripts.fuzz.targets import TARGETS

HERE = Path(__file__).parent
# The runs that docs/benchmarks.md reports beside a benchmark's default one.
FURTHER_RUNS = (
    ("lubm", "10"),
    ("sets", "benchmarks/cases/instantiations.jsonl"),
    ("ucca_parsing", "en-20k"),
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


def runs() -> list[tuple[str, ...]]:
    """Each run's module and arguments. Fuzzing comes last, since it takes the longest."""
    own = sorted([*((name,) for name in names()), *FURTHER_RUNS])
    return [
        *((f"benchmarks.{name}", *arguments) for name, *arguments in own),
        *(("scripts.fuzz", parser) for parser in TARGETS),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--list", action="store_true", help="print the commands, and run none")
    listing = parser.parse_args().list
    if not listing:
        corpora()
    failed = []
    for name, *arguments in runs():
        command = ["-m", name, *arguments]
        print("python", *command, flush=True)
        if listing:
            continue
        environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
        if subprocess.run([sys.executable, *command], cwd=HERE.parent, env=environment).returncode:
            failed.append(" ".join([name, *arguments]))
    if failed:
        sys.exit(f"These benchmarks failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
