"""The directory of the graph behind an endpoint.

Each look-up fetches the triples that bear on it and leaves the rest to `LocalDirectory`, so that
a redirect or a class means the same here as in a file.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress

from reasoner import rdf
from reasoner.linking.directory import DISAMBIGUATES, REDIRECTS, Candidate
from reasoner.linking.endpoint import facts
from reasoner.linking.endpoint.client import BATCH, Endpoint, values
from reasoner.linking.endpoint.transport import OutOfTimeError, RefusedError
from reasoner.linking.local import LocalDirectory
from reasoner.owl.labels import LABELS
from reasoner.rdf import RDF, RDFS, Term, Triple

_STEM = 4
"""How many letters of each word a near name must share. Virtuoso's text index takes no fewer."""
_MOST_NEAR = 2000


class EndpointDirectory:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint

    def candidates(self, names: Collection[str]) -> Mapping[str, Sequence[Candidate]]:
        spellings = {each for name in names for each in _spellings(name)}
        labels = facts.labelled(self._endpoint, spellings, LABELS)
        return self._of_pages(labels).candidates(names)

    def types(self, terms: Collection[Term]) -> Mapping[Term, Collection[Term]]:
        typed = facts.outgoing(self._endpoint, terms, [RDF.type])
        above = facts.followed(self._endpoint, facts.objects(typed), [RDFS.subClassOf])
        return LocalDirectory(typed | above).types(terms)

    def connections(self, terms: Collection[Term]) -> Collection[Triple]:
        ordered = sorted(terms)
        patterns = (
            f"{values('?o', ordered[start : start + BATCH])} ?s ?p ?o"
            for start in range(0, len(ordered), BATCH)
        )
        return {
            (row["s"], row["p"], row["o"])
            for pattern in patterns
            for row in self._endpoint.select_each("?s ?p ?o", "?s", ordered, pattern)
        }

    def neighbours(self, terms: Collection[Term]) -> Mapping[Term, Sequence[Candidate]]:
        """Only the objects of a resource's own triples: what points at it can be millions."""
        own = {each for each in facts.about(self._endpoint, terms) if each[1] != RDF.type}
        labels = facts.labels(self._endpoint, facts.objects(own))
        return LocalDirectory(own | labels).neighbours(terms)

    def near(self, name: str, limit: int = 5) -> Sequence[Candidate]:
        """A search that is too slow for the server finds nothing, as this is only a suggestion."""
        words = sorted(re.findall(r"[^\W_]+", name.lower()), key=len, reverse=True)
        stems = [*dict.fromkeys(word[:_STEM] for word in words)][:3]
        groups = [stems, *([each] for each in stems if len(stems) > 1)] if stems else []
        for search in (_in_text_index, _by_scanning):
            with suppress(OutOfTimeError, RefusedError):
                for group in groups:
                    pattern = f"?s {RDFS.label} ?o . {search(group)} {facts.IN_ENGLISH}"
                    rows = self._endpoint.select("?s ?o", pattern, limit=_MOST_NEAR)
                    labels = {(row["s"], RDFS.label, row["o"]) for row in rows}
                    if alike := {each.term for each in LocalDirectory(labels).near(name, 50)}:
                        best = {each for each in labels if each[0] in alike}
                        return self._of_pages(best).near(name, limit)
        return []

    def _of_pages(self, labels: set[Triple]) -> LocalDirectory:
        """Some labelled pages, where they lead, and the types that tell things from classes."""
        pages = {s for s, _, _ in labels}
        leads = facts.followed(self._endpoint, pages, [REDIRECTS, DISAMBIGUATES])
        typed = facts.outgoing(self._endpoint, pages, [RDF.type])
        return LocalDirectory(
            labels | leads | typed | facts.labels(self._endpoint, facts.objects(leads))
        )


def _spellings(name: str) -> Iterator[str]:
    """An endpoint finds a label quickly only as it is spelt."""
    if name.isprintable():
        for spelt in {name, name.replace("’", "'")}:
            yield from (spelt, spelt[:1].upper() + spelt[1:])
            if spelt[:1].isupper():
                yield from (f"{spelt} (disambiguation)", spelt.removeprefix("The "))
                start, space, last = spelt.rpartition(" ")
                yield start + space + last[:1].upper() + last[1:]  # "Aarhus airport"


def _in_text_index(stems: Sequence[str]) -> str:
    """Other servers take this for a property that nothing has."""
    words = " AND ".join(f"'{each}{'*' * (len(each) == _STEM)}'" for each in stems)
    return f"?o <bif:contains> {rdf.literal(words)} ."


def _by_scanning(stems: Sequence[str]) -> str:
    return " ".join(f"FILTER(CONTAINS(LCASE(STR(?o)), {rdf.literal(each)}))" for each in stems)
