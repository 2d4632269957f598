"""Train grammars/ucca.npz on a folder of UCCA sentences. NOTICE gives the command."""

import argparse
import time
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from reasoner.english.ucca import model
from reasoner.english.ucca.constituents import CHAINS
from reasoner.english.ucca.features import SLOT
from reasoner.formats.ucca import xml
from scripts.train_scores import export
from scripts.ucca_examples import Example, example

WIDTH, MEMORY, SPAN, PAIR = 192, 128, 160, 96
TOKENS_PER_BATCH, DROPOUT, NAME_DROPOUT, RATE = 350, 0.3, 0.2, 4e-3
LONG_SPANS_SHOWN = 0.3
HELD_OUT = 250  # the last sentences, on which the prices in decoding are set


class Network(nn.Module):
    """The twin of `reasoner.english.ucca.model.Model`."""

    def __init__(self, names: int, states: int) -> None:
        super().__init__()
        self.names = nn.EmbeddingBag(names + 1, WIDTH // 2, mode="sum")
        self.states = nn.Linear(states, WIDTH)
        self.lstm = nn.LSTM(WIDTH * 3 // 2, MEMORY, bidirectional=True)
        self.anchors = nn.Linear(2 * MEMORY + WIDTH * 3 // 2, 5 * SPAN)
        self.span_traits = nn.EmbeddingBag(5 * SLOT, SPAN, mode="sum")
        self.span = nn.Linear(SPAN, SPAN)
        self.chains = nn.Linear(SPAN, len(CHAINS))
        self.scene, self.candidate = nn.Linear(SPAN, PAIR), nn.Linear(SPAN, PAIR)
        self.pair_traits = nn.EmbeddingBag(7 * SLOT, PAIR, mode="sum")
        self.choices = nn.Linear(PAIR, 3)
        for table in (self.names, self.span_traits, self.pair_traits):
            nn.init.normal_(table.weight, std=0.05)

    def tokens(self, batch: list[Example], ids: dict[str, int]) -> Tensor:
        """Five vectors for each token of the padded batch, one for each part it has in a span."""
        bags = [
            [ids[name] for name in names if name in ids]
            for each in batch
            for names in each.features.names
        ]
        flat = torch.tensor([number for bag in bags for number in bag])
        offsets = torch.tensor([0, *map(len, bags)]).cumsum(0)[:-1]
        names = self.names(flat, offsets, drop(torch.ones(len(flat)), NAME_DROPOUT))
        states = torch.from_numpy(np.vstack([each.features.states for each in batch]))
        inputs = torch.cat([self.states(drop(states, 0.2)), names], 1)
        padded = pad_sequence(inputs.split([len(each.features.names) for each in batch]))
        read = torch.cat([self.lstm(drop(padded))[0], padded], 2)
        parts = self.anchors(drop(read)).float()
        return functional.pad(parts.transpose(0, 1), (0, 0, 1, 1))

    def loss(self, batch: list[Example], ids: dict[str, int]) -> Tensor:
        parts = self.tokens(batch, ids)
        rows = np.vstack(
            [
                model.rows(each.features.anchors) + 5 * parts.shape[1] * number
                for number, each in enumerate(batch)
            ]
        )
        traits = np.vstack([each.features.traits for each in batch])
        chains = np.concatenate([each.chains for each in batch])
        # Most spans are long and plainly no unit: a sample of them, weighted, teaches as much.
        is_plain = (chains == 0) & (traits[:, 1] >= SLOT + 12)
        shown = np.flatnonzero(~is_plain | (np.random.random(len(chains)) < LONG_SPANS_SHOWN))
        weights = torch.tensor(np.where(is_plain, 1 / LONG_SPANS_SHOWN, 1)[shown]).float()

        def spans(chosen: np.ndarray) -> Tensor:
            table = parts.reshape(-1, SPAN)
            anchors = functional.embedding_bag(torch.tensor(rows[chosen]), table, mode="sum")
            return (anchors + self.span_traits(torch.tensor(traits[chosen]))).relu()

        logits = self.chains(self.span(drop(spans(shown), 0.15)).relu()).float()
        losses = functional.cross_entropy(logits, torch.tensor(chains[shown]), reduction="none")
        firsts = np.cumsum([0, *(len(each.chains) for each in batch)])
        choices = [(firsts[n], c) for n, each in enumerate(batch) for c in each.choices]
        if not choices:
            return (losses * weights).sum()
        sizes = [len(choice.spans) for _, choice in choices]
        units = drop(spans(np.concatenate([first + np.array(c.spans) for first, c in choices])))
        owners = torch.tensor(np.repeat(np.cumsum([0, *sizes[:-1]]), sizes))
        pairs = self.scene(units)[owners] + self.candidate(units)
        pairs = pairs + self.pair_traits(torch.tensor(np.vstack([c.traits for _, c in choices])))
        scores = pad_sequence(self.choices(pairs.relu()).float().split(sizes), True, -1e4)
        options = torch.cat([scores[:, 0, :2], scores[:, 1:, 2]], 1).log_softmax(1)
        is_right = pad_sequence([torch.tensor(choice.is_right) for _, choice in choices], True)
        return (losses * weights).sum() - options.masked_fill(~is_right, -1e4).logsumexp(1).sum()


def drop(inputs: Tensor, rate: float = DROPOUT) -> Tensor:
    """Dropout, in a way that is quicker than PyTorch's on a processor."""
    kept = np.frombuffer(np.random.bytes(inputs.numel()), np.uint8) >= int(rate * 256)
    return inputs * torch.from_numpy(kept * np.float32(1 / (1 - rate))).view(inputs.shape)


def batches(examples: list[Example], random: Random) -> list[list[Example]]:
    found: list[list[Example]] = [[]]
    for each in sorted(examples, key=lambda each: len(each.features.names) + random.random()):
        if len(found[-1]) * len(each.features.names) > TOKENS_PER_BATCH:
            found.append([])
        found[-1].append(each)
    return random.sample(found, len(found))


def train(examples: list[Example], epochs: int, output: Path) -> None:
    random = Random(0)
    np.random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    counts = Counter(name for each in examples for names in each.features.names for name in names)
    vocabulary = sorted(name for name, count in counts.items() if count > 1)
    ids = {name: number for number, name in enumerate(vocabulary, start=1)}
    network = Network(len(vocabulary), examples[0].features.states.shape[1])
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.98))
    optimizer = torch.optim.AdamW(network.parameters(), RATE, (0.9, 0.98), 1e-8, 0.05, fused=True)
    for epoch in range(epochs):
        total, work = 0.0, batches(examples, random)
        for step, batch in enumerate(work):
            done = epoch + step / len(work)
            optimizer.param_groups[0]["lr"] = RATE * min(2 * done + 0.02, 1.02 - done / epochs)
            optimizer.zero_grad()
            with torch.autocast("cpu", torch.bfloat16):
                loss = network.loss(batch, ids)
            (loss / TOKENS_PER_BATCH).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimizer.step()
            if step % 4 == 0:
                average.update_parameters(network)
            total += loss.item()
        print(f"epoch {epoch + 1}: loss {total:.0f}, {time.process_time():.0f} s", flush=True)
        export(average.module, vocabulary, output, model.FORMAT)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--epochs", type=int, default=12)
    parser.add_argument("--output", type=Path, default=model.WEIGHTS_FILE)
    options = parser.parse_args()
    files = sorted(options.folder.glob("*.xml"))
    passages = [each for file in files for each in xml.loads(file.read_bytes(), str(file))]
    worded = [each for each in passages if not all(t.is_punctuation for t in each.tokens)]
    train([example(each) for each in worded[:-HELD_OUT]], options.epochs, options.output)
