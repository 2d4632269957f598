"""Terms and their definitions: a table, a Markdown list or SKOS."""

from reasoner.formats.glossary.entries import Entry, Glossary, PartOfSpeech
from reasoner.formats.glossary.reader import loads

__all__ = ["Entry", "Glossary", "PartOfSpeech", "loads"]
