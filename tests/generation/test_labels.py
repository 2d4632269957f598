import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner.generation import Fact, Predicate, Thing, describe
from reasoner.generation.labels import RDF_TYPE, default_clause, has_converse
from reasoner.generation.persons import pronoun

XSD = "http://www.w3.org/2001/XMLSchema#"


def thing(label, *classes):
    return Thing(f"urn:{label}", label, classes)


def text(value, datatype=None):
    return Thing(None, value, datatype=datatype and XSD + datatype)


def fact(subject, label, value):
    return Fact(subject, Predicate(f"urn:{label}", label), value)


def said(label, *values, subject=None, also=()):
    subject = subject or thing("X")
    facts = [fact(subject, label, each) for each in values]
    context = [*facts, *(fact(subject, other, thing("Z")) for other in also)]
    return default_clause(facts, context).about(subject.label)


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("feeds", "X feeds Y"),
        ("works for", "X works for Y"),
        ("depend on", "X depends on Y"),
        ("starring", "X stars Y"),
        ("founded", "X founded Y"),
        ("owned by", "X is owned by Y"),
        ("built by", "X was built by Y"),
        ("born in", "X was born in Y"),
        ("graduated from", "X graduated from Y"),
        ("may cause", "X may cause Y"),
        ("part of", "X is part of Y"),
        ("is member of", "X is a member of Y"),
        ("capital of", "X is the capital of Y"),
        ("same as", "X is the same as Y"),
        ("heavier than", "X is heavier than Y"),
        ("adjacent", "X is adjacent to Y"),
        ("located in area", "X is located in Y"),
        ("uses database", "X uses the database Y"),
        ("has to its north", "X has Y to its north"),
        ("has point", "X has the point Y"),
        ("has mother", "the mother of X is Y"),
        ("registered office", "the registered office of X is Y"),
        ("former coach", "the former coach of X was Y"),
        ("parents", "the parents of X are Y"),
        ("order (biology)", "the order of X is Y"),
        ("place of birth", "X was born in Y"),
        ("death place", "X died in Y"),
        ("inventor", "X was invented by Y"),
        ("publishing company", "X was published by Y"),
        ("area served", "X serves Y"),
        ("related work", "X is related to Y"),
        ("music by", "the music of X is by Y"),
        ("commissioner", "the commissioner of X is Y"),
        ("spouse", "X is married to Y"),
    ],
)
def test_a_label_is_worded_by_its_shape(label, expected):
    assert said(label, thing("Y")) == expected


@pytest.mark.parametrize(
    ("label", "value", "expected"),
    [
        ("launch date", text("1998-05-04"), "X was launched on 4 May 1998"),
        ("date of retirement", text("June 1981"), "X retired in June 1981"),
        ("first publication year", text("1987"), "X was first published in 1987"),
        ("established", text("1907"), "X was established in 1907"),
        ("created at", text("2020-01", "gYearMonth"), "X was created in January 2020"),
        ("production start year", text("1958"), "the production of X started in 1958"),
        ("expiry date", text("2040-01-01"), "the expiry date of X is 1 January 2040"),
        ("number of decks", text("1"), "X has 1 deck"),
        ("date published", text("2019-11-02"), "X was published on 2 November 2019"),
        ("cook time", text("PT40M"), "X has a cook time of 40 minutes"),
        ("wins", text("4"), "X has 4 wins"),
        ("number of medals won", text("4"), "X has 4 medals won"),
        ("number of staff", text("4"), "X has 4 staff"),
        ("number of the next track", text("4"), "X's number of the next track is 4"),
        ("number of pixels (millions)", text("4"), "X's number of pixels is 4 (millions)"),
        ("per capita income ($)", text("4"), "X has a per capita income of 4 dollars"),
        ("floor count", text("23"), "X has 23 floors"),
        ("employees", text("12500", "integer"), "X has 12,500 employees"),
        (
            "area total (km2)",
            text("2.5e2", "double"),
            "X has a total area of 250 square kilometres",
        ),
        ("depth in feet", text("1"), "X has a depth of 1 foot"),
        ("power in kilowatts", text("9"), "X has a power of 9 kilowatts"),
        ("height above ground", text("4 m"), "X has a height of 4 metres above ground"),
        ("speed", text("3 (kilometrePerSeconds)"), "X has a speed of 3 kilometres per second"),
        ("timeout", text("PT1H30M", "duration"), "the timeout of X is 1 hour and 30 minutes"),
        ("serial number", text("0012345", "integer"), "the serial number of X is 0012345"),
        ("postal code", text("1998"), "the postal code of X is 1998"),
        ("version", text("1.10"), "the version of X is 1.10"),
        ("user name", text("big_dog"), "the user name of X is big_dog"),
        ("motto", text("Why swim?"), 'the motto of X is "Why swim?"'),
        ("is active", text("false", "boolean"), "X is not active"),
        ("deprecated", text("1", "boolean"), "X is deprecated"),
        ("has lift", text("true"), "X has a lift"),
        ("has lift", text("false"), "X has no lift"),
        ("requires login", text("false"), "X does not require login"),
        ("can scale", text("false"), "X cannot scale"),
    ],
)
def test_a_value_decides_between_wordings(label, value, expected):
    assert said(label, value) == expected


