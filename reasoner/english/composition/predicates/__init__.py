"""Clauses: their subjects, verbs, adjectives, complements and operators."""
