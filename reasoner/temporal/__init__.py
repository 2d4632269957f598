"""Time: relations between intervals, dates and durations, and networks of them."""

from reasoner.temporal import calendar
from reasoner.temporal.constraints import EPOCH, Constraint, Endpoint, Gap, Instant, end, start
from reasoner.temporal.network import Dropped, InconsistentError, Network
from reasoner.temporal.path_consistency import path_consistent
from reasoner.temporal.relations import Relation
from reasoner.temporal.search import UndecidedError
from reasoner.temporal.snapshot import PartialConflictsError
from reasoner.temporal.tense import Tense

__all__ = [
    "EPOCH",
    "Constraint",
    "Dropped",
    "Endpoint",
    "Gap",
    "InconsistentError",
    "Instant",
    "Network",
    "PartialConflictsError",
    "Relation",
    "Tense",
    "UndecidedError",
    "calendar",
    "end",
    "path_consistent",
    "start",
]
