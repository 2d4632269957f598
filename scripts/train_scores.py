"""Train the model that reasoner.english.parsing.scores runs. Needs PyTorch."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, leaky_relu

from reasoner.english.parsing import features, scores
from scripts import augment
from scripts.treebanks import ROOT, Tree, read_conllu, read_meaning_bank

WORD_SIZE, SPELLING_SIZE, DICTIONARY_SIZE, STATE_SIZE = 80, 64, 48, 160
DROPOUT = 0.2
LEARNING_RATE = 3e-3
BATCH_WORDS, BATCH_SENTENCES, LONGEST_SENTENCE = 700, 48, 60
CLAUSES_PER_EPOCH, QUESTIONS_PER_EPOCH, TAGGED_PER_EPOCH = 1500, 3000, 2500
UNANNOTATED = -100  # the target that cross_entropy ignores


class Batch(NamedTuple):
    """Sentences of one length, so that nothing needs padding."""

    words: Tensor
    spellings: Tensor
    dictionary: Tensor
    tags: Tensor
    heads: Tensor
    relations: Tensor


class Biaffine(nn.Module):
    def __init__(self, size: int, labels: int) -> None:
        super().__init__()
        self.dependent = nn.Linear(2 * STATE_SIZE, size)
        self.head = nn.Linear(2 * STATE_SIZE, size)
        self.form = nn.Linear(size, labels * (size + 1))
        nn.init.zeros_(self.form.weight)

    def forward(self, dependents: Tensor, heads: Tensor) -> tuple[Tensor, Tensor]:
        """Return a linear form for each dependent and label, and the heads that it applies to."""
        dependents = _drop(leaky_relu(self.dependent(dependents), 0.1), self.training)
        heads = _drop(leaky_relu(self.head(heads), 0.1), self.training)
        heads = nn.functional.pad(heads, (0, 1), value=1)
        return self.form(dependents).unflatten(-1, (-1, heads.shape[-1])), heads


class Network(nn.Module):
    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        width = WORD_SIZE + SPELLING_SIZE + DICTIONARY_SIZE
        self.words = nn.Embedding(vocabulary_size + 1, WORD_SIZE)
        self.spellings = nn.EmbeddingBag(features.SPELLING_BUCKETS, SPELLING_SIZE, mode="sum")
        self.dictionary = nn.Linear(3 * len(features.DICTIONARY_TAGS), DICTIONARY_SIZE)
        self.root = nn.Parameter(torch.randn(width) / 2)
        self.lstms = nn.ModuleList(
            nn.LSTM(size, STATE_SIZE, batch_first=True, bidirectional=True)
            for size in [width] + [2 * STATE_SIZE] * (scores.LAYERS - 1)
        )
        self.tag_hidden = nn.Linear(2 * STATE_SIZE, 128)
        self.tags = nn.Linear(128, len(scores.TAGS))
        self.early_tags = nn.Linear(2 * STATE_SIZE, len(scores.TAGS))
        self.arcs = Biaffine(192, 1)
        self.relations = Biaffine(56, len(scores.RELATIONS))
        nn.init.normal_(self.words.weight, std=0.1)
        nn.init.normal_(self.spellings.weight, std=0.05)
        for name, weight in self.lstms.named_parameters():
            if "weight" in name:
                nn.init.orthogonal_(weight, gain=1.5 if "_ih" in name else 1)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Score tags, arcs, the relations of the gold arcs, and tags from the first layer."""
        size, length = batch.words.shape
        spellings = self.spellings(batch.spellings.flatten(0, 1)).unflatten(0, (size, length))
        parts = [self.words(batch.words), spellings, self.dictionary(batch.dictionary)]
        states = torch.cat([torch.cat(parts, -1), self.root.expand(size, 1, -1)], 1)
        layers = [_drop(states, self.training)]
        for lstm in self.lstms:
            layers.append(_drop(lstm(layers[-1])[0], self.training))
        states, words = layers[-1], layers[-1][:, :-1]
        tags = self.tags(leaky_relu(self.tag_hidden(words), 0.1))
        forms, heads = self.arcs(words, states)
        arcs = forms[:, :, 0] @ heads.mT + scores.IMPOSSIBLE * torch.eye(length, length + 1)
        gold = states[torch.arange(size)[:, None], batch.heads.clamp(min=0)]
        forms, heads = self.relations(words, gold)
        relations = (forms * heads[:, :, None]).sum(-1)
        return tags, arcs, relations, self.early_tags(layers[1][:, :-1])


def _drop(states: Tensor, training: bool) -> Tensor:
    """Drop the same units at every word (Gal and Ghahramani 2016)."""
    mask = states.new_ones(states.shape[0], 1, states.shape[2])
    return states * nn.functional.dropout(mask, DROPOUT, training)


@cache
def _describe(word: str) -> tuple[str, Any, Any]:
    return (
        features.vocabulary_key(word),
        np.array(features.spelling_features(word)),
        np.array(features.dictionary_features(word), np.float32),
    )


