"""Reasoning on arrays, for networks with many alternatives. Import it only where it is needed."""
