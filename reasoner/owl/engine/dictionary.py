"""An integer for each term."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from reasoner.rdf import Term, Triple
from reasoner.rdf.table import Codes, Table, encode


class Dictionary:
    """Codes sort as their terms do: literals, then IRIs, then blank nodes.

    So a range tells a term's kind, and ORDER BY gives one result whatever the order of the input.
    """

    def __init__(self, terms: Iterable[Term], synonyms: Mapping[Term, Term]) -> None:
        self.terms = sorted(terms)
        self.codes = dict(zip(self.terms, count()))
        self.first_iri = bisect_left(self.terms, "<")
        self.first_blank = bisect_left(self.terms, "_")
        self.synonyms = {self.codes[term]: self.codes[first] for term, first in synonyms.items()}

    def value(self, term: Term) -> int:
        """The code that a literal shares with all of equal value. Any other term has its own."""
        code = self.codes[term]
        return self.synonyms.get(code, code)

    def rows(self, table: Table) -> Codes:
        return encode(table.terms, self.codes)[table.rows]

    def triple(self, codes: Sequence[int]) -> Triple:
        s, p, o = codes
        return self.terms[s], self.terms[p], self.terms[o]
