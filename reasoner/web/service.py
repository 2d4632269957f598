"""The work behind each request. It runs in a worker, and ends in the bytes to send."""

from __future__ import annotations

import copy
import gc
import io
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict
from http import HTTPStatus
from itertools import count
from typing import TYPE_CHECKING, Any, TypeAlias

import pyoxigraph

from reasoner.errors import InputError, LimitError
from reasoner.evidence import Answer, Unread, Verdict
from reasoner.knowledge.base import KnowledgeBase, dataset_of, holding, holdings_of
from reasoner.knowledge.loading.sources import UccaSource, during_reading, iso_date
from reasoner.knowledge.loading.uploads import Upload, with_missing_imports
from reasoner.web import listing
from reasoner.web.description import describe
from reasoner.web.negotiation import GRAPHS, LISTS, TABLES, Preference
from reasoner.web.replies import JSON, RefusalError, Reply, json_line
from reasoner.web.settings import MEGABYTE, Settings

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

    from reasoner.knowledge.loading.catalog import Entry
    from reasoner.knowledge.loading.sources import LoadedSource
    from reasoner.rdf.index import Solved
    from reasoner.ucca import Passage

Loader: TypeAlias = "Callable[[], KnowledgeBase]"
Job: TypeAlias = "Callable[[Service], Reply]"

_CLAIMS = "<claims>"
_SENTENCE = "<sentence>"
_QUERY = "<query>"
_NOT_IN_XML = bytes(code for code in range(32) if code not in b"\t\n\r")

_PASSAGES_READ_AHEAD = 50
"""A larger UCCA corpus is served for its structure, which should not wait for a parse."""


