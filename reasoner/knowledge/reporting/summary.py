"""Findings counted by code."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reasoner.evidence import Finding, Severity


class Row(NamedTuple):
    code: str
    severity: Severity
    findings: int
    files: int


class Summary:
    """Counts findings as they pass, and keeps none."""

    def __init__(self) -> None:
        self._files: dict[tuple[str, Severity], Counter[str]] = defaultdict(Counter)

    def count(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        for finding in findings:
            self._files[finding.code, finding.severity][finding.file] += 1
            yield finding

    def rows(self) -> list[Row]:
        """The gravest first, and then the most frequent."""
        rows = (Row(*key, files.total(), len(files)) for key, files in self._files.items())
        return sorted(rows, key=lambda row: ([*Severity].index(row.severity), -row.findings, row))

    @property
    def severities(self) -> Counter[Severity]:
        counts = Counter[Severity]()
        for row in self.rows():
            counts[row.severity] += row.findings
        return counts
