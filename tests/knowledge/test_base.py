import subprocess
import sys
from pathlib import Path

import pytest

from reasoner import InputError, KnowledgeBase
from reasoner.knowledge import entail, validate


def test_loading_again_replaces_and_removing_retracts(know, tmp_path):
    kb = know("Atlas failed.")
    assert kb.ask("Did Atlas fail?").verdict == "yes"
    (tmp_path / "text.txt").write_text("Atlas did not fail.")
    kb.load(f"{tmp_path}/../{tmp_path.name}/text.txt")
    assert kb.ask("Did Atlas fail?").verdict == "no"
    kb.remove(tmp_path)
    assert kb.ask("Did Atlas fail?").verdict == "unknown"
    with pytest.raises(InputError, match="nothing was loaded"):
        kb.remove(tmp_path)


def test_loading_a_folder_again_forgets_its_deleted_files(know, tmp_path):
    kb = know("Atlas failed.")
    (tmp_path / "text.txt").unlink()
    kb.load(tmp_path)
    assert kb.ask("Did Atlas fail?").verdict == "unknown"


def test_a_failed_load_changes_nothing(know, tmp_path):
    kb = know("Atlas failed.")
    (tmp_path / "text.txt").write_text("Atlas did not fail.")
    (tmp_path / "z.ttl").write_text("not turtle")
    with pytest.raises(InputError, match=r"z\.ttl"):
        kb.load(tmp_path)
    assert kb.ask("Did Atlas fail?").verdict == "yes"


def test_other_formats_are_skipped_in_a_folder_and_refused_alone(know, tmp_path):
    kb = know(a_pdf="", b_xml="<root/>")
    (tmp_path / "loop").symlink_to(tmp_path)
    skipped = [str(tmp_path / "a.pdf"), str(tmp_path / "b.xml")]
    assert [each.source.file for each in kb.load(tmp_path)] == skipped
    assert [each.source.file for each in kb.ask("Did Bo sing?").unread] == skipped
    with pytest.raises(InputError, match="UCCA"):
        kb.load(tmp_path / "b.xml")


@pytest.mark.parametrize("options", [{"date": "1/2/2024"}, {"date": ""}, {"during": "sometimes"}])
def test_options_are_checked(tmp_path, options):
    with pytest.raises(InputError):
        KnowledgeBase().load(tmp_path, **options)


def test_what_is_told_is_one_text_with_numbered_lines():
    kb = KnowledgeBase()
    kb.tell("Every server failed.")
    kb.tell("Atlas is a server")
    cited = {str(step.source) for step in kb.ask("Did Atlas fail?").proof if step.source}
    assert cited == {"<told>:1", "<told>:2"}
    kb.remove("<told>")
    assert kb.ask("Did Atlas fail?").verdict == "unknown"


def test_claims_are_judged_one_by_one(know):
    answers = know("Atlas failed.").check("Atlas failed. Bo sang. Bo sang. Atlas did not fail.")
    assert [each.verdict for each in answers] == ["yes", "unknown", "unknown", "no"]


def test_text_alone_needs_no_graph_libraries():
    program = (
        "import sys, reasoner; kb = reasoner.KnowledgeBase(); kb.tell('Bo sang.');"
        "kb.ask('Who sang?'); kb.validate();"
        "assert not {'duckdb', 'pyoxigraph', 'rdflib', 'networkx'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("kind", [str, Path])
def test_validate_takes_a_single_path(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").write_text("Bo sang. Bo did not sing.")
    assert [each.code for each in validate(kind("notes.txt"))] == ["logic/contradiction"]


def test_a_link_that_leads_nowhere_does_not_keep_a_folder_from_loading(tmp_path):
    (tmp_path / "notes.txt").write_text("Bo sang.")
    (tmp_path / "loop").symlink_to("loop")
    kb = KnowledgeBase()
    assert [Path(each.source.file).name for each in kb.load(tmp_path)] == ["loop"]
    assert kb.ask("Did Bo sing?").verdict == "yes"
    assert [each.code for each in validate(tmp_path)] == ["file/skipped"]


def test_answers_and_findings_print_as_the_commands_show_them():
    kb = KnowledgeBase()
    kb.tell("Bo sang.")
    verdict, step = str(kb.ask("Did Bo sing?")).splitlines()
    assert (verdict, step.split()) == ("yes", ["1.", "Bo", "sang.", "<told>:1"])
    kb.tell("Bo did not sing.")
    assert str(kb.validate()[0]).startswith("<told>:2:1: error: ")


@pytest.mark.parametrize("method", ["tell", "ask", "check", "query", "link"])
def test_a_list_is_not_taken_for_a_text(method):
    with pytest.raises(InputError, match="must be a string, not list"):
        getattr(KnowledgeBase(), method)(["Bo sang."])


def test_an_empty_cell_is_not_taken_for_a_text():
    with pytest.raises(InputError, match="`hypothesis` must be a string, not float"):
        entail("Bo sang.", float("nan"))
    with pytest.raises(InputError, match="`o` must be a string, not int"):
        KnowledgeBase().explain("r:a", "r:b", 3)
