"""A system's annotations against gold ones."""

from reasoner.knowledge.scoring.paths import score

__all__ = ["score"]
