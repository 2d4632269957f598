import json
import random
import re

import pytest

from reasoner.generation import Fact, Predicate, Thing, describe
from reasoner.generation.labels import RDF_TYPE
from reasoner.learning.templates.file import loads

HOLT = Thing("urn:holt", "Mira Holt", ("painter",), "she")


def fact(subject, label, target):
    subject, target = (
        each
        if isinstance(each, Thing)
        else Thing(None if each[0].isdigit() else f"urn:{each}", each)
        for each in (subject, target)
    )
    iri = RDF_TYPE if label == "type" else f"urn:{label.replace(' ', '-')}"
    return Fact(subject, Predicate(iri, label), target)


def model(*templates, **sections):
    rows = [
        {"text": text, "facts": facts.split("; "), **dict(more)} for text, facts, *more in templates
    ]
    content = {"model": "templates", "format": 1, "templates": rows, **sections}
    return loads(json.dumps(content).encode(), "model.json")


def text(facts, *templates, **sections):
    return describe([fact(*each) for each in facts], model(*templates, **sections)).text


def test_no_facts_make_no_text():
    assert describe([]).sentences == ()


def test_clauses_with_one_subject_are_coordinated():
    facts = [("Norda", "owned by", "Lindqvist"), ("Norda", "supplies", "Harrow")]
    assert text(facts) == "Norda is owned by Lindqvist and supplies Harrow."


def test_a_clause_about_an_object_is_relative():
    facts = [("Norda", "owned by", HOLT), (HOLT, "lives in", "Graz")]
    assert text(facts[::-1]) == text(facts) == "Norda is owned by Mira Holt, who lives in Graz."
    facts = [("Graz", "located in", "Austria"), ("Austria", "capital", "Vienna")]
    assert text(facts) == "Graz is located in Austria, whose capital is Vienna."


def test_a_place_and_a_time_of_one_event_share_its_verb():
    facts = [(HOLT, "born in", "Graz"), (HOLT, "birth date", "1901-05-04")]
    assert text(facts) == "Mira Holt was born in Graz on 4 May 1901."


def test_a_class_takes_a_participle_or_stands_in_apposition():
    facts = [("Norda", "type", "company"), ("Norda", "owned by", "Lindqvist")]
    assert text(facts) == "Norda is a company owned by Lindqvist."
    assert text([*facts, ("Norda", "supplies", "Harrow")]) == (
        "Norda, a company, is owned by Lindqvist and supplies Harrow."
    )


def test_a_later_sentence_has_a_pronoun_unless_gender_is_unknown():
    verbs = ("knows", "teaches", "employs", "visits", "admires")
    assert " She " in text([(HOLT, verb, f"Q{verb}") for verb in verbs])
    unknown = Thing("urn:kim", "Xq Holt", ("person",))
    said = text([(unknown, verb, f"Q{verb}") for verb in verbs])
    assert said.count("Xq Holt") == 2 and not re.search(r"\b(He|She|It)\b", said)


def test_a_year_beside_its_date_is_cited_but_not_repeated():
    facts = [fact(HOLT, "birth year", "1901"), fact(HOLT, "birth date", "1901-05-04")]
    (sentence,) = describe(facts).sentences
    assert sentence.text.count("1901") == 1 and {*sentence.facts} == {*facts}
    facts[0] = fact(HOLT, "birth year", "1902")
    assert "1902" in describe(facts).text


def test_a_template_fits_only_its_kind_of_value():
    opened = ("{0} opened its doors on {1:date}", "{0} urn:opening-date {1}")
    assert text([("Norda", "opening date", "1990-03-02")], opened) == (
        "Norda opened its doors on 2 March 1990."
    )
    assert "doors" not in text([("Norda", "opening date", "1990")], opened)


def test_a_template_of_two_facts_needs_them_joined_as_it_says():
    both = ("{0} sits in {1}, {2}", "{0} urn:town {1}; {0} urn:land {2}")
    depot = Thing("urn:norda", "Norda", ("building",))
    assert text([(depot, "land", "Austria"), (depot, "town", "Graz")], both) == (
        "Norda sits in Graz, Austria."
    )
    assert "sits" not in text([("Harrow", "land", "Austria"), (depot, "town", "Graz")], both)


def test_a_template_for_a_class_is_kept_from_others():
    paints = ("{0} paints in {1}", "{0} urn:medium {1}", ("class", "painter"))
    assert text([(HOLT, "medium", "Gouache")], paints) == "Mira Holt paints in Gouache."
    assert "paints" not in text([("Norda", "medium", "Gouache")], paints)


def test_a_comma_alone_places_only_a_place():
    address = ("{0}, {1}", "{0} urn:land {1}", ("attached", True))
    assert text([("Norda", "located in", "Graz"), ("Graz", "land", "Austria")], address) == (
        "Norda is located in Graz, Austria."
    )
    assert ", Austria" not in text(
        [("Norda", "sells", "Zirb"), ("Zirb", "land", "Austria")], address
    )


def test_a_template_agrees_with_what_fills_it():
    plays = ("{0} plays for {1}", "{0} urn:club {1}")
    facts = [(HOLT, "club", "Sturm"), (HOLT, "club", "Rapid"), (HOLT, "death place", "Graz")]
    assert "played for Sturm and Rapid" in text(facts, plays)
    assert text([(HOLT, "job", "usher")], ("{0} is a {1}", "{0} urn:job {1}")).endswith("an usher.")


