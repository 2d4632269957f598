"""JSON-LD, with a line for every triple and no context fetched."""

from reasoner.formats.jsonld.document import JsonLdDocument
from reasoner.formats.jsonld.writer import dumps

__all__ = ["JsonLdDocument", "dumps"]
