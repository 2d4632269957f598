"""An endpoint's directory, against the local one on the same triples."""

from pathlib import Path

import pytest

from reasoner import rdf
from reasoner.linking import LocalDirectory, Route, link
from reasoner.linking.endpoint import Endpoint, EndpointDirectory


def dbr(name):
    return f"<http://dbpedia.org/resource/{name}>"


@pytest.fixture(scope="module")
def remote(encyclopedia):
    return EndpointDirectory(Endpoint(encyclopedia))


@pytest.fixture(scope="module")
def local():
    text = Path(__file__).with_name("encyclopedia.ttl").read_text(encoding="utf-8")
    return LocalDirectory(rdf.Document(text, "encyclopedia.ttl"))


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("Leeds", {("Leeds", Route.LABEL)}),
        ("leeds", {("Leeds", Route.LABEL)}),
        ("Tom Okafor", {("Tom_Okafor", Route.LABEL)}),
        ("Nia O’Dea", {("Nia_O'Dea_(engineer)", Route.LABEL)}),
        ("Lodz", {("Łódź", Route.REDIRECT), ("Łódź", Route.LABEL)}),
        (
            "Mercury",
            {
                (f"Mercury_({kind})", r)
                for kind in ("planet", "element")
                for r in (Route.DISAMBIGUATION, Route.SHORTENED)
            },
        ),
        ("Ping", set()),
        ("city", set()),
        ("birth place", set()),
        ("\ud800\x00", set()),
    ],
)
def test_candidates(remote, local, name, found):
    candidates = remote.candidates([name]).get(name, ())
    assert {(each.term, each.route) for each in candidates} == {(dbr(n), r) for n, r in found}
    assert set(candidates) == set(local.candidates([name]).get(name, ()))


def test_types_and_connections(remote, local):
    terms = [*map(dbr, ["Leeds", "Ada_Marsh", "Tom_Okafor", "Łódź", "Nowhere"])]
    assert remote.types(terms) == local.types(terms)
    assert remote.connections(terms) == local.connections(terms)
    assert len(remote.connections(terms)) == 3


def test_neighbours(remote):
    found = remote.neighbours([dbr("Leeds")])[dbr("Leeds")]
    assert [each.label for each in found] == ["Tom Okafor", "Yorkshire"]


@pytest.mark.parametrize(
    ("name", "nearest"),
    [("Yorkshrie", ["Yorkshire"]), ("Ado Marsh", ["Ada_Marsh"]), ("Zzyzx", []), ("'\"*", [])],
)
def test_near_names(remote, name, nearest):
    assert [each.term for each in remote.near(name, 1)] == [*map(dbr, nearest)]


def test_a_text_is_linked_to_dbpedia(dbpedia):
    text = "Alan Bean, who was born in Wheeler, served on Apollo 12."
    mentions = link(text, EndpointDirectory(Endpoint(dbpedia)))
    expected = ["Alan_Bean", "Wheeler,_Texas", "Apollo_12"]
    assert [f"<{each.iri}>" for each in mentions] == [*map(dbr, expected)]
