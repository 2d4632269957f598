"""An ontology's axioms and its users' rules as formulas, for the prover.

Keys are left to the rule engine, since they hold only of individuals that have names.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any

from reasoner import rdf
from reasoner.evidence import Statement
from reasoner.knowledge.graph.slices.expressions import (
    Translator,
    both,
    either,
)
from reasoner.logic.terms import (
    FALSE,
    TRUE,
    And,
    Apply,
    Constant,
    Count,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Or,
    Term,
    Variable,
    children,
    conjuncts,
    subterms,
)
from reasoner.owl import Rule
from reasoner.owl.mapping import CLASS_BUILDERS, Schema
from reasoner.owl.rules import CONFLICT
from reasoner.prover.formulas import sorted_free_variables
from reasoner.rdf import OWL, PREFIXES, RDF, RDFS, XSD, Triple

_X, _Y, _Z = map(Variable, "xyz")
_TYPE, _SAME = RDF.type, OWL.sameAs
_IN_OWL = f"<{PREFIXES['owl']}"
_IN_RDFS = {RDFS.subClassOf, RDFS.subPropertyOf, RDFS.domain, RDFS.range, RDF.first, RDF.rest}
_ABOUT_INDIVIDUALS = {OWL.sameAs, OWL.differentFrom}
_DECLARED = {OWL.NamedIndividual, OWL.Class}

_Implication = tuple[Term, Term]


@dataclass(frozen=True, eq=False)
class Axiom:
    """Whatever meets the condition meets the conclusion. A constant's name is an RDF term."""

    condition: Term
    conclusion: Term
    triples: tuple[Triple, ...] = ()
    """What states it, the main triple first."""
    reason: Statement[Any] | None = None
    """What states it, if it is a user's rule."""

    @cached_property
    def formula(self) -> Term:
        condition, conclusion = self.condition, self.conclusion
        if conclusion == FALSE:
            *others, last = conjuncts(condition) or [TRUE]
            condition, conclusion = both(others), Not(last)
        rule = conclusion if condition == TRUE else Implies(condition, conclusion)
        return ForAll(variables, rule) if (variables := sorted_free_variables(rule)) else rule

    @cached_property
    def body(self) -> tuple[Triple, ...]:
        """The atoms that can set it off, as patterns."""
        return tuple(dict.fromkeys(self._atoms(False)))

    @cached_property
    def heads(self) -> tuple[Triple, ...]:
        """The atoms that it can lead to."""
        return tuple(dict.fromkeys(self._atoms(True)))

    @cached_property
    def required(self) -> frozenset[rdf.Term]:
        """The classes, properties and individuals without facts about which it says nothing."""
        atoms = [each for each in _necessary(self.condition) if each[1] != _SAME]
        return frozenset({*map(predicate_of, atoms), *_individuals_in(atoms)})

    @cached_property
    def offered(self) -> frozenset[rdf.Term]:
        """The classes, properties and individuals about which it can give facts."""
        return frozenset({*map(predicate_of, self.heads), *_individuals_in(self.heads)})

    @cached_property
    def individuals(self) -> frozenset[rdf.Term]:
        return frozenset(_individuals_in((*self.body, *self.heads)))

    @cached_property
    def is_ground(self) -> bool:
        return not sorted_free_variables(self.condition) and self.conclusion == FALSE

    @cached_property
    def is_definite(self) -> bool:
        """Whether it leaves no choice of conclusions."""
        has_choice = any(isinstance(part, Or | Not) for part in subterms(self.conclusion))
        return _is_horn(self.condition, False) and not has_choice

    @cached_property
    def is_applied(self) -> bool:
        """Whether the rule engine has drawn all that it says of the graph's own triples."""
        if self.reason:
            return True
        has_self = any(s == o for s, _, o in (*self.body, *self.heads))
        is_horn = _is_horn(self.condition, False) and _is_horn(self.conclusion, True)
        return is_horn and self.condition != TRUE and not has_self

    @cached_property
    def can_be_broken(self) -> bool:
        """Whether it can forbid something, as well as adding to what is known."""
        return _forbids(self.conclusion)

    def _atoms(self, is_affirmed: bool) -> Iterator[Triple]:
        yield from _signed(self.condition, not is_affirmed)
        yield from _signed(self.conclusion, is_affirmed)


def predicate_of(atom: Triple) -> rdf.Term:
    """The class or property that a triple applies."""
    return atom[2] if atom[1] == _TYPE else atom[1]


