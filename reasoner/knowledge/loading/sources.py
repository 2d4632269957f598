"""One loaded source of each kind. A reader is imported only when a file needs it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date as Date
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from reasoner.errors import InputError
from reasoner.evidence import Finding, Source, Unread
from reasoner.formats.detection import Format, UnsupportedFormatError, check_extension, detect
from reasoner.knowledge.garbage import seldom_collected
from reasoner.knowledge.loading.files import read_bytes

if TYPE_CHECKING:
    from reasoner import discourse, rdf
    from reasoner.formats import timeml
    from reasoner.formats.corrections import Correction
    from reasoner.formats.glossary import Glossary
    from reasoner.formats.rules import RuleFile
    from reasoner.knowledge.passages.reading import PassageReading
    from reasoner.ucca import Passage


@dataclass(frozen=True)
class TextSource:
    file: str
    sentences: tuple[Source, ...]
    skipped: tuple[Unread, ...] = ()
    date: str | None = None
    """The date of writing, as YYYY-MM-DD."""

    @classmethod
    def from_string(cls, content: str, file: str) -> TextSource:
        """Take text that was typed, in which a line without a full stop is no heading."""
        from reasoner.formats import text

        read = text.loads(content, file)
        sentences = sorted((*read.sentences, *read.headings), key=lambda each: each.position)
        return cls(file, tuple(sentences), read.skipped, read.date)

    @classmethod
    def from_strings(cls, contents: Iterable[str], file: str) -> TextSource:
        """Join pieces that were typed, numbering the lines through them all."""
        sentences: list[Source] = []
        skipped: list[Unread] = []
        above = 0
        for content in contents:
            piece = cls.from_string(content, file)
            sentences += (_lowered(each, above) for each in piece.sentences)
            skipped += (
                replace(each, source=_lowered(each.source, above)) for each in piece.skipped
            )
            above += len(content.splitlines())
        return cls(file, tuple(sentences), tuple(skipped))

    @cached_property
    def document(self) -> discourse.Document:
        from reasoner.discourse import read
        from reasoner.knowledge.iris import scope_of

        # The same words, written on another day, tell of other events.
        content = [*(each.text or "" for each in self.sentences), *filter(None, [self.date])]
        with seldom_collected():
            return read(self.sentences, scope_of(content), self.date)

    @property
    def unread(self) -> list[Unread]:
        return sorted((*self.skipped, *self.document.unread), key=lambda each: each.source.position)


def _lowered(source: Source, lines: int) -> Source:
    return replace(source, line=(source.line or 1) + lines)


@dataclass(frozen=True)
class TimeMLSource:
    file: str
    document: timeml.Document


@dataclass(frozen=True)
class UccaSource:
    file: str
    passages: tuple[Passage, ...]

    @cached_property
    def readings(self) -> list[PassageReading]:
        from reasoner.knowledge.passages.reading import PassageReading

        return [*map(PassageReading, self.passages)]


@dataclass(frozen=True)
class RdfSource:
    file: str
    document: rdf.Document
    findings: tuple[Finding, ...] = ()
    """What gave no triples: imports that were not found, and what JSON-LD drops."""

    @cached_property
    def glossary(self) -> Glossary | None:
        """Its SKOS definitions, if it has any."""
        from reasoner.rdf.terms import expand

        if not self.document.table.match(expand("skos:definition")):
            return None
        from reasoner.formats.glossary import from_graph

        return from_graph(self.document)


@dataclass(frozen=True)
class GlossarySource:
    file: str
    glossary: Glossary
    text: TextSource
    """The prose around its entries."""


@dataclass(frozen=True)
class RuleSource:
    file: str
    document: RuleFile


@dataclass(frozen=True)
class CorrectionSource:
    file: str
    corrections: tuple[Correction, ...]

    @cached_property
    def text(self) -> TextSource:
        """The sentences that replace assumptions."""
        from reasoner.english.segmentation.sentences import split

        sentences = (
            replace(each.source, text=each.sentence[start:end])
            for each in self.corrections
            if each.sentence
            for start, end in split(each.sentence)
        )
        return TextSource(self.file, tuple(sentences))


LoadedSource: TypeAlias = (
    TextSource
    | TimeMLSource
    | UccaSource
    | RdfSource
    | RuleSource
    | CorrectionSource
    | GlossarySource
)


def load_source(file: str, *, date: str | None = None, during: str = "equals") -> LoadedSource:
    check_extension(file)
    data = read_bytes(file)
    return parse_source(data, file, detect(data, file), date=date, during=during)


def parse_source(
    data: bytes, file: str, format: Format, *, date: str | None, during: str
) -> LoadedSource:
    """Parse a file's bytes. A text's own front matter outranks `date`."""
    match format:
        case Format.TEXT:
            from reasoner.formats import text

            read = text.loads(data, file)
            return TextSource(file, read.sentences, read.skipped, read.date or date)
        case Format.TIMEML:
            from reasoner.formats import timeml

            return TimeMLSource(file, timeml.loads(data, file, during=during))
        case Format.UCCA:
            from reasoner.formats import ucca

            return UccaSource(file, tuple(ucca.loads(data, file)))
        case Format.RDF:
            from reasoner.formats import rdf

            document = rdf.loads(data, file)
            return RdfSource(file, document, tuple(rdf.findings(document)))
        case Format.RULES:
            from reasoner.formats import rules

            return RuleSource(file, rules.loads(data, file))
        case Format.CORRECTIONS:
            from reasoner.formats import corrections

            return CorrectionSource(file, corrections.loads(data, file))
        case Format.GLOSSARY:
            from reasoner.formats import glossary, text

            terms = glossary.loads(data, file)
            read = text.loads(terms.prose, file)
            prose = TextSource(file, read.sentences, read.skipped, read.date or date)
            return GlossarySource(file, terms, prose)
        case Format.CSP:
            message = "a .csp file holds bare networks, so convert it to .ttl to ask about it"
            raise UnsupportedFormatError(message, file=file)


def iso_date(date: str | Date | None) -> str | None:
    """
    >>> iso_date("2024-03-01T09:30")
    '2024-03-01'
    """
    try:
        return None if date is None else datetime.fromisoformat(str(date)).date().isoformat()
    except ValueError:
        raise InputError(f'"{date}" is not a date such as 2024-03-14') from None


def during_reading(name: str) -> str:
    """Check a reading of TimeML's DURING. "within" is short for the longest."""
    within = "during, starts, finishes or equals"
    if name not in ("equals", "during", "within", within):
        raise InputError(f'DURING can be read as "equals", "during" or "within", not "{name}"')
    return within if name == "within" else name