class Service:
    """A knowledge base that is ready to answer. A copy made by pickling loads it anew."""

    def __init__(self, load: Loader, settings: Settings) -> None:
        self._load = load
        self.settings = settings
        self._date, self._during = iso_date(settings.date), during_reading(settings.during)
        self._kb = load()
        self._findings: list[dict[str, Any]] | None = None
        self._read: dict[Upload, tuple[Entry, LoadedSource]] = {}
        self._visit: tuple[tuple[Upload, ...], Service] | None = None
        self._warm()

    def __reduce__(self) -> tuple[type[Service], tuple[Loader, Settings]]:
        return Service, (self._load, self.settings)

    def refresh(self) -> bool:
        """Read what another process wrote to the store, and say whether there was anything."""
        if not self._kb.refresh():
            return False
        self._findings = None
        self._warm()
        return True

    def visited(self, uploads: tuple[Upload, ...], job: Job) -> Reply:
        """Do a job with more sources. What was made of them is kept until other ones come."""
        if not uploads:
            return job(self)
        if self._visit is None or self._visit[0] != uploads:
            self._visit = None  # so that two visitors' closures are never in memory at once
            gc.collect()
            self._visit = uploads, self._extended(uploads)
        return job(self._visit[1])

    def sources(self, uploads: tuple[Upload, ...]) -> Reply:
        """List the sources. An upload that cannot be read is listed too, with its fault."""
        self._keep_only(uploads)
        items = []
        for upload in uploads:
            try:
                items.append(listing.described(*self._parse(upload), upload.data))
            except InputError as error:
                items.append(listing.refused(upload, error))
        return self._json(JSON, [[*items, *self._listing]])

    def prefixes(self) -> Reply:
        return self._json(JSON, [dict(self._kb.prefixes)])

    def timeline(self, strict: bool) -> Reply:
        from reasoner.knowledge.timeline import wording

        timeline = self._kb.timeline(strict=strict)
        shown = {"svg": timeline.to_svg(), "dates": [*map(wording.dates, timeline)]}
        return self._json(JSON, [timeline.to_json() | shown])

    def draw_sentences(self, text: str) -> Reply:
        from reasoner.english.ucca import from_text
        from reasoner.knowledge.loading.sources import TextSource

        if not (sentences := TextSource.from_string(text, _SENTENCE).sentences):
            raise InputError("there is no sentence to draw", file=_SENTENCE)
        return self._drawing(from_text(sentences, "1", _SENTENCE))

    def draw_passage(self, file: str, id: str) -> Reply:
        for source in self._held.sources():
            if isinstance(source, UccaSource) and source.file == file:
                for passage in source.passages:
                    if passage.id == id:
                        return self._drawing(passage)
        raise InputError(f'there is no passage "{id}"', file=file)

    def query(
        self,
        sparql: str,
        base: str,
        default: Sequence[str],
        named: Sequence[str],
        preference: Preference,
    ) -> Reply:
        """`base` resolves relative IRIs. The graphs take the place of FROM and FROM NAMED."""
        try:
            answer = self._solve(f"BASE <{base}>\n{sparql}", default, named)
        except InputError as error:
            if error.file == _QUERY and error.line:
                error.line -= 1
            raise
        try:
            if isinstance(answer, pyoxigraph.QueryTriples):
                return self._graph(answer, preference)
            media_type, body = preference.choose(TABLES), self._body()
            answer.serialize(body, pyoxigraph.QueryResultsFormat.from_media_type(media_type))
        except (RuntimeError, OSError) as error:
            raise InputError(f"the query cannot be answered: {error}") from None
        return body.reply(media_type)

    def describe(self, endpoint: str, preference: Preference) -> Reply:
        rows = self._solve("SELECT ?graph { GRAPH ?graph {} } ORDER BY ?graph")
        assert isinstance(rows, pyoxigraph.QuerySolutions)
        return self._graph(describe(endpoint, (row["graph"] for row in rows)), preference)

    def ask(self, question: str, strict: bool, countermodel: bool) -> Reply:
        answer = self._kb.ask(question, strict=strict, countermodel=countermodel)
        return self._json(JSON, [answer.to_json()])

    def check(self, claims: str, strict: bool, preference: Preference) -> Reply:
        from reasoner.formats import text
        from reasoner.knowledge.base import checked

        read = text.loads(claims, _CLAIMS, are_claims=True)
        if not read.sentences:
            raise InputError("there is no sentence to check", file=_CLAIMS)
        answers = checked(self._kb, read.sentences, strict=strict)
        judged = zip(count(1), read.sentences, answers)
        others = [*(Unread(each, "it is not a sentence") for each in read.headings), *read.skipped]
        unjudged = [(None, each.source, Answer(Verdict.UNPARSED, each.reason)) for each in others]
        items = [
            {"id": number, "claim": asdict(claim), **answer.to_json()}
            for number, claim, answer in (*judged, *unjudged)
        ]
        return self._list(items, preference)

    def validate(self, preference: Preference) -> Reply:
        if self._findings is None:
            self._findings = [finding.to_json() for finding in self._kb.validate()]
        return self._list(self._findings, preference)

    def _extended(self, uploads: tuple[Upload, ...]) -> Service:
        self._keep_only(uploads)
        read = [*map(self._parse, uploads)]
        everything = [*self._held.sources(), *(source for _, source in read)]
        other = copy.copy(self)
        other._held = self._held.detached(
            (with_missing_imports(entry, source, everything), source) for entry, source in read
        )
        other._kb, other._findings = holding(self._kb, other._held), None
        return other

    def _keep_only(self, uploads: tuple[Upload, ...]) -> None:
        self._read = {each: self._read[each] for each in uploads if each in self._read}

    def _parse(self, upload: Upload) -> tuple[Entry, LoadedSource]:
        if upload not in self._read:
            if any(each.file == upload.name for each in self._held.catalog.entries):
                raise InputError("a served source has this name", file=upload.name)
            self._read[upload] = upload.read(self._date, self._during)
        return self._read[upload]

    def _drawing(self, passage: Passage) -> Reply:
        return self._json(JSON, [{"text": passage.text, "svg": passage.to_svg()}])

    def _warm(self) -> None:
        """Do once, for every worker, what the first query and the first question would do."""
        # A worker must not use the store's connection, which it has only inherited.
        self._listing = [*listing.served(holdings_of(self._kb))]
        self._held = holdings_of(self._kb).detached()
        self._visit = None
        with suppress(LimitError):  # each request that meets the limit reports it
            dataset_of(self._kb, self.settings.assume).index()
            self._solve("ASK { ?thing a ?class }")
        with suppress(LimitError):
            if len(dataset_of(self._kb, self.settings.assume).passages) <= _PASSAGES_READ_AHEAD:
                self._kb.ask("Did something happen?")

    def _solve(self, sparql: str, default: Sequence[str] = (), named: Sequence[str] = ()) -> Solved:
        dataset = dataset_of(self._kb, self.settings.assume)
        return dataset.solve(sparql, default_graphs=default, named_graphs=named)

    def _graph(self, triples: Iterable[pyoxigraph.Triple], preference: Preference) -> Reply:
        media_type, body = preference.choose(GRAPHS), self._body()
        pyoxigraph.serialize(triples, body, pyoxigraph.RdfFormat.from_media_type(media_type))
        return body.reply(media_type)

    def _list(self, items: list[dict[str, Any]], preference: Preference) -> Reply:
        media_type = preference.choose(LISTS)
        return self._json(media_type, [items] if media_type == JSON else items)

    def _json(self, media_type: str, lines: Iterable[object]) -> Reply:
        body = self._body()
        for line in lines:
            body.write(json_line(line))
        return body.reply(media_type)

    def _body(self) -> _Body:
        return _Body(self.settings.response_megabytes)


class _Body(io.BytesIO):
    """A buffer that stops the writer at a limit. Nothing is sent until the result is whole."""

    def __init__(self, megabytes: int) -> None:
        super().__init__()
        self._megabytes = megabytes

    def write(self, data: ReadableBuffer, /) -> int:
        written = super().write(data)
        if self.tell() > self._megabytes * MEGABYTE:
            message = f"the result is larger than {self._megabytes:,} MB"
            raise LimitError(f"{message}; ask for less, or raise --max-response")
        return written

    def reply(self, media_type: str) -> Reply:
        body = self.getvalue()
        return Reply(media_type, _well_formed(body) if media_type.endswith("+xml") else body)


def _well_formed(xml: bytes) -> bytes:
    """Oxigraph writes some things that an XML parser would reject, or read as something else."""
    if len(xml.translate(None, _NOT_IN_XML)) < len(xml):
        fault = "a control character"
    elif b"<oxprefix: " in xml:
        fault = "a property whose IRI does not end in a name"
    else:
        return xml.replace(b"\r", b"&#13;")
    message = f"XML cannot hold this result, which has {fault}; choose another format"
    raise RefusalError(HTTPStatus.NOT_ACCEPTABLE, message)