def test_pooled_predicates_are_said_once():
    facts = [("Norda", "owner", "Lindqvist"), ("Norda", "proprietor", "Lindqvist")]
    assert text(facts, pools={"urn:proprietor": "urn:owner"}).count("Lindqvist") == 1


def test_the_models_order_is_followed():
    facts = [("Norda", "supplies", "Harrow"), ("Norda", "owns", "Tarn")]
    order = {"urn:owns": {"urn:supplies": [40, 40, 40]}}
    assert text(facts, order=order) == "Norda owns Tarn and supplies Harrow."


def test_two_things_never_share_a_learnt_name():
    names = {"urn:Tarn Ltd": ["Tarn"], "urn:Tarn Inc": ["Tarn"]}
    assert text([("Tarn Ltd", "owns", "Tarn Inc")], names=names) == "Tarn Ltd owns Tarn Inc."
    assert text([("Tarn Ltd", "owns", "Norda")], names=names) == "Tarn owns Norda."


@pytest.mark.parametrize("seed", range(40))
def test_any_graph_is_said_in_full_and_once(seed):
    chance = random.Random(seed)
    names = [f"Zed{letter}" for letter in "abcdefgh"]
    labels = ("owns", "owned by", "capital", "part of", "supplier", "located in")
    facts = {
        fact(subject, chance.choice(labels), target)
        for subject, target in (chance.sample(names, 2) for _ in range(chance.randint(1, 30)))
    }
    style = model(
        ("{1} belongs to {0}", "{0} urn:owns {1}"),
        ("{0} buys from {1}, which owns {2}", "{0} urn:supplier {1}; {1} urn:owns {2}"),
    )
    sentences = describe(sorted(facts, key=repr), chance.choice([None, style])).sentences
    said = [each for sentence in sentences for each in sentence.facts]
    assert len(said) == len(facts) and {*said} == facts
    for sentence in sentences:
        ends = {thing.label for each in sentence.facts for thing in (each.subject, each.object)}
        named = {*re.findall(r"Zed\w", sentence.text)}
        assert named <= ends and len(ends - named) <= sentence.text.startswith("It")


def test_a_name_drops_the_qualifier_that_a_fact_gives():
    assert text([("Albany, Oregon", "part of", "Oregon")]) == "Albany is part of Oregon."


def test_a_templates_comma_splice_is_mended():
    both = ("{0} lives in {1}, works for {2}", "{0} urn:home {1}; {0} urn:firm {2}")
    assert text([(HOLT, "home", "Graz"), (HOLT, "firm", "Norda")], both) == (
        "Mira Holt lives in Graz and works for Norda."
    )


def test_a_place_is_no_common_noun():
    national = ("{0} is a {1}", "{0} urn:nationality {1}")
    assert "a Denmark" not in text([(HOLT, "nationality", "Denmark")], national)


def test_a_template_that_needs_a_pronoun_is_not_used_without_one():
    began = ("{0} began {0}'s career in {1}", "{0} urn:first-post {1}")
    assert text([(HOLT, "first post", "Graz")], began) == "Mira Holt began her career in Graz."
    unknown = Thing("urn:kim", "Xq Holt", ("person",))
    assert "career" not in text([(unknown, "first post", "Graz")], began)


def test_no_word_is_doubled_where_a_name_meets_a_template():
    league = ("{0} is in the {1} league", "{0} urn:league {1}")
    assert (
        text([("Sturm", "league", "Premier League")], league) == "Sturm is in the Premier League."
    )
    depot = Thing("urn:norda", "Norda", ("building",))
    both = ("{0} is in {1}, {2}", "{0} urn:town {1}; {0} urn:land {2}")
    facts = [(depot, "town", "Graz, Austria"), (depot, "land", "Austria")]
    assert text(facts, both) == "Norda is in Graz, Austria."


def test_two_predicates_that_are_worded_alike_share_their_verb():
    facts = [("Norda", "country", "Austria"), ("Norda", "region", "Styria")]
    assert text(facts) == "Norda is found in Austria and in Styria."


def titled(title):
    return Thing(f"http://example.org/{title.replace(' ', '_')}", title)


def test_a_bracket_that_says_which_one_is_kept_unless_a_fact_says_it():
    party = titled("Labour Party (Norway)")
    assert text([("Norda", "funds", party)]) == "Norda funds the Labour Party (Norway)."
    assert text([(party, "located in", "Norway")]) == "The Labour Party is located in Norway."


def test_no_clause_hangs_from_the_end_of_an_address():
    facts = [("Graz", "country", "Austria"), ("Austria", "leader", "Bo"), ("Norda", "site", "Graz")]
    said = text(
        facts,
        ("{0} is based in {1}, {2}", "{0} urn:site {1}; {1} urn:country {2}"),
        ("{0}, where {1} is the leader", "{0} urn:leader {1}", ("attached", True)),
    )
    assert said == "Norda is based in Graz, Austria. The leader of Austria is Bo."


def test_a_title_that_ends_in_a_plural_is_one_thing():
    assert text([("Meet the Farmers", "stars", "Bo")]) == "Meet the Farmers stars Bo."
