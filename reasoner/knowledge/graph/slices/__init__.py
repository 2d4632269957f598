"""The part of a graph that bears on a question, as formulas for the prover."""
