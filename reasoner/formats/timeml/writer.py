"""From a document to bytes."""

from reasoner.formats.timeml.document import Document
from reasoner.formats.xml import serialise


def dumps(document: Document) -> bytes:
    """Write a document in UTF-8, with every element, attribute, comment and character."""
    return serialise(document.index.tree.root)
