"""Go on training the scorer, on treebank and synthetic sentences in equal parts. Needs PyTorch."""

import argparse
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
import torch

from reasoner.english.parsing import scores
from scripts import augment
from scripts.synthetic import Sentences
from scripts.train_scores import LONGEST_SENTENCE, Batcher, Learner, Network, accuracy, export
from scripts.treebanks import read_conllu
from scripts.word_stock import WordStock

LEARNING_RATE = 7e-4
QUESTIONS_PER_EPOCH = 1000
TUNED_SHARE = 0.7


def _load(path: Path, vocabulary: list[str]) -> Network:
    network = Network(len(vocabulary))
    with np.load(path) as arrays:
        if arrays["vocabulary"].tobytes().decode().split("\n") != vocabulary:
            raise SystemExit(f"{path} was trained on other treebanks")
        stored = {
            name: torch.from_numpy(arrays[name] * arrays[f"{name}.scale"])
            for name in network.state_dict()
            if not name.startswith("early_tags")
        }
    network.load_state_dict(network.state_dict() | stored)
    return network


def blend(start: Path, tuned: Path, vocabulary: list[str]) -> Network:
    """Win back what tuning forgot (Wortsman et al. 2022, "Robust Fine-Tuning")."""
    network, target = _load(start, vocabulary), _load(tuned, vocabulary).state_dict()
    for name, weight in network.state_dict().items():
        weight.lerp_(target[name], TUNED_SHARE)
    return network


def tune(syntax: Path, start: Path, epochs: int, output: Path) -> None:
    random = Random(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    trees = read_conllu(syntax / "ewt-train.conllu") + read_conllu(syntax / "gum-train.conllu")
    clauses = [clause for tree in trees for clause in augment.simple_clauses(tree)]
    invented = augment.invented_lemmas(4000, random)
    synthetic = Sentences(WordStock(trees, random), invented, random)
    batcher = Batcher(trees, random)
    held_out = list(batcher.batches(read_conllu(syntax / "ewt-dev.conllu"), word_dropout=0))
    plain = list(batcher.batches([synthetic.sentence() for _ in range(1000)], word_dropout=0))
    trees = [tree for tree in trees if len(tree) <= LONGEST_SENTENCE]

    network = _load(start, batcher.vocabulary)
    learner = Learner(network, early_weight=0)  # the file lacks the first layer's tagger

    def report(epoch: int) -> None:
        real, made = accuracy(network, held_out), accuracy(network, plain)
        print(f"epoch {epoch}: {real}; synthetic {made}", flush=True)

    report(0)
    for epoch in range(epochs):
        sample = [
            *trees,
            *(synthetic.sentence() for _ in trees),
            *(augment.question(c, random) for c in random.sample(clauses, QUESTIONS_PER_EPOCH)),
        ]
        sample = [augment.disturb(tree, invented, random) for tree in sample]
        batches = list(batcher.batches(sample, word_dropout=1))
        for step, batch in enumerate(batches):
            progress = (epoch + (step + 1) / len(batches)) / epochs
            learner.learn(batch, LEARNING_RATE * min(20 * progress, 1 - progress))
        report(epoch + 1)
    with TemporaryDirectory() as folder:
        tuned = Path(folder) / "tuned.npz"
        export(network, batcher.vocabulary, tuned)
        export(blend(start, tuned, batcher.vocabulary), batcher.vocabulary, output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("syntax", type=Path, help="the folder of treebanks")
    parser.add_argument("start", type=Path, help="the weights that train_scores wrote")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--output", type=Path, default=scores.WEIGHTS_FILE)
    arguments = parser.parse_args()
    tune(arguments.syntax, arguments.start, arguments.epochs, arguments.output)


if __name__ == "__main__":
    main()
