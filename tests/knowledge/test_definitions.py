from pathlib import Path

import pytest

from reasoner import KnowledgeBase

GLOSSARY = Path(__file__).parents[2] / "examples/glossary/glossary.md"


def asked(glossary, text, question, *, strict=False):
    with KnowledgeBase() as kb:
        kb.load(glossary)
        kb.tell(text)
        return kb.ask(question, strict=strict)


@pytest.mark.parametrize(
    ("text", "question", "verdict"),
    [
        ("Ann killed the wasp.", "Did Ann cause the wasp?", "unknown"),
        ("Ann killed the wasp.", "Did the wasp die?", "yes"),
        ("Ann killed the wasp.", "Did Ann die?", "unknown"),
        ("Ann killed the wasp.", "Who died?", "yes"),
        ("Ann killed the wasp.", "Did Ann cause the wasp to die?", "yes"),
        ("Ann caused the wasp to die.", "Did Ann kill the wasp?", "yes"),
        ("The wasp was killed.", "Did the wasp die?", "yes"),
        ("Ann did not kill the wasp.", "Did the wasp die?", "unknown"),
        ("Ann tried to kill the wasp.", "Did the wasp die?", "unknown"),
        ("Ann was killing the wasp.", "Did the wasp die?", "unknown"),
        ("The wasp did not die.", "Did Ann kill the wasp?", "no"),
        ("Bo said that Ann killed the wasp.", "Did the wasp die?", "unknown"),
        ("Bo said that Ann killed the wasp.", "Did Bo say that the wasp died?", "yes"),
        ("There was an outage on Monday.", "Was a service unavailable?", "yes"),
        ("There was an outage on Monday.", "Was a service unavailable on Monday?", "yes"),
        ("There was an outage on Monday.", "Is a service unavailable?", "unknown"),
        ("An outage occurred on Monday.", "Is a service unavailable?", "unknown"),
        ("An outage occurred on Monday.", "Was a service unavailable?", "yes"),
        ("The service was unavailable for two hours.", "Was there an outage?", "yes"),
        ("The service was unavailable for two hours.", "Did an outage last two hours?", "yes"),
        ("The service was unavailable for two hours.", "Is there an outage?", "unknown"),
        ("The service was unavailable.", "Was there an outage?", "yes"),
        ("Bo said that the service was unavailable.", "Was there an outage?", "unknown"),
        ("There was no outage.", "Was a service unavailable?", "no"),
        ("The printer was unavailable.", "Was there an outage?", "unknown"),
        ("Ann is a maintainer.", "Does Ann maintain a server?", "yes"),
        ("Ann is a maintainer.", "Is Ann a person?", "yes"),
        ("Ann is a maintainer.", "Does Ann maintain a computer?", "yes"),
        ("Ann was a maintainer.", "Does Ann maintain a server?", "unknown"),
        ("Ann was a maintainer.", "Did Ann maintain a server?", "yes"),
        ("Ann was a maintainer. Bo is a maintainer.", "Does Ann maintain a server?", "unknown"),
        ("Ann was a maintainer. Bo is a maintainer.", "Does Bo maintain a server?", "yes"),
        ("Ann does not maintain a server.", "Is Ann a maintainer?", "no"),
        ("Ann does not maintain a server.", "Was Ann a maintainer?", "unknown"),
        ("Bo maintains Atlas. Atlas is a server.", "Is Bo a maintainer?", "yes"),
        ("Bo maintains Atlas. Atlas is a server.", "Who is a maintainer?", "yes"),
        ("Ann rebooted Atlas on Monday.", "Did Ann stop Atlas?", "yes"),
        ("Ann rebooted Atlas on Monday.", "Did Ann start Atlas?", "yes"),
        ("Ann restored Checkout.", "Did Ann make Checkout available?", "yes"),
        (
            "Ann escalated the ticket on Monday.",
            "Did Ann send the ticket to a manager on Monday?",
            "yes",
        ),
        ("Ann sent the ticket to a manager.", "Did Ann escalate the ticket?", "yes"),
        ("Ann sent the ticket to a manager.", "Was the ticket escalated?", "yes"),
        ("Ann paged Bo on Monday.", "Did Ann send Bo?", "unknown"),
        ("Ann paged Bo on Monday.", "Did Ann send an alert on Monday?", "yes"),
        ("Ann paged Bo on Monday.", "Did Ann send an alert to Bo?", "yes"),
        ("Ann paged Bo on Monday.", "Did Ann send a message?", "yes"),
        ("Atlas crashed.", "Did Atlas stop working?", "yes"),
        ("Ann crashed Atlas.", "Did Ann stop working?", "unknown"),
        ("Ann purged the log.", "Was the log deleted?", "yes"),
        ("Ann deleted the log.", "Did Ann purge the log?", "unknown"),
        ("Ann decommissioned Vega.", "Did Ann remove Vega from a rack?", "yes"),
        ("Vega is offline.", "Is Vega reachable?", "no"),
        ("Vega is not reachable.", "Is Vega offline?", "yes"),
        ("Vega is degraded.", "Is Vega slow?", "yes"),
        ("Vega is degraded.", "Is Vega healthy?", "no"),
        ("Vega is orphaned.", "Does Vega have a maintainer?", "no"),
        ("Vega has a standby.", "Is Vega redundant?", "yes"),
        ("Ann signed an SLA.", "Did Ann sign a contract?", "yes"),
        ("Ann signed an SLA.", "Did Ann sign a service level agreement?", "yes"),
        ("Ann is a contractor.", "Is Ann an employee?", "no"),
        ("The incident lasted three hours.", "Was the incident a major incident?", "yes"),
        ("Three servers failed.", "Did a computer fail?", "yes"),
        ("Three servers failed.", "Did three computers fail?", "yes"),
        ("Atlas is a database server.", "Does Atlas store a database?", "yes"),
        ("Atlas is a database server.", "Is Atlas a standby?", "unknown"),
    ],
)
def test_either_wording_answers_the_other(text, question, verdict):
    assert asked(GLOSSARY, text, question).verdict == verdict


