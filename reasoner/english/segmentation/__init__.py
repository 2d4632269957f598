"""Cutting text into paragraphs, sentences and tokens."""