def _individuals_in(atoms: Iterable[Triple]) -> set[rdf.Term]:
    ends = (end for s, p, o in atoms for end in ((s,) if p == _TYPE else (s, o)))
    return {each for each in ends if not each.startswith("?")}


def is_built_in(term: rdf.Term) -> bool:
    return any(term in namespace for namespace in (RDF, RDFS, OWL, XSD))


def schema_triples(triples: Iterable[Triple]) -> list[Triple]:
    """The triples that state axioms or parts of them."""
    return [
        (s, p, o)
        for s, p, o in triples
        if (o.startswith((_IN_OWL, "_")) if p == _TYPE else p in _IN_RDFS or p.startswith(_IN_OWL))
        if p not in _ABOUT_INDIVIDUALS and o not in _DECLARED
    ]


def axioms(triples: Iterable[Triple]) -> Iterator[Axiom]:
    """The axioms that some triples state, each in as many parts as it has."""
    stated = sorted(set(schema_triples(triples)))
    schema = Schema(stated)
    asserted = {o for _, p, o in stated if p == _TYPE}
    for triple in stated:
        words = Translator(schema, triple)
        implications = [*_meaning(triple, words, schema, triple[0] in asserted)]
        cited = tuple(dict.fromkeys(words.cited))
        for condition, conclusion in implications:
            options = condition.operands if isinstance(condition, Or) else [condition]
            for option in options:
                parts = (each for each in conjuncts(conclusion) if each != option)
                yield from (Axiom(option, each, cited) for each in parts)


def from_rule(rule: Rule) -> Axiom:
    words = Translator(Schema(()))

    def atom(pattern: Triple) -> Term:
        s, o = (Variable(each[1:]) if each[0] == "?" else Constant(each) for each in pattern[::2])
        _, p, class_ = pattern
        return words.member(class_, s) if p == _TYPE else words.related(p, s, o)

    conclusion = FALSE if rule.head[1] == CONFLICT else atom(rule.head)
    return Axiom(both([*map(atom, rule.body)]), conclusion, reason=rule.reason)


def _meaning(
    triple: Triple, words: Translator, schema: Schema, is_asserted: bool
) -> Iterator[_Implication]:
    s, p, o = triple
    if p in CLASS_BUILDERS:
        # An anonymous class is spelt out where it is used, unless things are said to be in it.
        if (is_asserted or rdf.is_iri(s)) and (meaning := words.defined(triple, _X)):
            member = Translator(Schema(())).member(s, _X)
            yield from _both_ways(member, meaning) if rdf.is_iri(s) else [(member, meaning)]
    elif p == _TYPE and o in (OWL.AllDisjointClasses, OWL.AllDisjointProperties):
        if members := schema.only(s, OWL.members):
            words.cited.append(members)
            items = words.items(members[2]) or ()
            if o == OWL.AllDisjointClasses:
                yield from _disjoint([words.member(each, _X) for each in items])
            else:
                yield from _disjoint([words.related(each, _X, _Y) for each in items])
    elif p == OWL.assertionProperty:
        source = schema.only(s, OWL.sourceIndividual)
        if source and (target := schema.only(s, OWL.targetIndividual, OWL.targetValue)):
            words.cited += [source, target]
            yield words.related(o, Constant(source[2]), Constant(target[2])), FALSE
    elif p == _TYPE:
        yield from _characteristic(s, o, words)
    else:
        yield from _about_classes(triple, words)
        yield from _about_properties(triple, words)


def _about_classes(triple: Triple, words: Translator) -> Iterator[_Implication]:
    s, p, o = triple
    if p == RDFS.subClassOf:
        yield words.member(s, _X), words.member(o, _X)
    elif p == OWL.equivalentClass:
        yield from _both_ways(words.member(s, _X), words.member(o, _X))
    elif p == OWL.disjointWith:
        yield from _disjoint([words.member(s, _X), words.member(o, _X)])
    elif p == OWL.disjointUnionOf and (items := words.items(o)):
        parts = [words.member(each, _X) for each in items]
        yield from _both_ways(words.member(s, _X), either(parts))
        yield from _disjoint(parts)


