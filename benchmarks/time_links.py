"""TempEval-1's tasks A, B and C, by ten folds split by document, with no gold link as input.

Features and penalties were chosen on split 0. Split 1 deals the same documents afresh.
The paper (Costa and Branco 2013) tested on TimeBankPT's 20 held-out documents, not by folds.
"""

import os
import random
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor

from benchmarks.harness import corpora, print_table
from reasoner.formats import timeml
from reasoner.learning.time_links.closure import likeliest
from reasoner.learning.time_links.model import consistent_labels
from reasoner.learning.time_links.problems import problems_of
from reasoner.learning.time_links.training import train
from reasoner.temporal import Constraint, Network

FOLDS, SPLITS = 10, (0, 1)
CORPORA = {"TimeBankPT": "timebankpt", "TempEval-1": "tempeval1"}
TASKS = {"A": "event-time", "B": "event-creation", "C": "event-event"}
PAPER = {
    "the paper, base features, mean of five learners": (54.9, 75.1, 52.7),
    "the paper, closure of predicted links, best learner": (64.5, 79.5, 54.3),
}


def read(corpus):
    paths = sorted((corpora() / "time" / CORPORA[corpus]).rglob("*.tml"))
    return problems_of(timeml.loads(path.read_bytes(), str(path)) for path in paths)


def labellings(training, testing):
    """Yield each test document with each method's labels for it."""
    model, counts = train(training), defaultdict(Counter)
    for pair in (pair for problem in training for pair in problem.pairs if pair.label):
        counts[pair.kind][pair.label] += 1
    for gold in testing:
        problem = gold.untyped()
        by_text = model.read(problem)
        revised = model.revise(problem, by_text)
        yield gold, "majority", [likeliest(counts[pair.kind]) for pair in problem.pairs]
        yield gold, "without closure features", [*map(likeliest, by_text)]
        yield gold, "with closure features", [*map(likeliest, revised)]
        yield gold, "with closure features, consistent", consistent_labels(problem, revised)


def cross_validate(problems, split):
    dealt = random.Random(split).sample(problems, len(problems))
    right, total, conflicting = defaultdict(Counter), defaultdict(Counter), Counter()
    for fold in range(FOLDS):
        training = [problem for place, problem in enumerate(dealt) if place % FOLDS != fold]
        for gold, method, labels in labellings(training, dealt[fold::FOLDS]):
            links = [each for each in zip(gold.pairs, labels, strict=True) if each[0].label]
            total[method].update(pair.kind for pair, _ in links)
            right[method].update(pair.kind for pair, label in links if label == pair.label)
            said = [Constraint(pair[0], gold.meanings[label], pair[1]) for pair, label in links]
            conflicting[method] += not Network([*gold.values, *said]).is_consistent()
    for method in right:
        accuracies = (100 * right[method][kind] / total[method][kind] for kind in TASKS.values())
        yield method, *(f"{each:.1f}" for each in accuracies), f"{conflicting[method]}/{len(dealt)}"


def measure(corpus):
    problems = read(corpus)
    return [(corpus, split, *row) for split in SPLITS for row in cross_validate(problems, split)]


def main():
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    with ProcessPoolExecutor(len(CORPORA)) as pool:
        rows = [row for each in pool.map(measure, CORPORA) for row in each]
    rows += (("TimeBankPT", "test", method, *each, "") for method, each in PAPER.items())
    print_table(("Corpus", "Split", "Method", *TASKS, "Inconsistent documents"), rows)


if __name__ == "__main__":
    main()
