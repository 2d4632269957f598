import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner.errors import InputError
from reasoner.rdf import XSD, Document, expand, iri, literal, shorten, value


@given(st.text())
def test_any_text_survives_as_a_literal(text):
    term = literal(text)
    assert value(term) == text
    assert list(Document(f"<urn:a> <urn:b> {term} .", "a.ttl")) == [("<urn:a>", "<urn:b>", term)]


def test_a_plain_literal_has_one_spelling():
    assert literal("a", datatype=XSD.string) == literal("a")


def test_prefixed_names():
    assert shorten(expand("rdfs:label")) == "rdfs:label"
    assert shorten("<urn:reasoner:a/b>") == "<urn:reasoner:a/b>"


@pytest.mark.parametrize(("make", "text"), [(iri, "urn:a> <urn:b"), (expand, "nope:a")])
def test_bad_names_are_refused(make, text):
    with pytest.raises(InputError):
        make(text)
