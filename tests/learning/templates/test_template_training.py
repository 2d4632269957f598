import pytest

from reasoner.generation import Fact, Predicate, Thing, describe
from reasoner.generation.messages import messages_of
from reasoner.learning.templates import Example, dumps, learn_templates
from reasoner.learning.templates.alignment import align
from reasoner.learning.templates.pools import pools_of

PEOPLE = ("Mira Holt", "Ines Roth", "Jon Tarn", "Ada Lind", "Per Voss")
TOWNS = ("Graz", "Linz", "Bergen", "Turku", "Ghent")


def fact(subject, label, target, classes=()):
    value = Thing(None if target[0].isdigit() else f"urn:{target}", target)
    predicate = Predicate(f"urn:{label.replace(' ', '-')}", label)
    return Fact(Thing(f"urn:{subject}", subject, classes), predicate, value)


def examples(label, *wordings, subjects=PEOPLE, classes=()):
    return [
        Example(
            (fact(subject, label, town, classes),),
            tuple(wording.format(subject, town) for wording in wordings),
        )
        for subject, town in zip(subjects, TOWNS, strict=False)
    ]


def texts(training):
    return {template.text for template in learn_templates(training).templates}


def aligned(text, *facts):
    (sentence, *_) = align(text, messages_of([fact(*each) for each in facts], {})).sentences
    return " ".join(it if isinstance(it, str) else f"<{len(it)}>" for it in sentence)


@pytest.mark.parametrize(
    ("value", "written"),
    [
        ("1901-05-04", "May 4th, 1901"),
        ("1901-05-04", "the 4th of May 1901"),
        ("12500.0", "12,500"),
        ("5.5 (kilograms)", "5.5 kilograms"),
        ("Malmö", "Malmo"),
        ("Tarn (river)", "the Tarn"),
        ("Albany, Oregon", "Albany"),
        ("Lindqvist Holdings", "Lindquist Holdings"),
    ],
)
def test_a_value_is_found_in_any_spelling(value, written):
    assert aligned(f"Norda has {written}.", ("Norda", "mark", value)) == "<1> has <1>"


@pytest.mark.parametrize(("value", "written"), [("1901-05-04", "5 April 1901"), ("1.25", "125")])
def test_another_value_is_not(value, written):
    assert aligned(f"Norda has {written}.", ("Norda", "mark", value)) == f"<1> has {written}"


def test_all_the_values_of_a_predicate_make_one_slot():
    facts = [("Norda", "site", town) for town in TOWNS[:3]]
    assert aligned("It is in Linz, Graz, and Bergen.", *facts) == "<1> is in <3>"


def test_a_wording_is_carried_to_a_new_entity():
    model = learn_templates(examples("home", "{} hails from {}."))
    assert describe([fact("Bo Ek", "home", "Oslo")], model).text == "Bo Ek hails from Oslo."


def test_the_usual_wording_ranks_first():
    training = examples("home", "{} lives in {}.", "{} lives in {}.", "{} resides in {}.")
    assert describe([fact("Bo", "home", "Oslo")], learn_templates(training)).text == (
        "Bo lives in Oslo."
    )


def test_what_was_said_of_one_entity_is_never_carried_to_another():
    lone = examples("death place", *["{} was assassinated in {}."] * 9, subjects=PEOPLE[:1])
    assert not texts(lone)
    others = examples("death place", "{} died in {}.")[1:]
    assert texts(lone + others) == {"{0} died in {1}"}


@pytest.mark.parametrize(
    "wording",
    [
        "{} never lived in {}.",
        "{} lives in {} with Anna.",
        "{} lives in {} with 3 cats.",
        "{} now lives in {}.",
        "The painter {} lives in {}.",
        "{} is a painter who lives in {}.",
    ],
)
def test_what_no_fact_says_is_left_out_however_common(wording):
    assert texts(examples("home", wording)) <= {"{0} lives in {1}"}


