"""TimeML to another variant, or to a network."""

from dataclasses import replace

from reasoner.evidence import Finding, Severity
from reasoner.formats import timeml
from reasoner.formats.detection import Format
from reasoner.formats.losses import Losses
from reasoner.formats.syntaxes import Syntax
from reasoner.knowledge.conversion import networks
from reasoner.knowledge.conversion.job import Converted, Job
from reasoner.knowledge.conversion.targets import Temporal
from reasoner.knowledge.conversion.temporal import write_network


def run(job: Job, data: bytes, file: str) -> Converted:
    to = job.temporal_target(Format.TIMEML, file)
    document = timeml.loads(data, file, during=job.during)
    to = to or Temporal(document.variant)
    if job.reparse:
        from reasoner.formats.timeml.annotating import reparse

        document = reparse(document)
    return write_document(job, document, to, file)


def write_document(
    job: Job, document: timeml.Document, to: Temporal | Syntax, file: str
) -> Converted:
    document, notes = _labelled(job, document)
    if to is Temporal.CSP or isinstance(to, Syntax):
        losses = Losses()
        labelled = networks.from_timeml(document, losses, with_dates=to is not Temporal.CSP)
        converted = write_network(job, labelled, to, file, losses)
    else:
        converted = Converted(to, *timeml.convert(document, to))
    return replace(converted, findings=notes + converted.findings)


def _labelled(job: Job, document: timeml.Document) -> tuple[timeml.Document, list[Finding]]:
    if not job.model:
        return document, []
    document = job.model.label(document)
    message = "the model has no relType for this link that can hold, so it stays untyped"
    return document, [
        Finding.at(link.source, "time/untyped-link", Severity.WARNING, message)
        for link in document.links
        if not link.kind
    ]
