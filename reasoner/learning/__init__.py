"""Models that users train on their own data."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reasoner.learning.sets import SetLink, SetModel, find_set_links
    from reasoner.learning.time_links import LinkModel, learn_links

__all__ = ["LinkModel", "SetLink", "SetModel", "find_set_links", "learn_links"]

_MODULES = {
    **dict.fromkeys(("SetLink", "SetModel", "find_set_links"), "sets"),
    **dict.fromkeys(("LinkModel", "learn_links"), "time_links"),
}


def __getattr__(name: str) -> object:
    # On demand, so that a glossary or a file of templates loads neither classifier.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
