"""The faults that leave a passage's annotation meaningless."""

from reasoner.evidence import Finding, Severity
from reasoner.ucca import Passage, Profile
from reasoner.ucca.validation.report import Report
from reasoner.ucca.validation.structure import Structure

_NO_TREE = {"ucca/cycle", "ucca/two-parents", "ucca/second-root", "ucca/only-remote"}


def damage(passage: Passage) -> list[Finding]:
    """Bad ids, and edges that form no tree. Mere labels are left to `validate`."""
    Structure(report := Report(passage, Profile.of(passage)))
    lost = (each for each in passage.faults if each.severity is Severity.ERROR)
    return [*dict.fromkeys([*lost, *(each for each in report.findings if each.code in _NO_TREE)])]
