"""A knowledge base over HTTP: a read-only SPARQL endpoint, and JSON for questions and findings."""

from reasoner.web.server import serve
from reasoner.web.settings import Settings

__all__ = ["Settings", "serve"]
