"""The facts that follow from some triples by some rules, as if every one of them were stored."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import chain, product
from math import prod
from typing import TypeAlias

import duckdb
import numpy as np

from reasoner.errors import LimitError
from reasoner.owl.engine.dictionary import Dictionary
from reasoner.owl.engine.evaluation import Engine
from reasoner.owl.engine.facts import COLUMNS, RENAMED, Facts, one_of
from reasoner.owl.engine.inferences import Inference, Inferences
from reasoner.owl.engine.literals import Literals
from reasoner.owl.engine.program import Program, constants_of
from reasoner.owl.notation import Template
from reasoner.owl.rules import CONFLICT, Rule
from reasoner.rdf import Term, Triple, is_blank
from reasoner.rdf.table import Codes, Table, decode, in_order

MAX_MATCHES = 5_000_000
"""The most triples that equality or unstored paths may add to one match."""

Terms: TypeAlias = Term | Collection[Term] | None
"""One term, any of several, or any at all."""
Pattern: TypeAlias = tuple[Terms, Terms, Terms]
_Wanted: TypeAlias = Mapping[int, Sequence[int]] | None
"""The terms that one position of a pattern allows, by their representatives."""


class Model:
    """The least set of facts that holds the given triples and is closed under the rules.

    Facts that have a blank node for their predicate or a literal for their subject are not RDF,
    and no pattern finds them.
    """

    def __init__(self, tables: Sequence[Table], rules: Sequence[Rule | Template]) -> None:
        constants = constants_of(rules)
        terms = dict.fromkeys(chain(*(table.terms for table in tables), constants))
        literals = Literals(terms)
        self.ill_typed = literals.ill_typed
        self._given = [*tables, about_literals := Table.of(literals.facts())]
        terms.update(dict.fromkeys(about_literals.terms))
        self._dictionary = dictionary = Dictionary(terms, literals.synonyms())
        try:
            rows = np.concatenate([*map(dictionary.rows, self._given)])
            self._facts = Facts(rows, dictionary.synonyms)
            self._engine = Engine(dictionary, self._facts, Program(rules), constants)
            self._engine.run()
        except duckdb.OutOfMemoryException:
            raise LimitError("the triples that follow do not fit in memory") from None
        self._facts.stop_threads()
        self._equality = self._engine.equality
        self._paths = cache(self._engine.paths)
        self._inferences = Inferences(self._engine)

    def match(self, pattern: Pattern, *, paths: bool = True) -> list[Triple]:
        """The facts that fit a pattern, sorted. `paths` includes those that are only transitive."""
        wanted = [*map(self._wanted, pattern)]
        rows = self._compact(wanted, paths)
        if rows is None or self._size(rows, wanted) > len(rows) + MAX_MATCHES:
            raise LimitError(
                f"more than {MAX_MATCHES:,} triples would follow from owl:sameAs or from"
                " transitivity; name a subject or an object"
            )
        if self._equality.groups:
            copies = (product(*map(self._members, row, wanted)) for row in rows.tolist())
            rows = np.fromiter(chain.from_iterable(chain.from_iterable(copies)), np.int32)
        return [*decode(in_order(rows.reshape(-1, 3)), self._dictionary.terms)]

    def count(self, pattern: Pattern) -> int:
        """How many facts fit a pattern, or some number above MAX_MATCHES."""
        wanted = [*map(self._wanted, pattern)]
        if not (self._equality.groups or self._engine.unstored):
            [(found,)] = self._facts.rows(f"SELECT count(*) FROM facts WHERE {self._fits(wanted)}")
            return int(found)
        rows = self._compact(wanted, paths=True)
        return MAX_MATCHES + 1 if rows is None else self._size(rows, wanted)

    def distinct(self, position: int, pattern: Pattern) -> set[Term]:
        """The terms at one position of the stored facts that fit a pattern."""
        wanted = [*map(self._wanted, pattern)]
        rows = self._facts.rows(
            f"SELECT DISTINCT {COLUMNS[position]} FROM facts WHERE {self._fits(wanted)}"
        )
        members = (each for (code,) in rows for each in self._members(code, wanted[position]))
        return {*map(self._dictionary.terms.__getitem__, members)}

    def originals(self, predicate: Term) -> list[Triple]:
        """The facts of a predicate as sources and rules gave them, with no copies for equals."""
        codes = self._dictionary.codes
        predicates = self._equality.group(codes[predicate]) if predicate in codes else ()
        rows = self._facts.array(
            f"SELECT s, p, o FROM history WHERE {one_of('p', predicates)} AND rule != {RENAMED}"
            f" AND (s >= {self._dictionary.first_iri} OR {predicate == CONFLICT}) ORDER BY ALL"
        )
        return [*decode(rows, self._dictionary.terms)]

    def same(self, term: Term) -> list[Term]:
        if (code := self._dictionary.codes.get(term)) is None:
            return [term]
        return [self._dictionary.terms[each] for each in sorted(self._equality.group(code))]

    def representative(self, term: Term) -> Term:
        code = self._dictionary.codes.get(term)
        return term if code is None else self._dictionary.terms[self._equality.representative(code)]

    def unstored(self) -> list[Term]:
        """The predicates whose paths were too many to store, and so were seen by no other rule."""
        return sorted({self._dictionary.terms[each.predicate] for each in self._engine.unstored})

    def inference(self, fact: Triple) -> Inference | None:
        """How a fact was first derived, from earlier facts alone. None if it was given."""
        tables = self._given if is_blank(fact[1]) else self._given[:-1]
        return None if any(fact in table for table in tables) else self._inferences.of(fact)

    def reflexivity(self, term: Term) -> Inference | None:
        return self._inferences.reflexivity(term)

    def _wanted(self, terms: Terms) -> _Wanted:
        if terms is None:
            return None
        wanted = defaultdict(list)
        for term in [terms] if isinstance(terms, str) else set(terms):
            if (code := self._dictionary.codes.get(term)) is not None:
                wanted[self._equality.representative(code)].append(code)
        return wanted

    def _members(self, code: int, wanted: _Wanted) -> Sequence[int]:
        return self._equality.group(code) if wanted is None else wanted[code]

    def _size(self, rows: Codes, wanted: Sequence[_Wanted]) -> int:
        """How many facts some rows stand for."""
        if not self._equality.groups:
            return len(rows)
        factors = []
        for column, allowed in zip(rows.T, wanted, strict=True):
            codes, places = np.unique(column, return_inverse=True)
            sizes = [len(self._members(code, allowed)) for code in codes.tolist()]
            factors.append(np.array(sizes, float)[places])
        return int(np.sum(prod(factors)))

    def _compact(self, wanted: Sequence[_Wanted], paths: bool) -> Codes | None:
        """The facts that fit, with one term for each group. None if there are too many paths."""
        subjects, predicates, objects = wanted
        condition = self._fits(wanted) + ("" if paths else f" AND {self._engine.is_link()}")
        parts = [self._facts.array(f"SELECT s, p, o FROM facts WHERE {condition}")]
        for route in self._engine.unstored if paths else ():
            is_rdf = route.predicate < self._dictionary.first_blank
            if is_rdf and (predicates is None or route.predicate in predicates):
                if (pairs := self._paths(route).pairs(MAX_MATCHES, subjects, objects)) is None:
                    return None
                pairs = pairs[pairs[:, 0] >= self._dictionary.first_iri]
                parts.append(np.insert(pairs, 1, route.predicate, axis=1))
        return in_order(np.concatenate(parts)) if parts[1:] else parts[0]

    def _fits(self, wanted: Sequence[_Wanted]) -> str:
        tests = [
            one_of(column, codes)
            for column, codes in zip(COLUMNS, wanted, strict=True)
            if codes is not None
        ]
        is_rdf = f"s >= {self._dictionary.first_iri} AND p < {self._dictionary.first_blank}"
        return " AND ".join([*tests, is_rdf])
