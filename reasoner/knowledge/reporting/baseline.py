"""Known findings, which are hidden so that only new ones fail."""

from __future__ import annotations

import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from reasoner.errors import InputError
from reasoner.evidence import Finding
from reasoner.formats.decoding import decode
from reasoner.knowledge.loading.files import Paths, each_path, files_in, read_bytes
from reasoner.knowledge.records import finding_from_json
from reasoner.knowledge.reporting.selection import Selection
from reasoner.knowledge.reporting.signatures import Signature, is_tally, signature
from reasoner.knowledge.reporting.spellings import Spellings

_CONSOLE_CODE_PAGES = ("cp437", "cp850", "cp852", "cp866", "cp1252")


class Baseline:
    """The findings in a file that `validate --json` wrote. Each hides one finding, once."""

    def __init__(self, file: str | os.PathLike[str]) -> None:
        self._unmatched: dict[str, list[Finding]] = defaultdict(list)
        for finding in _read(os.fspath(file)):
            self._unmatched[finding.file].append(finding)
        self._spellings = Spellings(self._unmatched, Path(file).parent)
        self.hidden = 0
        """How many findings `filter` has hidden."""

    def filter(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        """Yield those that are new, in their order."""
        for file, group in groupby(findings, lambda finding: finding.file):
            new = [*group]
            for name in self._spellings.of(file):
                before = len(new)
                new, self._unmatched[name] = _cancel(new, self._unmatched[name])
                self.hidden += before - len(new)
            yield from new

    def gone(self, paths: Paths = (), selection: Selection | None = None) -> list[Finding]:
        """List the known findings that `filter` has not met.

        If only some `paths` were checked, or only a `selection` of codes, the rest are not gone.
        """
        names = {name for name, findings in self._unmatched.items() if findings}
        if names and (checked := each_path(paths)):
            files = (file for path in checked for file in files_in(path))
            seen = {name for file in files for name in self._spellings.of(file)}
            names &= seen | self._spellings.under(checked)
        unmatched = (finding for name in sorted(names) for finding in self._unmatched[name])
        return [each for each in unmatched if selection is None or each.code in selection]


def _cancel(found: list[Finding], known: list[Finding]) -> tuple[list[Finding], list[Finding]]:
    """Pair findings off, and return what is left of each list."""
    # Those that have not moved go first, so that among repeats the right one is called new.
    for key in (lambda each: (signature(each), each.line), signature):
        found_keys, known_keys = [*map(key, found)], [*map(key, known)]
        found, known = (
            _without(found, found_keys, Counter(known_keys)),
            _without(known, known_keys, Counter(found_keys)),
        )
    # A fault that was tallied in five places and is now in three of them is not new.
    for tally in [*filter(is_tally, known)]:
        whole = signature(tally)
        for index, finding in enumerate(found):
            if finding.code == tally.code and _is_part(signature(finding), whole):
                del found[index]
                known.remove(tally)
                break
    return found, known


def _without(findings: list[Finding], keys: list[Any], spare: Counter[Any]) -> list[Finding]:
    left = []
    for finding, key in zip(findings, keys, strict=True):
        spare[key] -= 1
        if spare[key] < 0:
            left.append(finding)
    return left


def _is_part(part: Signature, whole: Signature) -> bool:
    return part.kind == whole.kind and Counter(part.quotations) <= Counter(whole.quotations)


def _read(file: str) -> Iterator[Finding]:
    advice = "make one with: reasoner validate --json PATH > FILE"
    if not os.path.lexists(file):
        raise InputError(f"there is no such baseline; {advice}", file=file or '""')
    for number, line in enumerate(_repaired(decode(read_bytes(file), file)).split("\n"), 1):
        try:
            if line.strip():
                yield finding_from_json(json.loads(line))
        except (ValueError, RecursionError):
            message = f"this line of the baseline is no finding; {advice}"
            raise InputError(message, file=file, line=number, text=line) from None


def _repaired(text: str) -> str:
    """Undo PowerShell's reading of a program's UTF-8 in the console's code page.

    >>> _repaired("Zo├½"), _repaired("Zoë")
    ('Zoë', 'Zoë')
    """
    for code_page in _CONSOLE_CODE_PAGES:
        with suppress(UnicodeError):
            return text.encode(code_page).decode("utf-8")
    return text
