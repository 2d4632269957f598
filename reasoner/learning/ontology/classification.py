"""What HermiT finds in a learnt ontology (Allen et al. 2013, step 6)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import networkx as nx

from reasoner.formats import rdf
from reasoner.learning.ontology.names import upper_property
from reasoner.learning.ontology.translation import AND, OR, SOME
from reasoner.owl.dl.graph import Graph
from reasoner.owl.dl.reading import read
from reasoner.owl.dl.reasoners import REASONERS
from reasoner.owl.dl.syntax import NOTHING, THING, Axiom, Construct, Entity, Node, Sort, nodes
from reasoner.rdf import R
from reasoner.resources import ONTOLOGIES

UPPER_FILE = ONTOLOGIES / "events.ttl"

_UPPER_CLASSES = (R.Event, R.State)
_EFFECT = upper_property("effect")


class Classification(NamedTuple):
    inferred: list[Construct]
    """What each class is a kind of and what it causes, where no chain of stated kinds says so."""
    unsatisfiable: list[Entity]


@cache
def upper_axioms() -> list[Axiom]:
    return read(Graph(rdf.loads(UPPER_FILE.read_bytes(), UPPER_FILE.name))).axioms


def classify(axioms: Sequence[Construct]) -> Classification:
    effects = _effects(axioms)
    # A reasoner places only named classes, so "whatever causes dying" is given a name.
    causes = {
        Entity(Sort.CLASS, f"_:cause{number}"): (SOME, _EFFECT, each)
        for number, each in enumerate(sorted({class_ for _, class_, _ in effects}))
    }
    probes = (("SubClassOf", restriction, name) for name, restriction in causes.items())
    found = REASONERS["hermit"].infer([*upper_axioms(), *map(Axiom, (*axioms, *probes))])
    assert found is not None  # no axiom says that anything exists
    links = [(lower, upper) for lower, upper in found.under if lower.sort is Sort.CLASS]
    graph = nx.DiGraph(links)
    empty = nx.ancestors(graph, NOTHING) if NOTHING in graph else set()
    stated = nx.DiGraph(each[1:] for each in axioms if each[0] == "SubClassOf")
    stated.add_edges_from(
        (lower, (SOME, _EFFECT, class_)) for lower, class_, is_told in effects if is_told
    )
    inferred = []
    for lower, upper in links:
        if (
            lower not in empty
            and lower in stated
            and upper != THING
            and upper.term not in _UPPER_CLASSES
        ):
            known = nx.descendants(stated, lower)
            if (class_ := causes.get(upper, upper)) not in known:
                inferred.append(("SubClassOf", lower, class_))
    return Classification(inferred, sorted(empty - causes.keys()))


def _effects(axioms: Sequence[Construct]) -> list[tuple[Node, Entity, bool]]:
    """Each class, an effect that it mentions, and whether it is plainly said to have that."""
    own = {each[1] for each in axioms if each[0] == "SubObjectPropertyOf" and each[2] == _EFFECT}
    own.add(_EFFECT)
    return [
        (axiom[1], class_, node is axiom[2] and node[2] == class_)
        for axiom in axioms
        for node in nodes(axiom)
        if isinstance(node, tuple) and node[0] == SOME and node[1] in own
        for class_ in _heads(node[2])
    ]


def _heads(class_: Node) -> Iterator[Entity]:
    if isinstance(class_, Entity):
        yield class_
    elif class_[0] in (AND, OR):
        for part in class_[1:]:
            yield from _heads(part)
