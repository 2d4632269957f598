"""A store's speed beside loading afresh, and whether it survives being killed or a full disk.

Every step is a whole `reasoner` process.
"""

import argparse
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import chdir, closing
from pathlib import Path

from benchmarks.harness import print_table
from reasoner import KnowledgeBase
from reasoner.knowledge.store import Store

OUTAGE = Path(__file__).parents[1] / "examples" / "outage"
REASONER = [sys.executable, "-m", "reasoner"]
STORE, JOURNAL = Path("case.db"), Path("case.db-journal")
ADD = ["add", "bulk", "--store", str(STORE)]
REMOVE = ["remove", "bulk", "--store", str(STORE)]
QUESTION = "Did a server in England fail before the audit?"
SENTENCES = 300
BULK_FILES, BULK_FILE_BYTES = 8, 2_000_000


def cpu_seconds(*arguments: str, expected: str = "") -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([*REASONER, *arguments], capture_output=True, text=True, check=False)
    if done.returncode or not done.stdout.startswith(expected):
        sys.exit(f"{' '.join(arguments)} went wrong:\n{done.stdout}{done.stderr}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure_speed(chance: random.Random) -> None:
    people, deeds = ["Ann", "Bo", "Cy", "Di"], ["inspected", "repaired", "sold", "painted"]
    things, places = ["pump", "valve", "boiler", "crane"], ["mill", "harbour", "depot", "quarry"]
    pick = chance.choice
    lines = (
        f"{pick(people)} {pick(deeds)} an old {pick(things)} that {pick(people)} had bought "
        f"at a {pick(places)}.\n"
        for _ in range(SENTENCES)
    )
    Path("log.txt").write_text("".join(lines))
    sources, store = ("outage", "log.txt"), ("--store", "speed.db")
    times = {
        "add": cpu_seconds("add", *sources, *store),
        "add, unchanged": cpu_seconds("add", *sources, *store),
        "reopen and list": cpu_seconds("sources", *store),
        "reopen and answer": cpu_seconds("ask", QUESTION, *store, expected="yes"),
        "load afresh and answer": cpu_seconds("ask", QUESTION, *sources, expected="yes"),
        "remove": cpu_seconds("remove", "log.txt", *store),
    }
    header = [f"The outage example and {SENTENCES} more sentences", "CPU"]
    print_table(header, ([name, f"{seconds:.2f} s"] for name, seconds in times.items()))


def state() -> object:
    """Open the store, check every page and every source's hash, and ask it a question."""
    with Store(STORE).snapshot() as snapshot:
        held = [(each.file, len(snapshot.data(each))) for each in snapshot.catalog.entries]
    with closing(sqlite3.connect(STORE)) as connection:
        integrity = connection.execute("PRAGMA integrity_check").fetchall()
    kb = KnowledgeBase(STORE, read_only=True)
    return held, integrity, kb.query("SELECT ?text { ?s <urn:text> ?text }").bindings


def start(command: list[str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen([*REASONER, *command], stdout=subprocess.DEVNULL)


def wait_for_journal(child: subprocess.Popen[bytes], exists: bool) -> float:
    while JOURNAL.exists() != exists and child.poll() is None:
        time.sleep(0.0005)
    return time.perf_counter()


class Trial:
    """One command, with the store before and after it, and how long it and its write take."""

    def __init__(self, command: list[str]) -> None:
        self.command, self.before, self.old = command, STORE.read_bytes(), state()
        started, child = time.perf_counter(), start(command)
        began_writing = wait_for_journal(child, True)
        self.write_seconds = wait_for_journal(child, False) - began_writing
        child.wait()
        self.seconds, self.new = time.perf_counter() - started, state()

    def kill(self, chance: random.Random, at_the_write: bool) -> list[str]:
        """Kill it at a random moment of its run or of its write, and say what came of that."""
        self._reset()
        child = start(self.command)
        if at_the_write:
            wait_for_journal(child, True)
        time.sleep(chance.uniform(0, 1.2 * self.write_seconds if at_the_write else self.seconds))
        child.kill()
        if child.wait() == 0:  # it finished first
            return self.kill(chance, at_the_write)
        if child.returncode != -signal.SIGKILL:
            return ["broken"]
        is_inside = JOURNAL.exists()
        is_torn = is_inside and STORE.read_bytes() != self.before
        return ["kills", *["inside the write"] * is_inside, *["mid-commit"] * is_torn, self._left()]

    def starve(self, size: int) -> str:
        """Run it where no file may be written past a size."""
        self._reset()
        done = subprocess.run(
            [*REASONER, *self.command],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
            capture_output=True,
            check=False,
        )
        left = self._left()
        is_truthful = (done.returncode, left) in ((0, "new state"), (2, "old state"))
        return left if is_truthful else "broken"

    def _reset(self) -> None:
        JOURNAL.unlink(missing_ok=True)
        STORE.write_bytes(self.before)

    def _left(self) -> str:
        found = state()
        return "old state" if found == self.old else "new state" if found == self.new else "broken"


def measure_survival(kills: int, chance: random.Random) -> bool:
    Path("bulk").mkdir()
    for number in range(BULK_FILES):
        text = chance.randbytes(BULK_FILE_BYTES // 2).hex()
        Path(f"bulk/{number}.nt").write_text(f'<urn:n{number}> <urn:text> "{text}" .\n')
    cpu_seconds("add", "outage/assets.ttl", "--store", str(STORE))
    trials = [Trial(ADD), Trial(REMOVE)]
    tallies: dict[str, Counter[str]] = {}
    for number in range(kills):
        trial = trials[number % 2]
        outcomes = trial.kill(chance, at_the_write=number % 5 > 0)
        tallies.setdefault(f"kill -9 of {trial.command[0]}", Counter()).update(outcomes)
    for trial in trials:
        sizes = (4096, 65_536, 1_000_000, 15_000_000, 40_000_000)
        tallies[f"{trial.command[0]} on a full disk"] = Counter(map(trial.starve, sizes))
    columns = ["kills", "inside the write", "mid-commit", "old state", "new state", "broken"]
    rows = ([name, *(tally[column] for column in columns)] for name, tally in tallies.items())
    print_table([f"{BULK_FILES * BULK_FILE_BYTES // 10**6} MB in one change", *columns], rows)
    return not any(tally["broken"] for tally in tallies.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    kills = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(OUTAGE, "outage")
        measure_speed(random.Random(0))
        if not measure_survival(kills, random.Random(0)):
            sys.exit("A store was left in neither its old state nor its new one.")


if __name__ == "__main__":
    main()
