"""Terms and their definitions: a table, a Markdown list or SKOS."""

from reasoner.formats.glossary.checks import circles
from reasoner.formats.glossary.entries import Entry, Glossary, PartOfSpeech
from reasoner.formats.glossary.reader import from_graph, is_glossary, loads

__all__ = ["Entry", "Glossary", "PartOfSpeech", "circles", "from_graph", "is_glossary", "loads"]
