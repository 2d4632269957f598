"""Rule-based reasoning over RDFS, OWL and sets, with a proof for every triple."""

from reasoner.owl.closure import Closure
from reasoner.owl.entailment import entails
from reasoner.owl.labels import Kind, Resource
from reasoner.owl.rules import Rule

__all__ = ["Closure", "Kind", "Resource", "Rule", "entails"]
