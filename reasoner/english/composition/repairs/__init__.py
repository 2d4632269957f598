"""Corrections to a parsed tree, made before it is composed."""
