"""Facts in English: planned, combined and worded, with a learnt model or with none."""

from reasoner.generation.facts import Description, Fact, Predicate, Sentence, Thing
from reasoner.generation.templates import Model
from reasoner.generation.text import describe

__all__ = ["Description", "Fact", "Model", "Predicate", "Sentence", "Thing", "describe"]
