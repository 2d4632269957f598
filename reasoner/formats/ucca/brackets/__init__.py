"""Passages in brackets, for people to type and read.

>>> passage = parse("[H [A Omar] [P left]] [U .]")
>>> passage.scenes[0].main_relation
<Unit 1.4 'left'>
>>> show(passage)
'[H [A Omar] [P left]] [U .]'
"""

from reasoner.formats.ucca.brackets.reader import loads, parse
from reasoner.formats.ucca.brackets.writer import dumps, show

__all__ = ["dumps", "loads", "parse", "show"]
