"""Sentence templates, learnt from texts and their triples."""

from reasoner.learning.templates.examples import Example, read_examples
from reasoner.learning.templates.file import dumps, load
from reasoner.learning.templates.training import learn_templates

__all__ = ["Example", "dumps", "learn_templates", "load", "read_examples"]
