"""The part of an ontology that bears on some English, as formulas."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from reasoner import rdf
from reasoner.evidence import Statement
from reasoner.knowledge.graph import intervals
from reasoner.knowledge.graph.axioms import Axiom, predicate_of
from reasoner.knowledge.graph.citing import deferred, resolve
from reasoner.knowledge.graph.matching import MAX_NAMESAKES, Matches
from reasoner.knowledge.graph.ontology import Ontology
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, START
from reasoner.logic.terms import Apply, Constant, ForAll, Implies, Not, Term, Variable
from reasoner.logic.types import ENTITY
from reasoner.owl import Kind
from reasoner.prover.formulas import conjoin
from reasoner.rdf import RDF, Triple

if TYPE_CHECKING:
    from reasoner.discourse import Individual

MAX_FACTS = 1000
"""How many triples the prover is given, nearest to the question first."""

_TIME_SYMBOLS = {START, END, *INTERVAL_RELATIONS.values()}


class Slice:
    """The links from words to resources, the axioms that they reach, and the triples for those."""

    def __init__(
        self,
        ontology: Ontology,
        english: Sequence[Statement[Term]],
        individuals: Sequence[Individual],
        question: Term,
        *,
        strict: bool,
        whole: bool,
    ) -> None:
        self._ontology = ontology
        asked = constants(question)
        known = asked.union(*(constants(each.content) for each in english))
        told = set[Constant]().union(*(constants(each.content) for each in english if each.source))
        self._matches = matches = Matches(ontology, told, known, individuals)
        self.terms = matches.terms
        links = [each for each in matches.statements if not (strict and each.is_assumed)]
        linked = matches.terms_in(known.union(*(constants(each.content) for each in links)))
        words = [(term, kind) for term, kind in linked if kind is not Kind.INDIVIDUAL]

        axioms = self._axioms_above(term for term, _ in words)
        atoms = [atom for axiom in axioms for atom in (*axiom.body, axiom.head) if atom]
        patterns = {_pattern(predicate_of(atom), atom[1] == RDF.type) for atom in atoms}
        patterns |= {_pattern(term, kind is Kind.CLASS) for term, kind in words}
        extents = [ontology.closure.match(None, p, o) for p, o in sorted(patterns, key=str)]
        times = ontology.constraints if _TIME_SYMBOLS & known else {}

        near = {
            term for constant, term in (*matches.links, *self.terms.items()) if constant in asked
        }
        seeds = {term: int(term not in near) for term, kind in linked if kind is Kind.INDIVIDUAL}
        limit = None if whole else MAX_FACTS
        triples = _nearest(extents, times, seeds, limit)

        self.shortfall = self._shortfall(limit if limit and len(triples) > limit else None)
        """Why the slice is not all that bears on the question, if it is not."""
        self.statements = [
            *links,
            *(deferred(self._rule(axiom), ontology.closure, *axiom.triples) for axiom in axioms),
            *(deferred(self._atom(t), ontology.closure, t) for t in sorted(triples[:limit])),
        ]

    def labels(self) -> dict[Constant, str]:
        """What to call each individual resource."""
        return {
            constant: self._ontology.closure.name(term).strip('"')
            for constant, term in self.terms.items()
            if constant.type is ENTITY
        }

    def is_about_graph(self, literals: Sequence[Term]) -> bool:
        used = (each for literal in literals for each in constants(literal))
        return any(each.type is not ENTITY and self.terms.get(each) == each.name for each in used)

    def word(self, literals: Sequence[Term], label: Callable[[Term], str]) -> str | None:
        """Put a class or property, said of something, into words."""
        atom, denial = (last.body, "not ") if isinstance(last := literals[-1], Not) else (last, "")
        match atom:
            case Apply(Constant(name), (x,)):
                return f"{label(x)} is {denial}in the class {self._ontology.short(name)}"
            case Apply(Constant(name), (x, y)):
                return f"{label(x)} is {denial}{self._ontology.short(name)} {label(y)}"
        return None

    @staticmethod
    def cite(proof: Statement[Any]) -> Statement[Any]:
        return resolve(proof)

    def _shortfall(self, cut_at: int | None) -> str | None:
        if cut_at:
            return f"only the nearest {cut_at:,} triples were searched"
        if self._matches.crowded:
            return f'more than {MAX_NAMESAKES} resources are called "{self._matches.crowded[0]}"'
        return None

    def _axioms_above(self, predicates: Iterable[rdf.Term]) -> list[Axiom]:
        """Follow what a new fact could lead to. All that the graph leads to alone is closed."""
        found: dict[Axiom, None] = {}
        reached = set(pending := list(predicates))
        while pending:
            for axiom in self._ontology.axioms.get(pending.pop(), ()):
                found[axiom] = None
                if axiom.head and (concluded := predicate_of(axiom.head)) not in reached:
                    reached.add(concluded)
                    pending.append(concluded)
        return list(found)

    def _rule(self, axiom: Axiom) -> Term:
        names = sorted({term for atom in axiom.body for term in atom if term.startswith("?")})
        body = [*map(self._atom, axiom.body)]
        head = self._atom(axiom.head) if axiom.head else Not(body.pop())
        variables = tuple(Variable(name[1:]) for name in names)
        return ForAll(variables, Implies(conjoin(body), head) if body else head)

    def _atom(self, triple: Triple) -> Term:
        s, p, o = triple
        if p == RDF.type:
            return self._matches.constant(o, Kind.CLASS)(self._argument(s))
        first, second = self._argument(s), self._argument(o)
        if constraint := self._ontology.constraints.get(triple):
            return intervals.to_formula(first, constraint.relation, second)
        return self._matches.constant(p, Kind.PROPERTY)(first, second)

    def _argument(self, term: rdf.Term) -> Term:
        return Variable(term[1:]) if term.startswith("?") else self._matches.constant(term)


def _pattern(predicate: rdf.Term, is_class: bool) -> tuple[rdf.Term, rdf.Term | None]:
    return (RDF.type, predicate) if is_class else (predicate, None)


def _nearest(
    extents: Sequence[Sequence[Triple]],
    times: Iterable[Triple],
    seeds: Mapping[rdf.Term, int],
    limit: int | None,
) -> list[Triple]:
    """Search outwards from the seeds, up to one triple past the limit.

    The nth triple of a resource is n steps away, so that a hub cannot crowd out the rest. Every
    triple of the extents is reached in the end, but `times` only by way of a resource.
    """
    outgoing, incoming = defaultdict(list), defaultdict(list)
    for triple in (*(each for extent in extents for each in extent), *times):
        outgoing[triple[0]].append(triple)
        if triple[1] != RDF.type:
            incoming[triple[2]].append(triple)
    queue: list[tuple[int, Triple]] = []

    def offer(triples: Sequence[Triple], distance: int) -> None:
        for entry in enumerate(triples[: limit and limit + 1], distance + 1):
            heapq.heappush(queue, entry)

    def visit(term: rdf.Term, distance: int) -> None:
        offer(outgoing.pop(term, []), distance)
        offer(incoming.pop(term, []), distance)

    for term in sorted(seeds, key=seeds.__getitem__):
        visit(term, seeds[term])
    for extent in extents:
        offer(extent, (limit or 0) // 10 if seeds else 0)
    taken: dict[Triple, None] = {}
    while queue and (limit is None or len(taken) <= limit):
        distance, triple = heapq.heappop(queue)
        taken[triple] = None
        for term in triple[::2]:
            visit(term, distance)
    return list(taken)
