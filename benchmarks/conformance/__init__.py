"""Conformance of the rules to OWL 2 RL, beside owlrl. docs/owl.md explains each shortfall."""
