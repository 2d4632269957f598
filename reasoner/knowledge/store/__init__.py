"""Sources kept in one SQLite file, with a cache of how their English was read."""

from reasoner.knowledge.store.store import Store

__all__ = ["Store"]
