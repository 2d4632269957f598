"""Models that users train on their own data."""

from reasoner.learning.sets import SetLink, SetModel, find_set_links
from reasoner.learning.time_links import LinkModel, learn_links

__all__ = ["LinkModel", "SetLink", "SetModel", "find_set_links", "learn_links"]
