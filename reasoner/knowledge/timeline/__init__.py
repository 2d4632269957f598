"""The actual events of some sources, in order."""

from reasoner.knowledge.timeline.results import Event, LeftOut, Timeline

__all__ = ["Event", "LeftOut", "Timeline"]
