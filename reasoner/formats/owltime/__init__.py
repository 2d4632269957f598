"""OWL-Time, to and from temporal networks."""

from reasoner.formats.owltime.reader import Times
from reasoner.formats.owltime.writer import dumps

__all__ = ["Times", "dumps"]
