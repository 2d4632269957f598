import pytest

from reasoner.rdf import PREFIXES, Document

HEADER = "".join(f"@prefix {k}: <{v}> . " for k, v in {**PREFIXES, "": "urn:x:"}.items())


@pytest.fixture
def parse():
    """Reads Turtle that needs no prefixes declared and no last full stop."""
    return lambda text: Document(f"{HEADER}{text} .", "a.ttl")
