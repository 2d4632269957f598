"""Asking with the help of a SPARQL endpoint."""

from reasoner.knowledge.remote.consulting import Consultant

__all__ = ["Consultant"]
