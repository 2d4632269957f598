"""Pizza under OWL DL: whether its hierarchy is HermiT's own, and how long justifications take."""

import re
import statistics
import time
from pathlib import Path

import networkx as nx

from benchmarks.harness import corpora, median_seconds, print_table
from reasoner.formats import rdf
from reasoner.owl import Closure
from reasoner.owl.dl import Reasoning
from reasoner.rdf import OWL, RDFS

JUSTIFICATIONS = 12

Pairs = set[tuple[str, str]]


def published_hierarchy(path: Path) -> tuple[set[str], Pairs]:
    """The classes in a hierarchy that HermiT printed, and each with all that it is under."""
    text = path.read_text(encoding="utf-8")
    [prefix] = re.findall(r"Prefix\(:=<(.*)>\)", text)
    graph = nx.DiGraph()
    for axiom, names in re.findall(r"(SubClassOf|EquivalentClasses)\( ([^()]*) \)", text):
        terms = [
            f"<{prefix}{name[1:]}>" if name[0] == ":" else getattr(OWL, name.removeprefix("owl:"))
            for name in names.split()
        ]
        (nx.add_path if axiom == "SubClassOf" else nx.add_cycle)(graph, terms)
    graph.add_edges_from([(OWL.Nothing, each) for each in graph])
    classes = set(graph) - {OWL.Thing}
    return classes, {(a, b) for a in classes for b in nx.descendants(graph, a) & classes}


def hierarchy(closure: Closure, classes: set[str]) -> Pairs:
    found = closure.match(p=RDFS.subClassOf)
    return {(a, b) for a, _, b in found if a != b and {a, b} <= classes}


def owlready2_alone(path: Path) -> None:
    import owlready2

    world = owlready2.World()
    with path.open("rb") as file:
        world.get_ontology("urn:pizza").load(fileobj=file)
    owlready2.sync_reasoner_hermit(world, infer_property_values=True, debug=0)


def main() -> None:
    path = corpora() / "graphs/pizza/pizza.xml"
    classes, expected = published_hierarchy(path.with_suffix(".xml.txt"))
    rows, runs = [], {}
    for name in ("rules", "hermit", "pellet"):
        started = time.perf_counter()
        documents = [rdf.loads(path.read_bytes(), path.name)]
        closure = Closure(documents)
        if name != "rules":
            runs[name] = Reasoning(documents, closure, name)
            closure = Closure(documents, runs[name].facts)
        seconds, found = time.perf_counter() - started, hierarchy(closure, classes)
        counts = map(len, (found & expected, expected - found, found - expected))
        rows.append((name, *counts, f"{seconds:.1f}"))
    peer = median_seconds(lambda: owlready2_alone(path), runs=1)
    rows.append(("owlready2's own HermiT", "", "", "", f"{peer:.1f}"))
    print_table(("Reasoner", "Subclass pairs right", "Missing", "Extra", "Seconds"), rows)

    reasons = [why for (s, _, _), why in runs["hermit"].facts if s != OWL.Nothing]
    sample = reasons[:: len(reasons) // JUSTIFICATIONS][:JUSTIFICATIONS]
    times = [median_seconds(why, runs=1) for why in sample]
    most = max(len(why().premises) for why in sample)
    print_table(
        ("Justifications", "Most axioms", "Median seconds", "Most seconds"),
        [(len(sample), most, f"{statistics.median(times):.1f}", f"{max(times):.1f}")],
    )


if __name__ == "__main__":
    main()
