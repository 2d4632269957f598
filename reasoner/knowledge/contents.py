"""One unchanging set of sources, and what is worked out from it when first needed."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from reasoner import prover
from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity, Statement, Unread
from reasoner.knowledge.garbage import uncollected
from reasoner.knowledge.loading.sources import (
    CorrectionSource,
    GlossarySource,
    LoadedSource,
    RdfSource,
    RuleSource,
    TextSource,
    TimeMLSource,
    UccaSource,
)
from reasoner.watching import watched

if TYPE_CHECKING:
    from reasoner.discourse import Document
    from reasoner.formats.glossary import Glossary
    from reasoner.generation.graphs import Graph
    from reasoner.knowledge.corrections import Corrections
    from reasoner.knowledge.definitions import Glossaries
    from reasoner.knowledge.graph import Dataset, Ontology
    from reasoner.knowledge.graph.instances import Instances
    from reasoner.knowledge.passages.facts import PassageFacts
    from reasoner.knowledge.premises import Premises
    from reasoner.knowledge.timeline import Timeline
    from reasoner.linking import LocalDirectory
    from reasoner.logic.terms import Term


class Contents:
    def __init__(
        self,
        sources: Iterable[LoadedSource],
        skipped: Iterable[Unread] = (),
        *,
        dl: str | None = None,
        budget: int = prover.DEFAULT_BUDGET,
        has_endpoint: bool = False,
    ) -> None:
        """`dl` names an OWL DL reasoner to run beside the rules: "hermit" or "pellet"."""
        self.dl = dl
        self.budget = budget
        ordered = sorted(sources, key=lambda source: source.file)
        self._decided = [each for each in ordered if isinstance(each, CorrectionSource)]
        self.texts = [each.text for each in self._decided if each.text.sentences]
        self._defining = [each for each in ordered if isinstance(each, GlossarySource)]
        self.texts += [each for each in ordered if isinstance(each, TextSource)]
        self.texts += [e.text for e in self._defining if e.text.sentences or e.text.skipped]
        self._is_only_corrections = len(ordered) == len(self._decided) and not has_endpoint
        self.annotated = [each for each in ordered if isinstance(each, TimeMLSource)]
        self.ucca = [each for each in ordered if isinstance(each, UccaSource)]
        self.graphs = [each for each in ordered if isinstance(each, RdfSource)]
        self.rules = [each for each in ordered if isinstance(each, RuleSource)]
        self.skipped = sorted(skipped, key=lambda each: each.source.position)
        self._datasets: dict[tuple[bool, bool], Dataset] = {}
        self._untenable: list[Statement[Term]] = []

    @property
    def has_graph(self) -> bool:
        return bool(self.graphs or self.annotated or self.rules)

    @cached_property
    def documents(self) -> list[Document]:
        """All the English that a question is put to. Only this has passages parsed."""
        from reasoner.discourse import collection

        readings = (each for source in self.ucca for each in source.readings)
        annotated = (document for each in readings for document in each.documents)
        breadth = max(1, self.budget // prover.DEFAULT_BUDGET)
        return collection.Collection([*self._read_texts(), *annotated], breadth)

    def _read_texts(self) -> list[Document]:
        return [text.document for text in watched(self.texts, len(self.texts), "reading texts")]

    @cached_property
    def unread(self) -> tuple[Unread, ...]:
        return (*(each for text in self.texts for each in text.unread), *self.skipped)

    @cached_property
    def unread_for_questions(self) -> tuple[Unread, ...]:
        readings = (each for source in self.ucca for each in source.readings)
        return (*self.unread, *(each for reading in readings for each in reading.unread))

    @cached_property
    def corrections(self) -> Corrections | None:
        if not self._decided or self._is_only_corrections:
            return None
        from reasoner.knowledge.corrections import Corrections

        lines = (each for source in self._decided for each in source.corrections)
        return Corrections(lines, self._read_texts())

    @cached_property
    def glossaries(self) -> list[Glossary]:
        in_graphs = filter(None, (each.glossary for each in self.graphs))
        return [*(each.glossary for each in self._defining), *in_graphs]

    @cached_property
    def definitions(self) -> Glossaries | None:
        if not self.glossaries:
            return None
        from reasoner.knowledge.definitions import Glossaries

        return Glossaries(self.glossaries, self._read_texts())

    @cached_property
    def ontology(self) -> Ontology:
        from reasoner.knowledge.graph import Ontology

        return Ontology(self.graphs, self.annotated, self.rules, dl=self.dl)

    @cached_property
    def directory(self) -> LocalDirectory:
        """The names in the RDF sources. Only what is stated counts, so nothing is closed."""
        from reasoner.linking import LocalDirectory

        if not self.graphs:
            raise InputError("none of the sources is RDF, so there is nothing to look a name up in")
        with uncollected():
            return LocalDirectory(triple for each in self.graphs for triple in each.document)

    @cached_property
    def stated(self) -> Graph:
        """The RDF sources' own triples, for descriptions."""
        from reasoner.generation.graphs import Graph

        with uncollected():
            return Graph(triple for each in self.graphs for triple in each.document)

    def premises(
        self,
        *,
        strict: bool,
        whole: bool,
        without: Collection[Statement[Term]] = (),
        more: Iterable[Statement[Term]] = (),
    ) -> Premises:
        """What the texts say with no question asked."""
        from reasoner.discourse import shared
        from reasoner.knowledge.premises import Premises

        documents = self._read_texts()
        individuals = [each for document in documents for each in document.individuals]
        ontology = self.ontology if self.has_graph else None
        said = shared(documents)
        defined = self.definitions.about(said) if self.definitions else ()
        return Premises(
            [*said, *defined, *more],
            individuals,
            ontology,
            strict=strict,
            whole=whole,
            without=without,
            corrections=self.corrections,
        )

    def dataset(self, *, assume: bool, doubtful: bool = True) -> Dataset:
        """`doubtful` also assumes the members and subsets that are too unsure for a verdict."""
        from reasoner.knowledge.graph import Dataset

        links = [e for each in self._instances if assume and doubtful for e in each.doubtful]
        if (key := (assume, assume and doubtful)) not in self._datasets:
            premises = self._for_triples(assume, links) if self.texts else None
            files = [each.file for kind in (self.texts, self.annotated, self.ucca) for each in kind]
            passages = self._passage_facts
            likely = (guess for each in passages for guess in each.guesses)
            guesses = [*self.ontology.tenses(), *likely] if assume or self.corrections else []
            if self.corrections:
                guesses = [
                    e for e in self.corrections.applied(guesses) if assume or not e.is_assumed
                ]
            presumed = [fact for each in passages for fact in each.presumptions(assume=assume)]
            presumed += (fact for each in self._instances for fact in each.examples(assume=key[1]))
            if self._defining:
                from reasoner.knowledge.definitions.concepts import concepts

                presumed += concepts(each.glossary for each in self._defining)
            self._datasets[key] = Dataset(
                self.ontology, premises, files, guesses, passages, presumed
            )
        return self._datasets[key]

    def timeline(self, *, strict: bool) -> Timeline:
        from reasoner.knowledge.timeline.building import build

        dataset = self.dataset(assume=not strict, doubtful=False)
        timeline = build(dataset, self.unread, () if strict else self._untenable)
        return replace(timeline, findings=(*self.faults(), *timeline.findings))

    def faults(self) -> Iterator[Finding]:
        """The annotations that could not be used: bad ids, relations and values."""
        for source in self.annotated:
            from reasoner.formats.timeml.values import invalid_values

            found = (*source.document.findings, *invalid_values(source.document))
            yield from (each for each in found if each.severity is Severity.ERROR)

        for passage in self._passage_facts:
            yield from passage.faults

    @cached_property
    def _passage_facts(self) -> list[PassageFacts]:
        if not self.ucca:
            return []
        from reasoner.knowledge.passages.facts import PassageFacts

        with uncollected():
            return [PassageFacts(each) for source in self.ucca for each in source.passages]

    @cached_property
    def _instances(self) -> list[Instances]:
        if not self.texts:
            return []
        from reasoner.knowledge.graph.instances import Instances

        return [Instances(text.document) for text in self.texts]

    def _for_triples(self, assume: bool, links: list[Statement[Term]]) -> Premises:
        if not assume:
            return self.premises(strict=True, whole=True)
        # A whole graph is too much for the solver, so conflicts are sought near the texts.
        near = self.premises(strict=False, whole=False, more=links).statements
        untenable = list(prover.untenable(near, budget=self.budget))
        if not links:
            self._untenable = untenable
        return self.premises(strict=False, whole=True, without=untenable, more=links)
