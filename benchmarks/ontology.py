"""WordNet's root verbs as an ontology: its rounds beside the paper's, and HermiT's verdict."""

import os
import sys
import time
from collections import Counter
from itertools import zip_longest

from benchmarks.harness import peak_megabytes, print_table
from reasoner.formats import wordnet
from reasoner.learning.ontology.building import PAPER_ROUNDS, learn_ontology
from reasoner.owl.dl import java
from reasoner.owl.dl.reasoners import HERMIT

PAPER = (559, 255, 169, 150, 99, 75, 66, 41, 34, 29, 15, 15, 10)
"""New verb senses in each round, from Allen et al. 2013."""


def main() -> None:
    if not (folder := wordnet.installed()):
        sys.exit("Install WordNet 3.0, as Debian's wordnet-base does, or set WNSEARCHDIR.")
    started = time.perf_counter()
    roots = wordnet.root_verbs(folder)
    learnt = learn_ontology(roots, wordnet.entries(folder), rounds=PAPER_ROUNDS)
    seconds, processor = time.perf_counter() - started, sum(os.times()[:4])

    rounds = [each or Counter() for each, _ in zip_longest(learnt.rounds, PAPER)]
    print_table(
        ("Round", *range(len(PAPER))),
        [
            ("Verb senses, in the paper", *PAPER),
            ("Verb senses", *(each["v"] for each in rounds)),
            ("Noun and adjective senses", *(each.total() - each["v"] for each in rounds)),
        ],
    )
    outcome = java.run(HERMIT, ["--consistency", "roots.ttl"], {"roots.ttl": learnt.turtle})
    is_consistent = not (outcome.status or outcome.errors) and "is satisfiable" in outcome.output
    print_table(
        ("Measure", "Result"),
        [
            ("Roots with a definition", f"{learnt.read} of {len(roots)}"),
            ("Classes", learnt.classes),
            ("Rules", learnt.rules.count(") -> ")),
            ("Axioms that HermiT inferred", learnt.turtle.count('"inferred by HermiT"')),
            *sorted(Counter(each.code for each in learnt.findings).items()),
            (
                "Unsatisfiable, and left out",
                sum("so it is left out" in f.message for f in learnt.findings),
            ),
            ("HermiT loads the file and finds it consistent", "yes" if is_consistent else "no"),
            ("Seconds", f"{seconds:.0f}"),
            ("Processor seconds, with Java's", f"{processor:.0f}"),
            ("Python's peak MB", peak_megabytes()),
        ],
    )


if __name__ == "__main__":
    main()
