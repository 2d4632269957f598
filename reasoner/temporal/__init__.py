"""Qualitative time: relations between intervals, and networks of them."""

from reasoner.temporal.relations import Constraint, Relation

__all__ = ["Constraint", "Relation"]
