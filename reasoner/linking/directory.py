"""What the linker asks of a graph, be it in memory or behind an endpoint.

Each look-up takes a whole batch, so that a text costs a few requests however many names it has.
A result may leave out the keys of which nothing is known.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from reasoner.rdf import Term, Triple

REDIRECTS = "<http://dbpedia.org/ontology/wikiPageRedirects>"
DISAMBIGUATES = "<http://dbpedia.org/ontology/wikiPageDisambiguates>"


class Route(StrEnum):
    """How a name leads to a resource."""

    LABEL = "label"
    """It is a label of the resource, or the local name of one that has no label."""
    REDIRECT = "redirect"
    """It names a page that redirects to the resource."""
    DISAMBIGUATION = "disambiguation"
    """It names a page that lists the resource, with or without " (disambiguation)"."""
    SHORTENED = "shortened"
    """It is a label without its qualifier, as "Paris" is of "Paris, Texas"."""


@dataclass(frozen=True, slots=True, order=True)
class Candidate:
    """A resource that a name may stand for. Never a redirect or a disambiguation page."""

    term: Term
    label: str
    """The name that the graph has, which for a redirect or a disambiguation is the page's."""
    route: Route = Route.LABEL


class Directory(Protocol):
    def candidates(self, names: Collection[str]) -> Mapping[str, Sequence[Candidate]]:
        """The resources that go by each name.

        Names come as the text spells them, and most name nothing. A directory finds at least the
        labels that are spelt so, or so but for a capital first letter.
        """

    def types(self, terms: Collection[Term]) -> Mapping[Term, Collection[Term]]:
        """The classes of each resource."""

    def connections(self, terms: Collection[Term]) -> Collection[Triple]:
        """The triples whose subject and object are both among the resources."""

    def neighbours(self, terms: Collection[Term]) -> Mapping[Term, Sequence[Candidate]]:
        """Resources that share a triple with each, under their labels.

        They are matched loosely to the words that no label matched. A directory may give only
        those that are cheap to find, such as the objects of the resource's own triples.
        """

    def near(self, name: str, limit: int = 5) -> Sequence[Candidate]:
        """Resources whose names are like one that was not found, the most alike first."""
