"""The directory of a graph that is in memory."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain

from rapidfuzz import fuzz, process

from reasoner.linking.directory import DISAMBIGUATES, REDIRECTS, Candidate, Route
from reasoner.linking.names import key, name_in, parts, plain_words, uninverted
from reasoner.owl.labels import LABELS, is_foreign
from reasoner.rdf import (
    DCTERMS,
    OWL,
    RDF,
    RDFS,
    SKOS,
    Term,
    Triple,
    expand,
    is_iri,
    is_literal,
    value,
)
from reasoner.rdf.terms import local_name

_NAMING = (
    *LABELS,
    expand("foaf:name"),
    "<http://schema.org/name>",
    "<https://schema.org/name>",
    DCTERMS.title,
    SKOS.hiddenLabel,
)
_BETWEEN_VOCABULARY = {RDFS.subClassOf, RDFS.subPropertyOf, RDFS.domain, RDFS.range}
_TO_PAGES = {
    *map(expand, ("foaf:homepage", "foaf:page", "foaf:isPrimaryTopicOf", "foaf:depiction")),
    expand("prov:wasDerivedFrom"),
}
_CATEGORY = "dbpedia.org/resource/Category:"
_MOST_NEIGHBOURS = 100
"""To be one of more than this many that point to a resource is no sign of being meant."""
_LEAST_LIKENESS = 75


class LocalDirectory:
    """An index of the individuals that triples name. Classes and properties are left out.

    >>> names = LocalDirectory([("<urn:Paris,_Texas>", "<urn:in>", "<urn:Texas>")])
    >>> [(each.term, each.route.value) for each in names.candidates(["paris"])["paris"]]
    [('<urn:Paris,_Texas>', 'shortened')]
    """

    def __init__(self, triples: Iterable[Triple]) -> None:
        stated: defaultdict[Term, list[Triple]] = defaultdict(list)
        for triple in triples:
            stated[triple[1]].append(triple)
        self._labels = _labels(stated)
        self._redirects = {s: o for s, _, o in sorted(stated.pop(REDIRECTS, ())) if s != o}
        self._same = self._representatives(stated.pop(OWL.sameAs, ()))
        self._listed = _grouped((s, o) for s, _, o in stated.pop(DISAMBIGUATES, ()))
        self._excluded = _vocabulary(stated)
        self._superclasses = _grouped((s, o) for s, _, o in stated[RDFS.subClassOf])
        self._classes = _grouped((self._resolved(s), o) for s, _, o in stated.pop(RDF.type, ()))

        self._out: defaultdict[Term, list[tuple[Term, Term]]] = defaultdict(list)
        self._in: defaultdict[Term, set[Term]] = defaultdict(set)
        terms = {*self._labels, *self._redirects, *self._same, *self._listed, *self._classes}
        terms.update(self._redirects.values(), *self._listed.values())
        for s, p, o in chain.from_iterable(map(stated.__getitem__, stated.keys() - _TO_PAGES)):
            terms.add(s)
            if is_iri(o):
                terms.add(o)
                s, o = self._resolved(s), self._resolved(o)
                self._out[s].append((p, o))
                self._in[o].add(s)
        self._named = self._index(filter(self._is_individual, terms))

    def candidates(self, names: Collection[str]) -> Mapping[str, Sequence[Candidate]]:
        return {name: found for name in names if (found := self._named.get(key(name)))}

    def types(self, terms: Collection[Term]) -> Mapping[Term, Collection[Term]]:
        return {term: self._with_superclasses(self._classes.get(term, ())) for term in terms}

    def connections(self, terms: Collection[Term]) -> Collection[Triple]:
        among = set(terms)
        return {(s, p, o) for s in among for p, o in self._out.get(s, ()) if o in among}

    def neighbours(self, terms: Collection[Term]) -> Mapping[Term, Sequence[Candidate]]:
        return {term: [*self._neighbours(term)] for term in terms}

    def near(self, name: str, limit: int = 5) -> Sequence[Candidate]:
        """Misspellings of the name come first, and then the longer names that hold its words."""
        alike = process.extract(
            key(name), self._keys, scorer=fuzz.ratio, limit=limit, score_cutoff=_LEAST_LIKENESS
        )
        found = [each for spelling, _, _ in alike for each in self._named[spelling]]
        if words := plain_words(name):
            longer = (self._named[each] for each in self._keys if words[-1] in each)
            holding = (e for each in longer for e in each if {*words} <= {*plain_words(e.label)})
            found += sorted(holding, key=lambda each: (len(each.label), each))
        return [*map(self._as_labelled, dict.fromkeys(each.term for each in found))][:limit]

    @cached_property
    def _keys(self) -> list[str]:
        return sorted(self._named)

    def _index(self, terms: Iterable[Term]) -> dict[str, list[Candidate]]:
        named: defaultdict[str, list[Candidate]] = defaultdict(list)
        by_iri: defaultdict[str, list[Candidate]] = defaultdict(list)
        for term in sorted(terms):
            for name, candidate in self._entries(term):
                (named if term in self._labels else by_iri)[key(name)].append(candidate)
        for spelling, found in by_iri.items():
            # A label outranks the mere spelling of another resource's IRI.
            is_taken = any(each.route is Route.LABEL for each in named[spelling])
            named[spelling] += (e for e in found if not (is_taken and e.route is Route.LABEL))
        return {spelling: [*dict.fromkeys(found)] for spelling, found in named.items()}

    def _entries(self, term: Term) -> Iterator[tuple[str, Candidate]]:
        target = self._resolved(term)
        for label in self._labels.get(term) or [name_in(term)]:
            if not key(parts(label).name):
                continue  # "$ (film)" must not go by "film"
            if target in self._listed:
                name = label.removesuffix(" (disambiguation)")
                for each in sorted({*map(self._resolved, self._listed[target])}):
                    if each not in self._listed and self._is_individual(each):
                        yield name, Candidate(each, label, Route.DISAMBIGUATION)
            elif self._is_individual(target) and target not in self._redirects:
                route = Route.REDIRECT if term in self._redirects else Route.LABEL
                yield label, Candidate(target, label, route)
                if (name := parts(label).name) != label:
                    yield name, Candidate(target, label, Route.SHORTENED)
                if spoken := uninverted(label):
                    yield spoken, Candidate(target, label, route)

    def _neighbours(self, term: Term) -> Iterator[Candidate]:
        sides = ({o for _, o in self._out.get(term, ())}, self._in.get(term, set()))
        for each in sorted({e for side in sides if len(side) <= _MOST_NEIGHBOURS for e in side}):
            if self._is_individual(each) and each not in self._listed:
                yield self._as_labelled(each)

    def _as_labelled(self, term: Term) -> Candidate:
        return Candidate(term, self._labels[term][0] if term in self._labels else name_in(term))

    def _is_individual(self, term: Term) -> bool:
        return is_iri(term) and term not in self._excluded and _CATEGORY not in term

    def _resolved(self, term: Term) -> Term:
        """Follow redirects to their end, or once round if they are a cycle."""
        passed = set()
        while term in self._redirects and term not in passed:
            passed.add(term)
            term = self._redirects[term]
        return self._same.get(term, term)

    def _representatives(self, equalities: Iterable[Triple]) -> dict[Term, Term]:
        """One IRI for each group of equal resources, so that they do not split their votes."""
        equal = _grouped(pair for s, _, o in equalities for pair in ((s, o), (o, s)))
        chosen: dict[Term, Term] = {}
        for term in sorted(equal, key=lambda t: (not is_iri(t), t not in self._labels, t)):
            if term not in chosen:
                chosen |= dict.fromkeys(_reachable([term], equal), term)
        return chosen

    def _with_superclasses(self, classes: Iterable[Term]) -> set[Term]:
        return {*filter(is_iri, _reachable(classes, self._superclasses))}


def _labels(stated: Mapping[Term, Sequence[Triple]]) -> dict[Term, list[str]]:
    """Each resource's names, the best first."""
    labels = defaultdict(list)
    triples = (each for p in _NAMING for each in sorted(stated.get(p, ())) if is_literal(each[2]))
    for s, _, o in sorted(triples, key=is_foreign):
        labels[s].append(value(o))
    return dict(labels)


def _vocabulary(stated: Mapping[Term, Sequence[Triple]]) -> set[Term]:
    """The classes, the properties and the ontologies themselves."""
    terms = {*stated}
    terms.update(t for p in _BETWEEN_VOCABULARY for s, _, o in stated.get(p, ()) for t in (s, o))
    for s, _, class_ in stated.get(RDF.type, ()):
        terms.add(class_)
        is_built_in = class_ in OWL or class_ in RDF or class_ in RDFS
        if is_built_in and local_name(class_) not in ("Thing", "NamedIndividual", "Resource"):
            terms.add(s)
    return terms


def _grouped(pairs: Iterable[tuple[Term, Term]]) -> dict[Term, set[Term]]:
    groups = defaultdict(set)
    for first, second in pairs:
        groups[first].add(second)
    return dict(groups)


def _reachable(starts: Iterable[Term], steps: Mapping[Term, set[Term]]) -> set[Term]:
    found = set(starts)
    pending = [*found]
    while pending:
        new = steps.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found
