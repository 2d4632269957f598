"""Meaning across sentences: what pronouns and definites refer to, and what a text states."""

from reasoner.discourse.documents import Document, read
from reasoner.discourse.interpretation.readings import Reading, readings
from reasoner.discourse.questions import Question, pose, reread, shared
from reasoner.discourse.referents import Individual
from reasoner.discourse.wording import Wording

__all__ = [
    "Document",
    "Individual",
    "Question",
    "Reading",
    "Wording",
    "pose",
    "read",
    "readings",
    "reread",
    "shared",
]
