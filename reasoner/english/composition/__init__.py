"""From a dependency tree to a typed lambda term whose value is a projective DRS."""

from reasoner.english.composition.frame import Recall, UngrammaticalError
from reasoner.english.composition.sentence import Reading, compose

__all__ = ["Reading", "Recall", "UngrammaticalError", "compose"]
