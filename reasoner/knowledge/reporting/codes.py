"""Every code that a finding can have."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType

from reasoner.evidence import Severity
from reasoner.resources import ONTOLOGIES
from reasoner.ucca import RESTRICTIONS


@dataclass(frozen=True, slots=True)
class Code:
    """A kind of finding. One finding of the kind may be less severe than `severity`."""

    name: str
    severity: Severity
    meaning: str
    hint: str | None = None

    @property
    def family(self) -> str:
        return family_of(self.name)


def family_of(code: str) -> str:
    return code.partition("/")[0]


@cache
def catalogue() -> Mapping[str, Code]:
    """The codes by name.

    >>> print(catalogue()["text/unread"].severity)
    warning
    """
    return MappingProxyType({code.name: code for code in (*_listed_codes(), *_ucca_codes())})


def _listed_codes() -> Iterator[Code]:
    table = tomllib.loads((ONTOLOGIES / "findings.toml").read_text(encoding="utf-8"))
    for family, rows in table.items():
        for name, row in rows.items():
            severity = Severity(row["severity"])
            yield Code(f"{family}/{name}", severity, row["meaning"], row.get("hint"))


def _ucca_codes() -> Iterator[Code]:
    # A restriction's reason says what should hold, where a meaning says what is wrong.
    for each in RESTRICTIONS.values():
        yield Code(each.code, each.severity, f"Expected: {each.reason}.", f"{each.hint}.")