def _about_properties(triple: Triple, words: Translator) -> Iterator[_Implication]:
    s, p, o = triple
    related = words.related
    if p in (RDFS.domain, RDFS.range):
        yield related(s, _X, _Y), words.member(o, _X if p == RDFS.domain else _Y)
    elif p == RDFS.subPropertyOf:
        yield related(s, _X, _Y), related(o, _X, _Y)
    elif p == OWL.equivalentProperty:
        yield from _both_ways(related(s, _X, _Y), related(o, _X, _Y))
    elif p == OWL.inverseOf:
        yield from _both_ways(related(s, _X, _Y), related(o, _Y, _X))
    elif p == OWL.propertyDisjointWith:
        yield from _disjoint([related(s, _X, _Y), related(o, _X, _Y)])
    elif p == OWL.propertyChainAxiom and (links := words.items(o)):
        stops = [Variable(f"x{index}") for index in range(len(links) + 1)]
        steps = [related(each, *ends) for each, ends in zip(links, pairwise(stops), strict=True)]
        yield both(steps), related(s, stops[0], stops[-1])


def _characteristic(
    property_: rdf.Term, kind: rdf.Term, words: Translator
) -> Iterator[_Implication]:
    def holds(*pairs: tuple[Variable, Variable]) -> Term:
        return both([words.related(property_, *pair) for pair in pairs])

    if kind == OWL.TransitiveProperty:
        yield holds((_X, _Y), (_Y, _Z)), holds((_X, _Z))
    elif kind == OWL.SymmetricProperty:
        yield holds((_X, _Y)), holds((_Y, _X))
    elif kind == OWL.AsymmetricProperty:
        yield holds((_X, _Y), (_Y, _X)), FALSE
    elif kind == OWL.ReflexiveProperty:
        yield TRUE, holds((_X, _X))
    elif kind == OWL.IrreflexiveProperty:
        yield holds((_X, _X)), FALSE
    elif kind == OWL.FunctionalProperty:
        yield holds((_X, _Y), (_X, _Z)), Equals(_Y, _Z)
    elif kind == OWL.InverseFunctionalProperty:
        yield holds((_Y, _X), (_Z, _X)), Equals(_Y, _Z)


def _both_ways(one: Term, other: Term) -> list[_Implication]:
    return [(one, other), (other, one)]


def _disjoint(parts: Sequence[Term]) -> Iterator[_Implication]:
    return ((both(pair), FALSE) for pair in combinations(parts, 2))


def _pattern(atom: Term) -> Triple | None:
    def term(each: Term) -> rdf.Term:
        assert isinstance(each, Variable | Constant)
        return f"?{each.name}" if isinstance(each, Variable) else each.name

    match atom:
        case Equals(left, right):
            return term(left), _SAME, term(right)
        case Apply(Constant(name), (x,)):
            return term(x), _TYPE, name
        case Apply(Constant(name), (x, Variable() | Constant() as y)):
            return term(x), name, term(y)
    return None


def _signed(formula: Term, is_positive: bool) -> Iterator[Triple]:
    """The atoms under an even number of negations, or else those under an odd number."""
    if pattern := _pattern(formula):
        if is_positive:
            yield pattern
    elif isinstance(formula, Not):
        yield from _signed(formula.body, not is_positive)
    elif isinstance(formula, Implies):
        yield from _signed(formula.antecedent, not is_positive)
        yield from _signed(formula.consequent, is_positive)
    else:
        if isinstance(formula, Count) and not is_positive:
            yield f"?{formula.variable.name}", _SAME, "?another"
        for child in children(formula):
            yield from _signed(child, is_positive)


def _necessary(condition: Term) -> Iterator[Triple]:
    if pattern := _pattern(condition):
        yield pattern
    elif isinstance(condition, And | Exists):
        for child in children(condition):
            yield from _necessary(child)


def _is_horn(formula: Term, is_concluded: bool) -> bool:
    """Whether this fits OWL 2 RL's grammar for a superclass, or else for a subclass."""
    match formula:
        case Equals(_, other):
            return isinstance(other, Variable) == is_concluded
        case Not(body) if is_concluded:
            return _is_horn(body, False)
        case ForAll(_, Implies(_, filler)) if is_concluded:
            return _is_horn(filler, True)
        case Exists() | Or() if is_concluded:
            return formula == FALSE
        case And() | Exists() | Or():
            return all(_is_horn(each, is_concluded) for each in children(formula))
    return _pattern(formula) is not None


def _forbids(conclusion: Term) -> bool:
    is_limit = isinstance(conclusion, Not | Equals | Count) or conclusion == FALSE
    return is_limit or any(map(_forbids, children(conclusion)))
