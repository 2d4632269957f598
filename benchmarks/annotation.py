"""Annotate TimeML documents from their raw text, score the result, and validate it."""

import argparse
import time
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.harness import corpora, print_table
from reasoner.formats import timeml
from reasoner.formats.timeml.annotating import reparse
from reasoner.measures import Tally


def main(files: list[Path]) -> None:
    totals, findings = defaultdict[str, Tally](Tally), Counter[tuple[str, str]]()
    sentences, seconds = 0, 0.0
    for file in files:
        gold = timeml.loads(file.read_bytes(), str(file))
        started = time.process_time()
        system = reparse(gold)
        seconds += time.process_time() - started
        sentences += len(system.sentences)
        for measure, tally in timeml.compare(gold, system)[0].items():
            totals[measure] += tally
        findings.update((each.severity, each.code) for each in timeml.validate(system))
    print_table(
        ("Measure", "Precision", "Recall", "F1"),
        (
            (name, *(f"{100 * each:.1f}" for each in (tally.precision, tally.recall, tally.f1)))
            for name, tally in totals.items()
        ),
    )
    print_table(("Severity", "Code", "Findings"), ((*key, n) for key, n in findings.items()))
    print(f"{len(files)} documents, {sentences} sentences, {seconds:.1f} s of processor time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", default="aquaint", help="under time/")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth document")
    options = parser.parse_args()
    main(sorted((corpora() / "time" / options.folder).glob("*.tml"))[:: options.every])
