"""Ontologies, from the definitions of a glossary or of WordNet."""
