"""MRP's JSON Lines (Oepen et al., 2020): a graph on each line, anchored by character.

Two things make it lossless both ways. What a passage has and MRP cannot say goes in a graph's
`"ucca"` key. What a graph has and a passage does not need goes in `mrp` notes among its extras.
"""

from reasoner.formats.ucca.mrp.reader import loads
from reasoner.formats.ucca.mrp.writer import dumps

__all__ = ["dumps", "loads"]
