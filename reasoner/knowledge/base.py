"""Sources in, answers out."""

from __future__ import annotations

import copy
import datetime
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal, Self

from reasoner.errors import InputError, require_strings
from reasoner.evidence import Answer, Finding, Source, Unread
from reasoner.knowledge.contents import Contents
from reasoner.knowledge.loading.catalog import TOLD, Catalog
from reasoner.knowledge.loading.files import Paths
from reasoner.knowledge.loading.gathering import Loadable, skipped_among
from reasoner.knowledge.loading.holdings import Holdings
from reasoner.knowledge.loading.sources import TextSource, iso_date
from reasoner.knowledge.store import Store
from reasoner.knowledge.validation.checks import findings, omissions, ucca_profile
from reasoner.knowledge.words.lexicon import Lexicon
from reasoner.prover import DEFAULT_BUDGET

if TYPE_CHECKING:
    from rdflib.query import Result

    from reasoner.generation import Description, Model
    from reasoner.knowledge.graph import Dataset
    from reasoner.knowledge.remote.consulting import Consultant
    from reasoner.knowledge.timeline import Timeline
    from reasoner.linking import Mention
    from reasoner.linking.endpoint import Endpoint


class KnowledgeBase:
    """English, TimeML, RDF and rules. Reasoning waits until something is asked.

    With a `store`, each change is saved to that file as it is made. With `read_only`, the store
    must exist, and changes stay in memory. `budget` is the work that the solver may spend on one
    test. `lexicon` is one or more files of word knowledge for `ask` and `check`. `dl` adds OWL DL
    reasoning, by "hermit" (or True) or "pellet". `endpoint` is the URL of a SPARQL endpoint, or
    "dbpedia": `ask` and `check` look there too, and `link` and `describe` only there.

    >>> with KnowledgeBase() as kb:
    ...     kb.tell("Every server failed. Atlas is a server.")
    ...     print(kb.ask("Did Atlas fail?").verdict)
    yes
    """

    def __init__(
        self,
        store: str | os.PathLike[str] | None = None,
        *,
        read_only: bool = False,
        budget: int = DEFAULT_BUDGET,
        lexicon: Paths = (),
        dl: bool | str = False,
        endpoint: str | None = None,
    ) -> None:
        self._endpoint = None if endpoint is None else _endpoint(endpoint)
        self._dl = _dl_reasoner(dl)
        self._lexicon = Lexicon(lexicon)
        self._budget = budget
        opened = None if store is None else Store(store, is_writable=not read_only)
        self._holdings = Holdings(opened)
        self._cached: tuple[Catalog, Contents] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self._cached = None
        if error_type is None:
            self.close()

    def close(self) -> None:
        """Free what was derived, and leave the store with all of its English read."""
        self._cached = None
        self._holdings.complete_readings()

    def load(
        self,
        path: Loadable,
        *more: Loadable,
        date: str | datetime.date | None = None,
        during: str = "equals",
    ) -> list[Unread]:
        """Read files, folders, rdflib graphs or owlready2 ontologies, with what they import.

        Each takes the place of whatever was read from it before. Return the files of a folder
        that were skipped for their format. If any other cannot be read, raise `InputError` and
        change nothing. `date` is the texts' date of writing, and `during` the reading of TimeML's
        DURING: "equals", "during" or "within".
        """
        return [*self._holdings.add([path, *more], date, during).skipped]

    def tell(self, text: str) -> None:
        """Add sentences. All that is told is one text, so a pronoun can look back a call."""
        require_strings(text=text)
        self._holdings.tell(text)

    def remove(self, path: Loadable, *more: Loadable) -> None:
        """Forget files, folders, graphs or "<told>", and all that followed from them."""
        self._holdings.remove([path, *more])

    def refresh(self) -> bool:
        """Take up what others have written to the store. Return whether there was anything."""
        before = self._holdings.catalog
        self._holdings.refresh()
        return self._holdings.catalog != before

    def sources(self) -> list[str]:
        """The names of the sources, as proofs cite them and `remove` takes them."""
        catalog = self._holdings.catalog
        return [each.file for each in catalog.entries if each.format] + [TOLD] * bool(catalog.told)

    def ask(self, question: str, *, strict: bool = False, countermodel: bool = False) -> Answer:
        """Answer a question, or judge a statement. `strict` does without assumptions.

        With `countermodel`, an unknown comes with a situation in which the claim is false.
        """
        from reasoner.knowledge.asking.answering import answer

        require_strings(question=question)
        return answer(
            question,
            self._contents,
            self._lexicon,
            strict=strict,
            countermodel=countermodel,
            near_miss=True,
            consultant=self._consultant,
        )

    def check(self, claims: str, *, strict: bool = False) -> list[Answer]:
        """Judge each sentence. It may refer back to earlier ones, but none of them is a premise."""
        require_strings(claims=claims)
        sentences = TextSource.from_string(claims, "<claims>").sentences
        return [*checked(self, sentences, strict=strict)]

    def query(self, sparql: str, *, assume: bool = False) -> Result:
        """Run SPARQL over what is stated and derived. `assume` adds what rests on assumptions."""
        require_strings(sparql=sparql)
        return self._dataset(assume).query(sparql)

    def explain(self, s: str, p: str, o: str, *, assume: bool = False) -> Answer:
        """Prove a triple that `query` would find: the verdict is yes or unknown.

        A term is an rdflib term, or is written as in Turtle, or is a resource's label.
        """
        require_strings(s=s, p=p, o=o)
        return self._dataset(assume).explain(s, p, o)

    def export(
        self, format: str = "turtle", *, stated: bool = False, assume: bool = False
    ) -> bytes:
        """Write the graph that `query` sees, or only what is `stated`, in a fixed order.

        `format` is "turtle", "ntriples", "nquads", "trig", "rdfxml" or "jsonld".
        """
        from reasoner.knowledge.exporting import export

        return export(self._contents, format, stated=stated, assume=assume)

    def timeline(self, *, strict: bool = False) -> Timeline:
        """Put the actual events in order, with their earliest and latest times.

        `strict` does without assumptions.
        """
        return self._contents.timeline(strict=strict)

    def link(self, text: str) -> list[Mention]:
        """Link the names in a text to the endpoint or the RDF sources. The text is not added."""
        from reasoner.linking import link

        require_strings(text=text)
        if self._endpoint:
            from reasoner.linking.endpoint import EndpointDirectory

            return link(text, EndpointDirectory(self._endpoint))
        return link(text, self._contents.directory)

    def describe(
        self,
        entity: str,
        *,
        model: Model | str | os.PathLike[str] | None = None,
        date: str | datetime.date | None = None,
    ) -> Description:
        """Say what the RDF sources state of an entity: an IRI, a prefixed name or a name.

        `model` holds templates, or is their file. With none, the properties' labels are used.
        `date` is the date of writing: what is dated later is said to be due.
        """
        from reasoner.knowledge.entities import description_of, find_entity
        from reasoner.rdf.document import prefixes_of

        date = iso_date(date)
        if isinstance(model, str | os.PathLike):
            from reasoner.learning import templates

            model = templates.load(model)
        if self._endpoint:
            from reasoner.knowledge.remote.entities import fetch_entity

            term, graph, is_whole = fetch_entity(str(entity), self._endpoint)
            return replace(description_of(term, graph, model, date), complete=is_whole)
        contents = self._contents
        prefixes = prefixes_of(each.document for each in contents.graphs)
        term = find_entity(str(entity), contents.stated, prefixes, lambda: contents.directory)
        return description_of(term, contents.stated, model, date)

    def validate(self, *, profile: str | None = None) -> list[Finding]:
        """Check all the sources together."""
        return findings(self._contents, ucca_profile(profile))

    def omissions(self, *, assume: bool = False) -> list[Finding]:
        """What `query` and `explain` do without: unread input, unused axioms and conflicts."""
        contents = self._contents
        return [*omissions(contents), *contents.faults(), *self._dataset(assume).findings()]

    @property
    def prefixes(self) -> Mapping[str, str]:
        """The prefixes that a query need not declare: the usual ones, and the sources' own."""
        return self._contents.ontology.closure.prefixes

    @property
    def _contents(self) -> Contents:
        if self._cached is None or self._cached[0] != self._holdings.catalog:
            self._cached = None  # so that two closures are never in memory at once
            sources = self._holdings.sources()
            catalog = self._holdings.catalog
            skipped = skipped_among(catalog.entries)
            has_endpoint = self._endpoint is not None
            contents = Contents(
                sources, skipped, dl=self._dl, budget=self._budget, has_endpoint=has_endpoint
            )
            self._cached = catalog, contents
        return self._cached[1]

    @cached_property
    def _consultant(self) -> Consultant | None:
        if self._endpoint is None:
            return None
        from reasoner.knowledge.remote.consulting import Consultant

        return Consultant(self._endpoint)

    def _dataset(self, assume: bool) -> Dataset:
        return self._contents.dataset(assume=assume)


