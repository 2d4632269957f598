"""Which resources the words of a text or question stand for, as statements that say so."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import permutations, product
from typing import TYPE_CHECKING

from reasoner import rdf
from reasoner.english.vocabulary import (
    OBJECT,
    PAST,
    PRESENT,
    adjective,
    noun,
    preposition,
    verb,
    word_of,
)
from reasoner.english.words.morphology import inflect
from reasoner.evidence import Source, Standing, Statement
from reasoner.knowledge.graph.ontology import Meaning, Ontology
from reasoner.knowledge.graph.phrases import IDENTITIES, RELATING, E, Phrase, X, Y
from reasoner.knowledge.graph.slices.expressions import TYPES
from reasoner.knowledge.iris import predicate_iri
from reasoner.logic.substitution import free_variables
from reasoner.logic.symbols import END, INTERVAL_RELATIONS, START
from reasoner.logic.terms import Constant, Equals, Exists, ForAll, Implies, Not, Term, conjoin
from reasoner.owl import Kind, Resource
from reasoner.owl.labels import words_of
from reasoner.rdf import OWL, RDF

if TYPE_CHECKING:
    from reasoner.discourse import Individual

MAX_NAMESAKES = 20
"""A name that more resources share is matched to none of them."""

TIME_SYMBOLS = frozenset({START, END, *INTERVAL_RELATIONS.values()})

_OF = preposition("of")


class Matches:
    """The links between some formulas' words and an ontology."""

    def __init__(
        self,
        ontology: Ontology,
        told: Collection[Constant],
        known: Collection[Constant],
        individuals: Sequence[Individual],
    ) -> None:
        self._ontology = ontology
        self._constants: dict[tuple[rdf.Term, Kind], Constant] = {}
        self.terms: dict[Constant, rdf.Term] = {}
        """The resource that each constant is."""
        self.links: list[tuple[Constant, rdf.Term]] = []
        """Each individual of the text that is, or may be, a resource."""
        self.phrases: list[tuple[Phrase, rdf.Term]] = []
        """Each phrase in use, and a property that it may mean."""
        self.crowded: list[str] = []
        """The names that too many resources share."""

        words = sorted(filter(word_of, known), key=lambda each: each.name)
        self._adopt_names([i for i in individuals if i.is_name and i.constant not in told])
        self.statements = [
            *(each for individual in individuals for each in self._match_individual(individual)),
            *(each for word in words for each in self._match_class(word, words)),
            *self._match_properties(words, told, is_timed=not TIME_SYMBOLS.isdisjoint(known)),
            *self._match_identities({*known} - {*told}),
        ]

    def constant(self, term: rdf.Term, kind: Kind = Kind.INDIVIDUAL) -> Constant:
        constant = self._constants.setdefault((term, kind), Constant(term, TYPES[kind]))
        self.terms[constant] = term
        return constant

    def terms_in(self, mentioned: Collection[Constant]) -> list[tuple[rdf.Term, Kind]]:
        """The resources among some constants."""
        return sorted(key for key, constant in self._constants.items() if constant in mentioned)

    def _adopt_names(self, asked_only: Iterable[Individual]) -> None:
        """A question that says "England" for ex:england simply names it, with no step to prove."""
        for individual in asked_only:
            match self._ontology.individuals(individual.constant.name):
                case [one] if one.label and words_of(one.term).lower() == individual.label.lower():
                    self._constants.setdefault((one.term, Kind.INDIVIDUAL), individual.constant)

    def _match_individual(self, individual: Individual) -> Iterator[Statement[Term]]:
        name = individual.constant.name if individual.is_name else individual.label
        if not individual.is_name and (individual.is_group or name[:4].lower() != "the "):
            return
        if individual.is_name and name in self._ontology.links:
            yield self._remote_link(individual.constant, *self._ontology.links[name])
        found = self._ontology.individuals(name) or (
            [] if individual.is_name else self._classified(name)
        )
        if len(found) > MAX_NAMESAKES:
            self.crowded.append(name)
            return
        for resource in found:
            if (same := self.constant(resource.term)) == individual.constant:
                continue
            # Each guess denies the others, or two namesakes would be taken for one thing.
            others = [self.constant(each.term) for each in found if each is not resource]
            denials = (Not(Equals(individual.constant, other)) for other in others)
            formula = conjoin([Equals(individual.constant, same), *denials])
            is_certain = individual.is_name and not others
            self.links.append((individual.constant, resource.term))
            yield self._link(formula, name, resource, "name", is_certain)

    def _remote_link(self, name: Constant, term: rdf.Term, source: Source) -> Statement[Term]:
        self.links.append((name, term))
        claim = f'"{name.name}" is {self._ontology.short(term)}'
        formula = Equals(name, self.constant(term))
        return Statement(formula, claim, source, Standing.ASSUMED, "link", confidence=0.65)

    def _classified(self, phrase: str) -> list[Resource]:
        """Find "the Apollo project": what has that name, and is in the class of that noun."""
        name, _, head = phrase[4:].rpartition(" ")
        kinds = self._ontology.find(Kind.CLASS, head) if name[:1].isupper() else []
        return [
            each
            for each in (self._ontology.individuals(name) if kinds else ())
            if any((each.term, RDF.type, kind.term) in self._ontology.closure for kind in kinds)
        ]

    def _match_class(self, word: Constant, words: Sequence[Constant]) -> Iterator[Statement[Term]]:
        lemma, pos = word_of(word) or ("", "")
        if self._ontology.facts and pos in ("n", "a"):
            # TimeML's events are in the very classes that words denote.
            self._constants[f"<{predicate_iri(word)}>", Kind.CLASS] = word
        if pos == "a":
            yield from self._define(lemma, [word])
        if pos != "n":
            return
        head = noun(lemma.rpartition(" ")[2])
        yield from self._define(lemma, [word], implied=[head] if head != word else [])
        has_of = _OF in words
        for quality, kind in filter(None, map(word_of, words)):
            if kind == "a":
                for spelt in dict.fromkeys([quality, quality.replace(" ", "-")]):
                    yield from self._define(f"{spelt} {lemma}", [adjective(quality), word])
            elif kind == "n" and has_of:
                yield from self._define_with_of(word, noun(quality), f"{lemma} of {quality}")
            elif kind == "v":
                yield from self._define_participle(quality, word, lemma)
        for resource in self._ontology.individuals(lemma):
            # What is labelled "storm" is one, but a server named "Larch" is no tree.
            if resource.label and rdf.value(resource.label[2]).endswith(lemma):
                thing = self.constant(resource.term)
                formula = conjoin(each(thing) for each in dict.fromkeys([head, word]))
                yield self._link(formula, f"the {lemma}", resource, "name", is_certain=False)

    def _define(
        self, words: str, parts: Sequence[Constant], implied: Sequence[Constant] = ()
    ) -> Iterator[Statement[Term]]:
        found = self._ontology.find(Kind.CLASS, words) or self._ontology.find(
            Kind.CLASS, _plural(words)
        )
        for resource in found:
            member = self.constant(resource.term, Kind.CLASS)(X)
            rules = [Implies(member, conjoin(each(X) for each in (*parts, *implied)))]
            # With several meanings, going both ways would make the classes one.
            if len(found) == 1:
                rules.append(Implies(conjoin(each(X) for each in parts), member))
            for rule in rules:
                yield self._link(ForAll((X,), rule), words, resource, "class", len(found) == 1)

    def _define_with_of(
        self, kind: Constant, other: Constant, words: str
    ) -> Iterator[Statement[Term]]:
        """Match "a work of art", which English reads as two things."""
        if len(found := self._ontology.find(Kind.CLASS, words)) == 1:
            member = self.constant(found[0].term, Kind.CLASS)(X)
            rest = other(Y), _OF(X, Y)
            for rule in (
                ForAll((X,), Implies(member, kind(X))),
                ForAll((X,), Implies(member, Exists((Y,), conjoin(rest)))),
                ForAll((X, Y), Implies(conjoin([kind(X), *rest]), member)),
            ):
                yield self._link(rule, words, found[0], "class", is_certain=False)

    def _define_participle(
        self, action: str, kind: Constant, lemma: str
    ) -> Iterator[Statement[Term]]:
        """English reads "a printed book" as a book that was printed, and a label as one class."""
        words = f"{inflect(action, 'VBN')} {lemma}"
        found = self._ontology.find(Kind.CLASS, words) or self._ontology.find(
            Kind.CLASS, _plural(words)
        )
        for resource in found if len(found) == 1 else ():
            member = self.constant(resource.term, Kind.CLASS)(X)
            done = verb(action)(E), OBJECT(E, X)
            rules = [
                ForAll((X,), Implies(member, kind(X))),
                ForAll((X,), Implies(member, Exists((E,), conjoin([*done, PAST(E)])))),
                ForAll((X,), Implies(member, Exists((E,), conjoin([*done, PRESENT(E)])))),
                ForAll((X, E), Implies(conjoin([kind(X), *done, PAST(E)]), member)),
            ]
            for rule in rules:
                yield self._link(rule, words, resource, "class", is_certain=False)

    def _match_properties(
        self, words: Sequence[Constant], told: Collection[Constant], *, is_timed: bool
    ) -> Iterator[Statement[Term]]:
        meant = [each for word in triggers(words) for each in self._ontology.meanings.get(word, [])]
        meant = [each for each in meant if each.phrase.companion in (None, *words)]
        meant = [each for each in meant if is_timed or not each.phrase.is_dating]
        # "Of" and "have" say little. Only where one noun alone uses them do they say which pair.
        nouns = {each.phrase.trigger for each in meant if each.phrase.is_nominal}
        is_clear = len(nouns) == 1 and RELATING.isdisjoint(told)
        for meaning in meant:
            phrase = meaning.phrase
            rivals = {each.property for each in meant if each.phrase.words == phrase.words}
            is_only = all(self._is_restated(meaning.property, each) for each in rivals)
            is_reversible = is_only and (phrase.is_reversible or (phrase.is_nominal and is_clear))
            self.phrases.append((phrase, meaning.property))
            holds = self.constant(meaning.property, Kind.PROPERTY)(X, Y)
            yield from self._define_phrase(meaning, holds, is_reversible)

    def _is_restated(self, property_: rdf.Term, other: rdf.Term) -> bool:
        """Whether two properties are one relation, perhaps from its two ends."""
        ways = product((OWL.inverseOf, OWL.equivalentProperty), permutations((property_, other)))
        return property_ == other or any((s, p, o) in self._ontology.closure for p, (s, o) in ways)

    def _define_phrase(
        self, meaning: Meaning, holds: Term, is_reversible: bool
    ) -> Iterator[Statement[Term]]:
        phrase, term, label = meaning
        of_event = [each for each in phrase.atoms if E in free_variables(each)]
        others = [each for each in phrase.atoms if each not in of_event]
        results: list[Term] = [Exists((E,), conjoin(of_event))] if of_event else []
        results += [conjoin(others)] if others else []
        rules = [ForAll((X, Y), Implies(holds, each)) for each in results]
        if is_reversible:
            rules.append(ForAll((X, Y), Implies(conjoin(results), holds)))
        claim = f'"{phrase.words}" means {self._ontology.short(term)}'
        source = self._ontology.source(label)
        for rule in rules:
            yield Statement(rule, claim, source, Standing.ASSUMED, "property", confidence=0.8)

    def _match_identities(self, asked_only: Collection[Constant]) -> Iterator[Statement[Term]]:
        for phrase, term in IDENTITIES.items():
            if phrase.trigger in asked_only:
                self.phrases.append((phrase, term))
                meant = Equals(X, Y) if term == OWL.sameAs else Not(Equals(X, Y))
                yield from self._define_phrase(Meaning(phrase, term, None), meant, True)

    def _link(
        self, formula: Term, words: str, resource: Resource, kind: str, is_certain: bool
    ) -> Statement[Term]:
        claim = f'"{words}" is {self._ontology.short(resource.term)}'
        source = self._ontology.source(resource.label)
        if is_certain and resource.label:
            return Statement(formula, claim, source, Standing.CONVENTION, "its label")
        return Statement(formula, claim, source, Standing.ASSUMED, kind, confidence=0.7)


def triggers(words: Collection[Constant]) -> list[Constant]:
    """The words by which the phrases for properties are looked up."""
    return [*dict.fromkeys([*words, *map(_head, words)])]


def _head(word: Constant) -> Constant:
    """What a compound noun is a kind of."""
    lemma, pos = word_of(word) or ("", "")
    return noun(lemma.rpartition(" ")[2]) if pos == "n" else word


def _plural(words: str) -> str:
    *modifiers, head = words.split()
    return " ".join([*modifiers, inflect(head, "NNS")])
