"""Linking a question's names at an endpoint, and joining what it knows of them to the sources."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from reasoner import rdf
from reasoner.discourse import Individual, Question
from reasoner.english.vocabulary import preposition, word_of
from reasoner.evidence import Source, Standing, Statement
from reasoner.knowledge.contents import Contents
from reasoner.knowledge.graph import Ontology
from reasoner.knowledge.graph.phrases import phrases
from reasoner.knowledge.graph.slices.interest import is_general, things
from reasoner.knowledge.graph.slices.matching import triggers
from reasoner.knowledge.loading.sources import RdfSource
from reasoner.knowledge.remote.fetching import MAX_RESOURCES, Neighbourhood
from reasoner.linking import link
from reasoner.linking.endpoint import Endpoint, EndpointDirectory, facts
from reasoner.linking.names import DBPEDIA, key, name_in, parts
from reasoner.logic.substitution import constants
from reasoner.logic.terms import Apply, Constant, subterms
from reasoner.logic.terms import Term as Formula
from reasoner.owl import Kind, Resource
from reasoner.rdf import RDF, Term, Triple

MAX_NAMES = 50
"""How many names are linked for one question: its own first, and then the texts'."""

MAX_STEPS = 3


class _Fetched(rdf.Document):
    """Triples that are cited by their endpoint, which has no lines."""

    def __init__(self, triples: Iterable[Triple], url: str) -> None:
        super().__init__("".join(f"{' '.join(each)} .\n" for each in sorted(triples)), url)
        self.prefixes = DBPEDIA

    def source(self, triple: Triple) -> Source:
        return Source(self.file, text=f"{' '.join(triple)} .")


class _LinkedOntology(Ontology):
    """The sources' graph with an endpoint's triples, for one question."""

    def __init__(
        self,
        contents: Contents,
        fetched: _Fetched,
        links: Mapping[str, Term],
        shortfall: str | None,
    ) -> None:
        graphs = [*contents.graphs, RdfSource(fetched.file, fetched)]
        super().__init__(graphs, contents.annotated, contents.rules, dl=contents.dl)
        self._local = contents.ontology if contents.has_graph else None
        self.links = {name: (term, Source(fetched.file)) for name, term in links.items()}
        self.shortfall = shortfall

    def individuals(self, name: str) -> list[Resource]:
        """A name that is unique among the few fetched labels need not be so in the world."""
        return self._local.individuals(name) if self._local else []


class Consultation(NamedTuple):
    question: Question
    """As its links leave it."""
    ontology: Ontology
    remark: Callable[[], str | None]
    """What may explain an unknown. Its search for near names is worth making only then."""


