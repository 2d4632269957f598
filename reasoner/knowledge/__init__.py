"""The knowledge base: the one place where the readers and the reasoners meet."""

from reasoner.knowledge.base import KnowledgeBase
from reasoner.knowledge.conversion import convert
from reasoner.knowledge.entailment import entail
from reasoner.knowledge.scoring import score
from reasoner.knowledge.validation import validate

__all__ = ["KnowledgeBase", "convert", "entail", "score", "validate"]
