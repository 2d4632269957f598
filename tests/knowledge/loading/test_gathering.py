from pathlib import Path

import pytest

from reasoner import InputError, KnowledgeBase


@pytest.fixture(params=[None, "case.db"])
def kb(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return KnowledgeBase(request.param)


def ontology(name, *imports):
    owl = "http://www.w3.org/2002/07/owl#"
    lines = [f"<urn:{name}> <{owl}imports> <urn:{each}> .\n" for each in imports]
    Path(f"{name}.ttl").write_text("".join([f"<urn:{name}> a <{owl}Ontology> .\n", *lines]))


def missing(kb):
    return [each.file for each in kb.validate() if each.code == "owl/import-missing"]


def test_imports_are_followed_and_go_with_their_last_importer(kb):
    for name, *imports in ("ac", "bc", "cd", "dc"):
        ontology(name, *imports)
    kb.load("a.ttl", "b.ttl")
    assert kb.query("ASK { <urn:d> a owl:Ontology }").askAnswer
    kb.remove("a.ttl")
    assert kb.sources() == ["b.ttl", "c.ttl", "d.ttl"]
    kb.remove("b.ttl")
    assert kb.sources() == []


def test_an_import_that_was_also_asked_for_stays(kb):
    ontology("a", "b")
    ontology("b")
    kb.load("./b.ttl")
    kb.load("a.ttl")
    kb.remove("a.ttl")
    assert kb.sources() == ["./b.ttl"]


def test_an_import_is_reported_while_it_is_absent_or_removed(kb):
    ontology("a", "b")
    kb.load("a.ttl")
    assert missing(kb) == ["a.ttl"]
    ontology("b")
    kb.load("a.ttl")
    assert (kb.sources(), missing(kb)) == (["a.ttl", "b.ttl"], [])
    kb.remove("b.ttl")
    assert (kb.sources(), missing(kb)) == (["a.ttl"], ["a.ttl"])


def test_an_import_that_is_no_longer_made_is_dropped(kb):
    ontology("a", "b")
    ontology("b")
    kb.load("a.ttl")
    ontology("a")
    kb.load("a.ttl")
    assert kb.sources() == ["a.ttl"]


def test_an_rdflib_graph_is_a_source(kb):
    import rdflib

    graph = rdflib.Graph(identifier="urn:g").parse(data="<urn:a> a <urn:B> .")
    kb.load(graph)
    graph.add((rdflib.URIRef("urn:B"), rdflib.RDFS.subClassOf, rdflib.URIRef("urn:C")))
    kb.load(graph)
    assert kb.sources() == ["<urn:g>"]
    assert kb.explain("<urn:a>", "a", "<urn:C>").verdict == "yes"
    kb.remove("<urn:g>")
    kb.load(graph)
    kb.remove(graph)
    assert kb.sources() == []
    with pytest.raises(InputError, match="expected a path"):
        kb.load(7)


def test_an_owlready_ontology_is_a_source(kb):
    import owlready2

    plant = owlready2.World().get_ontology("http://example.org/plant#")
    with plant:

        class Device(owlready2.Thing): ...

        class Pump(Device): ...

        Pump("p1")
    kb.load(plant)
    assert kb.explain(plant.p1.iri, "a", Device.iri).verdict == "yes"
