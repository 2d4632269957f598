"""The part of an ontology that bears on some English, as formulas."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from typing import TYPE_CHECKING, Any

from reasoner import rdf
from reasoner.english import dates
from reasoner.english.vocabulary import word_of
from reasoner.english.words import animacy
from reasoner.evidence import Standing, Statement
from reasoner.knowledge.graph.citing import deferred, renamed, resolve
from reasoner.knowledge.graph.english_rules import EnglishRules
from reasoner.knowledge.graph.ontology import Ontology
from reasoner.knowledge.graph.phrases import IDENTITIES, fixed_ends
from reasoner.knowledge.graph.slices.axioms import Axiom
from reasoner.knowledge.graph.slices.excerpt import Excerpt, Interest
from reasoner.knowledge.graph.slices.expressions import TYPES
from reasoner.knowledge.graph.slices.grounding import grounded
from reasoner.knowledge.graph.slices.interest import affirmed, equates, is_anchored, is_general
from reasoner.knowledge.graph.slices.matching import MAX_NAMESAKES, TIME_SYMBOLS, Matches
from reasoner.knowledge.graph.slices.theory import OBJECT, SUBJECT, Need
from reasoner.knowledge.graph.time import intervals
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.symbols import AT_MOST, END, START
from reasoner.logic.terms import (
    Apply,
    Constant,
    Equals,
    Not,
    Number,
    Term,
    conjoin,
    conjuncts,
)
from reasoner.logic.types import ENTITY
from reasoner.owl import Kind
from reasoner.owl.labels import words_of
from reasoner.prover.formulas import has_count
from reasoner.rdf import OWL, RDF, XSD, Triple

if TYPE_CHECKING:
    from reasoner.discourse import Individual
    from reasoner.knowledge.corrections import Corrections

MAX_FACTS = 300
"""How many triples the prover is given, nearest to the question first."""

_INSTANT = Fraction(1, 1000)
_KINDS = {type_: kind for kind, type_ in TYPES.items()}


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
        corrections: Corrections | None = None,
    ) -> None:
        self._ontology = ontology
        self._told = [each.content for each in english if each.source]
        self._question = question
        asked, told = constants(question), _constants(each for each in english if each.source)
        known = asked | _constants(english)
        self._matches = matches = Matches(ontology, told, known, individuals)
        self.terms = matches.terms
        self._dating = {term for phrase, term in matches.phrases if phrase.is_dating}
        links = corrections.applied(matches.statements) if corrections else matches.statements
        links = [each for each in links if not (strict and each.is_assumed)]
        if whole:
            # Forward chaining cannot choose among namesakes, whose links deny each other.
            links = [each for each in links if Not not in map(type, conjuncts(each.content))]
        linked = matches.terms_in(known | _constants(links))
        if whole and EnglishRules([*english, *links], self.terms).are_all:
            linked = [(term, kind) for term, kind in linked if kind is Kind.INDIVIDUAL]

        words = {*filter(word_of, _constants(each for each in links if each.rule == "property"))}
        text_adds_pairs = any(not words.isdisjoint(affirmed(each)) for each in self._told)
        is_lookup = not (whole or is_general(question) or words & told)
        # The closure has every pair unless English brings more: a text that affirms one, or a
        # question that supposes one. Rules for new pairs are costly, so wait for that.
        adds_pairs = bool(is_general(question) or text_adds_pairs or words & told & asked)
        meant = {*filter(word_of, _constants(links))}
        is_near = not whole and is_anchored(question, self._told, meant)
        times = ontology.times if TIME_SYMBOLS & known else {}
        interest = self._interest(linked, times, is_lookup, is_near, adds_pairs)
        excerpt = Excerpt(ontology, interest, None if whole else MAX_FACTS)
        self._twins = excerpt.twins
        self.shortfall = self._shortfall(excerpt.is_cut)
        """Why the slice is not all that bears on the question, if it is not."""

        graph = [
            *map(self._axiom, excerpt.axioms),
            *(each for triple in sorted(excerpt.triples) for each in self._statements(triple)),
            *self._identities(excerpt),
            *self._calendar(excerpt.triples),
        ]
        if not (whole or is_general(question)):
            unknown = self._with_unknown_pairs(excerpt.axioms)
            things = sorted((each for each in asked if each.type is ENTITY), key=repr)
            links = grounded(links, graph, english if text_adds_pairs else None, unknown, things)
        self.statements = [*links, *graph]

    def label(self, resource: Constant) -> str:
        term = self.terms[resource]
        return rdf.value(term) if rdf.is_literal(term) else self._ontology.closure.name(term)

    def same(self, resource: Constant) -> Collection[rdf.Term]:
        return self._ontology.closure.same(self.terms[resource])

    def is_impersonal(self, thing: Constant) -> bool:
        """Whether the graph has a thing in classes, none of which could hold a person."""
        closure = self._ontology.closure
        terms = [term for name, term in self._matches.links if name == thing]
        terms += [self.terms[thing]] if thing in self.terms else []
        classes = (o for term in terms for _, _, o in closure.match(term, RDF.type))
        nouns = [
            closure.name(each).rpartition(" ")[2]
            for each in classes
            if each not in (OWL.Thing, OWL.NamedIndividual) and not rdf.is_blank(each)
        ]
        return bool(nouns) and not any(map(animacy.can_be_person, nouns))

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
                if rdf.is_blank(name):
                    return f"{label(x)} is {denial}a {self._ontology.closure.name(name)}"
                return f"{label(x)} is {denial}in the class {self._ontology.short(name)}"
            case Apply(Constant(name), (x, y)):
                return f"{label(x)} is {denial}{self._ontology.short(name)} {label(y)}"
        return None

    @staticmethod
    def cite(proof: Statement[Any]) -> Statement[Any]:
        return resolve(proof)

    def _shortfall(self, is_cut: bool) -> str | None:
        if is_cut:
            return f"only the nearest triples, {MAX_FACTS:,} at most, were searched"
        if self._matches.crowded:
            return f'more than {MAX_NAMESAKES} resources are called "{self._matches.crowded[0]}"'
        return self._ontology.shortfall

    def _interest(
        self,
        linked: Sequence[tuple[rdf.Term, Kind]],
        times: Iterable[Triple],
        is_lookup: bool,
        is_near: bool,
        adds_pairs: bool,
    ) -> Interest:
        asked = constants(self._question)
        named = (*self._matches.links, *self.terms.items())
        near = {term for constant, term in named if constant in asked}
        seeds = {term: int(term not in near) for term, kind in linked if kind is Kind.INDIVIDUAL}
        ways: dict[rdf.Term, set[tuple[int, ...]]] = defaultdict(set)
        for phrase, term in self._matches.phrases if is_lookup else ():
            ways[term].add(fixed_ends(phrase, self._question))

        def ends(term: rdf.Term, kind: Kind) -> Collection[int | None]:
            if term in ways and all(ways[term]):
                return sorted({each[0] for each in ways[term]})
            if not is_near:
                return [None]
            return [SUBJECT] if kind is Kind.CLASS else [SUBJECT, OBJECT]

        predicates = [(term, kind) for term, kind in linked if kind is not Kind.INDIVIDUAL]
        needs = [Need(t, k is Kind.CLASS, end) for t, k in predicates for end in ends(t, k)]
        goals = {
            term
            for term, kind in predicates
            if adds_pairs or (kind is Kind.CLASS and predicates[1:])
        }
        formulas = [self._question, *self._told]
        is_identity = any(phrase in IDENTITIES for phrase, _ in self._matches.phrases)
        is_identity |= equates(self._question)
        return Interest(
            seeds, needs, goals, ways, times, is_identity, has_count(formulas), self._dating
        )

    def _with_unknown_pairs(self, axioms: Sequence[Axiom]) -> set[Term]:
        """The properties that may hold of more pairs than the graph and the texts give."""
        if all(each.is_applied for each in axioms):
            return set()
        heads = {p for axiom in axioms for _, p, _ in axiom.heads} - {RDF.type, OWL.sameAs}
        return {self._matches.constant(each, Kind.PROPERTY) for each in sorted(heads)}

    def _identities(self, excerpt: Excerpt) -> Iterator[Statement[Term]]:
        closure, constant = self._ontology.closure, self._matches.constant
        for triple in excerpt.aliases:
            yield deferred(Equals(constant(triple[0]), constant(triple[2])), closure, triple)
        for one, other, triples in excerpt.differences.among(excerpt.compared):
            is_listed = triples[0][1] != OWL.differentFrom
            claim = f"{closure.name(one)} is different from {closure.name(other)}"
            differ = Not(Equals(constant(one), constant(other)))
            yield deferred(differ, closure, *triples, claim=claim if is_listed else None)
        values = excerpt.differences.values
        for one, other in combinations((each for each in excerpt.compared if each in values), 2):
            same: Term = Equals(constant(one), constant(other))
            formula, verb = (same, "is") if values[one] == values[other] else (Not(same), "is not")
            claim = f"{closure.name(one)} {verb} {closure.name(other)}"
            yield Statement(formula, claim, None, Standing.CONVENTION, "their values")

    def _calendar(self, triples: Iterable[Triple]) -> Iterator[Statement[Term]]:
        """Place the dates of events. As in a text, each ends an instant before the next begins."""
        for term in sorted({o for _, p, o in triples if p in self._dating and rdf.is_literal(o)}):
            written = rdf.value(term)
            # Some graphs write a year as its first day.
            period = dates.period(
                written.partition("-")[0] if term.endswith(XSD.gYear) else written
            )
            if period and not period.lacks:
                date = self._matches.constant(term)
                bounds = (START, Fraction(period.start)), (END, period.end - _INSTANT)
                formula = conjoin(Equals(edge(date), Number(at)) for edge, at in bounds)
                claim = f"{written} has its place in the calendar"
                yield Statement(formula, claim, None, Standing.CONVENTION, "the calendar")

    def _statements(self, triple: Triple) -> list[Statement[Any]]:
        if triple not in self._ontology.times:
            return [deferred(self._atom(triple), self._ontology.closure, triple)]
        # A date bounds both ends of its interval, and is still one step of a proof.
        formulas: dict[Statement[Any], list[Term]] = defaultdict(list)
        for each in self._ontology.times[triple]:
            formula = intervals.to_formula(each.content, self._matches.constant)
            formulas[replace(each, content=None)].append(formula)
        return [replace(each, content=conjoin(parts)) for each, parts in formulas.items()]

    def _axiom(self, axiom: Axiom) -> Statement[Term]:
        used = sorted(constants(axiom.formula) - {AT_MOST}, key=repr)
        own: dict[Term, Term] = {c: self._matches.constant(c.name, _KINDS[c.type]) for c in used}
        formula = substitute(axiom.formula, own)
        if axiom.reason:
            return replace(axiom.reason, content=formula)
        return deferred(formula, self._ontology.closure, *axiom.triples, claim=self._gist(axiom))

    def _gist(self, axiom: Axiom) -> str | None:
        """Words for an axiom that is spread over triples, none of which says much alone."""
        name = self._ontology.closure.name
        match axiom.triples[0], axiom.body:
            case (_, OWL.assertionProperty, _), [(s, p, o)]:
                return f"it is denied that {name(s)} {words_of(p).lower()} {name(o)}"
            case (_, _, OWL.AllDisjointClasses), [("?x", RDF.type, one), ("?x", RDF.type, other)]:
                return f"nothing is both {name(one)} and {name(other)}"
            case (_, _, OWL.AllDisjointProperties), [(_, one, _), (_, other, _)]:
                return f"{name(one)} and {name(other)} never relate the same pair"
        return None

    def _atom(self, triple: Triple) -> Term:
        s, p, o = triple
        if p == RDF.type:
            return self._matches.constant(o, Kind.CLASS)(self._matches.constant(s))
        return self._matches.constant(p, Kind.PROPERTY)(
            self._matches.constant(s), self._matches.constant(o)
        )


def _constants(statements: Iterable[Statement[Term]]) -> frozenset[Constant]:
    return frozenset().union(*(constants(each.content) for each in statements))
