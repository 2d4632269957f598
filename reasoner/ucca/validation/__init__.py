"""Whether a passage keeps to the restrictions."""

from reasoner.evidence import Finding
from reasoner.ucca.passage import Passage
from reasoner.ucca.restrictions import Profile
from reasoner.ucca.validation.patterns import check_labels
from reasoner.ucca.validation.report import Report
from reasoner.ucca.validation.structure import Structure


def validate(passage: Passage, profile: str | None = None) -> list[Finding]:
    """List what is wrong with a passage, in the order of its file, and leave it as it is.

    `profile` is "v1" or "v2". By default it is the version that the passage shows itself to be.
    """
    report = Report(passage, Profile.of(passage) if profile is None else Profile.named(profile))
    check_labels(Structure(report), report)
    return sorted(report.findings, key=lambda each: (each.line or 0, each.column or 0, each.code))
