"""Members and subsets among noun phrases: rules first, and a classifier for the rest."""

from reasoner.learning.sets.finding import SetLink, Span, find_set_links
from reasoner.learning.sets.model import SetModel

__all__ = ["SetLink", "SetModel", "Span", "find_set_links"]
