from pathlib import Path

import pytest

from reasoner import InputError, KnowledgeBase
from reasoner.knowledge import entail
from reasoner.knowledge.graph.slices import slicing

OUTAGE = Path(__file__).parents[3] / "examples" / "outage"
QUESTION = "Did a server in England fail before the audit?"
CITED = [("assets.ttl", n) for n in (5, 8, 9, 12)] + [("report.txt", n) for n in (1, 2)]

DEVICES = """\
ex:Server rdfs:label "server" ; rdfs:subClassOf ex:Device ; owl:disjointWith ex:Router .
ex:Device rdfs:label "device" . ex:Router rdfs:label "router" .
ex:Db rdfs:label "database server" ; rdfs:subClassOf ex:Server .
ex:at a owl:TransitiveProperty ; rdfs:label "located in" .
ex:owns rdfs:label "owns" ; rdfs:domain ex:Owner . ex:Owner rdfs:label "owner" .
ex:madeBy rdfs:label "created by" ; owl:inverseOf ex:made . ex:made rdfs:label "created" .
ex:born rdfs:label "born in" .
ex:s1 a ex:Db ; rdfs:label "Juniper" ; ex:at ex:p1 ; ex:madeBy ex:bo .
ex:p1 rdfs:label "Leeds" ; ex:at ex:p2 . ex:p2 rdfs:label "England" .
ex:bo rdfs:label "Bo" ; ex:owns ex:s1 ; ex:born ex:p1 .
"""


def test_the_outage_uses_a_set_a_time_and_an_ontology():
    kb = KnowledgeBase()
    kb.load(OUTAGE)
    answer = kb.ask(QUESTION)
    assert answer.verdict == "yes"
    sources = [step.source for step in answer.proof if step.source]
    assert sorted({(Path(each.file).name, each.line) for each in sources}) == CITED
    assert [each.claim for each in answer.assumptions] == ['"in" means ex:locatedIn']
    assert all(i < n for n, step in enumerate(answer.proof) for i in step.premises)
    assert kb.ask(QUESTION, strict=True).verdict == "unknown"


@pytest.mark.parametrize(("name", "line"), CITED)
def test_the_outage_needs_every_line_that_it_cites(know, name, line):
    files = {file.name: file.read_text().split("\n") for file in OUTAGE.iterdir()}
    removed = files[name][line - 1]
    # Keep the Turtle well formed, so that it is the fact that is missed.
    subject = removed.split()[0] if removed.endswith(";") else "."
    files[name][line - 1] = subject if name.endswith(".ttl") else ""
    kb = know(**{file.replace(".", "_"): "\n".join(lines) for file, lines in files.items()})
    answer = kb.ask(QUESTION)
    assert answer.verdict == "unknown"


@pytest.mark.parametrize(
    ("text", "question", "verdict"),
    [
        ("", "Is Juniper a device?", "yes"),
        ("", "Is Juniper a database server?", "yes"),
        ("", "Is Juniper a router?", "no"),
        ("", "Is Leeds a router?", "unknown"),
        ("", "Is Juniper located in England?", "yes"),
        ("", "Is England located in Leeds?", "unknown"),
        ("", "Is Bo in Leeds?", "unknown"),
        ("", "Does Bo own a server?", "yes"),
        ("", "Does Juniper own Bo?", "unknown"),
        ("", "Did Bo create Juniper?", "yes"),
        ("", "Is every server a device?", "yes"),
        ("Atlas is a server.", "Is Atlas a device?", "yes"),
        ("Atlas is a server.", "Is Atlas a router?", "no"),
        ("Atlas is in Leeds.", "Is Atlas located in England?", "yes"),
        ("Atlas is not in England.", "Is Atlas in Leeds?", "no"),
        ("Mary owns a pump.", "Is Mary an owner?", "yes"),
        ("Every device failed.", "Did Juniper fail?", "yes"),
        ("Juniper is a router.", "Is Juniper a server?", "inconsistent"),
    ],
)
def test_text_and_graph_reason_together(know, text, question, verdict):
    assert know(text, DEVICES).ask(question).verdict == verdict


def test_an_individual_is_one_answer_under_its_iri(know):
    answer = know("Juniper failed. Atlas is a server.", DEVICES).ask("What is a server?")
    assert [(each.label, each.iri) for each in answer.bindings] == [
        ("Atlas", "urn:reasoner:thing:Atlas"),
        ("Juniper", "http://example.org/s1"),
    ]
    assert all(each.label in answer.proof[each.step].claim for each in answer.bindings)
    assert not answer.complete


