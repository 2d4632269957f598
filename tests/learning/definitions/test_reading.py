import pytest

from reasoner.evidence import Source
from reasoner.formats.glossary import Entry
from reasoner.learning.definitions.meanings import Argument, Definition, phrases
from reasoner.learning.definitions.reading import read_definition
from reasoner.learning.definitions.senses import Senses


def entry(line: str, **fields) -> Entry:
    return Entry(*line.split(": ", 1), Source("terms.md", 1), **fields)


def read(line: str, *others: str, **fields) -> Definition | None:
    own = entry(line, **fields)
    return read_definition(own, Senses([own, *map(entry, others)]))


def in_words(definition: Definition) -> str:
    """The meaning with lemmas for senses, which is all that the tree decides."""
    text = str(definition.meaning)
    for phrase in phrases(definition.meaning):
        text = text.replace(phrase.word.id, phrase.word.lemma)
    return text


WHOLE = {
    "kill: cause to die": "cause(subject: SUBJECT, object: OBJECT, effect: die(subject: OBJECT))",
    "widen: make wider": "make(subject: SUBJECT, object: OBJECT, effect: wider(subject: OBJECT))",
    "redden: become red": "become(subject: SUBJECT, result: red(subject: SUBJECT))",
    "like: be fond of": "fond(subject: SUBJECT, of: OBJECT)",
    "discard: get rid of": "get rid of(subject: SUBJECT, object: OBJECT)",
    "abstain: fail to vote": "fail(subject: SUBJECT, content?: vote(subject: SUBJECT))",
    "outage: a period during which a service is unavailable": (
        "period(such that unavailable(subject: service, during: HOST))"
    ),
    "contract: A document that a customer signs.": (
        "document(such that sign(subject: customer, object: HOST))"
    ),
    "tit: any of various birds that eat seeds": "bird(such that eat(subject: HOST, object: seed))",
    "vegan: someone who does not eat meat or cheese": (
        "person(such that not eat(subject: HOST, object: [meat or cheese]))"
    ),
    "bicycle: a vehicle that has wheels and pedals": (
        "vehicle(such that have(subject: HOST, object: wheel, object: pedal))"
    ),
    "decaf: coffee without caffeine": "coffee(such that not have(subject: HOST, object: caffeine))",
    "alumnus: a former student": "former student",
    "triage: sorting patients by urgency": "act(of: sort(object: patient, by: urgency))",
    "lunar: of or relating to the moon": "related(subject: SUBJECT, to: moon)",
    "broke: having no money": "not have(subject: SUBJECT, object: money)",
    "waterproof: impervious to water": "impervious(subject: SUBJECT, to: water)",
    "overdue: not paid by the date": "not pay(object: SUBJECT, by: date)",
}
IN_PART = {
    "dinghy: a boat, usually with oars": "boat",
    "near miss: an event that almost caused an injury": "event",
    "dry county: a county where few shops sell alcohol": "county",
    "silence: the absence of any sound": "absence(of?: sound)",
    "debtor: a person who must pay a bill": "person",
    "whip: strike with or as if with a lash": "strike(subject: SUBJECT, object: OBJECT)",
    "evict: to force a tenant to leave": (
        "force(subject: SUBJECT, object: OBJECT, effect: leave(subject: OBJECT))"
    ),
    "craft: a boat, usually small, or a raft": "[boat or raft]",
    "picky eater: a person who does not eat meat or cheese of poor quality": "person",
    # Leaving out "three" would deny that they own any.
    "smallholder: a farmer who does not own three farms": "farmer",
}


@pytest.mark.parametrize(("line", "meaning"), {**WHOLE, **IN_PART}.items())
def test_meaning(line, meaning):
    definition = read(line)
    assert (in_words(definition), definition.is_whole) == (meaning, line in WHOLE)


@pytest.mark.parametrize(
    "line",
    [
        "blorp: ",
        "blorp: zzz qqq ###",
        "graze: to almost touch",
        "nul: ( )",
        "long: " + "very " * 5000,
    ],
    ids=lambda line: line[:20],
)
def test_nothing_is_made_of_what_says_nothing_certain(line):
    assert read(line) is None


def test_a_definition_too_long_to_parse_is_shortened():
    definition = read("barge: a boat that carries " + "coal and " * 80 + "sand")
    assert (in_words(definition).partition("(")[0], definition.is_whole) == ("boat", False)


def test_a_glossarys_own_terms_and_synonyms_come_before_wordnet():
    level = entry("service level agreement: a contract", synonyms=("SLA",))
    own = entry("breach: a failure of an SLA during a major outage")
    senses = Senses([own, level, entry("major outage: a long outage")])
    words = {each.word.id for each in phrases(read_definition(own, senses).meaning)}
    assert {"service level agreement.n", "major outage.n"} <= words


def test_a_term_is_not_its_own_genus():
    assert read("server: a server that stores files").meaning.word.id != "server.n"


def test_a_verbs_frame_chooses_its_sense():
    assert read("worsen: cause to change").meaning.filler("effect").word.id == "change.v.02"


def test_examples_give_the_classes_of_arguments():
    examples = ("She swatted the ant.", "The farmer swatted a beetle.")
    classes = read("swat: to hit sharply", examples=examples).classes
    assert {argument: kind.id for argument, kind in classes} == {
        Argument.SUBJECT: "person.n.01",
        Argument.OBJECT: "insect.n.01",
    }


def test_brackets_give_the_class_of_an_object():
    [(argument, kind)] = read("shear: to clip (a sheep)").classes
    assert (argument, kind.id) == (Argument.OBJECT, "sheep.n.01")


@pytest.mark.parametrize("rest", ["It can also mean a slope", "Sometimes a slope instead"])
def test_the_first_of_two_meanings_is_not_necessary(rest):
    assert read(f"bank: A firm. {rest}.") is None