class Batcher:
    def __init__(self, trees: list[Tree], random: Random) -> None:
        self._counts = Counter(_describe(word.text)[0] for tree in trees for word in tree)
        self.vocabulary = sorted(word for word, count in self._counts.items() if count > 1)
        self._ids = {word: number for number, word in enumerate(self.vocabulary, start=1)}
        self._random = random

    def batches(self, trees: list[Tree], word_dropout: float) -> Iterator[Batch]:
        by_length = defaultdict(list)
        for tree in self._random.sample(trees, len(trees)):
            by_length[len(tree)].append(tree)
        groups = []
        for length, alike in by_length.items():
            count = -(-len(alike) // min(BATCH_SENTENCES, BATCH_WORDS // length))
            groups += [alike[start::count] for start in range(count)]
        for group in self._random.sample(groups, len(groups)):
            columns = zip(*(self._encode(tree, word_dropout) for tree in group), strict=True)
            yield Batch(*(torch.from_numpy(np.array(column)) for column in columns))

    def _encode(self, tree: Tree, word_dropout: float) -> tuple[Any, ...]:
        keys, spellings, dictionary = zip(*(_describe(word.text) for word in tree), strict=True)
        # Rarer words are dropped more often (Kiperwasser and Goldberg 2016).
        words = [
            self._ids.get(key, scores.UNKNOWN_WORD)
            if self._random.random() * (word_dropout + self._counts[key]) >= word_dropout
            else scores.UNKNOWN_WORD
            for key in keys
        ]
        places = {word.id: place for place, word in enumerate(tree)} | {ROOT: len(tree)}
        return (
            words,
            spellings,
            dictionary,
            [_target(scores.TAGS, word.tag) for word in tree],
            [UNANNOTATED if word.head is None else places[word.head] for word in tree],
            [_target(scores.RELATIONS, word.relation) for word in tree],
        )


def _target(labels: tuple[str, ...], label: str | None) -> int:
    return UNANNOTATED if label is None else labels.index(label)


def _loss(network: Network, batch: Batch, early_weight: float) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16):
        outputs = network(batch)
    targets = (batch.tags, batch.heads, batch.relations, batch.tags)
    losses = [
        weight * cross_entropy(output.flatten(0, 1).float(), target.flatten(), reduction="sum")
        for weight, output, target in zip((1, 1, 1, early_weight), outputs, targets, strict=True)
    ]
    return torch.stack(losses).sum() / BATCH_WORDS


class Learner:
    """`early_weight` weighs the loss on the tags that the first layer predicts."""

    def __init__(self, network: Network, early_weight: float) -> None:
        self._network, self._early_weight = network, early_weight
        self._optimizer = torch.optim.AdamW(
            network.parameters(), betas=(0.9, 0.95), weight_decay=0.03, fused=True
        )

    def learn(self, batch: Batch, rate: float) -> None:
        self._optimizer.param_groups[0]["lr"] = rate
        self._optimizer.zero_grad()
        torch.autograd.backward(_loss(self._network, batch, self._early_weight))
        nn.utils.clip_grad_norm_(self._network.parameters(), 2, foreach=True)
        self._optimizer.step()


@torch.no_grad()
def accuracy(network: Network, batches: list[Batch]) -> str:
    network.eval()
    hits = []
    for batch in batches:
        tags, heads, relations, _ = (output.argmax(-1) for output in network(batch))
        attached = heads == batch.heads
        right = [tags == batch.tags, attached, attached & (relations == batch.relations)]
        hits.append(torch.stack(right).flatten(1))
    network.train()
    return "tags {:.2%}, UAS {:.2%}, LAS {:.2%}".format(*torch.cat(hits, 1).float().mean(1))


def export(
    network: nn.Module, vocabulary: list[str], path: Path, version: int = scores.FORMAT
) -> None:
    arrays: dict[str, Any] = {
        "format": version,
        "vocabulary": np.frombuffer("\n".join(vocabulary).encode(), np.uint8),
    }
    for name, weight in network.state_dict().items():
        if not name.startswith("early_tags"):
            scale = weight.abs().amax(-1, keepdim=True).clamp(min=1e-8) / 127
            arrays[name] = (weight / scale).round().to(torch.int8).numpy()
            arrays[f"{name}.scale"] = scale.numpy()
    draft = path.with_suffix(".draft.npz")
    np.savez(draft, **arrays)
    draft.replace(path)


def train(syntax: Path, epochs: int, output: Path) -> None:
    random = Random(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    trees = read_conllu(syntax / "ewt-train.conllu") + read_conllu(syntax / "gum-train.conllu")
    tagged = read_meaning_bank(syntax / "pmb-train.conll")
    clauses = [clause for tree in trees for clause in augment.simple_clauses(tree)]
    invented = augment.invented_lemmas(4000, random)
    batcher = Batcher(trees, random)
    held_out = list(batcher.batches(read_conllu(syntax / "ewt-dev.conllu"), word_dropout=0))
    trees = [tree for tree in trees if len(tree) <= LONGEST_SENTENCE]
    trees += [tree for tree in trees if tree[-1].text == "?" and len(tree) < 20]

    network = Network(len(batcher.vocabulary))
    learner = Learner(network, early_weight=0.5)
    for epoch in range(epochs):
        sample = [
            *trees,
            *random.sample(tagged, TAGGED_PER_EPOCH),
            *map(augment.statement, random.sample(clauses, CLAUSES_PER_EPOCH)),
            *(augment.question(c, random) for c in random.sample(clauses, QUESTIONS_PER_EPOCH)),
        ]
        sample = [augment.disturb(tree, invented, random) for tree in sample]
        batches = list(batcher.batches(sample, word_dropout=1))
        for step, batch in enumerate(batches):
            progress = (epoch + (step + 1) / len(batches)) / epochs
            rate = LEARNING_RATE * min(1, 100 * progress, 1.6 * (1 - progress))
            learner.learn(batch, rate)
        print(f"epoch {epoch + 1}: {accuracy(network, held_out)}", flush=True)
        export(network, batcher.vocabulary, output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("syntax", type=Path, help="the folder of treebanks")
    parser.add_argument("--epochs", type=int, default=24)
    parser.add_argument("--output", type=Path, default=scores.WEIGHTS_FILE)
    arguments = parser.parse_args()
    train(arguments.syntax, arguments.epochs, arguments.output)


if __name__ == "__main__":
    main()
