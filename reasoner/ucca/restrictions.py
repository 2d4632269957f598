"""The restrictions on a passage, read from their table, and the versions that they hold in."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType
from typing import Any

from reasoner.errors import InputError
from reasoner.evidence import Severity
from reasoner.resources import ONTOLOGIES
from reasoner.ucca.nodes import FOUNDATIONAL_LAYER, LINKAGE, Unit
from reasoner.ucca.passage import Passage


class Profile(StrEnum):
    """A version of the scheme."""

    V1 = "v1"
    V2 = "v2"

    @classmethod
    def named(cls, name: str) -> Profile:
        try:
            return cls(name)
        except ValueError:
            raise InputError(f"the profile must be {' or '.join(cls)}, not {name!r}") from None

    @classmethod
    def of(cls, passage: Passage) -> Profile | None:
        """The version that a passage shows itself to be, or None if it shows neither or both."""
        has_linkage = has_new_labels = has_label_notes = False
        for unit in passage.nodes.values():
            if isinstance(unit, Unit) and unit.layer == FOUNDATIONAL_LAYER:
                has_linkage |= unit.kind == LINKAGE
                for edge in () if has_new_labels else unit.outgoing:
                    if len(edge.labels) > 1 or not _NEW_LABELS.isdisjoint(edge.labels):
                        has_new_labels = True
                    elif edge.label_notes:
                        has_label_notes = True
        # Newer tools write version 1's labels as <category> too, so linkage outweighs that.
        if has_linkage:
            return None if has_new_labels else cls.V1
        return cls.V2 if has_new_labels or has_label_notes else None


@dataclass(frozen=True, slots=True)
class Pattern:
    """Conditions on a unit's child. The head of the table explains each."""

    child: frozenset[str] = frozenset()
    child_not: frozenset[str] = frozenset()
    under: frozenset[str] = frozenset()
    below: frozenset[str] = frozenset()
    beside: frozenset[str] = frozenset()
    without: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    remote: bool = False


@dataclass(frozen=True, slots=True)
class Restriction:
    code: str
    severity: Severity
    profiles: frozenset[Profile]
    reason: str
    hint: str
    pattern: Pattern | None = None

    def holds_in(self, profile: Profile | None) -> bool:
        """Where the version is not known, only what holds in every version does."""
        return profile in self.profiles if profile else len(self.profiles) == len(Profile)


def _restriction(name: str, row: dict[str, Any]) -> Restriction:
    severity = Severity(row.pop("severity", Severity.ERROR))
    profiles = frozenset(map(Profile, row.pop("profiles", Profile)))
    reason, hint = row.pop("reason"), row.pop("hint")
    conditions: dict[str, Any] = {
        key.replace("-", "_"): frozenset(value) if isinstance(value, list) else value
        for key, value in row.items()
    }
    pattern = Pattern(**conditions) if conditions else None
    return Restriction(f"ucca/{name}", severity, profiles, reason, hint, pattern)


def _load() -> Mapping[str, Restriction]:
    table = tomllib.loads((ONTOLOGIES / "ucca-restrictions.toml").read_text("utf-8"))
    restrictions = (_restriction(name, row) for name, row in table.items())
    return MappingProxyType({each.code: each for each in restrictions})


RESTRICTIONS = _load()
"""Each restriction by its code, in the order that they are tried."""

_NEW_LABELS = frozenset({"T", "Q", "CMR", "UNA"})
