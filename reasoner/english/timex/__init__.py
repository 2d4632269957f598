"""Time expressions in English, found and normalised as in TimeML's TIMEX3."""

from reasoner.english.timex.expressions import Timex
from reasoner.english.timex.finding import find, find_all

__all__ = ["Timex", "find", "find_all"]
