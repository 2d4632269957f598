"""Comparing two annotations of the same tokens, once both are normalised."""

from reasoner.ucca.scoring.comparison import Mismatch, Score, score

__all__ = ["Mismatch", "Score", "score"]
