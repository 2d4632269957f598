"""Plain text and Markdown, as sentences with their places."""

from reasoner.formats.text.reader import Text, loads

__all__ = ["Text", "loads"]
