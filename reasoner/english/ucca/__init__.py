"""English text to UCCA passages."""

from reasoner.english.ucca.passages import from_text, from_tree, reparse

__all__ = ["from_text", "from_tree", "reparse"]
