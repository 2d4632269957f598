"""Whether a document's links can hold, among themselves and with its dates and durations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeAlias

from reasoner.citations import conflict_message
from reasoner.evidence import Finding, Source, Statement
from reasoner.formats.timeml import values
from reasoner.formats.timeml.document import Document
from reasoner.temporal import Network

_MAX_QUOTED = 8
_MAX_EFFORT = 30_000  # statements checked again, to improve a document's messages

_Statements: TypeAlias = Sequence[Statement[Any]]


def validate(document: Document) -> list[Finding]:
    """List what is wrong with a document, in reading order."""
    findings = [*document.findings, *values.invalid_values(document), *_conflicts(document)]
    return sorted(findings, key=lambda finding: (finding.line, finding.column, finding.code))


def _conflicts(document: Document) -> Iterator[Finding]:
    links = document.constraints
    among_links: Sequence[_Statements] = document.network().conflicts()
    for conflict, culprit in zip(among_links, _culprits(among_links, links, []), strict=True):
        yield _finding("time/inconsistent", conflict, culprit)

    rest, facts = _without(links, among_links), values.facts(document)
    stated_by = defaultdict(list)
    for fact in facts:
        stated_by[fact.source].append(fact)
    found = Network([*rest, *facts]).conflicts() if facts else []
    with_values = [_fewest_elements(conflict, stated_by) for conflict in found]
    for conflict, culprit in zip(with_values, _culprits(with_values, rest, facts), strict=True):
        yield _finding("time/value-conflict", conflict, culprit)


def _fewest_elements(
    conflict: _Statements, stated_by: Mapping[Source | None, _Statements]
) -> _Statements:
    """One TIMEX3 states several facts, and those that a conflict left out may shorten it."""
    cited = dict.fromkeys(statement.source for statement in conflict)
    if len(cited) ** 2 > _MAX_EFFORT:
        return conflict
    others = (fact for source in (None, *cited) for fact in stated_by.get(source, ()))
    whole = [*dict.fromkeys([*conflict, *others])]
    for source in filter(None, cited):
        rest = [statement for statement in whole if statement.source != source]
        if shorter := Network(rest).conflicts():
            whole, conflict = rest, shorter[0]
    return conflict


def _culprits(
    conflicts: Sequence[_Statements], links: _Statements, facts: _Statements
) -> list[Statement[Any] | None]:
    """Find for each conflict the link that every cheapest repair drops, if there is one.

    Conflicts share no link, so a repair that drops just one link from each is a cheapest.
    """
    unknown: list[Statement[Any] | None] = [None] * len(conflicts)
    if not 0 < sum(map(len, conflicts)) * (len(links) + len(facts)) <= _MAX_EFFORT:
        return unknown
    suspects = [[each for each in conflict if each in links] for conflict in conflicts]
    if all(len(some) < 2 for some in suspects):
        return unknown
    innocent = [*_without(links, suspects), *facts]
    cures = [[*islice(_cures(some, innocent), 2)] for some in suspects]
    repaired = _without(links, (some[:1] for some in cures))
    if not all(cures) or not Network([*repaired, *facts]).is_consistent():
        return unknown
    return [
        cure[0] if len(cure) == 1 < len(some) else None
        for cure, some in zip(cures, suspects, strict=True)
    ]


def _cures(suspects: _Statements, innocent: _Statements) -> Iterator[Statement[Any]]:
    for suspect in suspects:
        if Network([*innocent, *_without(suspects, [[suspect]])]).is_consistent():
            yield suspect


def _without(statements: _Statements, conflicts: Iterable[_Statements]) -> _Statements:
    set_aside = {statement for conflict in conflicts for statement in conflict}
    return [each for each in statements if each not in set_aside] if set_aside else statements


def _finding(code: str, conflict: _Statements, culprit: Statement[Any] | None) -> Finding:
    claims = [*dict.fromkeys(statement.claim for statement in conflict)]
    if len(claims) > _MAX_QUOTED:
        claims[_MAX_QUOTED:] = [f"and {len(claims) - _MAX_QUOTED} more"]
    message = conflict_message(claims)
    if culprit and culprit.source:
        message += f". The cheapest repair drops the link on line {culprit.source.line}"
        message += f", that {culprit.claim}"
    return Finding.from_conflict(code, message, conflict)
