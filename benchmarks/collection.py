"""Loading a large collection and asking it questions: python -m benchmarks.collection [SIZE...]

Half of its sentences are generated reports, about which the answers are known. The rest are real
prose, from GUM and EWT. Each size is tried as files of 50 sentences and as one file.
Times are of one core's CPU.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.harness import corpora, in_own_process
from reasoner import KnowledgeBase

SENTENCES_IN_A_FILE = 50
REPORTS_ASKED_ABOUT = 3
RUN = 6
HEADER = (
    *("Sentences", "Files", "Load (CPU s)", "A second"),
    *("Median question (CPU s)", "Slowest (CPU s)", "Right", "Peak MB"),
)

FIRST_NAMES = ["Anna", "Clara", "Helen", "Laura", "Maria", "Nora", "Rita", "Sonia", "Vera"]
STEMS = ["Ash", "Brad", "Cald", "Dun", "Farn", "Hal", "Kel", "Lang", "Mar", "Nor", "Pem", "Stan"]
MIDDLES = ["", "en", "er", "ing", "is", "ol", "ow", "an", "et", "ur"]
TRADES = ["engineer", "auditor", "chemist", "lawyer", "surveyor"]
MACHINES = ["pump", "boiler", "turbine", "crane", "generator", "furnace"]
VERBS = ["inspect", "repair", "test", "install"]


class Question(NamedTuple):
    text: str
    verdict: str
    values: tuple[str, ...] = ()


class Report(NamedTuple):
    sentences: list[str]
    questions: list[Question]


def reports() -> Iterator[Report]:
    random = Random(0)
    for middle, second, stem in product(MIDDLES, MIDDLES, STEMS):
        root = stem + middle + second + "d" * bool(second and not middle)
        person = f"{random.choice(FIRST_NAMES)} {root}son"
        firm, town = f"{root}ex Ltd", f"{root}bury"
        trade, machine, verb = map(random.choice, (TRADES, MACHINES, VERBS))
        a_trade = f"{'an' if trade[0] in 'aeiou' else 'a'} {trade}"
        year, number = random.randrange(1990, 2020), random.randrange(20, 90)
        yield Report(
            [
                f"{person} is {a_trade}.",
                f"She joined {firm} in {year}.",
                f"{firm} employs {number} people.",
                f"{person} {verb.removesuffix('e')}ed a {machine} in {town}.",
                f"Every {trade} who joined {firm} received a bonus.",
                f"{firm} did not sell a {machine}.",
            ],
            [
                Question(f"Did {person} {verb} a {machine}?", "yes"),
                Question(f"Did {person} receive a bonus?", "yes"),
                Question(f"Did {firm} sell a {machine}?", "no"),
                Question(f"Did {person} join {firm} before {year + 3}?", "yes"),
                Question(f"Did {person} resign?", "unknown"),
                Question(f"Who joined {firm}?", "yes", (person,)),
                Question(f"Who {verb}ed a {machine} in {town}?", "yes", (person,)),
                Question(f"When did {person} join {firm}?", "yes", (str(year),)),
            ],
        )


def prose() -> Iterator[str]:
    """Runs of whole sentences, shuffled so that every size has the same mix of genres."""
    files = (corpora() / "syntax" / f"{name}-train.conllu" for name in ("gum", "ewt"))
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    texts = (line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
    whole = [each for each in texts if each.endswith(".") and each[0].isupper()]
    runs = [whole[start : start + RUN] for start in range(0, len(whole), RUN)]
    Random(2).shuffle(runs)
    return cycle(each for run in runs for each in run)


def collection(size: int) -> tuple[list[str], list[Question]]:
    sentences: list[str] = []
    asked, filler = [], prose()
    for report in reports():
        if len(sentences) + len(report.sentences) > size:
            break
        sentences += (*report.sentences, *islice(filler, RUN))
        asked.append(report.questions)
    chosen = Random(1).sample(asked, min(len(asked), REPORTS_ASKED_ABOUT))
    return sentences[:size], [question for each in chosen for question in each]


def measure(size: int, in_a_file: int) -> list[object]:
    sentences, questions = collection(size)
    with tempfile.TemporaryDirectory() as folder, KnowledgeBase() as kb:
        starts = range(0, len(sentences), in_a_file)
        for start in starts:
            text = "\n\n".join(sentences[start : start + in_a_file])
            Path(folder, f"{start:06}.txt").write_text(text, encoding="utf-8")
        started = time.process_time()
        kb.load(folder)
        kb.ask("Did anything happen?")  # the first question has the texts read and indexed
        loading = time.process_time() - started
        times, right = [], 0
        for question in questions:
            started = time.process_time()
            answer = kb.ask(question.text)
            times.append(time.process_time() - started)
            if (answer.verdict, tuple(answer.values)) == question[1:]:
                right += 1
            else:
                print(question, answer.verdict, answer.values, answer.reason, file=sys.stderr)
    return [
        f"{len(sentences):,}",
        len(starts),
        f"{loading:.1f}",
        f"{len(sentences) / loading:.0f}",
        f"{statistics.median(times):.2f}",
        f"{max(times):.2f}",
        f"{right}/{len(questions)}",
    ]


def main() -> None:
    sizes = [int(each) for each in sys.argv[1:]] or [1_000, 10_000]
    runs = [(size, in_a_file) for size in sizes for in_a_file in (SENTENCES_IN_A_FILE, size)]
    _print_row(HEADER)
    _print_row(["-" * len(each) for each in HEADER])
    for run in runs:
        # A process that had parsed the same sentences would remember them.
        row, megabytes = in_own_process(partial(measure, *run))
        _print_row([*row, megabytes])


def _print_row(row: Sequence[object]) -> None:
    """A row takes minutes, so it is shown as soon as it is known."""
    cells = (str(cell).ljust(len(title)) for cell, title in zip(row, HEADER, strict=True))
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
