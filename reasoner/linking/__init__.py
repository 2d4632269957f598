"""Names in text to the IRIs of a graph."""

from reasoner.linking.directory import Candidate, Directory, Route
from reasoner.linking.linker import Mention, link
from reasoner.linking.local import LocalDirectory

__all__ = ["Candidate", "Directory", "LocalDirectory", "Mention", "Route", "link"]
