"""Each command that shares out its work: in one process, in two, and on two Dask workers."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zlib import crc32

from benchmarks.harness import corpora, print_table

PAIRS = 200
TEXTS = 24
COPIES = 5
_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    """A scheduler and workers on loopback. They run in a folder of their own, with no inputs."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.processes: list[subprocess.Popen[bytes]] = []

    def start(self) -> None:
        file = self._folder / "scheduler.json"
        self._start("scheduler", "--port", "0", "--scheduler-file", str(file))
        while not (file.exists() and file.read_text().rstrip().endswith("}")):
            if self.processes[0].poll() is not None:
                raise RuntimeError("the scheduler did not start")
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]

    def add_workers(self, count: int) -> None:
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            before = len(client.nthreads())
            for _ in range(count):
                self._start("worker", self.address, "--nthreads", "1", "--no-nanny")
            client.wait_for_workers(before + count, timeout=60)

    def cpu_seconds(self) -> float:
        import psutil  # which Dask depends on

        living = (each for each in self.processes if each.poll() is None)
        return sum(psutil.Process(each.pid).cpu_times().user for each in living)

    def _start(self, role: str, *arguments: str) -> None:
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments, *_LOOPBACK]
        environment = {**os.environ, "DASK_TEMPORARY_DIRECTORY": str(self._folder)}
        self.processes.append(
            subprocess.Popen(command, cwd=self._folder, env=environment, stderr=subprocess.DEVNULL)
        )


@contextmanager
def loopback_cluster(workers: int) -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory() as folder:
        cluster = Cluster(Path(folder))
        try:
            cluster.start()
            cluster.add_workers(workers)
            yield cluster
        finally:
            for process in cluster.processes:
                process.kill()
                process.wait()


def write_inputs(folder: Path) -> None:
    lines = (corpora() / "entailment" / "sick-train.jsonl").read_text("utf-8").splitlines()
    pairs = [each for each in lines if crc32(str(json.loads(each)["id"]).encode()) % 5]
    (folder / "pairs.jsonl").write_text("\n".join(pairs[:PAIRS]), "utf-8")
    for copy in range(COPIES):
        shutil.copytree(corpora() / "time" / "timebank", folder / "timebank" / str(copy))
    (folder / "texts").mkdir()
    premises = [*dict.fromkeys(json.loads(each)["premise"].rstrip(".") for each in pairs)]
    for number in range(TEXTS):
        text = "".join(f"{each}.\n" for each in premises[number * 15 : (number + 1) * 15])
        (folder / "texts" / f"{number}.txt").write_text(text, "utf-8")


def run(command: str, options: list[str], inputs: Path) -> tuple[float, float, object]:
    """The seconds by the clock and of CPU, and all that was printed or converted."""
    with tempfile.TemporaryDirectory() as folder:
        arguments = [each.replace("OUT", f"{folder}/out") for each in command.split()]
        started, used = time.perf_counter(), os.times().children_user
        done = subprocess.run(
            [sys.executable, "-m", "reasoner", *arguments, *options],
            cwd=inputs,
            capture_output=True,
        )
        seconds = time.perf_counter() - started
        if done.returncode > 1:
            sys.exit(done.stderr.decode())
        written = [each.read_bytes() for each in sorted(Path(folder).glob("out/*/*"))]
    return (
        seconds,
        os.times().children_user - used,
        (done.returncode, done.stdout, done.stderr, written),
    )


def main() -> None:
    commands = (
        "entail pairs.jsonl --json",
        "validate timebank --json",
        "convert timebank OUT --to turtle",
        "add texts --store OUT",
    )
    rows = []
    with tempfile.TemporaryDirectory() as folder, loopback_cluster(2) as cluster:
        write_inputs(inputs := Path(folder))
        ways = (["--jobs", "1"], ["--jobs", "2"], ["--scheduler", cluster.address])
        for command in commands:
            runs = [run(command, way, inputs) for way in ways[:2]]
            before = cluster.cpu_seconds()
            times, cpu, outputs = zip(*runs, run(command, ways[2], inputs), strict=True)
            spent = f"{cpu[0]:.1f} s; {cpu[2]:.1f} + {cluster.cpu_seconds() - before:.1f} s"
            shared = (f"{each:.1f} s ({times[0] / each:.2f}×)" for each in times[1:])
            threading.Timer(times[2] / 2, cluster.processes[-1].kill).start()
            bereft, _, output = run(command, ways[2], inputs)
            is_same = all(each == output for each in outputs)
            cluster.add_workers(1)
            rows.append(
                [
                    f"`{command}`",
                    f"{times[0]:.1f} s",
                    *shared,
                    f"{bereft:.1f} s",
                    spent,
                    "yes" if is_same else "NO",
                ]
            )
    print_table(
        [
            "Command",
            "One process",
            "`--jobs 2`",
            "Two workers",
            "One killed half-way",
            "CPU: one process; command + cluster",
            "Same output",
        ],
        rows,
    )
    print(f"Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
