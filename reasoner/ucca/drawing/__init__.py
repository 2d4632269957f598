"""Passages and units as SVG."""

from reasoner.ucca.drawing.shapes import svg

__all__ = ["svg"]
