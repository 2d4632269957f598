"""TimeML 1.2.1 and TempEval-3 documents."""

from reasoner.formats.timeml.annotations import Event, Instance, Subordination, Time
from reasoner.formats.timeml.checks import validate
from reasoner.formats.timeml.document import Document
from reasoner.formats.timeml.reader import During, loads

__all__ = ["Document", "During", "Event", "Instance", "Subordination", "Time", "loads", "validate"]
