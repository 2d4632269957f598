import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner import LimitError
from reasoner.linking import LocalDirectory, link, linker
from reasoner.rdf import Document

GRAPH = """
@prefix : <urn:x:> .
@prefix dbo: <http://dbpedia.org/ontology/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .

:paris rdfs:label "Paris" ; a :City ; :in :France .
:paris_tx rdfs:label "Paris, Texas" ; a :City ; :in :Lamar_County .
:Lamar_County :in :Texas .
:Athens a :City ; :twin :paris .
:New_York :in :United_States .
:Wales :in :United_Kingdom .
:planet rdfs:label "Mercury (planet)" ; :visitor :Mariner_10 .
:element rdfs:label "Mercury (element)" .
:novel rdfs:label "Orvane" ; a :Novel ; :author :vale .
:band rdfs:label "Orvane" ; a :Band ; :member :okoro .
:vale rdfs:label "Anna B. Vale" ; :born :malmo ; :studied :nit ; :speaks :danish ; :from :Denmark .
:okoro rdfs:label "Tunde Okoro" ; :plays :club ; :cooks :stew .
:club rdfs:label "Harwick Rovers F.C." .
:malmo rdfs:label "Malmö" .
:danish rdfs:label "Danish language" .
:nit rdfs:label "Northern Institute of Technology" .
:stew rdfs:label "Egusi" ; :with :Onion, :Water .
:yahoo rdfs:label "Yahoo! Japan" .
:koeln rdfs:label "1. FC Köln" .
:mcd rdfs:label "McDonald's" .
:att rdfs:label "AT&T" .
:acme rdfs:label "Acme Ltd" .
:song rdfs:label "The End" .
:may rdfs:label "May" .
:bo rdfs:label "Müller, Jürgen" .
:mi rdfs:label "heart attack" .
:go rdfs:label "go" .
:Turkey :near :China .
:apple rdfs:label "Big Apple" ; dbo:wikiPageRedirects :New_York .
"""


@pytest.fixture(scope="module")
def directory():
    return LocalDirectory(Document(GRAPH, "graph.ttl"))


@pytest.fixture
def linked(directory):
    return lambda text: {e.text: e.iri.removeprefix("urn:x:") for e in link(text, directory)}


@pytest.mark.parametrize(
    ("before", "name", "after", "resource"),
    [
        ("", "Paris", " is large.", "paris"),
        ("We saw ", "Paris, Texas", ".", "paris_tx"),
        ("We saw the ", "Big Apple", ".", "New_York"),
        ("We saw ", "MALMO", ".", "malmo"),
        ("We saw ", "Malmo\u0308", ".", "malmo"),
        ("we saw ", "lamar county", "", "Lamar_County"),
        ("We saw ", "Lamar\nCounty", ".", "Lamar_County"),
        ("We saw **", "Lamar County", "**.", "Lamar_County"),
        ("We saw _", "Texas", "_.", "Texas"),
        ("😀 ", "Texas", "’s roads are long.", "Texas"),
        ("We saw ", "Mercury (planet)", ".", "planet"),
        ("We like ", "Harwick Rovers FC", ".", "club"),
        ("We left ", "Yahoo! Japan", ".", "yahoo"),
        ("We beat ", "1. FC Köln", ".", "koeln"),
        ("We ate at ", "McDonald’s", ".", "mcd"),
        ("We left ", "AT&T", ".", "att"),
        ("We left ", "Acme", ".", "acme"),
        ("We left the ", "U.K.", "", "United_Kingdom"),
        ("We saw the State of ", "Texas", ".", "Texas"),
        ("We met ", "Jürgen Müller", ".", "bo"),
        ("He had a ", "heart attack", " and had to go.", "mi"),
        ("We heard ", "The End", ".", "song"),
        ("WE SAW THE END OF ", "TEXAS", " IN MAY", "Texas"),
    ],
)
def test_a_name_is_found_however_it_is_written(directory, before, name, after, resource):
    (mention,) = link(before + name + after, directory)
    assert (mention.text, mention.start, mention.iri) == (name, len(before), f"urn:x:{resource}")


