"""Questions on realistic documents: `python -m benchmarks.documents [--misses] [FOLDER...]`.

A folder holds cases. A case has `sources/`, and a `questions.jsonl` whose lines have `question`
and `verdict`, and may have `values` and `date`.
"""

import json
import re
import statistics
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.harness import print_table
from reasoner import Answer, KnowledgeBase

CASES = Path(__file__).parent / "cases"
ARTICLES_AND_TITLES = re.compile(r"^((the|an?|dr|mr|mrs|ms|prof|professor|captain)\.? )+")


@dataclass(frozen=True)
class Outcome:
    case: str
    question: str
    verdict: str
    values: list[str] | None
    answer: Answer
    seconds: float

    @property
    def is_right(self) -> bool:
        return self.answer.verdict == self.verdict and (
            self.values is None
            or set(map(_plain, self.answer.values)) == set(map(_plain, self.values))
        )

    @property
    def is_wrong(self) -> bool:
        return self.answer.verdict in ("yes", "no") and self.answer.verdict != self.verdict


def _plain(value: str) -> str:
    return ARTICLES_AND_TITLES.sub("", re.sub("[\"“”'‘’]", "", value.lower()))


def outcomes(case: Path) -> Iterator[Outcome]:
    for line in (case / "questions.jsonl").read_text("utf-8").splitlines():
        asked = json.loads(line)
        with KnowledgeBase() as kb:
            kb.load(case / "sources", date=asked.get("date"))
            started = time.process_time()
            answer = kb.ask(asked["question"])
            seconds = time.process_time() - started
        yield Outcome(
            case.name, asked["question"], asked["verdict"], asked.get("values"), answer, seconds
        )


def main() -> None:
    named = [Path(each) for each in sys.argv[1:] if each != "--misses"]
    rows = []
    for folder in named or sorted(each for each in CASES.iterdir() if each.is_dir()):
        found = [each for case in sorted(folder.iterdir()) for each in outcomes(case)]
        if "--misses" in sys.argv:
            for each in (each for each in found if not each.is_right):
                given = f"{each.answer.verdict} {list(each.answer.values)}"
                print(f"{each.case}: {each.question} {given}, not {each.verdict} {each.values}")
        seconds = [each.seconds for each in found]
        right, wrong = sum(each.is_right for each in found), sum(each.is_wrong for each in found)
        median, slowest = f"{statistics.median(seconds):.1f}", f"{max(seconds):.1f}"
        rows.append([folder.name, len(found), right, wrong, median, slowest])
    print_table(["Cases", "Questions", "Right", "Wrong yes or no", "Median s", "Slowest s"], rows)


if __name__ == "__main__":
    main()
