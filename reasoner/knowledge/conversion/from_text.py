"""English text to a UCCA passage."""

from pathlib import PurePath

from reasoner.errors import InputError
from reasoner.formats import text
from reasoner.formats.detection import Format, UnsupportedFormatError
from reasoner.formats.losses import Losses
from reasoner.knowledge.conversion.job import Converted, Job
from reasoner.knowledge.conversion.passages import write_passages
from reasoner.knowledge.conversion.targets import Ucca


def run(job: Job, data: bytes, file: str) -> Converted:
    to = job.ucca_target(Format.TEXT, file)
    if not isinstance(to, Ucca):
        choices = ", ".join(Ucca)
        raise UnsupportedFormatError(f"text cannot be converted, except to {choices}", file=file)
    document, losses = text.loads(data, file), Losses()
    for each in document.skipped:
        losses.add(f"text is left out: {each.reason}", each.source)
    parts = [*document.headings, *document.sentences]
    if not parts:
        raise InputError("there is no sentence in this file", file=file)
    from reasoner.english.ucca import from_text

    parts.sort(key=lambda part: (part.line or 0, part.column or 0))
    return write_passages([from_text(parts, PurePath(file).stem, file)], to, file, losses)
