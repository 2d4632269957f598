"""UCCA passages (Abend and Rappoport, 2013): their structure, restrictions and scores."""

from reasoner.ucca.categories import Category
from reasoner.ucca.nodes import Edge, Token, Unit
from reasoner.ucca.passage import Passage
from reasoner.ucca.scoring import Mismatch, Score, score

__all__ = ["Category", "Edge", "Mismatch", "Passage", "Score", "Token", "Unit", "score"]
