"""The events of a text, and their links to each other and to its times, in TimeML's terms."""

from reasoner.english.events.annotation import Annotation, annotate
from reasoner.english.events.links import Link, Time
from reasoner.english.events.recognition import Event

__all__ = ["Annotation", "Event", "Link", "Time", "annotate"]
