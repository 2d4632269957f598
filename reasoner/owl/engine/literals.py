"""What the rules need to know of literals: which are equal, and which datatypes hold each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from itertools import repeat

from reasoner.owl.datatypes import DATATYPES, IllTypedError, value_of
from reasoner.rdf import Term, Triple

KIND = "_:kind"
"""From a literal whose value is known to a node for all literals with just its datatypes."""
WITHIN, OUTSIDE = "_:within", "_:outside"
"""From such a node to a datatype."""
OPAQUE = "_:opaque"
"""From a literal of an unknown datatype to itself."""


class Literals:
    """`terms` are all those of a graph, so that no datatype is tested unless it is named."""

    def __init__(self, terms: Collection[Term]) -> None:
        self._datatypes = sorted(each for each in DATATYPES if each in terms)
        self._literals = [term for term in terms if term[0] == '"']
        self.ill_typed: dict[Term, str] = {}
        """What is wrong with each literal that has no value."""
        self._values: dict[Term, Hashable] = {}
        for term in self._worth_reading(terms):
            try:
                self._values[term] = value_of(term)
            except IllTypedError as error:
                self.ill_typed[term] = str(error)

    def synonyms(self) -> dict[Term, Term]:
        """Map each later spelling of a value to the first."""
        first: dict[Hashable, Term] = {}
        known = ((term, value) for term, value in sorted(self._values.items()) if value is not None)
        return {
            term: first[value] for term, value in known if first.setdefault(value, term) != term
        }

    def facts(self) -> Iterator[Triple]:
        tests = [DATATYPES[each] for each in self._datatypes]
        kinds: dict[tuple[bool, ...], list[Term]] = defaultdict(list)
        for term, value in self._values.items():
            if value is None:
                yield term, OPAQUE, term
            else:
                kinds[tuple([test(value) for test in tests])].append(term)
        if not tests:
            kinds[()] += (term for term in self._literals if term[-1] == '"')
        for number, (results, members) in enumerate(sorted(kinds.items())):
            yield from zip(members, repeat(KIND), repeat(kind := f"{KIND}{number}"))
            for datatype, is_within in zip(self._datatypes, results, strict=True):
                yield kind, WITHIN if is_within else OUTSIDE, datatype

    def _worth_reading(self, terms: Collection[Term]) -> list[Term]:
        """Plain strings are most literals, and are all well-typed and different."""
        if self._datatypes:
            return self._literals
        typed = [term for term in self._literals if term[-1] != '"']
        bare = {term[: term.rindex('"') + 1] for term in typed}
        return [*typed, *(term for term in bare if term in terms)]
