"""The outage question as a whole process, beside the cost of merely starting.

Bytecode is cached, as it is in an installed package, whatever the environment says.
"""

import os
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

from benchmarks.harness import print_table

RUNS = 7
ROOT = Path(__file__).parents[1]
REASONER = str(Path(sysconfig.get_path("scripts"), "reasoner"))
QUESTION = "Did a server in England fail before the audit?"
IMPORTS = "import lark, z3, duckdb, numpy"

# Each command, and a word that shows that it did its work.
COMMANDS = {
    "the outage question": ([REASONER, "ask", QUESTION, "examples/outage/"], "yes"),
    "reasoner --help": ([REASONER, "--help"], "Usage:"),
    IMPORTS: ([sys.executable, "-c", IMPORTS], None),
}


def cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def run(command: list[str], expected: str | None) -> tuple[float, float]:
    """Run a command to its end, and return the seconds that it took: elapsed, and of CPU."""
    started, cpu_before = time.perf_counter(), cpu_of_children()
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - started, cpu_of_children() - cpu_before
    if done.returncode or (expected and expected not in done.stdout.split()):
        sys.exit(f"{' '.join(command)} went wrong:\n{done.stdout}{done.stderr}")
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as bytecode:
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=bytecode)
        # The commands take turns, so that other load on the machine falls on all alike.
        rounds = [{name: run(*COMMANDS[name]) for name in COMMANDS} for _ in range(1 + RUNS)]
    del rounds[0]  # it compiles bytecode and fills the disk cache
    rows = []
    for name in COMMANDS:
        clocks = zip(*(each[name] for each in rounds), strict=True)
        rows.append([name, *(f"{statistics.median(clock):.2f} s" for clock in clocks)])
    print_table([f"Whole process, median of {RUNS}", "elapsed", "CPU"], rows)


if __name__ == "__main__":
    main()
