"""Noun phrases as generalised quantifiers: names, determiners, numerals and modifiers."""
