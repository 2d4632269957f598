"""Input just past each limit of docs/limits.md, under a cap on memory and CPU time.

Each must be refused or reported for the stated reason. `python -m benchmarks.limits WORD` runs
the cases that have the word in their names.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import print_table
from benchmarks.limits import narrowings, refusals
from benchmarks.limits.cases import ROOT, Case

CAP_BYTES, CAP_SECONDS = 2 * 1024**3, 20
OPEN_FILES = 2048  # room for the server's connections


def _cap() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
    resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))
    resource.setrlimit(resource.RLIMIT_CPU, (CAP_SECONDS, CAP_SECONDS))


def _write(case: Case, folder: str) -> None:
    for name, text in case.beside:
        Path(folder, name).write_text(text, "utf-8")
    content = case.content()
    with Path(folder, case.file).open("wb") as file:
        if isinstance(content, int):
            file.truncate(content)
        else:
            file.write(content.encode() if isinstance(content, str) else content)


def attempt(case: Case) -> tuple[str, float, int]:
    """What a case printed, its seconds of CPU, and its peak memory in megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        _write(case, folder)
        with subprocess.Popen(
            [sys.executable, *case.command],
            cwd=folder,
            env={**os.environ, "PYTHONPATH": str(ROOT)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            preexec_fn=_cap,
        ) as process:
            output = process.stdout.read().decode(errors="replace")
            _, _, usage = os.wait4(process.pid, 0)
    unit = 1 if sys.platform == "darwin" else 1024
    return output, usage.ru_utime + usage.ru_stime, round(usage.ru_maxrss * unit / 1e6)


def main() -> None:
    rows, failures = [], []
    for case in (*refusals.CASES, *narrowings.CASES):
        if sys.argv[1:] and not any(word in case.name for word in sys.argv[1:]):
            continue
        output, seconds, megabytes = attempt(case)
        is_as_stated = case.refusal in output and "Traceback" not in output
        rows.append([case.name, "yes" if is_as_stated else "NO", f"{seconds:.1f} s", megabytes])
        if not is_as_stated:
            failures.append(f"{case.name}: {output[-400:]}")
    print_table(["Limit", "As stated", "CPU", "Peak MB"], rows)
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main()
