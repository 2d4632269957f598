"""Load and validate UCCA's EWT corpus, beside the reference toolkit, in CPU time.

Each tool runs in a process of its own, reads every file from disk, and lists what it finds. Imports
are not timed. reasoner also tells each file's format and keeps the line of every node and edge.

pip install --no-deps ucca==1.3.11 && pip install numpy tqdm requests
"""

import statistics
import sys
import time
from functools import partial
from importlib.util import find_spec

from benchmarks.harness import corpora, in_own_process, print_table

RUNS = 3


def ours(files: list[str]) -> tuple[float, int]:
    from reasoner.knowledge import validate

    list(validate(files[:1]))
    started = time.process_time()
    errors = sum(finding.severity == "error" for finding in validate(files))
    return time.process_time() - started, errors


def toolkit(files: list[str]) -> tuple[float, int]:
    from ucca.convert import file2passage
    from ucca.validation import validate

    started = time.process_time()
    errors = sum(1 for file in files for _ in validate(file2passage(file)))
    return time.process_time() - started, errors


def main() -> None:
    if not find_spec("ucca"):
        sys.exit(__doc__)
    folder = corpora() / "ucca"
    files = sorted(map(str, (folder / "ewt").glob("*.xml")))
    (theirs, their_errors), their_peak = in_own_process(partial(toolkit, files))
    runs = [in_own_process(partial(ours, files)) for _ in range(RUNS)]
    seconds = statistics.median(seconds for (seconds, _), _ in runs)
    (_, errors), peak = runs[0]
    print_table(
        [f"{len(files)} passages", "CPU s", "Times as fast", "Errors", "Peak MB"],
        [
            ["ucca 1.3.11", f"{theirs:.1f}", 1, their_errors, their_peak],
            ["reasoner", f"{seconds:.2f}", f"{theirs / seconds:.1f}", errors, peak],
        ],
    )
    sentences = sorted(map(str, (folder / "ewt-sentences").rglob("*.xml")))
    sizes = [len(sentences) // 100, len(sentences) // 10, len(sentences)]
    peaks = [in_own_process(partial(ours, sentences[:size]))[1] for size in sizes]
    print_table(["Files of one sentence", "Peak MB"], zip(sizes, peaks, strict=True))


if __name__ == "__main__":
    main()
