"""The knowledge base: the one place where the readers and the reasoners meet."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reasoner.knowledge.asking.entailment import entail
    from reasoner.knowledge.base import KnowledgeBase
    from reasoner.knowledge.conversion import convert
    from reasoner.knowledge.scoring.paths import score
    from reasoner.knowledge.validation.paths import validate

__all__ = ["KnowledgeBase", "convert", "entail", "score", "validate"]

_MODULES = {
    "KnowledgeBase": "base",
    "convert": "conversion",
    "entail": "asking.entailment",
    "score": "scoring.paths",
    "validate": "validation.paths",
}


def __getattr__(name: str) -> object:
    # On demand, so that checking or scoring files does not load English and the store.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
