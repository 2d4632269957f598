"""TimeML 1.2.1, TempEval-1 and TempEval-3 documents."""

from reasoner.formats.timeml.annotations import Event, Instance, Link, Subordination, Time
from reasoner.formats.timeml.checks import validate
from reasoner.formats.timeml.conversion import convert
from reasoner.formats.timeml.document import Document
from reasoner.formats.timeml.reader import loads
from reasoner.formats.timeml.scoring import compare
from reasoner.formats.timeml.skeleton import from_network
from reasoner.formats.timeml.variants import During, Variant
from reasoner.formats.timeml.writer import dumps

__all__ = [
    "Document",
    "During",
    "Event",
    "Instance",
    "Link",
    "Subordination",
    "Time",
    "Variant",
    "compare",
    "convert",
    "dumps",
    "from_network",
    "loads",
    "validate",
]
