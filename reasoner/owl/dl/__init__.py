"""OWL 2 DL through the HermiT and Pellet that owlready2 bundles, with justifications on request."""

from reasoner.owl.dl.reasoning import Reasoning

__all__ = ["Reasoning"]
