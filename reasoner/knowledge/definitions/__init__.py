"""Reasoning with glossaries: each definition as the rules that a question needs."""

from reasoner.knowledge.definitions.glossaries import Glossaries

__all__ = ["Glossaries"]
