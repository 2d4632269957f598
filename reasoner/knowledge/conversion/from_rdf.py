"""RDF to another syntax, or its OWL-Time to a temporal format."""

from dataclasses import replace

from reasoner.formats import rdf
from reasoner.formats.detection import Format
from reasoner.formats.losses import Losses
from reasoner.knowledge.conversion import networks
from reasoner.knowledge.conversion.job import Converted, Job
from reasoner.knowledge.conversion.quads import rewritten
from reasoner.knowledge.conversion.targets import Temporal
from reasoner.knowledge.conversion.temporal import write_network


def run(job: Job, data: bytes, file: str) -> Converted:
    to, losses = job.temporal_target(Format.RDF, file), Losses()
    if isinstance(to, Temporal):
        document = rdf.loads(data, file)
        converted = write_network(job, networks.from_rdf(document, losses), to, file, losses)
        return replace(converted, findings=rdf.findings(document) + converted.findings)
    quads = rdf.load_quads(data, file)
    data = rewritten(quads, to := to or quads.syntax, losses)
    return Converted(to, data, rdf.findings(quads.document) + losses.findings())
