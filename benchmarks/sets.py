"""Members and subsets among noun phrases, on TNE and GUMBridge, and on files of labelled pairs.

    python -m benchmarks.sets [PAIRS.jsonl ...]

The shipped model is trained on TNE's first documents, and is tested here on its last.
"""

import csv
import sys
from collections import Counter, defaultdict
from itertools import accumulate
from pathlib import Path

from benchmarks.harness import corpora, print_table
from reasoner.discourse.instances.assumptions import dependable
from reasoner.english.parsing.rough import rough_tree
from reasoner.learning.sets import annotations
from reasoner.learning.sets.model import scope_of, shipped
from reasoner.learning.sets.texts import Text, best_tree
from reasoner.learning.sets.training import entities_of
from reasoner.measures import Tally

TESTED = slice(-60, None)
GUM_GENRES = ("news", "bio", "academic", "voyage", "textbook", "essay")
SCOPES = ("within", "across")
ENDS = ("source", "target")


def systems(text):
    return {
        "constructions": text.stated,
        "rules": text.links,
        "rules and classifier": [*text.links, *shipped().links(text)],
        "assumed by `ask`": [*dependable(text)],
    }


def tne(part=TESTED):
    """Count pairs of coreference clusters. A link to a phrase that TNE lacks cannot be judged."""
    data = (corpora() / "discourse" / "tne-dev.jsonl.gz").read_bytes()
    tallies, by_rule = defaultdict(Tally), defaultdict(Counter)
    for annotation in [*annotations.loads(data, "tne-dev.jsonl")][part]:
        text = Text(annotation.text, rough_tree)
        entities = entities_of(annotation, text)
        wanted = defaultdict(set)
        for whole in (each for each in entities if each.is_plural):
            for item in (each for each in entities if abs(each.sentence - whole.sentence) <= 1):
                wanted[scope_of(whole, item)] |= {(entities[whole], entities[item])}
        for name, links in systems(text).items():
            found = defaultdict(set)
            for whole, item, rule, _ in links:
                if whole in entities and item in entities:
                    found[scope_of(whole, item)].add(pair := (entities[whole], entities[item]))
                    if name == "rules and classifier":
                        by_rule[rule][pair in annotation.links] += 1
            for scope in SCOPES:
                gold = wanted[scope] & annotation.links
                right = len(found[scope] & gold)
                tallies[name, scope] += Tally(right, len(found[scope]), right, len(gold))
    print_tallies("TNE", tallies)
    rows = ((rule, each[True], each.total()) for rule, each in sorted(by_rule.items()))
    print_table(["TNE, by rule", "right", "judged"], rows)


def gumbridge():
    """Links have no direction, and only bridging is annotated, so precision is a lower bound."""
    folder, gold, tallies = corpora() / "discourse" / "gumbridge", defaultdict(list), {}
    with (folder / "set-links.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            is_set = {"set-member", "set-subset"} & {*row["subtypes"].split(";")}
            if is_set and int(row["sentence_distance"]) <= 1:
                gold[row["doc"]].append(row)
    for path in sorted(folder.glob("*/GUM_*.tsv")):
        if path.stem.split("_")[1] not in GUM_GENRES or path.stem not in gold:
            continue
        written, places = gum_text(path)
        text, wanted = Text(written, rough_tree), defaultdict(list)
        for row in gold[path.stem]:
            ends = [(places[row[f"{e}_from"]][0], places[row[f"{e}_to"]][1]) for e in ENDS]
            pair = frozenset(text.phrase_at(*span) for span in ends)
            wanted[SCOPES[int(row["sentence_distance"])]].append(pair)
        for name, links in systems(text).items():
            for scope in SCOPES:
                found = {frozenset(link[:2]) for link in links if scope_of(*link[:2]) == scope}
                right = sum(pair in found for pair in wanted[scope])
                tally = Tally(right, len(found), right, len(wanted[scope]))
                tallies[name, scope] = tallies.get((name, scope), Tally()) + tally
    print_tallies("GUMBridge", tallies)


def gum_text(path):
    """A document with a sentence to a paragraph, and the span of each token by its id."""
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    tokens = [(row[0], row[2]) for row in rows if len(row) > 2 and not row[0].startswith("#")]
    pieces = [("\n\n" if name.endswith("-1") else " ") + word for name, word in tokens]
    ends = accumulate(map(len, pieces))
    places = {name: (end - len(word), end) for (name, word), end in zip(tokens, ends, strict=True)}
    return "".join(pieces), places


def labelled_pairs(path):
    right, total = Counter(), 0
    for annotation in annotations.loads(Path(path).read_bytes(), path):
        text, total = Text(annotation.text, best_tree), total + 1
        pair = tuple(text.phrase_at(*span) for span in annotation.entities)
        for name, links in systems(text).items():
            right[name] += any(link[:2] == pair for link in links) == bool(annotation.links)
    print_table([path, "right", "pairs"], ((name, each, total) for name, each in right.items()))


def print_tallies(corpus, tallies):
    def cells(tally):
        precision = f"{tally.precision:.2f} ({tally.correct}/{tally.proposed})"
        return precision, f"{tally.recall:.2f} ({tally.recalled}/{tally.wanted})"

    header = [corpus, *(f"{scope}: {each}" for scope in SCOPES for each in ("precision", "recall"))]
    names = dict.fromkeys(name for name, _ in tallies)
    rows = ([name, *(c for scope in SCOPES for c in cells(tallies[name, scope]))] for name in names)
    print_table(header, rows)


if __name__ == "__main__":
    for each in sys.argv[1:]:
        labelled_pairs(each)
    if not sys.argv[1:]:
        tne()
        gumbridge()
