"""How each fact was derived.

A fact keeps only its rule and its round, from which its premises are found again on demand (Zhao,
Subotić and Scholz, "Debugging large-scale Datalog", 2020). Premises come from earlier rounds, so
no proof runs in a circle.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import pairwise
from sys import maxsize

from reasoner.owl.engine.evaluation import Engine, differences
from reasoner.owl.engine.facts import COLUMNS, GIVEN, RENAMED, one_of
from reasoner.owl.engine.joins import join
from reasoner.owl.engine.paths import shortest_path
from reasoner.owl.engine.program import Clause
from reasoner.owl.rules import PathRule, Rule, UniquenessRule, is_variable, substitute
from reasoner.rdf import OWL, Term, Triple, is_literal

_XPY = "?x", "?p", "?y"
_SAME = "?x", OWL.sameAs, "?y"

# The engine applies the rules for equality itself. These only name them in proofs.
_REFLEXIVITY = Rule("eq-ref", "everything is itself", (_XPY,), ("?x", OWL.sameAs, "?x"))
_SYMMETRY = Rule("eq-sym", "being the same holds both ways", (_SAME,), _SAME[::-1])
_TRANSITIVITY = Rule("eq-trans", "each is the same as the next", (_SAME,), _SAME)
_REPLACEMENT = Rule("eq-rep", "they are the same", (_XPY, _SAME), _XPY)


@dataclass(frozen=True, slots=True)
class Inference:
    """One use of a rule."""

    rule: Rule
    premises: Sequence[Triple]
    values: Mapping[Term, Term] = field(default_factory=dict)


class Inferences:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._dictionary, self._equality = engine.dictionary, engine.equality
        self._rows = engine.facts.rows
        self._links = cache(partial(_links, engine))

    def of(self, fact: Triple) -> Inference | None:
        """How a fact that holds was first derived. None if it was given."""
        codes = [self._dictionary.codes[term] for term in fact]
        stored = self._rows(f"SELECT rule, round FROM history WHERE {_is(codes)} ORDER BY round")
        number, round_ = stored[0] if stored else (RENAMED, None)
        if number == GIVEN:
            return None
        if number != RENAMED:
            return self._by_clause(self._engine.program.clauses[number], fact, round_)
        s, _, o = codes
        if fact[1] == OWL.sameAs and s != o and not (is_literal(fact[0]) or is_literal(fact[2])):
            return self._by_equalities(s, o)
        origin = self._before_renaming(codes, round_) if stored else self._nearest_stored(codes)
        if origin == codes:
            return self._by_unstored_path(fact)
        original = self._dictionary.triple(origin)
        equalities = [(a, OWL.sameAs, b) for a, b in zip(original, fact, strict=True) if a != b]
        return Inference(_REPLACEMENT, [original, *equalities])

    def reflexivity(self, term: Term) -> Inference | None:
        """Why a term is itself: some given fact names it."""
        code = self._dictionary.codes.get(term, -1)
        rows = self._rows(
            f"SELECT s, p, o FROM history WHERE rule = {GIVEN} AND {code} IN (s, p, o)"
            f" AND p < {self._dictionary.first_blank} ORDER BY ALL LIMIT 1"
        )
        return Inference(_REFLEXIVITY, [self._dictionary.triple(rows[0])]) if rows else None

    def _by_clause(self, clause: Clause, fact: Triple, round_: int) -> Inference:
        rule = clause.rule
        if isinstance(rule, PathRule):
            found = self._by_path(rule, fact, round_)
        else:
            horn = rule.as_horn() if isinstance(rule, UniquenessRule) else rule
            found = self._by_join(horn, horn.body, _unify(horn.head, fact), round_)
        aliases = [(old, OWL.sameAs, new) for old, new in clause.aliases.items()]
        return replace(found, rule=clause.written, premises=[*found.premises, *aliases])

    def _by_join(
        self, rule: Rule, patterns: Sequence[Triple], known: Mapping[Term, Term], round_: int
    ) -> Inference:
        """Match patterns before a round, with the facts that were themselves the least work."""
        if not patterns:
            return Inference(rule, [], known)
        body, value = [substitute(each, known) for each in patterns], self._dictionary.value
        matches = join(body, [f"history WHERE round < {round_}"] * len(body), value)
        bound = {name: str(value(term)) for name, term in known.items()}
        tables = [f"t{index}" for index in range(len(body))]
        effort = " + ".join(f"{table}.round" for table in tables)
        columns = ", ".join(f"{table}.{column}" for table in tables for column in COLUMNS)
        [(_, *codes)] = self._rows(
            f"SELECT {effort}, {columns} FROM {matches.tables} WHERE true"
            f"{differences(rule, replace(matches, values={**matches.values, **bound}))}"
            " ORDER BY ALL LIMIT 1"
        )
        premises = [self._dictionary.triple(codes[i : i + 3]) for i in range(0, len(codes), 3)]
        values = {k: v for pair in map(_unify, patterns, premises) for k, v in pair.items()}
        return Inference(rule, premises, {**values, **known})

    def _by_path(self, rule: PathRule, fact: Triple, round_: int) -> Inference:
        *guards, _, (_, step, _) = rule.body
        guarded = self._by_join(rule, guards, _unify(rule.head, fact), round_)
        x, p, z, q = (self._dictionary.codes[t] for t in (*fact, guarded.values.get(step, step)))

        def onward(predicate: int, node: int) -> list[int]:
            return [o for o, since in self._links(predicate).get(node, ()) if since < round_]

        path = shortest_path(onward(p, x), z, partial(onward, q))
        links = [(x, p, path[0]), *((a, q, b) for a, b in pairwise(path))] if path else []
        premises = [*guarded.premises, *map(self._dictionary.triple, links)] if links else []
        return replace(guarded, premises=premises)

    def _by_unstored_path(self, fact: Triple) -> Inference:
        clauses, predicate = self._engine.program.clauses, self._dictionary.codes[fact[1]]
        routes = sorted(each for each in self._engine.unstored if each.predicate == predicate)
        tried = (self._by_clause(clauses[route.clause], fact, maxsize) for route in routes)
        return max(tried, key=lambda inference: len(inference.premises))

    def _by_equalities(self, first: int, last: int) -> Inference:
        terms = self._dictionary.terms
        links = self._equality.links_between(first, last)
        premises = [(terms[a], OWL.sameAs, terms[b]) for a, b in links]
        return Inference(_TRANSITIVITY if links[1:] else _SYMMETRY, premises)

    def _before_renaming(self, codes: list[int], round_: int) -> list[int]:
        """Follow a fact back to the one that a rule or a source gave."""
        number = RENAMED
        while number == RENAMED:
            [(round_, number, *codes)] = self._rows(
                f"SELECT round, rule, s, p, o FROM retired WHERE {_is(codes, 'next_')}"
                f" AND next_round = {round_} ORDER BY ALL LIMIT 1"
            )
        return codes

    def _nearest_stored(self, codes: list[int]) -> list[int]:
        """The fact that says the same with the fewest other terms."""
        placed = [*zip(COLUMNS, codes, strict=True)]
        changes = " + ".join(f"({column} != {code})::INT" for column, code in placed)
        equal = " AND ".join(one_of(column, self._equality.group(code)) for column, code in placed)
        rows = self._rows(
            f"SELECT {changes}, round, s, p, o FROM history WHERE rule != {RENAMED} AND {equal}"
            " ORDER BY ALL LIMIT 1"
        )
        return [*rows[0][2:]] if rows else [*map(self._equality.representative, codes)]


def _links(engine: Engine, predicate: int) -> dict[int, list[tuple[int, int]]]:
    """For each subject, its objects and the rounds in which it got them."""
    links = defaultdict(list)
    query = f"SELECT s, o, round FROM history WHERE {engine.is_link(predicate)} ORDER BY ALL"
    for s, o, round_ in engine.facts.rows(query):
        links[s].append((o, round_))
    return links


def _unify(pattern: Triple, fact: Triple) -> dict[Term, Term]:
    return {name: term for name, term in zip(pattern, fact, strict=True) if is_variable(name)}


def _is(codes: Sequence[int], prefix: str = "") -> str:
    return " AND ".join(f"{prefix}{c} = {code}" for c, code in zip(COLUMNS, codes, strict=True))
