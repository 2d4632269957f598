"""Large convex networks, in arrays. Only a network that is large enough imports this."""

from reasoner.temporal.large.network import LargeNetwork

__all__ = ["LargeNetwork"]
