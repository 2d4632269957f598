"""What a dictionary's definition says, as a tree of word senses."""

from reasoner.learning.definitions.reading import read_definition
from reasoner.learning.definitions.senses import Senses

__all__ = ["Senses", "read_definition"]
