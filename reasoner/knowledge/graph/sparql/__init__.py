"""SPARQL over a graph that is derived as far as each query needs it."""
