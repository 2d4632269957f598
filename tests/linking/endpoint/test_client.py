"""The client against real Virtuoso."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reasoner import EndpointError, rdf
from reasoner.linking.endpoint import Endpoint, facts
from reasoner.rdf import RDF, RDFS, XSD

DBR = "http://dbpedia.org/resource/"


@pytest.fixture(scope="module")
def stated(corpora):
    file = corpora / "dbpedia" / "slice.nt"
    return set(rdf.Document(file.read_text(encoding="utf-8"), file.name))


def test_a_result_past_the_cap_on_rows_and_on_sorting_is_whole(dbpedia, stated, tmp_path):
    rows = Endpoint(dbpedia, cache=tmp_path).select("?s ?o", f"?s {RDF.type} ?o")
    assert len(rows) > 30_000
    assert sorted((row["s"], RDF.type, row["o"]) for row in rows) == sorted(
        each for each in stated if each[1] == RDF.type
    )
    assert len([*tmp_path.glob("*/*")]) == 1


def test_batches_find_every_awkward_name(dbpedia, stated):
    awkward = {e for e in stated if e[1] == RDFS.label and not (e[2].isascii() and "'" not in e[2])}
    assert len(awkward) > 1000
    endpoint = Endpoint(dbpedia)
    assert facts.labels(endpoint, (s for s, _, _ in awkward)) == awkward
    assert facts.labelled(endpoint, (rdf.value(o) for _, _, o in awkward), [RDFS.label]) >= awkward


def test_a_count_that_ran_out_of_time_is_neither_used_nor_cached(dbpedia, tmp_path):
    endless = "?a ?b ?c . ?d ?e ?f FILTER(STR(?c) < STR(?f))"
    with pytest.raises(EndpointError, match="ran out of time"):
        Endpoint(f"{dbpedia}&timeout=1000", cache=tmp_path).select("(COUNT(*) AS ?n)", endless)
    assert not [*tmp_path.iterdir()]


def test_values_come_back_as_they_went_in(encyclopedia):
    found = facts.about(Endpoint(encyclopedia), [f"<{DBR}Oddities>"])
    assert {o for _, p, o in found if p != RDFS.label} == {
        f'"true"^^{XSD.boolean}',
        f'"1.23456789012"^^{XSD.double}',
        f'"-0044-03-15"^^{XSD.date}',
        f'"1984"^^{XSD.gYear}',
    }


def test_other_languages_and_notes_on_the_page_are_left(encyclopedia):
    found = facts.about(Endpoint(encyclopedia), [f"<{DBR}Leeds>"])
    assert sorted(rdf.value(o).rpartition("/")[2] for _, _, o in found) == [
        "City",
        "Leeds",
        "Tom_Okafor",
        "Yorkshire",
    ]


def test_a_name_full_of_syntax_is_only_a_name(encyclopedia):
    names = ['é \\u0022 " } #', '" } ?s ?p ?o { "', "\\u0022 } ?s ?p ?o #"]
    found = facts.labelled(Endpoint(encyclopedia), names, [RDFS.label])
    assert [s for s, _, _ in found] == [f"<{DBR}Oddities>"]


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([*"\\\"'{}#<>\n\tué😀 ", "u0022", "U00000022", "\x01"])).map("".join)
)
def test_any_text_reaches_the_server_unchanged(encyclopedia, text):
    term = rdf.literal(text, language="en")
    rows = Endpoint(encyclopedia).select_each("?o", "?o", [term], f"<{DBR}Europe> a ?class")
    assert rows == [{"o": term}]


def test_the_servers_own_complaint_is_passed_on(encyclopedia):
    with pytest.raises(EndpointError, match=r"HTTP 400.*syntax error"):
        Endpoint(encyclopedia).select("?s", "?s ?p")


def test_another_page_of_the_server(encyclopedia):
    with pytest.raises(EndpointError, match="no SPARQL endpoint here"):
        Endpoint(encyclopedia.replace("/sparql", "/query")).select("?s", "?s ?p ?o")
