"""A constraint network to TimeML or OWL-Time."""

from reasoner.errors import InputError
from reasoner.formats import csp
from reasoner.formats.decoding import decode
from reasoner.formats.detection import Format
from reasoner.formats.losses import Losses
from reasoner.knowledge.conversion import networks
from reasoner.knowledge.conversion.job import Converted, Job
from reasoner.knowledge.conversion.targets import Temporal
from reasoner.knowledge.conversion.temporal import write_network


def run(job: Job, data: bytes, file: str) -> Converted:
    to = job.temporal_target(Format.CSP, file) or Temporal.CSP
    document, losses = csp.loads(data, file), Losses()
    for fault in document.findings[:1]:
        raise InputError(fault.message, file=file, line=fault.line, column=fault.column)
    if to is Temporal.CSP:
        return Converted(to, decode(data, file).encode(), [])
    return write_network(job, networks.from_csp(document, losses), to, file, losses)
