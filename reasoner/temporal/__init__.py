"""Qualitative time: relations between intervals, and networks of them."""

from reasoner.temporal.network import InconsistentError, Network
from reasoner.temporal.relations import Constraint, Relation
from reasoner.temporal.search import UndecidedError

__all__ = ["Constraint", "InconsistentError", "Network", "Relation", "UndecidedError"]
