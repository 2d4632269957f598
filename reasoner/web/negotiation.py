"""Choosing the format of a reply, by the Accept header of RFC 9110 or by a parameter."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus

from reasoner.web.replies import JSON, RefusalError

_QUALITY = re.compile(r";\s*q\s*=\s*(\d*\.?\d+)")


@dataclass(frozen=True, slots=True)
class Format:
    media_type: str
    aliases: tuple[str, ...] = ()
    """Other media types and short names by which clients ask for it."""

    @property
    def names(self) -> tuple[str, ...]:
        return self.media_type, *self.aliases


_XML = ("xml", "application/xml", "text/xml")

# The first of each kind is its default.
TABLES = (
    Format("application/sparql-results+json", ("json", JSON)),
    Format("application/sparql-results+xml", _XML),
    Format("text/csv", ("csv",)),
    Format("text/tab-separated-values", ("tsv",)),
)
GRAPHS = (
    Format("text/turtle", ("turtle", "ttl", "n3", "application/x-turtle", "text/n3")),
    Format("application/n-triples", ("ntriples", "nt", "text/plain")),
    Format("application/rdf+xml", ("rdf", "rdf+xml", *_XML)),
    Format("application/ld+json", ("json-ld", "jsonld", "json", JSON)),
)
LISTS = (
    Format(JSON, ("json",)),
    Format("application/x-ndjson", ("jsonl", "application/jsonl")),
)


@dataclass(frozen=True, slots=True)
class Preference:
    """A request's Accept header, and the formats that its parameters name."""

    accept: str = ""
    named: tuple[str, ...] = ()

    def choose(self, offers: Sequence[Format]) -> str:
        """Give the media type of the best offer.

        >>> Preference("text/*;q=0.5, text/csv;q=0.1, image/png").choose(TABLES)
        'text/tab-separated-values'
        >>> Preference("*/*", named=("xml",)).choose(GRAPHS)
        'application/rdf+xml'
        """
        for name in self.named:
            for offer in offers:
                if name in offer.names:
                    return offer.media_type
        best = max(offers, key=self._rank)
        quality, _ = self._rank(best)
        if quality > 0 and self._names_are_known():
            return best.media_type
        choices = ", ".join(offer.media_type for offer in offers)
        raise RefusalError(HTTPStatus.NOT_ACCEPTABLE, f"this result comes only as {choices}")

    def _names_are_known(self) -> bool:
        """A client that cannot tell a query's form may name a format of the other kind."""
        known = {name for each in (*TABLES, *GRAPHS) for name in each.names}
        return not self.named or not known.isdisjoint(self.named)

    def _rank(self, offer: Format) -> tuple[float, int]:
        """The quality of the most specific range that matches, and how specific that is."""
        qualities = {
            part.partition(";")[0].strip(): float(q[1]) if (q := _QUALITY.search(part)) else 1.0
            for part in (self.accept.lower().strip() or "*/*").split(",")
        }
        family = offer.media_type.partition("/")[0]
        tiers = ([offer.media_type], offer.aliases, [f"{family}/*"], ["*/*"])
        for vagueness, ranges in enumerate(tiers):
            if matches := [qualities[each] for each in ranges if each in qualities]:
                return max(matches), -vagueness
        return 0, 0
