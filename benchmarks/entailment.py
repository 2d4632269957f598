"""Accuracy, precision and speed on the entailment sets.

A fifth of each set, chosen by a hash of the id, is held out: its failures are never printed.
"""

import argparse
import json
import statistics
import time
import zlib
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from benchmarks.harness import corpora, print_table
from reasoner.knowledge import entail

SETS = (
    *("proofwriter", "prontoqa", "fracas", "sick-dev", "med", "hans"),
    *("presuppositions", "folio", "rte3", "temporal"),
)
CAPTIONS = ("sick-dev", "sick-train", "temporal")
LABELS = {"yes": "entailment", "no": "contradiction"}


class Outcome(NamedTuple):
    problem: dict[str, str]
    verdict: str
    note: str
    seconds: float

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.problem["id"].encode()) % 5 == 0

    @property
    def is_right(self) -> bool:
        label = LABELS.get(self.verdict, "neutral")
        gold = self.problem["label"]
        return label != "entailment" if gold == "non-entailment" else label == gold


def solve(job: tuple[dict[str, str], bool]) -> Outcome:
    problem, same_scene = job
    started = time.perf_counter()
    answer = entail(problem["premise"], problem["hypothesis"], same_scene=same_scene)
    notes = [f"unread: {each.reason}" for each in answer.unread]
    notes += [each.claim for each in answer.assumptions]
    notes += [answer.reason or ""] * (answer.verdict == "unparsed")
    return Outcome(problem, answer.verdict, "; ".join(notes), time.perf_counter() - started)


def share(flags: list[bool]) -> str:
    return f"{100 * sum(flags) / len(flags):.1f}" if flags else "-"


def summary(name: str, outcomes: list[Outcome]) -> list[object]:
    decided = [each for each in outcomes if each.verdict in LABELS]
    decidable = [each for each in outcomes if each.problem["label"] in LABELS.values()]
    return [
        name,
        len(outcomes),
        share([each.is_right for each in outcomes]),
        share([each.is_right for each in outcomes if each.is_held_out]),
        share([each.is_right for each in decided]),
        share([each.is_right for each in decidable]),
        f"{1000 * statistics.median(each.seconds for each in outcomes):.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--sample", type=int, help="take this many, evenly spaced")
    parser.add_argument("--failures", action="store_true", help="print them")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    rows = []
    with ProcessPoolExecutor(options.jobs) as pool:
        for name in options.sets:
            lines = (corpora() / "entailment" / f"{name}.jsonl").read_text().splitlines()
            lines = lines[:: max(1, len(lines) // (options.sample or len(lines)))]
            jobs = [(json.loads(line), name in CAPTIONS) for line in lines]
            outcomes = list(pool.map(solve, jobs, chunksize=8))
            rows.append(summary(name, outcomes))
            for each in outcomes:
                if options.failures and not each.is_right and not each.is_held_out:
                    pair = f"{each.problem['premise']} => {each.problem['hypothesis']}"
                    print(f"{each.problem['label'][:3]}/{each.verdict} | {pair} | {each.note}")
    header = ["Set", "Pairs", "Accuracy", "Held-out fifth", "Precision", "Recall", "Median ms"]
    print_table(header, rows)


if __name__ == "__main__":
    main()