def test_only_the_necessary_direction_is_strict():
    proof = asked(GLOSSARY, "Ann killed the wasp.", "Did the wasp die?", strict=True).proof
    assert "kill: cause to die" in [each.source.text for each in proof if each.source]
    assert (
        asked(GLOSSARY, "Vega has a standby.", "Is Vega redundant?", strict=True).verdict
        == "unknown"
    )


@pytest.mark.parametrize(
    ("rows", "question", "verdict"),
    [
        ("zorb,a firm\nzorb,a slope", "Is Vega a firm?", "unknown"),
        ("zorb,a firm\nzorb,a slope", "Is Vega a firm or a slope?", "yes"),
        ("zorb,(1) a firm. (2) a slope.", "Is Vega a firm?", "unknown"),
        ("zorb,1. A firm. 2. A slope.", "Is Vega a firm or a slope?", "yes"),
        ("zorb,a) a firm; or b) a slope", "Is Vega a firm or a slope?", "yes"),
        ("zorb,(a) a firm; and (b) a charity", "Is Vega a firm?", "yes"),
        ("zorb,(law) a firm; (geology) a slope", "Is Vega a firm?", "unknown"),
        ("zorb,A firm. It can also mean a slope.", "Is Vega a firm?", "unknown"),
        ("zorb,A firm. Sometimes a slope instead.", "Is Vega a firm?", "unknown"),
        ("zorb,a group of servers", "Is Vega a server?", "unknown"),
        ("zorb,a server or a router", "Is Vega a server?", "unknown"),
        ('zorb,"a boat, usually red"', "Is Vega red?", "unknown"),
        ('zorb,"a boat, usually red"', "Is Vega a boat?", "yes"),
    ],
)
def test_no_more_follows_than_is_said(tmp_path, rows, question, verdict):
    (file := tmp_path / "a.csv").write_text(f"term,definition\n{rows}")
    assert asked(file, "Vega is a zorb.", question).verdict == verdict


