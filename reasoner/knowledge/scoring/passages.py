"""Pairs the passages of UCCA files, and sums their scores."""

from __future__ import annotations

from collections.abc import Iterable

from reasoner import ucca
from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity, Source
from reasoner.formats.ucca import loads
from reasoner.knowledge.loading.files import read_bytes
from reasoner.measures import Tally
from reasoner.ucca import Passage


class PassageScorer:
    def __init__(self, findings: list[Finding], *, keeps_mismatches: bool) -> None:
        self._findings = findings
        self._keeps_mismatches = keeps_mismatches
        self._total = ucca.Score()

    @property
    def measures(self) -> dict[str, Tally]:
        return self._total.measures

    @property
    def mismatches(self) -> list[Finding]:
        return [*map(_finding, self._total.mismatches)]

    def add_files(self, gold: str | None, system: str | None) -> None:
        """Score a pair of files. Two that hold one passage each need not agree on its id."""
        wanted, found = (self._read(file) if file else [] for file in (gold, system))
        if not (gold and system):
            for passage in wanted:
                self._add(passage, None)
            for passage in found:
                self._add(None, passage)
        elif len(wanted) == len(found) == 1:
            self._add(wanted[0], found[0])
        else:
            self._add_by_id(wanted, found)

    def add_by_id(self, gold: Iterable[str], system: Iterable[str]) -> None:
        self._add_by_id(
            *((each for file in files for each in self._read(file)) for files in (gold, system))
        )

    def _add_by_id(self, wanted: Iterable[Passage], found: Iterable[Passage]) -> None:
        waiting = {passage.id: passage for passage in _distinct(found)}
        for passage in _distinct(wanted):
            if (partner := waiting.pop(passage.id, None)) is None:
                self._unmatched(passage, "system", "missed")
            self._add(passage, partner)
        for passage in waiting.values():
            self._unmatched(passage, "gold", "wrong")
            self._add(None, passage)

    def _add(self, gold: Passage | None, system: Passage | None) -> None:
        score = ucca.score(gold, system)
        if not self._keeps_mismatches:
            score.mismatches.clear()
        self._total += score

    def _read(self, file: str) -> list[Passage]:
        passages = loads(read_bytes(file), file)
        if faults := [fault for passage in passages for fault in passage.faults]:
            more = f" (and {len(faults) - 1:,} more faults)" * (len(faults) > 1)
            message = f"scored as it stands, though {faults[0].message}{more}"
            self._warn("caveat", message, Source(file, faults[0].line))
        return passages

    def _unmatched(self, passage: Passage, side: str, outcome: str) -> None:
        message = f'no {side} passage has the id "{passage.id}": all of it is {outcome}'
        self._warn("unmatched", message, Source(passage.file, passage.line))

    def _warn(self, code: str, message: str, source: Source) -> None:
        self._findings.append(Finding.at(source, f"score/{code}", Severity.WARNING, message))


def _distinct(passages: Iterable[Passage]) -> Iterable[Passage]:
    places: dict[str, Source] = {}
    for passage in passages:
        if passage.id in places:
            message = f'the id "{passage.id}" cannot pair it, since {places[passage.id]} has it too'
            raise InputError(message, file=passage.file, line=passage.line)
        places[passage.id] = Source(passage.file, passage.line)
        yield passage


def _finding(mismatch: ucca.Mismatch) -> Finding:
    """Report at the system's edge, or at the gold one if the system has none."""
    wanted, found = "|".join(mismatch.gold_labels), "|".join(mismatch.system_labels)
    kind, words = mismatch.kind, f'{"in " * (mismatch.kind == "implicit")}"{mismatch.words}"'
    if not mismatch.system:
        code, message = "missed", f"{kind} {wanted} {words} is missed"
    elif not mismatch.gold:
        code, message = "spurious", f"{kind} {found} {words} is not in the gold passage"
    else:
        code, message = "mislabelled", f"{kind} {found} {words} should be {wanted}"
    place, *related = filter(None, (mismatch.system, mismatch.gold))
    return Finding.at(place, f"score/{code}", Severity.INFO, message, related)
