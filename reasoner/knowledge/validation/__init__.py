"""What is wrong with some sources."""

from reasoner.knowledge.validation.paths import validate

__all__ = ["validate"]
