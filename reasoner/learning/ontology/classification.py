"""What HermiT finds in a learnt ontology (Allen et al. 2013, step 6).

A dictionary's words all lead to one another, so a model of any one class unfolds most of the
dictionary, and HermiT builds a model for each class. A large ontology is therefore given to it
with the unfolding cut short. Each class has an *outline*, which keeps its kinds, denials and
universal restrictions but calls for nothing else to exist, and a filler is known by its outline.
To read each outline as its class gives back axioms that follow from the real ones, so whatever
is inferred is true. What can be missed is a conflict between fillers two definitions apart.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import networkx as nx

from reasoner.formats import rdf
from reasoner.learning.ontology.expressions import AND, OR, SOME, all_of, any_of
from reasoner.learning.ontology.names import upper_property
from reasoner.owl.dl.entailments import denial
from reasoner.owl.dl.graph import Graph
from reasoner.owl.dl.justifying import conflict
from reasoner.owl.dl.reading import read
from reasoner.owl.dl.reasoners import REASONERS
from reasoner.owl.dl.syntax import NOTHING, THING, Axiom, Construct, Entity, Node, Sort, nodes
from reasoner.rdf import R
from reasoner.resources import ONTOLOGIES

UPPER_FILE = ONTOLOGIES / "events.ttl"
MAX_UNFOLDED_AXIOMS = 1_000

_UPPER_CLASSES = (THING.term, R.Event, R.State)
_EFFECT = upper_property("effect")
_UNDER = "SubClassOf"


class Classification(NamedTuple):
    inferred: list[Construct]
    """What each class is a kind of and what it causes, where no chain of stated kinds says so."""
    unsatisfiable: list[Entity]
    """The classes in which a conflict was found."""
    dependent: list[Entity]
    """Those that are empty because they need a member of an empty class."""


@cache
def upper_axioms() -> list[Axiom]:
    return read(Graph(rdf.loads(UPPER_FILE.read_bytes(), UPPER_FILE.name))).axioms


def classify(axioms: Sequence[Construct]) -> Classification:
    effects = [*_effects(axioms)]
    # A reasoner places only named classes, so "whatever causes dying" is given a name.
    causes = {
        Entity(Sort.CLASS, f"_:cause{number}"): (SOME, _EFFECT, each)
        for number, each in enumerate(sorted({class_ for _, class_, _ in effects}))
    }
    probes = ((_UNDER, restriction, name) for name, restriction in causes.items())
    given, whole = _prepared(axioms)
    found = REASONERS["hermit"].infer([*upper_axioms(), *map(Axiom, (*given, *probes))])
    assert found is not None  # no axiom says that anything exists
    real = {copy: class_ for class_, copy in whole.items()}
    under = nx.DiGraph(
        (real.get(lower, lower), real.get(upper, upper))
        for lower, upper in found.under
        if lower.sort is Sort.CLASS
    )
    empty = (nx.ancestors(under, NOTHING) if NOTHING in under else set()) - causes.keys()
    roots, dependent = _sort_out(empty, axioms)

    stated = nx.DiGraph(each[1:] for each in axioms if each[0] == _UNDER)
    stated.add_edges_from((a, (SOME, _EFFECT, b)) for a, b, is_plain in effects if is_plain)
    inferred = []
    for lower in sorted(under.nodes & stated.nodes - {*roots, *dependent}):
        uppers = (
            causes.get(each, each) for each in under[lower] if each.term not in _UPPER_CLASSES
        )
        known = nx.descendants(stated, lower) | {lower}
        inferred += [(_UNDER, lower, each) for each in uppers if each not in known]
    return Classification(inferred, roots, dependent)


def culprits(class_: Entity, axioms: Sequence[Construct]) -> set[Entity]:
    """The classes in a minimal set of axioms that leaves an unsatisfiable one no members."""
    given, whole = _prepared(axioms)
    real = {copy: each for each, copy in whole.items()}
    claim = _UNDER, whole.get(class_, class_), NOTHING
    needed = conflict([*upper_axioms(), *map(Axiom, given)], denial(claim)) or ()
    lowers: list[Entity] = [each.tree[1] for each in needed]
    return {real.get(each, each) for each in lowers}


def _prepared(axioms: Sequence[Construct]) -> tuple[list[Construct], dict[Entity, Entity]]:
    """The axioms for HermiT, and the copy of each class that is more than its outline there."""
    if len(axioms) <= MAX_UNFOLDED_AXIOMS:
        return [*axioms], {}
    inclusions = [each[1:] for each in axioms if each[0] == _UNDER]
    whole = {lower: Entity(Sort.CLASS, f"_:whole{lower.term}") for lower, _ in inclusions}
    return [
        *(each for each in axioms if each[0] != _UNDER),
        *((_UNDER, copy, class_) for class_, copy in whole.items()),
        *((_UNDER, whole[lower], _unfolded(upper, whole)) for lower, upper in inclusions),
        *((_UNDER, a, outline) for a, b in inclusions if (outline := _outline(b)) != THING),
    ], whole


def _outline(class_: Node) -> Node:
    if not isinstance(class_, tuple):
        return class_
    if class_[0] in (AND, OR):
        return (all_of if class_[0] == AND else any_of)(map(_outline, class_[1:]))
    return THING if class_[0] == SOME else class_


def _unfolded(class_: Node, whole: dict[Entity, Entity]) -> Node:
    if isinstance(class_, Entity):
        return whole.get(class_, class_)
    if class_[0] in (AND, OR):
        return class_[0], *(_unfolded(each, whole) for each in class_[1:])
    return class_


def _sort_out(found: set[Entity], axioms: Sequence[Construct]) -> tuple[list[Entity], list[Entity]]:
    """Tell the classes whose own definitions conflict from those that only need such a class."""
    conditions: dict[Entity, list[Node]] = defaultdict(list)
    for name, lower, upper in axioms:
        if name == _UNDER:
            conditions[lower].append(upper)

    def spread(empty: set[Entity]) -> set[Entity]:
        while new := {c for c in conditions.keys() - empty if needs(c, empty)}:
            empty |= new
        return empty

    def needs(class_: Entity, empty: Collection[Entity]) -> bool:
        return any(_is_empty(each, empty) for each in conditions.get(class_, ()))

    roots = {each for each in found if not needs(each, found)}
    # Classes that are empty and need only one another have no one root.
    roots |= found - spread({*roots})
    return sorted(roots), sorted(spread({*roots}) - roots)


def _is_empty(class_: Node, empty: Collection[Entity]) -> bool:
    if not isinstance(class_, tuple):
        return class_ in empty
    if class_[0] in (AND, OR):
        return (any if class_[0] == AND else all)(_is_empty(each, empty) for each in class_[1:])
    return class_[0] == SOME and _is_empty(class_[2], empty)


def _effects(axioms: Sequence[Construct]) -> Iterator[tuple[Entity, Entity, bool]]:
    """Each class, an effect that it mentions, and whether it is plainly said to have that."""
    own = {_EFFECT, *(lower for _, lower, upper in axioms if upper == _EFFECT)}
    for _, lower, upper in axioms:
        for node in nodes(upper):
            if isinstance(node, tuple) and node[0] == SOME and node[1] in own:
                yield from (
                    (lower, each, node is upper and is_sure) for each, is_sure in _heads(node[2])
                )


def _heads(class_: Node, is_sure: bool = True) -> Iterator[tuple[Entity, bool]]:
    if isinstance(class_, Entity):
        yield from [(class_, is_sure)] if class_ != THING else ()
    elif class_[0] in (AND, OR):
        for part in class_[1:]:
            yield from _heads(part, is_sure and class_[0] == AND)
