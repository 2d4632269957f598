"""The part of an ontology that bears on some English, as formulas."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any

from reasoner import rdf
from reasoner.english.vocabulary import word_of
from reasoner.evidence import Statement
from reasoner.knowledge.graph import intervals
from reasoner.knowledge.graph.axioms import Axiom, predicate_of
from reasoner.knowledge.graph.citing import deferred, renamed, resolve
from reasoner.knowledge.graph.grounding import grounded
from reasoner.knowledge.graph.matching import MAX_NAMESAKES, Matches
from reasoner.knowledge.graph.ontology import Ontology
from reasoner.knowledge.graph.phrases import fixed_ends
from reasoner.knowledge.graph.selection import find_twins, nearest
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, START
from reasoner.logic.terms import (
    Apply,
    Constant,
    ForAll,
    Implies,
    Not,
    Term,
    Variable,
    children,
    conjuncts,
    subterms,
)
from reasoner.logic.types import ENTITY
from reasoner.owl import Kind
from reasoner.prover.formulas import conjoin
from reasoner.rdf import RDF, Triple

if TYPE_CHECKING:
    from reasoner.discourse import Individual

MAX_FACTS = 300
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
        asked, told = constants(question), _constants(each for each in english if each.source)
        known = asked | _constants(english)
        self._matches = matches = Matches(ontology, told, known, individuals)
        self.terms = matches.terms
        links = [each for each in matches.statements if not (strict and each.is_assumed)]
        if whole:
            # Forward chaining cannot choose among namesakes, whose links deny each other.
            links = [each for each in links if Not not in map(type, conjuncts(each.content))]
        linked = matches.terms_in(known | _constants(links))
        axioms = self._axioms_above(term for term, kind in linked if kind is not Kind.INDIVIDUAL)

        # The closure has every pair unless English brings more: a text that affirms one, or a
        # question that supposes one. Rules for new pairs are costly, so wait for that.
        is_general = any(isinstance(part, ForAll | Not) for part in subterms(question))
        words = {*filter(word_of, _constants(each for each in links if each.rule == "property"))}
        affirmed = {each for s in english if s.source for each in _affirmed(s.content)}
        text_adds_pairs = bool(words & affirmed)
        is_lookup = not (is_general or words & told)
        if not (is_general or text_adds_pairs or words & told & asked):
            axioms = [each for each in axioms if not each.is_transitivity]

        named = (*matches.links, *self.terms.items())
        near = {term for constant, term in named if constant in asked}
        seeds = {term: int(term not in near) for term, kind in linked if kind is Kind.INDIVIDUAL}
        times = ontology.times if _TIME_SYMBOLS & known else {}
        extents = self._extents(linked, axioms)
        if is_lookup and not whole:
            extents = self._fitting(extents, question, axioms, seeds)
        fixed = {*seeds, *chain(*times), *(term for a in axioms for term in chain(*a.triples))}
        self._twins = {} if whole else find_twins(chain(*extents), fixed)
        spare = set(chain(*self._twins.values()))
        extents = [[t for t in extent if spare.isdisjoint(t[::2])] for extent in extents]
        limit = None if whole else MAX_FACTS
        triples = nearest(extents, times, seeds, limit)
        self.shortfall = self._shortfall(limit if limit and len(triples) > limit else None)
        """Why the slice is not all that bears on the question, if it is not."""

        graph = [
            *(deferred(self._rule(axiom), ontology.closure, *axiom.triples) for axiom in axioms),
            *(each for triple in sorted(triples[:limit]) for each in self._statements(triple)),
        ]
        if not (whole or is_general):
            links = grounded(links, graph, english if text_adds_pairs else None)
        self.statements = [*links, *graph]

    def label(self, resource: Constant) -> str:
        term = self.terms[resource]
        return rdf.value(term) if rdf.is_literal(term) else self._ontology.closure.name(term)

    def twins(self, resource: Constant) -> Iterator[Constant]:
        """The resources that were left out because this one stands for them."""
        return map(self._matches.constant, self._twins.get(self.terms.get(resource, ""), ()))

    def transfer(
        self, statement: Statement[Term], old: Constant, twin: Constant
    ) -> Statement[Term]:
        """Say of a twin what a statement says of the resource that stands for it."""
        restated = renamed(statement, self.terms[old], self.terms[twin])
        return replace(restated, content=substitute(statement.content, {old: twin}))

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

    def _extents(
        self, linked: Sequence[tuple[rdf.Term, Kind]], axioms: Sequence[Axiom]
    ) -> list[list[Triple]]:
        """The triples of each class and property that is linked, or is in an axiom."""
        atoms = [atom for axiom in axioms for atom in (*axiom.body, axiom.head) if atom]
        patterns = {_pattern(predicate_of(atom), atom[1] == RDF.type) for atom in atoms}
        patterns |= {_pattern(t, k is Kind.CLASS) for t, k in linked if k is not Kind.INDIVIDUAL}
        return [self._ontology.closure.match(None, p, o) for p, o in sorted(patterns, key=str)]

    def _fitting(
        self,
        extents: Iterable[list[Triple]],
        question: Term,
        axioms: Sequence[Axiom],
        named: Collection[rdf.Term],
    ) -> list[list[Triple]]:
        """Drop the pairs that have a stranger where the question has someone in particular."""
        joined = {atom[1] for axiom in axioms if axiom.body[1:] for atom in axiom.body}
        ways: dict[rdf.Term, set[tuple[int, ...]]] = defaultdict(set)
        for phrase, term in self._matches.phrases:
            ways[term].add(fixed_ends(phrase, question))

        def fits(triple: Triple) -> bool:
            return any(all(triple[end] in named for end in ends) for ends in ways[triple[1]])

        return [
            [t for t in extent if t[1] == RDF.type or t[1] in joined or fits(t)]
            for extent in extents
        ]

    def _statements(self, triple: Triple) -> list[Statement[Any]]:
        if triple not in self._ontology.times:
            return [deferred(self._atom(triple), self._ontology.closure, triple)]
        # A date bounds both ends of its interval, and is still one step of a proof.
        formulas: dict[Statement[Any], list[Term]] = defaultdict(list)
        for each in self._ontology.times[triple]:
            formula = intervals.to_formula(each.content, self._argument)
            formulas[replace(each, content=None)].append(formula)
        return [replace(each, content=conjoin(parts)) for each, parts in formulas.items()]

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
        return self._matches.constant(p, Kind.PROPERTY)(self._argument(s), self._argument(o))

    def _argument(self, term: rdf.Term) -> Term:
        return Variable(term[1:]) if term.startswith("?") else self._matches.constant(term)


def _constants(statements: Iterable[Statement[Term]]) -> frozenset[Constant]:
    return frozenset().union(*(constants(each.content) for each in statements))


def _affirmed(formula: Term, is_positive: bool = True) -> Iterator[Term]:
    """The constants that occur other than in a condition or a denial."""
    match formula:
        case Constant() if is_positive:
            yield formula
        case Not(body):
            yield from _affirmed(body, not is_positive)
        case Implies(condition, conclusion):
            yield from _affirmed(condition, not is_positive)
            yield from _affirmed(conclusion, is_positive)
        case _:
            for child in children(formula):
                yield from _affirmed(child, is_positive)


def _pattern(predicate: rdf.Term, is_class: bool) -> tuple[rdf.Term, rdf.Term | None]:
    return (RDF.type, predicate) if is_class else (predicate, None)
