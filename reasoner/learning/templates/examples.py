"""What templates are learnt from."""

from __future__ import annotations

from dataclasses import dataclass

from reasoner.generation.facts import Fact


@dataclass(frozen=True, slots=True)
class Example:
    """Some facts, and texts that each express some of them. A text may say more."""

    facts: tuple[Fact, ...]
    texts: tuple[str, ...]
