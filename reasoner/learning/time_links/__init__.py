"""A classifier of TLINK types whose labels can all hold together."""

from reasoner.learning.time_links.model import LinkModel
from reasoner.learning.time_links.training import learn_links

__all__ = ["LinkModel", "learn_links"]
