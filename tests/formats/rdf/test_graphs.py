import owlready2
import pytest
import rdflib
from rdflib.compare import isomorphic

from reasoner.errors import InputError
from reasoner.formats import rdf
from reasoner.formats.rdf.graphs import serialise
from reasoner.rdf import RDFS

LOOK_ALIKES = f"""@prefix : <urn:x:> .
:a :p [ :q [ :r 1 ] ], [ :q [ :r 1 ] ], [ :q [ :r 2 ] ], ({"0 " * 60}), "x\\n"@en .
_:a :p _:b . _:b :p _:c . _:c :p _:a ."""


def test_the_same_graph_gives_the_same_bytes():
    graphs = [rdflib.Graph().parse(data=LOOK_ALIKES) for _ in range(10)]
    [(_, data)] = {serialise(graph) for graph in graphs}
    assert len(rdf.loads(data, "a.nt")) == len(graphs[0])


def test_nothing_is_changed():
    graph = rdflib.Graph(identifier="urn:x:g").parse(data=LOOK_ALIKES.replace("0 " * 60, "0"))
    name, data = serialise(graph)
    assert name == "<urn:x:g>"
    assert isomorphic(graph, rdflib.Graph().parse(data=data, format="nt"))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_dataset_is_merged():
    dataset = rdflib.Dataset()
    dataset.parse(data="<urn:a> <urn:b> 1 . <urn:g> { <urn:a> <urn:b> 1, 2 }", format="trig")
    assert len(rdf.loads(serialise(dataset)[1], "a.nt")) == 2


def test_an_ontology_brings_its_imports():
    world = owlready2.World()
    base, farm = (world.get_ontology(f"http://example.org/{name}#") for name in ("base", "farm"))
    with base:
        animal = type("Animal", (owlready2.Thing,), {})
        animal.label = ['an "animal"\nof any kind']
    with farm:
        type("Cow", (animal,), {})
    farm.imported_ontologies.append(base)
    base.imported_ontologies.append(farm)
    name, data = serialise(farm)
    document = rdf.loads(data, name)
    assert name == "<http://example.org/farm>"
    assert ("<http://example.org/farm#Cow>", RDFS.subClassOf, f"<{animal.iri}>") in document
    assert (f"<{animal.iri}>", RDFS.label, r'"an \"animal\"\nof any kind"') in document


def test_what_is_not_rdf_is_refused():
    graph = rdflib.Graph().add((rdflib.Literal(1), rdflib.RDF.type, rdflib.RDFS.Class))
    for bad in graph, 5:
        with pytest.raises(InputError):
            serialise(bad)
