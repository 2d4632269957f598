"""English text to a UCCA passage, or to TimeML."""

from dataclasses import replace
from pathlib import PurePath

from reasoner.errors import InputError
from reasoner.formats import text
from reasoner.formats.detection import UnsupportedFormatError
from reasoner.formats.losses import Losses
from reasoner.knowledge.conversion.job import Converted, Job
from reasoner.knowledge.conversion.targets import OF_TIMEML, Temporal, Ucca

_TIMEML = (Temporal.TIMEML, Temporal.TEMPEVAL1, Temporal.TEMPEVAL3)


def run(job: Job, data: bytes, file: str) -> Converted:
    to, name = _target(job, file), PurePath(file).stem
    document, losses = text.loads(data, file), Losses()
    for each in document.skipped:
        losses.add(f"text is left out: {each.reason}", each.source)
    parts = [*document.headings, *document.sentences]
    if not parts:
        raise InputError("there is no sentence in this file", file=file)
    parts.sort(key=lambda part: (part.line or 0, part.column or 0))
    if isinstance(to, Ucca):
        from reasoner.english.ucca import from_text
        from reasoner.knowledge.conversion.passages import write_passages

        return write_passages([from_text(parts, name, file)], to, file, losses)
    from reasoner.english.parsing.parser import looks_english
    from reasoner.english.segmentation.tokens import tokenize
    from reasoner.formats.timeml import annotating
    from reasoner.knowledge.conversion.from_timeml import write_document

    for part in parts:
        if not looks_english([token.text for token in tokenize(part.text or "")]):
            losses.add("no events are marked in a sentence that does not seem English", part)
    sentences = (part.text or "" for part in parts)
    annotated = annotating.from_text(sentences, name, document.date or job.date, file)
    converted = write_document(job, annotated, to, file)
    return replace(converted, findings=losses.findings() + converted.findings)


def _target(job: Job, file: str) -> Ucca | Temporal:
    if job.to is None and job.extension in OF_TIMEML:
        return Ucca.XML if job.extension == ".xml" else Temporal.TIMEML
    if isinstance(job.to, Ucca | Temporal) and job.to is not Temporal.CSP:
        return job.to
    choices = ", ".join((*Ucca, *_TIMEML))
    raise UnsupportedFormatError(f"text cannot be converted, except to {choices}", file=file)
