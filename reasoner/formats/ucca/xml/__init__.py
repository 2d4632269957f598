"""UCCA's XML, of both versions. A file holds one passage."""

from reasoner.formats.ucca.xml.reader import loads
from reasoner.formats.ucca.xml.writer import dumps

__all__ = ["dumps", "loads"]