def test_a_group_is_an_answer_only_if_some_member_is_unnamed(know):
    assert know("Mary and John sang.").ask("Who sang?").values == ["John", "Mary"]
    assert "Atlas" in know("Three servers, including Atlas, failed.").ask("What failed?").values


def test_namesakes_are_a_guess_and_never_one_thing(know):
    graph = """ex:a a ex:Server ; rdfs:label "Atlas" . ex:b a ex:Book ; rdfs:label "Atlas" .
               ex:Server rdfs:label "server" . ex:Book rdfs:label "book" ."""
    kb = know("Atlas failed.", graph)
    assert kb.ask("Did a server fail?", strict=True).verdict == "unknown"
    assert kb.ask("Is Atlas a server and a book?").verdict == "unknown"


def test_owl_time_and_timeml_answer_questions(know, timeml):
    graph = """ex:a rdfs:label "Easter" ; time:intervalMeets ex:b .
               ex:c rdfs:label "Whitsun" ; time:intervalAfter ex:b ."""
    kb = know("Bo sang during Easter.", graph, story_tml=timeml("1 BEFORE 2", "2 INCLUDES 3"))
    assert kb.ask("Did Bo sing before Whitsun?").verdict == "yes"
    assert kb.ask("Did Bo sing after Whitsun?").verdict == "unknown"
    assert kb.ask("Was the storm before the rescue?").verdict == "yes"


def test_a_slice_that_was_cut_short_is_not_called_unknown(know, monkeypatch):
    monkeypatch.setattr(slicing, "MAX_FACTS", 1)
    answer = know("Juniper failed.", DEVICES).ask("Is a device in Paris a router?")
    assert answer.verdict == "undecided"
    assert "nearest" in answer.reason


def test_a_large_graph_of_like_things_is_searched_whole(know):
    many = "".join(f"ex:n{n} a ex:Server ; ex:at ex:p1 .\n" for n in range(2000))
    assert know("", DEVICES + many).ask("Is a router in England?").verdict == "unknown"


def test_unread_text_is_relevant_if_it_shares_a_word(know):
    kb = know("Of the whether failures fails than the.\n\nOf the whether and than the.")
    assert [each.relevant for each in kb.ask("Did Atlas fail?").unread] == [True, False]


def test_entailment():
    assert entail("Bo bought a red lantern", "Bo bought a lantern").verdict == "yes"
    assert entail("Bo bought a lantern.", "Bo bought a red lantern.").verdict == "unknown"
    assert entail("Bo sang.", "Of the whether and than the?").verdict == "unparsed"
    with pytest.raises(InputError):
        entail("\0", "Bo sang.")


def test_each_of_many_like_answers_cites_its_own_line(know):
    many = "".join(f"ex:n{n} a ex:Router ; ex:at ex:p1 .\n" for n in range(5))
    answer = know("", many + DEVICES).ask("Which routers are in England?")
    assert answer.values == [f"n{n}" for n in range(5)]
    lines = {step.claim: step.source.line for step in answer.proof if step.source}
    assert [lines[f"n{n} is located in Leeds"] for n in range(5)] == [2, 3, 4, 5, 6]


def test_a_graph_without_labels_goes_by_its_iris(know):
    answer = know("Atlas failed.", "ex:atlas a ex:WebServer .").ask("Did a web server fail?")
    assert {each.kind for each in answer.assumptions} == {"name", "class"}


def test_what_the_graph_labels_is_not_said_to_be_unmentioned(know):
    kb = know("Bo sang.", 'ex:x rdfs:label "storm" . ex:S rdfs:label "server" . ex:y a ex:S .')
    assert kb.ask("Did the storm end?").reason is None
    assert kb.ask("Did the servers fail?").reason is None
    assert "the flood" in kb.ask("Did the flood end?").reason


def test_a_pronoun_is_no_answer(know):
    kb = know("Ann met Eve. She resigned. Bo sang. Then she sang.")
    nobody, some = (kb.ask(f"Who {verb}?", strict=True) for verb in ("resigned", "sang"))
    assert (nobody.verdict, [*nobody.values]) == ("unknown", [])
    assert nobody.reason == 'there is an answer, but it is not settled what "she" stands for'
    assert [*some.values] == ["Bo"]
    assert [*kb.ask("Who resigned?").values] == ["Ann"]


def test_the_words_of_a_question_are_not_one_of_its_answers(know):
    assert [*know("The capacity is 300 people.").ask("What is the capacity?").values] == [
        "300 people"
    ]
