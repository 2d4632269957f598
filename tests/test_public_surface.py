"""What users rely on. Once released, an entry here is never changed or removed."""

import inspect
import re
import subprocess
import sys
from importlib import import_module, metadata
from pathlib import Path

import pytest
from typer.main import get_command

import reasoner
from reasoner import KnowledgeBase, knowledge
from reasoner.cli.process import program

NAMES = {
    "reasoner": """Answer Assumption Binding EndpointError Finding InputError KnowledgeBase
        LimitError ReasonerError Severity Source Standing Statement Step Unread Verdict""",
    "reasoner.knowledge": "KnowledgeBase convert entail score validate",
    "reasoner.logic": """And Apply Basic Box Constant Count Equals Exists ForAll Function Implies
        Lambda Merge MergeKind Not Number Or Pointed Proposition Term Type Variable
        alpha_equivalent constants draw dumps free_variables loads project reduce substitute
        to_formula type_of""",
    "reasoner.temporal": """EPOCH Constraint Dropped Endpoint Gap InconsistentError Instant Network
        PartialConflictsError Relation Tense UndecidedError calendar end path_consistent start""",
    "reasoner.temporal.calendar": "Period describe_date describe_duration duration iso period",
    "reasoner.ucca": """RESTRICTIONS Category Edge Mismatch Passage Profile Restriction Score Token
        Unit score validate""",
    "reasoner.formats.ucca": "dumps loads",
    "reasoner.formats.ucca.brackets": "dumps loads parse show",
}
METHODS = {
    "ask": "question * strict countermodel",
    "check": "claims * strict",
    "close": "",
    "describe": "entity * model date",
    "explain": "s p o * assume",
    "export": "format * stated assume",
    "link": "text",
    "load": "path *more date during",
    "omissions": "* assume",
    "query": "sparql * assume",
    "refresh": "",
    "remove": "path *more",
    "sources": "",
    "tell": "text",
    "timeline": "* strict",
    "validate": "* profile",
}
FUNCTIONS = {
    "KnowledgeBase": "store * read_only budget lexicon dl endpoint",
    "convert": "source target * to model during reparse date jobs scheduler",
    "entail": "premise hypothesis * same_scene strict budget lexicon",
    "score": "gold system * during mismatches",
    "validate": "paths * together date during budget dl profile jobs scheduler",
}
READING = "date during store dl dl-reasoner"
OPTIONS = {
    "add": "store json date during jobs scheduler",
    "ask": f"{READING} json strict lexicon countermodel expect budget endpoint",
    "check": f"{READING} json strict lexicon expect budget endpoint",
    "convert": "to model reparse date during json jobs scheduler",
    "describe": "model date store endpoint json",
    "entail": "same-scene jobs scheduler json strict lexicon expect budget",
    "explain": f"{READING} json assume expect",
    "export": f"{READING} output o format stated originals assume budget",
    "learn": "output o endpoint limit rounds namespace json",
    "link": "store endpoint json",
    "parse": "as all json",
    "query": f"{READING} format json assume",
    "remove": "store json",
    "score": "mismatches json during",
    "serve": f"""{READING} host port allow-host allow-origin timeout workers max-response
        max-memory assume lexicon budget""",
    "sources": "store json",
    "timeline": f"{READING} format json strict budget",
    "validate": f"""{READING} together select ignore baseline summary profile json sarif jobs
        scheduler budget""",
}


def as_sets(table):
    return {key: set(words.split()) for key, words in table.items()}


def parameters(function):
    bare = [
        each.replace(annotation=each.empty, default=each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    return str(inspect.Signature(bare)).strip("()").replace(",", "")


def assert_keys(found, keys):
    assert set(found) == set(keys.split())


@pytest.mark.parametrize("name", NAMES)
def test_a_public_package_has_just_its_names(name):
    package = import_module(name)
    assert set(package.__all__) == set(NAMES[name].split())
    assert [each for each in package.__all__ if not hasattr(package, each)] == []


def test_completion_offers_the_name_that_is_loaded_on_demand():
    assert "KnowledgeBase" in dir(reasoner)


def test_the_version_is_that_of_the_installed_package():
    assert reasoner.__version__ == metadata.version("semantic-reasoner")
    assert "__version__" in dir(reasoner)


def test_the_version_is_looked_up_only_when_it_is_asked_for():
    script = "import sys, reasoner; sys.exit('importlib.metadata' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_manual_lists_just_the_public_names():
    page = (Path(__file__).parents[1] / "docs/python.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| \[?`.*", page.partition("## Public names")[2])
    listed = (re.findall(r"`([\w.]+)`", row) for row in rows)
    assert {package: set(names) for package, *names in listed} == as_sets(NAMES)


def test_methods_and_functions_keep_their_parameters():
    members = {name for name in dir(KnowledgeBase) if not name.startswith("_")}
    assert members == {*METHODS, "prefixes"}
    assert {name: parameters(getattr(KnowledgeBase, name)) for name in METHODS} == METHODS
    assert {name: parameters(getattr(knowledge, name)) for name in FUNCTIONS} == FUNCTIONS


def test_commands_keep_their_options():
    found = {
        name: {flag.lstrip("-") for each in command.params for flag in each.opts if flag[0] == "-"}
        for name, command in get_command(program()).commands.items()
    }
    assert found == as_sets(OPTIONS)


def test_an_answer_keeps_its_keys():
    with KnowledgeBase() as kb:
        kb.tell("Mira bought a poodle. Sang sang the of of.")
        answer = kb.ask("Who bought a dog?")
    found = answer.to_json()
    assert_keys(
        found,
        "schema verdict reason values bindings complete proof assumptions unread countermodel",
    )
    assert [key for key in found if not hasattr(answer, key)] == []
    assert_keys(found["bindings"][0], "label iri step")
    assert_keys(found["proof"][0], "claim rule from source")
    assert_keys(found["proof"][0]["source"], "file line column text")
    assert_keys(found["assumptions"][0], "id kind claim source")
    assert_keys(found["unread"][0], "source reason relevant")


def test_other_results_keep_their_keys(tmp_path):
    (tmp_path / "a.ttl").write_text("<urn:x:Atlas> <urn:x:locatedIn> <urn:x:Leeds> .")
    with KnowledgeBase() as kb:
        kb.load(tmp_path)
        kb.tell("Mira left on 1 May 2024. Bo is a pilot. Bo is not a pilot.")
        finding, timeline = kb.validate()[0].to_json(), kb.timeline().to_json()
        mention, description = kb.link("Atlas failed.")[0], kb.describe("Atlas").to_json()
    assert_keys(finding, "code severity message file line column related")
    assert_keys(mention.to_json(), "text start end iri score")
    assert_keys(description, "schema text sentences omitted complete")
    assert_keys(description["sentences"][0], "text triples")
    assert_keys(timeline, "schema events left_out assumptions dropped findings unread")
    assert_keys(
        timeline["events"][0],
        """label iri description source earliest_start latest_start earliest_end latest_end
        sources sources_complete follows within""",
    )
