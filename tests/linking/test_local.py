import pytest

from reasoner.linking import LocalDirectory
from reasoner.rdf import Document

PREFIXES = """
@prefix : <urn:x:> .
@prefix dbo: <http://dbpedia.org/ontology/> .
@prefix foaf: <http://xmlns.com/foaf/0.1/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""


def directory(turtle):
    return LocalDirectory(Document(PREFIXES + turtle, "graph.ttl"))


@pytest.mark.parametrize(
    ("turtle", "name", "expected"),
    [
        (':a skos:altLabel "Łódź" .', "Lodz", {"a": "label"}),
        (':a foaf:name "Bo Li" .', "bo li", {"a": "label"}),
        (":northDepot :near :b .", "North Depot", {"northDepot": "label"}),
        (":Caf%C3%A9_Rouge :near :b .", "Café Rouge", {"Caf%C3%A9_Rouge": "label"}),
        (':Leeds rdfs:label "York" .', "Leeds", {}),
        (':a rdfs:label "Leeds" ; :seeAlso :Leeds .', "Leeds", {"a": "label"}),
        (":a foaf:homepage :Leeds .", "Leeds", {}),
        (':a rdfs:label "C++" . :b rdfs:label "C" .', "C++", {"a": "label"}),
        (':a rdfs:label "$ (film)" .', "film", {}),
        ('[] rdfs:label "Leeds" .', "Leeds", {}),
        (":a a :City .", "City", {}),
        (':City a owl:Class ; rdfs:label "City" .', "City", {}),
        (":a :owner :b .", "owner", {}),
        (":Leeds a owl:NamedIndividual .", "Leeds", {"Leeds": "label"}),
        (":NYC dbo:wikiPageRedirects :b . :b dbo:wikiPageRedirects :c .", "NYC", {"c": "redirect"}),
        (":NYC dbo:wikiPageRedirects :b . :b dbo:wikiPageRedirects :NYC .", "NYC", {}),
        (
            ':p rdfs:label "Ajax (disambiguation)" ; dbo:wikiPageDisambiguates :a, :b .'
            " :b dbo:wikiPageRedirects :c .",
            "Ajax",
            {"a": "disambiguation", "c": "disambiguation"},
        ),
        (':b rdfs:label "Bo" ; owl:sameAs :a, :c . :c rdfs:label "Bo" .', "Bo", {"b": "label"}),
    ],
)
def test_candidates(turtle, name, expected):
    found = directory(turtle).candidates([name]).get(name, ())
    assert {each.term[len("<urn:x:") : -1]: each.route for each in found} == expected


def test_types_include_superclasses():
    graph = directory(":a a :Town . :Town rdfs:subClassOf :Place . :Place rdfs:subClassOf :Town .")
    assert graph.types(["<urn:x:a>"]) == {"<urn:x:a>": {"<urn:x:Town>", "<urn:x:Place>"}}


def test_connections_pass_through_redirects():
    graph = directory(":a :in :old, :other . :old dbo:wikiPageRedirects :b .")
    assert graph.connections(["<urn:x:a>", "<urn:x:b>"]) == {
        ("<urn:x:a>", "<urn:x:in>", "<urn:x:b>")
    }


def test_a_crowd_that_points_to_a_resource_is_not_among_its_neighbours():
    graph = directory(":hub :in :top ." + "".join(f" :n{n} :in :hub ." for n in range(101)))
    found = graph.neighbours(["<urn:x:hub>", "<urn:x:top>"])
    assert [[each.label for each in side] for side in found.values()] == [["top"], ["hub"]]


def test_near_names():
    graph = directory(":Alan_Bean :met :Alan_Beam, :Sean_Bean_Smith, :Leeds .")
    assert [each.label for each in graph.near("Allan Bean")] == ["Alan Bean", "Alan Beam"]
    assert [each.label for each in graph.near("Bean", 1)] == ["Alan Bean"]
    assert graph.near("Zanzibar") == graph.near("") == []
