"""UCCA to another notation, a drawing or RDF."""

from dataclasses import replace

from reasoner.errors import InputError
from reasoner.evidence import Severity
from reasoner.formats import ucca
from reasoner.knowledge.conversion.job import Converted, Job
from reasoner.knowledge.conversion.passages import write_passages
from reasoner.knowledge.conversion.targets import Ucca


def run(job: Job, data: bytes, file: str) -> Converted:
    to = job.ucca_target(file) or Ucca[ucca.Notation.of_file(file).name]
    passages = ucca.loads(data, file)
    if job.reparse:
        from reasoner.english.ucca import reparse

        passages = [reparse(passage) for passage in passages]
    faults = [fault for passage in passages for fault in passage.faults]
    for fault in faults:
        if fault.severity is Severity.ERROR:
            raise InputError(fault.message, file=file, line=fault.line, column=fault.column)
    converted = write_passages(passages, to, file)
    return replace(converted, findings=faults + converted.findings)
