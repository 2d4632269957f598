"""From a file of any layout to its checked entries."""

from __future__ import annotations

from reasoner.evidence import Finding
from reasoner.formats.decoding import decode
from reasoner.formats.glossary import table
from reasoner.formats.glossary.entries import Entry, Glossary


def loads(data: bytes, file: str) -> Glossary:
    """Read a glossary. A faulty entry is a finding, and costs only itself.

    >>> [entry] = loads(b"Our terms\\n\\nTerm;Definition\\nkill;cause to die", "terms.csv").entries
    >>> entry.term, entry.definition, entry.source.line
    ('kill', 'cause to die', 4)
    """
    read = list(table.read(decode(data, file), file))
    entries = (each for each in read if isinstance(each, Entry))
    return Glossary((*entries,), tuple(each for each in read if isinstance(each, Finding)))