class Consultant:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._directory = EndpointDirectory(endpoint)
        self._linked: dict[str, dict[str, Term]] = {}

    def consult(self, question: Question, contents: Contents, *, strict: bool) -> Consultation:
        local = contents.ontology if contents.has_graph else None
        asked = constants(question.formula)
        names = [each for each in question.individuals if each.is_name]
        names.sort(key=lambda each: each.constant not in asked)
        known = {e: found for e in names if local and (found := local.individuals(e.constant.name))}
        strangers = [each for each in names if each not in known]
        links = self._links(question, strangers[:MAX_NAMES])

        rules = (each.content for each in question.statements if each.source)
        words = {*triggers(asked.union(*map(constants, filter(is_general, rules))))}
        seeds = [*links.values()]
        if local:
            seeds += _addresses(local, {e.term for found in known.values() for e in found}, words)
        near = self._fetch(question, seeds, words, local)

        url, shortfall = self._endpoint.url, None
        if near.is_cut:
            shortfall = f"only {MAX_RESOURCES} resources were fetched from {url}"
        elif strangers[MAX_NAMES:]:
            shortfall = f"only {MAX_NAMES} names were looked up at {url}"
        statements = (*question.statements, *_placings(question, links, Source(url)))
        ontology = _LinkedOntology(contents, _Fetched(near.triples, url), links, shortfall)
        # A name that the texts know needs no excuse if the endpoint does not.
        told = {c for each in question.statements if each.source for c in constants(each.content)}
        own = [e.constant.name for e in strangers if e.constant in asked - told]
        remark = partial(self._remark, own, links, strict=strict, is_nameless=not (names or seeds))
        return Consultation(replace(question, statements=statements), ontology, remark)

    def _links(self, question: Question, names: Sequence[Individual]) -> dict[str, Term]:
        """A text's own sentence says best what it means by a name, and then the question."""
        if not names:
            return {}
        asked = " ".join(each.tree.text for each in question.readings)
        told = dict.fromkeys(each.source.text or "" for each in names)
        found = self._mentions(asked) | self._mentions("\n\n".join(sorted(told.keys() - {asked})))
        spelt = (each.constant.name for each in names)
        return {name: found[key(name)] for name in spelt if key(name) in found}

    def _mentions(self, text: str) -> dict[str, Term]:
        """The names that are linked to one resource throughout a text, by their keys."""
        if text not in self._linked:
            meant: dict[str, set[Term]] = {}
            for mention in link(text, self._directory):
                # The grammar reads "Paris, Texas" as two names.
                name, qualifier = parts(mention.text)
                found = dict.fromkeys(map(key, (mention.text, name)), rdf.iri(mention.iri))
                for spelling, term in (self._mentions(qualifier) | found).items():
                    meant.setdefault(spelling, set()).add(term)
            self._linked[text] = {name: min(each) for name, each in meant.items() if len(each) == 1}
        return self._linked[text]

    def _fetch(
        self, question: Question, seeds: list[Term], words: set[Constant], local: Ontology | None
    ) -> Neighbourhood:
        def is_asked(property_: Term, label: str) -> bool:
            # The sources' own axioms and rules may lead from it to what is asked.
            is_used = local and local.closure.kind(property_) is Kind.PROPERTY
            return bool(is_used) or any(each.trigger in words for each in phrases(label))

        near = Neighbourhood(self._endpoint, is_asked)
        near.add_classes([w.lemma for w in map(word_of, words) if w and w.pos == "n"])
        unnamed = len(things(question.formula))
        near.explore(seeds, min(max(1, unnamed), MAX_STEPS), backwards=bool(unnamed))
        return near

    def _remark(
        self, names: Sequence[str], links: Collection[str], *, strict: bool, is_nameless: bool
    ) -> str | None:
        url = self._endpoint.url
        for name in names:
            if name not in links:
                found = self._directory.candidates([name]).get(name) or self._directory.near(
                    name, 3
                )
                terms = [*dict.fromkeys(rdf.shorten(each.term, DBPEDIA) for each in found)][:3]
                hint = f"; the nearest: {', '.join(terms)}" if terms else ""
                return f'"{name}" was not linked to anything at {url}{hint}'
        if strict and names:
            return f'a link from "{names[0]}" to {url} is an assumption, until it is accepted'
        return f"it names nothing, so no facts were fetched from {url}" if is_nameless else None


def _placings(
    question: Question, links: Mapping[str, Term], source: Source
) -> Iterator[Statement[Formula]]:
    """To ask of "Paris, Texas" is to claim that it is in Texas, which its title says too."""
    for atom in subterms(question.formula):
        match atom:
            case Apply(relation, (Constant(name), Constant(region))) if name in links:
                title = parts(name_in(links[name]))
                if relation == preposition("in") and key(title.qualifier) == key(region):
                    claim = f"{name} is in {region}, as the title of its page says"
                    yield Statement(atom, claim, source, Standing.ASSUMED, "title", confidence=0.65)


def _addresses(local: Ontology, named: set[Term], words: Collection[Constant]) -> list[Term]:
    """The web IRIs of the sources that bear on a question. These need no link to be looked up."""
    closure = local.closure
    meant = {each.property for word in words for each in local.meanings.get(word, ())}
    adjacent = closure.match(named, None, None) if named else []
    asked = closure.match(None, meant, None) if meant else []
    rings = named, facts.objects(t for t in adjacent if t[1] != RDF.type), facts.objects(asked)
    same = (alias for ring in rings for each in sorted(ring) for alias in closure.same(each))
    return [each for each in same if each.startswith(("<http://", "<https://"))]
