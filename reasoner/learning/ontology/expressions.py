"""The class expressions that definitions need, kept flat and free of owl:Thing."""

from collections.abc import Iterable

from reasoner.owl.dl.syntax import THING, Node

AND, OR, NOT = "ObjectIntersectionOf", "ObjectUnionOf", "ObjectComplementOf"
SOME, ONLY, INVERSE = "ObjectSomeValuesFrom", "ObjectAllValuesFrom", "ObjectInverseOf"


def operands(operator: str, parts: Iterable[Node]) -> list[Node]:
    nested = (p[1:] if isinstance(p, tuple) and p[0] == operator else [p] for p in parts)
    members = dict.fromkeys(each for group in nested for each in group)
    return [each for each in members if each != THING or operator == OR]


def all_of(parts: Iterable[Node]) -> Node:
    members = operands(AND, parts)
    return (AND, *members) if members[1:] else members[0] if members else THING


def any_of(parts: Iterable[Node]) -> Node:
    members = operands(OR, parts)
    return THING if THING in members else (OR, *members) if members[1:] else members[0]
