"""What is asked of each file, and what comes of it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from reasoner.evidence import Finding
from reasoner.formats.detection import Format, UnsupportedFormatError
from reasoner.formats.syntaxes import Syntax
from reasoner.knowledge.conversion.targets import OF_TIMEML, Target, Temporal, Ucca

if TYPE_CHECKING:
    from reasoner.learning import LinkModel


@dataclass(frozen=True)
class Job:
    to: Target | None
    extension: str
    """The target's, or nothing for a folder."""
    during: str
    model: LinkModel | None
    reparse: bool
    date: str | None
    """When the texts were written, unless they say so themselves."""

    def temporal_target(self, found: Format, file: str) -> Temporal | Syntax | None:
        """What a temporal format or RDF is to become, or None to stay as it is."""
        if isinstance(self.to, Ucca):
            raise _refusal(found, self.to, file)
        is_timeml = self.extension in OF_TIMEML and found is not Format.TIMEML
        return self.to or (Temporal.TIMEML if is_timeml else None)

    def ucca_target(self, file: str) -> Ucca | Syntax | None:
        """What passages are to become, or None to stay in their notation."""
        if self.to is None and self.extension == ".xml":
            return Ucca.XML
        if isinstance(self.to, Temporal) or (self.to is None and self.extension in OF_TIMEML):
            raise _refusal(Format.UCCA, self.to or Temporal.TIMEML, file)
        return self.to


@dataclass(frozen=True)
class Converted:
    format: Target
    content: bytes | dict[str, bytes]
    """One file's, or by name each of the several that it has to become."""
    findings: list[Finding]


def _refusal(found: Format, to: Target, file: str) -> UnsupportedFormatError:
    return UnsupportedFormatError(f"{found} cannot be converted to {to}", file=file)
