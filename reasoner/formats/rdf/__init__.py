"""Turtle, N-Triples, N-Quads, TriG, RDF/XML and JSON-LD, gzipped or not."""

from reasoner.formats.rdf.reader import Quads, findings, load_quads, loads
from reasoner.formats.rdf.writer import dumps

__all__ = ["Quads", "dumps", "findings", "load_quads", "loads"]
