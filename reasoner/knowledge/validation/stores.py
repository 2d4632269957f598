"""Validating a store, along with files that are not in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from reasoner.errors import InputError
from reasoner.evidence import Finding
from reasoner.knowledge.base import KnowledgeBase
from reasoner.knowledge.loading.files import files_in, identity
from reasoner.knowledge.loading.sources import during_reading, iso_date
from reasoner.knowledge.validation.paths import validate


def validate_store(
    store: str,
    paths: Iterable[str],
    *,
    date: str | None,
    during: str,
    budget: int,
    dl: str | None,
    profile: str | None = None,
) -> Iterator[Finding]:
    """Check all as one knowledge base. A file that cannot be read is a finding."""
    date, during = iso_date(date), during_reading(during)
    kb = KnowledgeBase(store, read_only=True, budget=budget, dl=dl or False)
    for path in paths:
        try:
            kb.load(path, date=date, during=during)
        except InputError:
            refused = {file for file in files_in(path) if not _loads(kb, file, date, during)}
            # Checked alone, a file gets the finding that says why it was refused.
            for finding in validate([path], date=date, during=during, budget=budget):
                if finding.file in refused and identity(finding.file) != identity(store):
                    yield finding
    yield from kb.validate(profile=profile)


def _loads(kb: KnowledgeBase, file: str, date: str | None, during: str) -> bool:
    try:
        kb.load(file, date=date, during=during)
    except InputError:
        return False
    return True
