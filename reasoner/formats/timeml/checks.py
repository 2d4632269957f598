"""Whether a document's links can hold, among themselves and with its dates."""

from collections.abc import Iterator
from itertools import permutations

from reasoner.evidence import Finding, Statement
from reasoner.formats.timeml.annotations import Time
from reasoner.formats.timeml.document import Document
from reasoner.formats.timeml.values import calendar_span
from reasoner.temporal import Network, Relation

_MAX_QUOTED = 8


def validate(document: Document) -> list[Finding]:
    """List what is wrong with a document, in reading order."""
    network = document.network()
    conflicts = network.conflicts()
    findings = [*document.findings]
    findings += (_finding("time/inconsistent", conflict) for conflict in conflicts)
    if conflicts:
        set_aside = {link for conflict in conflicts for link in conflict}
        network = Network(link for link in document.constraints if link not in set_aside)
    findings += _value_conflicts(document, network)
    return sorted(findings, key=lambda finding: (finding.line, finding.column, finding.code))


def _value_conflicts(document: Document, network: Network) -> Iterator[Finding]:
    """Find links which say that one time lasts past the start of a wholly later one."""
    linked = set(network.intervals)
    dated = [(time, span) for time in document.times if (span := calendar_span(time))]
    dated = [(time, span) for time, span in dated if time.tid in linked]
    conflicts = []
    for (earlier, early), (later, late) in permutations(dated, 2):
        if early.end > late.start or network.relation(earlier.tid, later.tid) & Relation.PRECEDES:
            continue
        why = network.explain(earlier.tid, later.tid, ~Relation.PRECEDES)
        conflicts.append((why.premises or (why,), earlier, later))
    # One wrong link can upset many pairs of dates, so report its shortest conflict only.
    cited: set[Statement[object]] = set()
    for links, *times in sorted(conflicts, key=lambda conflict: len(conflict[0])):
        if cited.isdisjoint(links):
            cited.update(links)
            values = (_value(time, document) for time in times)
            yield _finding("time/value-conflict", (*values, *links))


def _value(time: Time, document: Document) -> Statement[object]:
    return Statement(time.value, f"{document.labels[time.tid]} is {time.value}", time.source)


def _finding(code: str, conflict: tuple[Statement[object], ...]) -> Finding:
    claims = [statement.claim for statement in conflict[:_MAX_QUOTED]]
    if len(conflict) > _MAX_QUOTED:
        claims.append(f"and {len(conflict) - _MAX_QUOTED} more")
    heading = "these cannot all hold" if len(conflict) > 1 else "this cannot hold"
    return Finding.from_conflict(code, f"{heading}: {'; '.join(claims)}", conflict)