def checked(kb: KnowledgeBase, sentences: Sequence[Source], *, strict: bool) -> Iterator[Answer]:
    """For the command and the server, which read claims as a file and show each when judged."""
    from reasoner.knowledge.asking.checking import judge_each

    ask = partial(kb.ask, strict=strict)
    yield from judge_each(sentences, ask, kb._contents.corrections, strict=strict)


def idle_corrections(kb: KnowledgeBase) -> list[Finding]:
    """For the commands, which warn of them."""
    corrections = kb._contents.corrections
    return [*corrections.findings()] if corrections else []


def unread_told(kb: KnowledgeBase) -> list[Unread]:
    """For the prompt, which warns of them."""
    return [each for each in kb._contents.unread if each.source.file == TOLD]


def dataset_of(kb: KnowledgeBase, assume: bool) -> Dataset:
    """For the server, which writes Oxigraph's results as they come."""
    return kb._dataset(assume)


def holdings_of(kb: KnowledgeBase) -> Holdings:
    """For the server, which shows the sources."""
    return kb._holdings


def holding(kb: KnowledgeBase, holdings: Holdings) -> KnowledgeBase:
    """For the server: a knowledge base with the same options, and other sources."""
    other = copy.copy(kb)
    other._holdings, other._cached = holdings, None
    return other


def _endpoint(url: str) -> Endpoint:
    from reasoner.linking.endpoint import Endpoint

    return Endpoint(url)


def _dl_reasoner(dl: bool | str) -> Literal["hermit", "pellet"] | None:
    match dl:
        case False | None:
            return None
        case True | "hermit":
            return "hermit"
        case "pellet":
            return "pellet"
    raise InputError(f'the DL reasoner can be "hermit" or "pellet", not "{dl}"')
