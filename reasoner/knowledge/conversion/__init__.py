"""Files and folders from one format to another. Each source format has a module with `run`."""

from reasoner.knowledge.conversion.converting import convert

__all__ = ["convert"]