def test_a_phrase_that_no_fact_supports_is_pruned():
    jobs = {
        "painter": "a painter of the late period",
        "sculptor": "a famous sculptor",
        "poet": "a poet",
    }
    training = [
        Example(
            (
                fact(name, "birth date", "1901-05-04"),
                fact(name, "birth place", town),
                fact(name, "occupation", job),
            ),
            (f"{name} (born 4 May 1901 in {town}) was {jobs[job]}.",),
        )
        for name, town, job in zip(PEOPLE, TOWNS, jobs, strict=False)
    ]
    learnt = texts(training)
    assert "{0} (born {1:date} in {2}) was a {3}" in learnt
    assert not any(word in each for each in learnt for word in ("famous", "period"))


def test_a_class_word_confines_its_template_to_that_class():
    model = learn_templates(examples("home", "The painter {} lives in {}.", classes=("painter",)))
    said = [describe([fact("Bo", "home", "Oslo", own)], model).text for own in [("painter",), ()]]
    assert said[0] == "The painter Bo lives in Oslo." and "painter" not in said[1]


def test_a_verb_that_one_class_shuns_is_kept_from_it():
    books = [f"Book {letter}" for letter in "ABCDE"]
    model = learn_templates(
        examples("style", "{} plays {}.", classes=("musician",))
        + examples("style", "The style of {} is {}.", subjects=books, classes=("novel",))
    )
    assert "musician" in {each.only_for for each in model.templates if "plays" in each.text}
    assert "plays" not in describe([fact("Emma", "style", "Oslo", ("novel",))], model).text


@pytest.mark.parametrize(
    ("label", "wording", "learnt"),
    [
        ("home", "{} home is {}.", {"{0}'s home is {1}"}),
        ("home", "{}, is from {}.", {"{0} is from {1}"}),
        ("mentor", "{} is the mentor of {}.", set()),
        ("origin", "{} is {}.", set()),
        ("birth place", "{}'s was born in {}.", {"{0} was born in {1}"}),
        ("anthem", "The national anthem of {} is {}.", {"the anthem of {0} is {1}"}),
        ("2nd home", "The home of {} is {}.", set()),
    ],
)
def test_slips_are_mended_or_refused(label, wording, learnt):
    assert texts(examples(label, wording)) == learnt


def test_a_long_sentence_gives_its_clauses_too():
    training = [
        Example(
            (fact(name, "home", town), fact(name, "employer", f"{town}ia Ltd")),
            (f"{name} lives in {town} and works for {town}ia Ltd.",),
        )
        for name, town in zip(PEOPLE, TOWNS, strict=True)
    ]
    model = learn_templates(training)
    assert {"{0} lives in {1}", "{0} works for {1}"} < {each.text for each in model.templates}
    assert model.succession("urn:home", "urn:employer") == (5, 5, 5)
    assert dumps(model) == dumps(learn_templates(training))


def test_predicates_are_pooled_by_their_values_but_not_by_chance():
    facts = [
        fact(name, label, town)
        for name, town in zip(PEOPLE, TOWNS, strict=True)
        for label in ("birth place", "place of birth", "death place")
    ]
    assert pools_of(facts) == {"urn:birth-place": "urn:place-of-birth"}


@pytest.mark.parametrize(
    ("wording", "second", "is_chain"),
    [
        ("{} was born in {}, {}.", "nationality", False),
        ("{} was born in {} and is led by {}.", "leader", True),
        ("{} was born in {}, which is led by {}.", "leader", False),
    ],
)
def test_a_fact_is_not_learnt_from_words_that_tie_it_to_the_wrong_thing(wording, second, is_chain):
    training = [
        Example(
            (
                fact(name, "birth place", town),
                fact(town if is_chain else name, second, f"Q{town}x"),
            ),
            (wording.format(name, town, f"Q{town}x"),),
        )
        for name, town in zip(PEOPLE, TOWNS, strict=True)
    ]
    assert not any("{2}" in each for each in texts(training))


def test_an_amount_gets_no_second_unit():
    training = [
        Example(
            (fact(name, "area", f"{at}.5 (square kilometres)"),), (f"{name} covers {at}.5 sq km.",)
        )
        for at, name in enumerate(TOWNS)
    ]
    assert not any("km" in each for each in texts(training))


@pytest.mark.parametrize(
    ("wording", "learnt"),
    [
        ("{} is a bold wine pressed in {}.", "{0} is pressed in {1}"),
        ("Loved by all, {} first sold in {}.", "{0} first sold in {1}"),
    ],
)
def test_a_clause_is_found_beside_a_participle(wording, learnt):
    assert learnt in texts(examples("first market" if "first" in wording else "market", wording))


