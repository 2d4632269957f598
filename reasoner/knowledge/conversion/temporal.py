"""Writing a network, in which any two temporal formats meet."""

from pathlib import PurePath

from reasoner.evidence import Source
from reasoner.formats.losses import Losses
from reasoner.formats.syntaxes import Syntax
from reasoner.knowledge.conversion.job import Converted, Job
from reasoner.knowledge.conversion.networks import Labelled
from reasoner.knowledge.conversion.targets import Temporal


def write_network(
    job: Job, labelled: Labelled, to: Temporal | Syntax, file: str, losses: Losses
) -> Converted:
    network, labels = labelled
    if isinstance(to, Syntax):
        from reasoner.formats import owltime, rdf
        from reasoner.knowledge.conversion.quads import rewritten

        data = owltime.dumps(network, labels).encode()
        if to is not Syntax.TURTLE:
            data = rewritten(rdf.load_quads(data, file), to, losses)
        return Converted(to, data, losses.findings())
    if to is Temporal.CSP:
        from reasoner.formats import csp

        for _ in labels.keys() - {*network.intervals}:
            losses.add("an interval with no link is dropped", Source(file))
        data = csp.dumps(network, PurePath(file).stem).encode(errors="replace")
        return Converted(to, data, losses.findings())
    from reasoner.formats import timeml

    variant, during = timeml.Variant(to), timeml.During(job.during)
    data, lost = timeml.from_network(network, labels, file, variant, during)
    return Converted(to, data, losses.findings() + lost)