@pytest.mark.parametrize(
    ("subject", "label", "value", "expected"),
    [
        (thing("X", "footballer"), "team", "Y", "X plays for Y"),
        (thing("X", "engineer"), "team", "Y", "the team of X is Y"),
        (thing("X", "film"), "director", "Y", "X was directed by Y"),
        (thing("X", "college"), "director", "Y", "the director of X is Y"),
        (thing("X", "person"), "office", "Mayor of Graz", "X served as the Mayor of Graz"),
        (thing("X", "person"), "office", "Room 12", "the office of X is Room 12"),
        (thing("X", "person"), "occupation", "Test pilot", "X is a test pilot"),
        (thing("X", "person"), "occupation", "Singing", "the occupation of X is singing"),
        (thing("X", "person"), "nationality", "Austria", "X is from Austria"),
        (thing("X", "village"), "country", "Netherlands", "X is in the Netherlands"),
        (thing("X", "film"), "country", "Austria", "X is from Austria"),
        (thing("X", "battle"), "place", "Y", "X took place in Y"),
        (thing("X", "pump"), "state", "Running", "the state of X is Running"),
        (thing("X", "building"), "generator", "Y", "the generator of X is Y"),
        (thing("X"), "language", "French language", "the language of X is French"),
    ],
)
def test_a_verb_stands_for_a_noun_only_where_it_means_the_same(subject, label, value, expected):
    assert said(label, thing(value), subject=subject) == expected


def test_verbs_agree_and_the_dead_are_in_the_past():
    assert said("child", thing("A"), thing("B")) == "the children of X are A and B"
    assert said("lives in", thing("Y"), subject=thing("Young farmers")) == "Young farmers live in Y"
    assert said("works for", thing("Y"), also=["death place"]) == "X worked for Y"
    assert said("works for", thing("Y"), also=["death toll"]) == "X works for Y"


def test_classes_take_an_article_each():
    kinds = [Fact(thing("X"), Predicate(RDF_TYPE, "type"), thing(k)) for k in ("heir", "unit")]
    assert default_clause(kinds).about("X") == "X is an heir and a unit"


def test_no_person_is_called_it_and_no_gender_is_made_up():
    assert pronoun(thing("Dunlin", "ferry")) == "it"
    assert pronoun(Thing("urn:x", "Kim Holt", gender="she")) == "she"
    assert pronoun(thing("Kim Holt", "person")) is None
    assert pronoun(thing("Zoltan Okonjo")) is None
    assert pronoun(thing("Julia Holt", "ship")) == "it"


WORDS = "has is was of in by as not date number count born first total (km) / 1st feeds part ß the"
labels = st.lists(st.sampled_from(WORDS.split()), max_size=4).map(" ".join)
values = st.one_of(
    st.builds(text, st.text(max_size=8), st.sampled_from([None, "date", "double", "duration"])),
    st.builds(text, st.sampled_from(["true", "false", "1", "1998", "1998-05-04", "2 m", "1e999"])),
    st.builds(thing, st.text(max_size=8)),
)


@given(labels, st.lists(values, min_size=1, max_size=3), st.booleans())
def test_any_label_and_value_make_a_sentence(label, objects, is_inverse):
    iri = "^urn:p" if is_inverse and has_converse(label) else "urn:p"
    facts = {Fact(thing("Qx"), Predicate(iri, label), each) for each in objects}
    description = describe(sorted(facts, key=repr))
    assert "Qx" in description.text and "\n" not in description.text
    assert {each for sentence in description.sentences for each in sentence.facts} == facts
