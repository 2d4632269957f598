"""Models that users train on their own data."""

from reasoner.learning.time_links import LinkModel, learn_links

__all__ = ["LinkModel", "learn_links"]
