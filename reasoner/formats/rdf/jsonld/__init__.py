"""JSON-LD, with a line for every triple and no context fetched."""

from reasoner.formats.rdf.jsonld.document import JsonLdDocument
from reasoner.formats.rdf.jsonld.writer import dumps

__all__ = ["JsonLdDocument", "dumps"]
