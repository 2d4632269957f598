"""Whether one RDF document follows from others."""

from reasoner.owl.entailment.matching import entails

__all__ = ["entails"]