@pytest.mark.parametrize(
    ("text", "name", "resource"),
    [
        ("Paris is the seat of Lamar County, in Texas.", "Paris", "paris_tx"),
        ("Mariner 10 flew past Mercury.", "Mercury", "planet"),
        ("The element Mercury is heavy.", "Mercury", "element"),
        ("Tunde Okoro left Orvane.", "Orvane", "band"),
        ("She read the book Orvane.", "Orvane", "novel"),
        ("Orvane is a loud band.", "Orvane", "band"),
        ("Orvane, a short novel, sold well.", "Orvane", "novel"),
        ("Egusi needs onions.", "onions", "Onion"),
        ("Tunde Okoro plays for Harwick Rovers.", "Harwick Rovers", "club"),
        ("Tunde Okoro plays for Harwik Rovers FC.", "Harwik Rovers FC", "club"),
        ("Anna Vale was born in Malmö.", "Anna Vale", "vale"),
        ("Anna B. Vale studied at NIT.", "NIT", "nit"),
        ("Anna B. Vale wrote. Later, Ms Vale retired.", "Vale", "vale"),
    ],
)
def test_the_context_decides(linked, text, name, resource):
    assert linked(text)[name] == resource


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n?!",
        "We saw Mercury.",
        "We like Orvane.",
        "The city had water and onions until the end of May.",
        "Water ran out.",
        "She ate turkey off china.",
        "A Turkey vulture flew by.",
        "The New York Times called Paris Hilton.",
        "The Bank of Wales closed.",
        "The film Athens was long.",
        "Mariner 9 flew.",
        "It was new. York is old.",
        "Lamar\n\nCounty",
        "- Lamar\n- County",
        "| Lamar | County |",
        "Harwick Rovers lost.",
        "It was us.",
    ],
)
def test_it_abstains(linked, text):
    assert linked(text) == {}


def test_a_town_is_not_its_namesake_in_another_country(linked):
    assert linked("We saw Athens, Texas, and Paris.") == {"Texas": "Texas", "Paris": "paris"}
    assert linked("We saw Paris, France.") == {"Paris": "paris", "France": "France"}


def test_the_graph_knows_where_its_own_towns_are():
    directory = LocalDirectory([("<urn:Athens>", "<urn:in>", "<urn:Texas>")])
    assert [each.text for each in link("We saw Athens, Texas.", directory)] == ["Athens", "Texas"]


def test_a_surname_that_two_people_have_is_not_linked(linked):
    assert linked("Anna B. Vale met Peter Vale. Then Vale left.") == {"Anna B. Vale": "vale"}


def test_the_nearer_of_two_connections_decides(linked):
    between = " It rained all day." * 12
    assert linked(f"Anna Vale left Malmö.{between} Tunde Okoro liked Orvane.")["Orvane"] == "band"
    assert "Orvane" not in linked("Anna B. Vale and Tunde Okoro liked Orvane.")


def test_links_are_context_for_later_passages(linked):
    assert linked("Mariner 10 left. " + "It flew on and on. " * 100 + "It met Mercury.") == {
        "Mariner 10": "Mariner_10",
        "Mercury": "planet",
    }


def test_a_passage_costs_a_few_look_ups_however_many_names_it_has(directory):
    calls = Counter()

    class Counting:
        def __getattr__(self, name):
            calls[name] += 1
            return getattr(directory, name)

    assert len(link("Tunde Okoro took Harwick Rovers to Paris. " * 20, Counting())) == 60
    assert calls == {"candidates": 1, "neighbours": 1, "types": 2, "connections": 2}


def test_the_order_of_triples_does_not_matter(directory):
    text = "Anna Vale, who is Danish, wrote Orvane in Paris and saw Mercury from the US."
    triples = [*Document(GRAPH, "graph.ttl")]
    random.Random(0).shuffle(triples)
    assert link(text, LocalDirectory(triples)) == link(text, directory) != []


PIECES = [
    "Paris",
    "Texas",
    "The",
    "of",
    "Anna",
    "Vale",
    "1.",
    "FC",
    "'s",
    "is",
    "a",
    "İß",
    "\u0301",
]


@given(st.lists(st.sampled_from([*PIECES, *"    ,.()!\n_-&"]) | st.text(max_size=3)).map("".join))
def test_mentions_are_in_order_and_quote_the_text(directory, text):
    end = 0
    for mention in link(text, directory):
        assert end <= mention.start < mention.end
        assert text[mention.start : mention.end] == mention.text
        assert linker.LEAST_SCORE <= mention.score <= 1
        end = mention.end


def test_too_long_a_text_is_refused(directory):
    with pytest.raises(LimitError, match="20,000,000 characters"):
        link(" " * (linker.MAX_CHARACTERS + 1), directory)