def test_a_main_verb_must_be_about_its_subject():
    training = [
        Example(
            (fact(name, "genre", f"Q{town}x"), fact(name, "start town", town)),
            (f"Q{town}x started {name}'s career in {town}.", f"{name} started a career in {town}."),
        )
        for name, town in zip(PEOPLE, TOWNS, strict=True)
    ]
    assert not any(each.startswith("{1} started") for each in texts(training))


def test_a_name_is_learnt_with_its_accents_and_initials():
    example = Example((fact("B. V. Rödl", "home", "Graz"),), ("B V Rodl lives in Graz.",) * 2)
    assert learn_templates([example]).names["urn:B. V. Rödl"].text == "B. V. Rödl"


@pytest.mark.parametrize(
    ("label", "wording"),
    [
        ("alma mater", "{} graduated from {}."),
        ("power type", "{} is powered by a {} engine."),
        ("region", "{} represented {}."),
        ("main ingredient", "{} includes {}."),
        ("youthclub", "{} played for {}."),
        ("ground", "The ground of {} is located in {}."),
        ("ground", "{} has a ground in {}."),
        ("is part of", "{1} is part of {0}."),
        ("predecessor", "{} preceded {}."),
        ("dish variation", "{} is a variation of a {}."),
        ("launch site", "{1} launched {0}."),
    ],
)
def test_a_wording_that_adds_loses_or_reverses_is_refused_however_usual(label, wording):
    assert not texts(examples(label, wording))


def test_a_word_of_the_label_that_texts_often_keep_is_needed():
    training = examples("ground", "{} is located in {}.", "The ground of {} is {}.")
    assert texts(training) == {"the ground of {0} is {1}"}


@pytest.mark.parametrize("wording", ["{} has a height of {} metres.", "{} is {} high."])
def test_a_bare_number_is_not_made_an_amount(wording):
    training = [
        Example((fact(name, "height", f"{at}.5"),), (wording.format(name, f"{at}.5"),))
        for at, name in enumerate(TOWNS)
    ]
    assert texts(training) <= {"{0} has a height of {1:number}"}


@pytest.mark.parametrize(
    ("wording", "is_learnt"),
    [
        ("{} plays {} and works with {}.", True),
        ("{}, who plays {}, works with {}.", True),
        ("{} plays {} with {}.", False),
        ("{} plays {}, which is old and works with {}.", False),
    ],
)
def test_several_facts_are_said_only_by_joining_a_wording_of_each(wording, is_learnt):
    training = [
        *examples("style", "{} plays {}."),
        *examples("band", "{} works with {}."),
        *(
            Example(
                (fact(name, "style", town), fact(name, "band", f"Q{town}x")),
                (wording.format(name, town, f"Q{town}x"),),
            )
            for name, town in zip(PEOPLE, TOWNS, strict=True)
        ),
    ]
    assert any("{2}" in each for each in texts(training)) == is_learnt


@pytest.mark.parametrize(
    ("label", "written"),
    [
        ("Albany, Oregon", "Albany"),
        ("String instrument", "String"),
        ("Pump (spare)", "Pump"),
        ("Saloon / Estate", "Saloon Estate"),
    ],
)
def test_a_name_that_says_less_than_its_label_is_not_learnt(label, written):
    home = fact("Bo", "home", label)
    model = learn_templates([Example((home,), (f"Bo lives in {written}.",) * 2)])
    assert label in describe([home], model).text


@pytest.mark.parametrize(
    ("wording", "fitting", "unfitting"),
    [("{} is a {}.", "Sedan", "Qatar Stars League"), ("{} worked as {}.", "Mayor", "Senate")],
)
def test_a_template_that_needs_a_kind_or_a_post_takes_no_other_value(wording, fitting, unfitting):
    model = learn_templates(examples("standing", wording))
    assert "standing" not in describe([fact("Bo", "standing", fitting)], model).text
    assert "standing" in describe([fact("Bo", "standing", unfitting)], model).text


def test_what_ended_is_not_dropped():
    training = [
        Example((fact(name, "lease end date", f"190{at}"),), (f"{name} ended in 190{at}.",))
        for at, name in enumerate(PEOPLE)
    ]
    assert not texts(training)
