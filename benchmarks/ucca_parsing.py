"""Score the UCCA parser from raw tokens, and validate all that it makes."""

import argparse
import time
from collections import Counter
from pathlib import Path

from benchmarks.harness import corpora, print_table
from reasoner.english.ucca import reparse
from reasoner.formats.ucca import xml
from reasoner.ucca import Score, score, validate


def main(folder: Path) -> None:
    total, findings, tokens, seconds = Score(), Counter[tuple[str, str]](), 0, 0.0
    for file in sorted(folder.glob("*.xml")):
        [gold] = xml.loads(file.read_bytes(), str(file))
        started = time.process_time()
        system = reparse(gold)
        seconds += time.process_time() - started
        tokens += len(gold.tokens)
        total += score(gold, system)
        findings.update((each.severity, each.code) for each in validate(system))
    print_table(
        ("Edges", "Precision", "Recall", "F1"),
        (
            (name, *(f"{100 * each:.1f}" for each in (tally.precision, tally.recall, tally.f1)))
            for name, tally in total.measures.items()
        ),
    )
    print_table(("Severity", "Code", "Findings"), ((*key, n) for key, n in findings.items()))
    print(f"{tokens} tokens in {seconds:.1f} s of processor time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", default="ewt-sentences/dev", help="under ucca/")
    main(corpora() / "ucca" / parser.parse_args().folder)
