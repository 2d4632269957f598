"""Whether a document's links can hold, among themselves and with its dates and durations."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from reasoner.evidence import Finding, Statement
from reasoner.formats.timeml import values
from reasoner.formats.timeml.document import Document
from reasoner.temporal import Network

_MAX_QUOTED = 8

_Conflict: TypeAlias = Sequence[Statement[Any]]


def validate(document: Document) -> list[Finding]:
    """List what is wrong with a document, in reading order."""
    findings = [*document.findings, *values.invalid_values(document), *_conflicts(document)]
    return sorted(findings, key=lambda finding: (finding.line, finding.column, finding.code))


def _conflicts(document: Document) -> Iterator[Finding]:
    among_links = document.network().conflicts()
    yield from (_finding("time/inconsistent", conflict) for conflict in among_links)
    links = _without(document.constraints, among_links)
    for conflict in Network([*links, *values.facts(document)]).conflicts():
        yield _finding("time/value-conflict", conflict)


def _without(statements: Iterable[Statement[Any]], conflicts: Iterable[_Conflict]) -> _Conflict:
    set_aside = {statement for conflict in conflicts for statement in conflict}
    return [statement for statement in statements if statement not in set_aside]


def _finding(code: str, conflict: _Conflict) -> Finding:
    claims = [*dict.fromkeys(statement.claim for statement in conflict)]
    if len(claims) > _MAX_QUOTED:
        claims[_MAX_QUOTED:] = [f"and {len(claims) - _MAX_QUOTED} more"]
    heading = "these cannot all hold" if len(claims) > 1 else "this cannot hold"
    return Finding.from_conflict(code, f"{heading}: {'; '.join(claims)}", conflict)
