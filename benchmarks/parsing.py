"""How much of real text is read, how well it is attached, and how fast beside Lark's Earley."""

import argparse
import statistics
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from benchmarks.harness import corpora, print_table
from reasoner.discourse import read
from reasoner.discourse.documents import PARTLY_READ
from reasoner.english.parsing.grammar import first_impossible_word
from reasoner.english.parsing.lexicon import is_punctuation, lattice
from reasoner.english.parsing.parser import parse
from reasoner.english.parsing.scores import score
from reasoner.english.segmentation.tokens import tokenize
from reasoner.errors import InputError
from reasoner.evidence import Source

Span = tuple[int, int]


class Gold(NamedTuple):
    text: str
    heads: dict[Span, Span | None]

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.text.encode()) % 5 == 0


class Outcome(NamedTuple):
    gold: Gold
    is_parsed: bool
    attached: int
    reason: str | None
    seconds: float


def heads_by_span(conllu: str) -> dict[Span, Span | None]:
    """Key words by their place in the text, so that two tokenisations can be compared."""
    rows = [line.split("\t") for line in conllu.splitlines() if line.split("\t")[0].isdigit()]
    spans, start = [], 0
    for row in rows:
        spans.append((start, start := start + len(row[1].replace(" ", ""))))
    return {
        span: spans[int(row[6]) - 1] if row[6] != "0" else None
        for span, row in zip(spans, rows, strict=True)
    }


def sentences(name: str) -> Iterator[Gold]:
    for block in (corpora() / "syntax" / f"{name}.conllu").read_text().strip().split("\n\n"):
        text = next(line[9:] for line in block.splitlines() if line.startswith("# text = "))
        yield Gold(text, heads_by_span(block))


def attempt(gold: Gold) -> Outcome:
    started = time.perf_counter()
    unread = read([Source("", text=gold.text)], "").unread
    seconds = time.perf_counter() - started
    try:
        heads = heads_by_span(next(parse(gold.text)).to_conllu())
    except InputError:
        heads = {}
    attached = sum(heads.get(span, ()) == head for span, head in gold.heads.items())
    return Outcome(gold, bool(heads), attached, unread[0].reason if unread else None, seconds)


def earley_seconds(text: str) -> float:
    """Time Lark's own parser on the same grammar, given only each word's likely categories."""
    tokens = tokenize(text)
    words = lattice(tokens, score([token.text for token in tokens]))
    likely = [
        ({w.category for w, cost in words if w.first == i and cost < 3}, is_punctuation(token.text))
        for i, token in enumerate(tokens)
    ]
    started = time.perf_counter()
    first_impossible_word(likely)
    return time.perf_counter() - started


def coverage(outcomes: list[Outcome]) -> list[object]:
    words = sum(len(each.gold.heads) for each in outcomes)
    return [
        len(outcomes),
        f"{100 * sum(each.is_parsed for each in outcomes) / len(outcomes):.1f}",
        f"{100 * sum(not each.reason for each in outcomes) / len(outcomes):.1f}",
        f"{100 * sum(PARTLY_READ in (each.reason or '') for each in outcomes) / len(outcomes):.1f}",
        f"{100 * sum(each.attached for each in outcomes) / words:.1f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", nargs="?", default="gum-dev")
    parser.add_argument("--sample", type=int, help="take this many, evenly spaced")
    parser.add_argument("--failures", action="store_true", help="print them")
    options = parser.parse_args()
    golds = list(sentences(options.treebank))
    golds = golds[:: max(1, len(golds) // (options.sample or len(golds)))]
    with ProcessPoolExecutor() as pool:
        outcomes = list(pool.map(attempt, golds, chunksize=8))
    if options.failures:
        for each in outcomes:
            if each.reason and PARTLY_READ not in each.reason and not each.gold.is_held_out:
                print(f"{each.reason} | {each.gold.text}")
        print(Counter(each.reason.split('"')[-1] for each in outcomes if each.reason))
    typical = [each for each in outcomes if 23 <= len(each.gold.heads) <= 27]
    earley = [earley_seconds(each.gold.text) for each in typical[: 1 if options.failures else 9]]
    held_out = [each for each in outcomes if each.gold.is_held_out]
    rows = [["all", *coverage(outcomes)], ["held-out fifth", *coverage(held_out)]]
    print_table(
        [options.treebank, "Sentences", "Parsed", "Read whole", "Read in part", "Attachment"], rows
    )
    ours = statistics.median(each.seconds for each in typical)
    times = [f"{1000 * ours:.0f}", f"{1000 * statistics.median(earley):.0f}"]
    print_table(["25 words to logic, ms", "Lark's Earley forest alone, ms"], [times])


if __name__ == "__main__":
    main()
