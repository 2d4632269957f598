"""BLEU and chrF++ of `describe` on WebNLG: with a model, on categories that it never saw, and bare.

    python -m benchmarks.generation [trained] [unseen] [bare] [--held-out] [--show N [--seed N]]

`--held-out` scores a tenth of the training set instead of dev, for tuning.
"""

import argparse
import random
import time
import zlib
from collections.abc import Sequence

import sacrebleu

from benchmarks.harness import corpora, print_table
from reasoner.formats import webnlg
from reasoner.generation import Model, describe
from reasoner.learning.templates import Example, learn_templates

UNSEEN = ("Athlete", "Building", "WrittenWork")
RUNS = ("trained", "unseen", "bare")


def entries(part: str) -> list[webnlg.Entry]:
    files = sorted((corpora() / "dbpedia" / "webnlg" / part).rglob("*.xml"))
    return [entry for file in files for entry in webnlg.loads(file.read_bytes(), str(file))]


def split(is_tuning: bool) -> tuple[list[webnlg.Entry], list[webnlg.Entry]]:
    training = entries("train")
    if not is_tuning:
        return training, entries("dev")
    is_held = [zlib.crc32(repr(entry.references).encode()) % 10 == 0 for entry in training]
    pairs = [*zip(training, is_held, strict=True)]
    return [it for it, held in pairs if not held], [it for it, held in pairs if held]


def trained_on(training: Sequence[webnlg.Entry]) -> Model:
    return learn_templates(Example(entry.facts, entry.references) for entry in training)


def scores(texts: Sequence[str], test: Sequence[webnlg.Entry]) -> tuple[float, float]:
    most = max(len(entry.references) for entry in test)
    references = [
        [entry.references[at] if at < len(entry.references) else None for entry in test]
        for at in range(most)
    ]
    metrics = sacrebleu.BLEU(lowercase=True), sacrebleu.CHRF(word_order=2, lowercase=True)
    bleu, chrf = (metric.corpus_score(texts, references).score for metric in metrics)
    return bleu, chrf


def measure(
    name: str, training: Sequence[webnlg.Entry], test: Sequence[webnlg.Entry], shown: int, seed: int
) -> list[object]:
    started = time.process_time()
    model = trained_on(training) if training else None
    learnt = time.process_time()
    descriptions = [describe(entry.facts, model) for entry in test]
    rate = len(test) / (time.process_time() - learnt)
    for entry, description in zip(test, descriptions, strict=True):
        said = {fact for sentence in description.sentences for fact in sentence.facts}
        assert said == {*entry.facts}, entry.source
    for at in random.Random(seed).sample(range(len(test)), min(shown, len(test))):
        for fact in test[at].facts:
            print(f"  {fact.subject.label} | {fact.predicate.label} | {fact.object.label}")
        print(descriptions[at], end="\n\n")
    bleu, chrf = scores([each.text for each in descriptions], test)
    size = len(model.templates) if model else 0
    seconds = f"{learnt - started:.0f}"
    return [name, len(test), f"{bleu:.1f}", f"{chrf:.1f}", size, seconds, f"{rate:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("runs", nargs="*", metavar="RUN", help=", ".join(RUNS))
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print N random outputs")
    parser.add_argument("--seed", type=int, default=1, help="which outputs --show draws")
    options = parser.parse_args()
    if not {*options.runs} <= {*RUNS}:
        parser.error(f"a run is one of {', '.join(RUNS)}")
    training, test = split(options.held_out)
    runs = {
        "trained": (training, test),
        "unseen": (
            [entry for entry in training if entry.category not in UNSEEN],
            [entry for entry in test if entry.category in UNSEEN],
        ),
        "bare": ([], test),
    }
    rows = [measure(name, *runs[name], options.show, options.seed) for name in options.runs or RUNS]
    header = ["Run", "Entries", "BLEU", "chrF++", "Templates", "Training, CPU s", "Texts a second"]
    print_table(header, rows)


if __name__ == "__main__":
    main()
