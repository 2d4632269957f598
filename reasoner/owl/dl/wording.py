"""Axioms in words. A class expression reads like OWL's Manchester syntax, with more English."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from reasoner.english.realisation import indefinite, listed
from reasoner.owl.dl.syntax import NOTHING, THING, Construct, Entity, Node, Sort
from reasoner.rdf import RDFS, XSD, Term, is_literal, shorten
from reasoner.rdf.terms import local_name

_CHARACTERISTICS = {
    "FunctionalProperty": "nothing has more than one {}",
    "InverseFunctionalProperty": "no two things share a value of {}",
    **{
        f"{name}Property": f"{{}} is {name.lower()}"
        for name in ("Transitive", "Symmetric", "Asymmetric", "Reflexive", "Irreflexive")
    },
}
_AXIOMS = {
    **_CHARACTERISTICS,
    "SubPropertyOf": "{} implies {}",
    "EquivalentProperties": "{} is equivalent to {}",
    "InverseProperties": "{} is the inverse of {}",
    "PropertyDomain": "the domain of {} is {}",
    "PropertyRange": "the range of {} is {}",
    "SameIndividual": "{} is the same as {}",
    "PropertyAssertion": "{1} {0} {2}",
    "NegativePropertyAssertion": "it is false that {1} {0} {2}",
}
_LISTS = {
    "DisjointClasses": "nothing is in two of {}",
    "DisjointProperties": "no pair is related by two of {}",
    "DifferentIndividuals": "{} are different",
}
_RESTRICTIONS = {
    "SomeValuesFrom": "with {} some {}",
    "AllValuesFrom": "with {} only {}",
    "HasValue": "with {} {}",
    "HasSelf": "with {} itself",
    "MinCardinality": "with {1} at least {0} {2}",
    "MaxCardinality": "with {1} at most {0} {2}",
    "ExactCardinality": "with {1} exactly {0} {2}",
}
_FACETS = {
    XSD.minInclusive: "≥",
    XSD.minExclusive: ">",
    XSD.maxInclusive: "≤",
    XSD.maxExclusive: "<",
    XSD.length: "of length",
    XSD.minLength: "of length ≥",
    XSD.maxLength: "of length ≤",
    XSD.pattern: "matching",
}


class Wording:
    """`name` gives what a term is called."""

    def __init__(self, name: Callable[[Term], str]) -> None:
        self._name = name

    def axiom(self, tree: Construct) -> str:
        match _bare(tree):
            case ("SubClassOf", lower, upper) if upper == NOTHING:
                return f"nothing can be {self._one(lower)}"
            case ("PropertyDomain", property_, domain) if domain == NOTHING:
                return f"nothing can have a value of {self._phrase(property_)}"
            case ("SubClassOf", lower, upper):
                return f"every {self._phrase(lower)} is {self._one(upper)}"
            case ("EquivalentClasses", first, second):
                return f"to be {self._one(first)} is to be {self._one(second)}"
            case ("DisjointClasses", first, second):
                return f"no {self._phrase(first)} is {self._one(second)}"
            case ("DisjointUnion", whole, *parts):
                return f"to be {self._one(whole)} is to be just one of {self._listed(parts)}"
            case ("HasKey", class_, (_, *objects), (_, *data)):
                keys = self._listed([*objects, *data])
                return f"{self._one(class_)} is identified by {keys}"
            case ("ClassAssertion", class_, individual):
                return f"{self._phrase(individual)} is {self._one(class_)}"
            case (name, *members) if name in _LISTS:
                return _LISTS[name].format(self._listed(members))
        name, *parts = _bare(tree)
        return _AXIOMS[name].format(*map(self._phrase, parts))

    def _one(self, class_: Node) -> str:
        match class_:
            case ("ObjectComplementOf", Entity() as inner):
                return f"not {self._one(inner)}"
            case ("ObjectComplementOf", inner):
                return f"not ({self._one(inner)})"
            case ("ObjectOneOf", *members):
                return self._listed(members, "or")
        return indefinite(self._phrase(class_))

    def _phrase(self, node: Node) -> str:
        """A noun phrase with no article."""
        if isinstance(node, Entity):
            return "thing" if node == THING else self._entity(node)
        if isinstance(node, str):
            if node == RDFS.Literal:
                return "value"
            return self._name(node) if is_literal(node) else shorten(node)
        match _bare(node):
            case ("IntersectionOf", *parts):
                kinds = " and ".join(self._part(p) for p in parts if not _is_restriction(p))
                limits = " and ".join(self._restriction(p) for p in parts if _is_restriction(p))
                return f"{kinds or 'thing'} {limits}".rstrip()
            case ("UnionOf", *parts):
                return " or ".join(map(self._part, parts))
            case ("ComplementOf", inner):
                return f"non-{self._part(inner)}"
            case ("OneOf", *members):
                return f"one of {self._listed(members)}"
            case ("InverseOf", inner):
                return f"the inverse of {self._phrase(inner)}"
            case ("PropertyChain", *links):
                return " then ".join(map(self._phrase, links))
            case ("DatatypeRestriction", datatype, *limits):
                pairs = zip(limits[::2], limits[1::2], strict=True)
                bounds = (f"{_FACETS[facet]} {self._phrase(limit)}" for facet, limit in pairs)
                return f"{self._phrase(datatype)} {' and '.join(bounds)}"
        return f"thing {self._restriction(node)}"

    def _restriction(self, node: Construct) -> str:
        name, *parts = _bare(node)
        if name.endswith("Cardinality") and parts[-1] in (THING, RDFS.Literal):
            return _RESTRICTIONS[name].removesuffix(" {2}").format(*map(self._part, parts))
        return _RESTRICTIONS[name].format(*map(self._part, parts))

    def _part(self, node: Node) -> str:
        return f"({self._phrase(node)})" if isinstance(node, tuple) else self._phrase(node)

    def _listed(self, members: Iterable[Node], last: str = "and") -> str:
        return listed([*map(self._part, members)], last)

    def _entity(self, entity: Entity) -> str:
        """A property goes by its IRI, since a label such as "is in" does not read as a noun."""
        is_property = entity.sort in (Sort.OBJECT_PROPERTY, Sort.DATA_PROPERTY)
        name = local_name(entity.term)
        return name if is_property and name.replace("_", "").isalpha() else self._name(entity.term)


def _bare(tree: Construct) -> Construct:
    """Object and data constructors read alike."""
    return re.sub("Object|Data(?!type)", "", tree[0]), *tree[1:]


def _is_restriction(node: Node) -> bool:
    return isinstance(node, tuple) and _bare(node)[0] in _RESTRICTIONS
