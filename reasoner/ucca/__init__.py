"""UCCA passages (Abend and Rappoport, 2013): their structure, restrictions and scores."""

from reasoner.ucca.categories import Category
from reasoner.ucca.nodes import Edge, Token, Unit
from reasoner.ucca.passage import Passage
from reasoner.ucca.restrictions import RESTRICTIONS, Profile, Restriction
from reasoner.ucca.scoring import Mismatch, Score, score
from reasoner.ucca.validation import validate

__all__ = [
    "RESTRICTIONS",
    "Category",
    "Edge",
    "Mismatch",
    "Passage",
    "Profile",
    "Restriction",
    "Score",
    "Token",
    "Unit",
    "score",
    "validate",
]
