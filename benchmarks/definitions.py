"""What WordNet's verb glosses give: definitions read, links found again, and entailments gained.

The weights of sense choice were fitted on verbs whose name has an even CRC-32.
The others are held out, and the labelled links are drawn from them.
"""

import argparse
import json
import random
import re
import sys
import time
import zlib
from collections import Counter
from pathlib import Path
from unittest import mock

from benchmarks import entailment
from benchmarks.harness import corpora, print_table
from reasoner.discourse.words import knowledge
from reasoner.discourse.words.verb_links import links_of
from reasoner.english.words.morphology import readings
from reasoner.english.words.wordnet import Link, sense_named
from reasoner.formats import wordnet
from reasoner.formats.glossary import Entry
from reasoner.learning.definitions.links import LEAST_BELIEF, DerivedLink, Relation, derive_links
from reasoner.learning.definitions.reading import read_definition
from reasoner.learning.definitions.senses import Senses

LABELS = Path(__file__).parent / "cases" / "verb-links.tsv"
HIDDEN = {Relation.KIND_OF: Link.HYPERNYM, Relation.CAUSES: Link.CAUSE}
SAMPLE = 100


def is_held_out(sense: str) -> bool:
    return zlib.crc32(sense.encode()) % 2 == 1


def percent(part: int, whole: int) -> str:
    return f"{100 * part / whole:.1f}" if whole else "-"


def coverage(roots: list[Entry], senses: Senses) -> None:
    started = time.process_time()
    read = [each for root in roots if (each := read_definition(root, senses))]
    whole = sum(each.is_whole for each in read)
    shares = percent(len(read), len(roots)), percent(whole, len(roots))
    row = [len(roots), *shares, f"{time.process_time() - started:.0f}"]
    print_table(["Root verbs", "Defined", "Read whole", "CPU seconds"], [row])


def recall(verbs: list[Entry], links: list[DerivedLink]) -> None:
    rows = []
    for relation, pointer in HIDDEN.items():
        hidden = [
            (entry.sense or "", target)
            for entry in verbs
            if (sense := sense_named(entry.sense or ""))
            for target in sense.related(pointer)
        ]
        own = [each for each in links if each.relation is relation]
        kept = {(each.source, each.target) for each in own if each.belief >= LEAST_BELIEF}
        every = {(each.source, each.target) for each in own}
        words = {(each.source, each.lemma) for each in own}
        for name, part in (("all", hidden), ("held out", [h for h in hidden if is_held_out(h[0])])):
            found = (
                sum((source, target.name) in kept for source, target in part),
                sum((source, target.name) in every for source, target in part),
                sum(any((source, w) in words for w in target.lemmas) for source, target in part),
            )
            rows.append([relation, name, len(part), *(percent(n, len(part)) for n in found)])
    print_table(["Link", "Verbs", "Hidden", "Recall", "At any belief", "In any sense"], rows)


def sample(links: list[DerivedLink], relation: Relation) -> list[DerivedLink]:
    kept = (each for each in links if each.belief >= LEAST_BELIEF and each.relation is relation)
    pool = [each for each in kept if is_held_out(each.source)]
    return random.Random(1).sample(pool, min(SAMPLE, len(pool)))


def precision(links: list[DerivedLink]) -> None:
    """Score the sample as it was drawn. If few of its links are still derived, draw another."""
    rows = [line.split("\t") for line in LABELS.read_text().splitlines() if line[0] != "#"]
    kept = {(k.relation.value, k.source, k.target) for k in links if k.belief >= LEAST_BELIEF}
    derived, table = Counter(relation for relation, _, _ in kept), []
    for relation in Relation:
        own = [row for row in rows if row[0] == relation]
        score = percent(sum(row[3] == "true" for row in own), len(own))
        current = sum(tuple(row[:3]) in kept for row in own)
        table.append([relation, derived[relation], len(own), current, score])
    print_table(["Link", "Derived", "Model-labelled", "Still derived", "Precision"], table)


def has_a_link(problem: dict[str, str]) -> bool:
    """Whether both words of some shipped link occur in a pair."""
    words = re.findall(r"[\w-]+", f"{problem['premise']} {problem['hypothesis']}".lower())
    verbs = {each.lemma for word in words for each in readings(word) if each.tag.startswith("VB")}
    verbs |= {f"{verb} {particle}" for verb in verbs for particle in set(words)}
    return any(other in verbs for verb in verbs for _, other in links_of(verb))


def gains() -> None:
    """No other pair can be given a link, so only these are answered twice."""
    rows = []
    for name in (*entailment.SETS, "sick-train"):
        lines = (corpora() / "entailment" / f"{name}.jsonl").read_text().splitlines()
        jobs = [(p, name in entailment.CAPTIONS) for p in map(json.loads, lines) if has_a_link(p)]
        after = list(map(entailment.solve, jobs))
        with mock.patch.object(knowledge, "verb_links", return_value=()):
            before = list(map(entailment.solve, jobs))
        row: list[object] = [name, len(jobs)]
        for is_right in (True, False):
            for outcomes in (before, after):
                decided = (each for each in outcomes if each.verdict in entailment.LABELS)
                row.append(sum(each.is_right == is_right for each in decided))
        rows.append(row)
    print_table(
        ["Set", "Pairs with a link", "Right before", "After", "Wrong before", "After"], rows
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("coverage", "links", "entailment"))
    parser.add_argument("--sample", action="store_true", help="print the links to be labelled")
    options = parser.parse_args()
    folder = wordnet.installed() or sys.exit("Install WordNet, or set WNSEARCHDIR to its folder.")
    verbs = wordnet.entries(folder, "v")
    if options.only in (None, "coverage"):
        coverage(wordnet.root_verbs(folder), Senses(verbs))
    if options.only in (None, "links"):
        links = derive_links(verbs, Senses(verbs, follow_links=False), least_belief=0)
        recall(verbs, links)
        if options.sample:
            for link in (each for relation in Relation for each in sample(links, relation)):
                print(link.relation, link.source, link.target, sep="\t")
        else:
            precision(links)
    if options.only in (None, "entailment"):
        gains()


if __name__ == "__main__":
    main()
