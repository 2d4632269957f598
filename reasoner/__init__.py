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

__version__: str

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
    if name == "KnowledgeBase":
        from reasoner.knowledge import KnowledgeBase

        return KnowledgeBase
    if name == "__version__":
        return _installed_version()
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, "__version__"})


def _installed_version() -> str:
    from importlib import metadata

    try:
        return metadata.version("semantic-reasoner")
    except metadata.PackageNotFoundError:  # run from a checkout that was never installed
        return "0+unknown"
