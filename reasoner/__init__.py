"""Reason over English, UCCA, TimeML and RDF/OWL, with the source lines behind every answer."""

from typing import TYPE_CHECKING

from reasoner.errors import EndpointError, InputError, LimitError, ReasonerError
from reasoner.evidence import (
    Answer,
    Assumption,
    Binding,
    Finding,
    Severity,
    Source,
    Standing,
    Statement,
    Step,
    Unread,
    Verdict,
)

if TYPE_CHECKING:
    from reasoner.knowledge import KnowledgeBase

__all__ = [
    "Answer",
    "Assumption",
    "Binding",
    "EndpointError",
    "Finding",
    "InputError",
    "KnowledgeBase",
    "LimitError",
    "ReasonerError",
    "Severity",
    "Source",
    "Standing",
    "Statement",
    "Step",
    "Unread",
    "Verdict",
]


def __getattr__(name: str) -> object:
    # On demand, so that one who wants only `reasoner.temporal` does not load the rest.
    if name != "KnowledgeBase":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from reasoner.knowledge import KnowledgeBase

    return KnowledgeBase


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
