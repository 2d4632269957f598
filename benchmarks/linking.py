"""Link WebNLG's texts against a slice of DBpedia, beside a longest-match look-up of labels.

python -m benchmarks.linking [train|dev] [--every N] [--errors]

A text's gold entities are the subjects and objects of its triples that the slice has as resources.
"""

import argparse
import re
import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from benchmarks.harness import corpora, print_table
from reasoner.formats import webnlg
from reasoner.linking import LocalDirectory, link
from reasoner.measures import Tally
from reasoner.rdf import RDF, RDFS, Document, value

RESOURCE = "http://dbpedia.org/resource/"


class Case(NamedTuple):
    text: str
    gold: frozenset[str]


def plain(iri: str) -> str:
    return unquote(iri).replace(" ", "_")


def cases(split: str, resources: set[str]) -> Iterator[Case]:
    for file in sorted((corpora() / "dbpedia/webnlg" / split).rglob("*.xml")):
        for entry in webnlg.loads(file.read_bytes(), str(file)):
            things = (thing for fact in entry.facts for thing in (fact.subject, fact.object))
            gold = frozenset(plain(each.iri) for each in things if each.iri) & resources
            yield from (Case(text, gold) for text in entry.references)


def linker(directory: LocalDirectory) -> Callable[[str], set[str]]:
    return lambda text: {mention.iri for mention in link(text, directory)}


def longest_match(labels: dict[str, str]) -> Callable[[str], set[str]]:
    """The usual baseline: from the left, take the longest run of words that is a label."""

    def words_in(text: str) -> tuple[str, ...]:
        return tuple(re.findall(r"\w+", text.lower()))

    index = {words_in(label): iri for iri, label in sorted(labels.items())}
    longest = max(map(len, index))

    def linked(text: str) -> set[str]:
        words, found, at = words_in(text), set(), 0
        while at < len(words):
            runs = (words[at : at + length] for length in range(longest, 0, -1))
            run = next((each for each in runs if each in index), ())
            found |= {index[run]} if run else set()
            at += len(run) or 1
        return found

    return linked


def measure(linked: Callable[[str], set[str]], all_: Sequence[Case], errors: bool) -> list[str]:
    started = time.process_time()
    results = [{*map(plain, linked(case.text))} for case in all_]
    seconds = time.process_time() - started
    total = Tally()
    for (text, gold), found in zip(all_, results, strict=True):
        total += Tally(len(gold & found), len(found), len(gold & found), len(gold))
        if errors and gold != found:
            wrong = [*(f"+{e}" for e in sorted(found - gold)), *(f"-{e}" for e in gold - found)]
            print(text, *(each.replace(RESOURCE, "") for each in wrong), sep="  ")
    return [*(f"{each:.1%}" for each in total.to_json().values()), f"{len(all_) / seconds:,.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", nargs="?", choices=("train", "dev"), default="dev")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth text")
    parser.add_argument("--errors", action="store_true", help="print the texts that have any")
    arguments = parser.parse_args()

    started = time.perf_counter()
    file = corpora() / "dbpedia/slice.nt"
    graph = Document(file.read_text(encoding="utf-8"), str(file))
    whole = LocalDirectory(graph)
    seconds = time.perf_counter() - started
    bare = LocalDirectory(triple for triple in graph if triple[1] in (RDFS.label, RDF.type))
    labels = {value(s): value(o) for s, p, o in graph if p == RDFS.label}
    chosen = [*cases(arguments.split, {*map(plain, labels)})][:: arguments.every]

    rows = [
        ("reasoner", *measure(linker(whole), chosen, arguments.errors)),
        ("reasoner, with labels and types alone", *measure(linker(bare), chosen, errors=False)),
        ("longest label", *measure(longest_match(labels), chosen, errors=False)),
    ]
    print(f"{len(chosen):,} texts; {len(labels):,} resources read and indexed in {seconds:.1f} s\n")
    print_table(("Linker", "Precision", "Recall", "F1", "Texts a CPU second"), rows)


if __name__ == "__main__":
    main()