def test_a_policy_with_definitions_is_stored_queried_and_validated(tmp_path):
    policy = "Vega is offline.\n\n## Definitions\n\n- offline: not reachable\n"
    (file := tmp_path / "policy.md").write_text(policy)
    with KnowledgeBase(tmp_path / "kb.db") as kb:
        kb.load(file)
    with KnowledgeBase(tmp_path / "kb.db") as kb:
        assert kb.ask("Is Vega reachable?").verdict == "no"
        rows = kb.query("SELECT ?d { ?c skos:definition ?d }")
        assert [str(row[0]) for row in rows] == ["not reachable"]
        kb.tell("Vega is reachable.")
        assert "logic/contradiction" in [each.code for each in kb.validate()]


def test_a_class_with_a_skos_definition_is_a_term(tmp_path):
    (file := tmp_path / "terms.ttl").write_text(
        '<urn:kill> <http://www.w3.org/2000/01/rdf-schema#label> "to kill" ;\n'
        '  <http://www.w3.org/2004/02/skos/core#definition> "cause to die" .'
    )
    proof = asked(file, "Ann killed the wasp.", "Did the wasp die?").proof
    assert (str(file), 2) in [(each.source.file, each.source.line) for each in proof if each.source]


@pytest.mark.parametrize(
    ("row", "text", "question", "verdict"),
    [
        ("mouse,a device", "Rex is a mouse.", "Is Rex a rodent?", "unknown"),
        ("mouse,a device", "Rex is a mouse.", "Is Rex a device?", "yes"),
        ("veteran,a former soldier", "Hal is a veteran.", "Is Hal a soldier?", "unknown"),
        ("to resuscitate,try to revive", "Bo resuscitated Al.", "Did Bo revive Al?", "unknown"),
        ("dog,an animal that barks", "Rex is a poodle.", "Is Rex a dog?", "yes"),
        ("zorb,a mouse", "Rex is a zorb.", "Is Rex a rodent?", "yes"),
    ],
)
def test_a_definition_replaces_guesses_at_its_term(tmp_path, row, text, question, verdict):
    (file := tmp_path / "a.csv").write_text(f"term,definition\n{row}")
    assert asked(file, text, question).verdict == verdict


@pytest.mark.parametrize(
    ("kind", "codes"),
    [("owl:Class", set()), ("skos:Concept", {"glossary/circular", "glossary/empty"})],
)
def test_the_wording_of_an_ontologys_documentation_is_no_fault(tmp_path, kind, codes):
    (file := tmp_path / "terms.ttl").write_text(
        "@prefix owl: <http://www.w3.org/2002/07/owl#> .\n"
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
        f'<urn:pump> a {kind} ; skos:prefLabel "pump" ; skos:definition "a pump" .\n'
        f'<urn:fan> a {kind} ; skos:prefLabel "fan" ; skos:definition "TBD" .\n'
    )
    with KnowledgeBase() as kb:
        kb.load(file)
        assert {each.code for each in kb.validate()} == codes


def test_a_lexicon_does_not_bring_back_a_guess_that_a_definition_replaced(tmp_path):
    (glossary := tmp_path / "a.csv").write_text("term,definition\nmouse,a device")
    (lexicon := tmp_path / "words.lex").write_text("noun: mouse < gadget\n")
    with KnowledgeBase(lexicon=lexicon) as kb:
        kb.load(glossary)
        kb.tell("Rex is a mouse.")
        assert kb.ask("Is Rex a gadget?").verdict == "yes"
        assert kb.ask("Is Rex a rodent?").verdict == "unknown"
