"""Models that users train on their own data."""

from reasoner.learning.time_links import LinkModel, label_links, learn_links

__all__ = ["LinkModel", "label_links", "learn_links"]
