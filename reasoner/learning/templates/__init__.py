"""Sentence templates, learnt from texts and their triples."""

from reasoner.learning.templates.file import dumps, load

__all__ = ["dumps", "load"]
