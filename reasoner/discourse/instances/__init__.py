"""Entity instantiations by rule: which noun phrases are members or subsets of which.

The task, its candidates and its exclusions are those of McKinlay, "Modelling Entity
Instantiations", 2013.
"""
