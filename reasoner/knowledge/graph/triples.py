"""What English texts state, and what follows from it by their rules, as triples."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from reasoner import prover, rdf
from reasoner.english.vocabulary import TENSES, word_of
from reasoner.evidence import Standing, Statement
from reasoner.formats.owltime.vocabulary import property_for
from reasoner.knowledge.graph.annotations import Fact
from reasoner.knowledge.graph.citing import is_deferred
from reasoner.knowledge.graph.english_rules import EnglishRules
from reasoner.knowledge.graph.time import intervals
from reasoner.knowledge.graph.time.settling import TimeFact
from reasoner.knowledge.graph.user_rules import rule_of
from reasoner.knowledge.iris import predicate_iri
from reasoner.knowledge.words.mentions import spelling
from reasoner.logic.horn import Clause
from reasoner.logic.substitution import constants
from reasoner.logic.symbols import MEMBER, is_contextual
from reasoner.logic.terms import (
    TRUE,
    Apply,
    Constant,
    ForAll,
    Implies,
    Term,
    children,
    conjoin,
    conjuncts,
)
from reasoner.logic.types import ENTITY, EVENT, TRUTH, Function, function_type
from reasoner.owl import Rule
from reasoner.rdf import RDF, RDFS, R, Triple, literal
from reasoner.temporal import Constraint, Gap
from reasoner.temporal.links import ends_of

if TYPE_CHECKING:
    from reasoner.knowledge.premises import Premises

MAX_CONSEQUENCES = 200_000

_TENSE = Constant("tense", function_type(EVENT, ENTITY, TRUTH))


class TextTriples:
    """The actual, ground content of some premises."""

    def __init__(self, premises: Premises) -> None:
        self.premises = premises
        self.facts: list[Fact] = []
        self.constraints: list[TimeFact] = []
        """What is said of time that no one property says."""
        self.dates: set[rdf.Term] = set()
        """The individuals that the calendar places, such as "1 March 2024"."""
        self._labelled: set[rdf.Term] = set()

        derived = prover.consequences(
            premises.statements, premises.word, MAX_CONSEQUENCES, is_whole=True
        )
        self._add_individuals()
        for statement in (*premises.statements, *derived):
            if statement.context is None and not is_deferred(statement):
                for part in conjuncts(statement.content):
                    self._add(part, statement)
        english = EnglishRules(premises.statements, premises.resources)
        self.rules: list[Rule] = [self._rule(*each) for each in english.clauses]
        """The texts' Horn rules and links, for the engine to apply to the whole graph."""

    def _rule(self, clause: Clause, reasons: Sequence[Statement[Term]]) -> Rule:
        stated, *links = reasons
        named = sorted(constants(conjoin([*clause.body, clause.head or TRUE])), key=repr)
        links += self._identities(named)
        reason: Statement[Any] = stated
        if links:
            premises = (stated, *dict.fromkeys(links))
            rule = "in the graph's terms"
            reason = Statement(clause, stated.claim, None, Standing.DERIVED, rule, premises)
        head = clause.head and _with_tense(clause.head)
        return rule_of(Clause(tuple(map(_with_tense, clause.body)), head), self._resolve, reason)

    def _resolve(self, constant: Constant) -> rdf.Term:
        if constant in TENSES:
            return _tense(constant)
        is_predicate = isinstance(constant.type, Function)
        return self._predicate(constant) if is_predicate else self.term(constant)

    def _add_individuals(self) -> None:
        for constant, individual in self.premises.individuals.items():
            if constant in self.premises.resources:
                continue
            term = self.term(constant)
            self._labelled.add(term)
            mention = Statement(constant, f'"{individual.label}" is mentioned', individual.source)
            if self.premises.representative(constant) not in self.premises.resources:
                self._record((term, RDFS.label, literal(individual.label)), mention, constant)
            if individual.is_group:
                self._record((term, RDF.type, R.Set), mention, constant)

    def _add(self, formula: Term, reason: Statement[Term]) -> None:
        if fact := intervals.from_formula(formula):
            self._add_time(fact, reason)
            return
        match formula:
            case Apply(Constant() as p, _) if is_contextual(p):
                pass
            case Apply(Constant() as p, (Constant() as x,)):
                for triple in self._describe(x, p, reason):
                    self._record(triple, reason, x)
            case Apply(Constant() as p, (Constant() as x, Constant() as y)):
                self._record((self.term(x), self._predicate(p), self.term(y)), reason, x, y)
            case ForAll((v,), Implies(Apply(p, (u, Constant() as x)), consequent)):
                for each in conjuncts(consequent) if p == MEMBER and u == v else ():
                    match each:
                        case Apply(q, (w, Constant() as y)) if q == MEMBER and w == v:
                            self._record((self.term(x), R.subsetOf, self.term(y)), reason, x, y)

    def _add_time(self, fact: Constraint | Gap, reason: Statement[Any]) -> None:
        individuals = [each for each in ends_of(fact) if isinstance(each, Constant)]
        fact = self.in_terms(fact)
        if isinstance(fact, Gap) and not reason.source and len(individuals) == 1:
            self.dates.add(self.term(*individuals))
        if isinstance(fact, Constraint) and (predicate := property_for(fact.relation)):
            self._record((str(fact.first), predicate, str(fact.second)), reason, *individuals)
        else:
            self.constraints.append(replace(self._cite(fact, reason, individuals), content=fact))

    def in_terms(self, fact: Constraint | Gap) -> Constraint | Gap:
        return intervals.renamed(fact, lambda x: self.term(x) if isinstance(x, Constant) else x)

    def _describe(self, x: Constant, p: Constant, reason: Statement[Term]) -> Iterator[Triple]:
        term = self.term(x)
        if p in TENSES:
            yield term, R.tense, _tense(p)
            return
        yield term, RDF.type, self._predicate(p)
        if x.type is EVENT:
            yield term, RDF.type, R.Event
        word = word_of(p)
        is_new = term not in self._labelled and x not in self.premises.resources
        if word and word.pos in ("n", "v") and is_new:
            self._labelled.add(term)
            texts = (each.source.text or "" for each in reason.support() if each.source)
            yield term, RDFS.label, literal(spelling(word.lemma, " ".join(texts)) or word.lemma)

    def _record(self, triple: Triple, reason: Statement[Any], *individuals: Constant) -> None:
        if not rdf.is_literal(triple[0]):
            self.facts.append((triple, self._cite(triple, reason, individuals)))

    def _cite(
        self, content: object, reason: Statement[Any], individuals: Iterable[Constant]
    ) -> Statement[Any]:
        if not (links := self._identities(individuals)):
            return reason
        premises = (reason, *links)
        return Statement(
            content, reason.claim, None, Standing.DERIVED, "they are the same", premises
        )

    def _identities(self, individuals: Iterable[Constant]) -> list[Statement[Term]]:
        """Why any of some individuals goes by another's IRI."""
        known = self.premises.aliases
        return [link for each in individuals if each in known for link in known[each].reasons]

    def term(self, individual: Constant) -> rdf.Term:
        resource = self.premises.resources.get(self.premises.representative(individual))
        return resource or f"<{self.premises.iri(individual)}>"

    def _predicate(self, predicate: Constant) -> rdf.Term:
        if predicate == MEMBER:
            return R.memberOf
        return self.premises.resources.get(predicate) or f"<{predicate_iri(predicate)}>"


def _tense(tense: Constant) -> rdf.Term:
    return literal(tense.name.replace("_", " "))


def _with_tense(atom: Term) -> Term:
    """A tense is a value of r:tense in the graph, and not a class."""
    is_tense = isinstance(atom, Apply) and atom.function in TENSES
    return _TENSE(*children(atom)[::-1]) if is_tense else atom
