import os
import shutil
from pathlib import Path

import pytest

from reasoner import InputError, KnowledgeBase
from reasoner.knowledge.store import store
from reasoner.knowledge.store.unpacking import unpack

QUESTION = "Did a server in England fail before the audit?"
BOTH = ["outage/assets.ttl", "outage/report.txt"]


def held(file):
    return KnowledgeBase(file, read_only=True).sources()


def verdict(file, question):
    return KnowledgeBase(file, read_only=True).ask(question).verdict


def test_reopening_gives_the_same_proof_and_parses_no_source(case, parsed):
    stored = KnowledgeBase(case).ask(QUESTION)
    assert parsed == []
    fresh = KnowledgeBase()
    fresh.load("outage")
    assert (stored, stored.verdict) == (fresh.ask(QUESTION), "yes")
    assert len(parsed) == 2


def test_what_is_told_is_kept_with_its_reading(case, parsed):
    with KnowledgeBase(case) as kb:
        kb.tell("Every server that failed was replaced.")
        kb.tell("Bo sang.")
    assert len(parsed) == 2
    kb = KnowledgeBase(case, read_only=True)
    assert kb.ask("Was Atlas replaced?").verdict == "yes"
    assert str(kb.ask("Did Bo sing?").proof[0].source) == "<told>:2"
    assert len(parsed) == 2
    KnowledgeBase(case).remove("<told>")
    assert held(case) == BOTH


def test_a_change_is_saved_without_closing(case):
    KnowledgeBase(case).tell("Bo sang.")
    assert verdict(case, "Did Bo sing?") == "yes"


def test_removing_retracts_and_leaves_no_trace(case):
    kb = KnowledgeBase(case)
    assert kb.ask(QUESTION).verdict == "yes"
    kb.remove("outage/report.txt")
    assert kb.ask(QUESTION).verdict == verdict(case, QUESTION) == "unknown"
    assert b"storm" not in case.read_bytes()
    assert sorted(each.name for each in Path().iterdir()) == ["case.db", "outage"]


def test_adding_again_replaces_what_changed_and_drops_what_has_gone(case, parsed):
    before = case.read_bytes()
    KnowledgeBase(case).load("outage")
    assert (parsed, case.read_bytes()) == ([], before)
    Path("outage/report.txt").write_text("Atlas did not fail.")
    Path("outage/assets.ttl").unlink()
    KnowledgeBase(case).load("outage")
    assert (held(case), verdict(case, "Did Atlas fail?")) == (["outage/report.txt"], "no")


def test_options_are_kept(case, timeml):
    Path("story.tml").write_text(timeml("1 DURING 2"))
    inside = "ASK { ?storm time:intervalDuring ?flood ; rdfs:label 'storm' }"
    for during, expected in (("during", True), ("equals", False)):
        KnowledgeBase(case).load("story.tml", during=during)
        assert KnowledgeBase(case).query(inside).askAnswer is expected
    KnowledgeBase(case).load("outage", date="2024-03-01")
    assert [each.date for each in KnowledgeBase(case)._contents.texts] == ["2024-03-01"]


def test_a_syntax_error_names_its_line_and_changes_nothing(case):
    Path("outage/report.txt").write_text("Atlas did not fail.")
    Path("bad.ttl").write_text("<urn:a> <urn:b> <urn:c> .\n<urn:a> oops .\n")
    before = case.read_bytes()
    for file in (case, "new.db"):
        with pytest.raises(InputError, match=r"bad\.ttl:2"), KnowledgeBase(file) as kb:
            kb.load("outage", "bad.ttl")
        with pytest.raises(InputError, match="nothing was loaded"):
            KnowledgeBase(file).remove("outage", "absent.txt")
    assert case.read_bytes() == before
    assert not Path("new.db").exists()


def test_a_store_needs_neither_its_files_nor_its_place(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    moved = case.rename(tmp_path / "odd ?#%20 name")
    shutil.rmtree(case.parent)
    kb = KnowledgeBase(moved)
    assert {step.source.file for step in kb.ask(QUESTION).proof if step.source} == {*BOTH}
    kb.remove("outage/assets.ttl")
    kb.remove(case.parent / "outage")
    assert held(moved) == []


def test_json_ld_keeps_the_contexts_that_it_names(case):
    data = (
        '{"@context": [\n"terms.json",\n{"n": "urn:n"}],\n"@id": "urn:a", "n": 1,\n"p": 2, "q": 3}'
    )
    Path("graph.jsonld").write_text(data)
    kb = KnowledgeBase(case)
    for iri in ("urn:old", "urn:new"):
        Path("terms.json").write_text(f'{{"@context":\n{{"p": "{iri}"}}}}')
        kb.load("graph.jsonld")
    Path("terms.json").unlink()
    answer = KnowledgeBase(case).explain("urn:a", "urn:new", "2")
    assert answer == kb.explain("urn:a", "urn:new", "2")
    assert str(answer.proof[0].source) == "graph.jsonld:5"
    assert [each.code for each in KnowledgeBase(case).validate()] == ["rdf/dropped"]
    assert unpack(case, "out")[0].read_text() == data


def test_a_project_that_is_copied_with_its_store_replaces_its_own_files(case, monkeypatch):
    monkeypatch.chdir(shutil.copytree(case.parent, case.parent.with_name("copy")))
    Path("outage/report.txt").write_text("Atlas did not fail.")
    Path("outage/assets.ttl").unlink()
    KnowledgeBase("case.db").load("outage")
    assert held("case.db") == ["outage/report.txt"]
    assert verdict("case.db", "Did Atlas fail?") == "no"


def test_another_file_of_the_same_name_replaces_nothing(case, tmp_path, monkeypatch):
    other = tmp_path / "outage" / "report.txt"
    other.parent.mkdir()
    other.write_text("Bo sang.")
    monkeypatch.chdir(tmp_path)
    KnowledgeBase(case).load("outage")
    assert held(case) == [str(other), *BOTH]
    KnowledgeBase(case).remove("outage/report.txt")
    assert held(case) == BOTH


def test_a_store_in_its_own_folder_is_not_a_source_and_skipped_files_are_remembered(case):
    Path("photo.png").touch()
    assert [each.source.file for each in KnowledgeBase(case).load(".")] == ["./photo.png"]
    assert [each.file for each in KnowledgeBase(case).validate()] == ["./photo.png"]


def test_a_reader_keeps_its_changes_to_itself_and_takes_up_those_of_others(case):
    before = case.read_bytes()
    Path("more.txt").write_text("Bo sang.")
    reader = KnowledgeBase(case, read_only=True)
    reader.load("more.txt", "outage/report.txt")
    reader.tell("Ann danced.")
    reader.remove("outage/assets.ttl")
    assert reader.ask("Did Bo sing?").verdict == "yes"
    assert (reader.refresh(), case.read_bytes()) == (False, before)
    writer = KnowledgeBase(case)
    writer.remove("outage")
    writer.tell("Cy left.")
    assert reader.ask("Did Cy leave?").verdict == "unknown"
    assert (reader.refresh(), reader.refresh()) == (True, False)
    answers = reader.check("Cy left. Bo sang. Ann danced. Atlas failed.")
    assert [each.verdict for each in answers] == ["yes"] * 4


def test_two_writers_keep_each_others_changes(case):
    first, second = KnowledgeBase(case), KnowledgeBase(case)
    first.tell("Bo sang.")
    second.tell("Ann danced.")
    first.remove("outage")
    assert [each.verdict for each in first.check("Bo sang. Ann danced.")] == ["yes", "yes"]


def test_a_reading_by_another_version_is_rebuilt_but_only_a_writer_saves_it(
    case, parsed, monkeypatch
):
    monkeypatch.setattr(store, "reader_version", lambda: "the next release")
    before = case.read_bytes()
    assert (verdict(case, QUESTION), len(parsed), case.read_bytes()) == ("yes", 2, before)
    KnowledgeBase(case).close()
    assert (verdict(case, QUESTION), len(parsed)) == ("yes", 4)


def test_a_damaged_reading_is_rebuilt(execute, case):
    execute(case, "UPDATE readings SET data = x'5b5d'")
    assert verdict(case, QUESTION) == "yes"


def test_a_damaged_source_is_named_and_can_be_added_again(execute, case):
    execute(case, "UPDATE contents SET data = x'00'")
    with pytest.raises(InputError, match=r"damaged: outage/assets\.ttl"):
        verdict(case, QUESTION)
    KnowledgeBase(case).load("outage")
    assert verdict(case, QUESTION) == "yes"


def test_the_first_format_still_opens(execute, tmp_path):
    old = tmp_path / "old.db"
    execute(old, Path(__file__).with_name("version-1.sql").read_text(encoding="utf-8"))
    kb = KnowledgeBase(old)
    assert kb.sources() == [
        *("case/assets.ttl", "case/places.ttl", "case/report.txt", "case/site.rules"),
        *("case/story.tml", "<told>"),
    ]
    proof = kb.ask("Did a server in England fail?").proof
    assert {"case/report.txt:1", "case/places.ttl:3", "<told>:1"} <= {
        str(step.source) for step in proof
    }
    assert kb.query("ASK { ?storm time:intervalDuring ?flood }").askAnswer
    assert {"file/skipped", "owl/import-missing"} <= {each.code for each in kb.validate()}
    kb.remove("case/assets.ttl")
    assert "case/places.ttl" not in held(old)


def test_originals_come_back_byte_for_byte_and_stay_in_their_folder(case):
    data = "Bo sang.\r\n".encode("utf-16")
    odd = os.fsdecode(b"caf\xe9.txt")
    for file in ("../up.txt", "up.txt", odd):
        Path(file).write_bytes(data)
    KnowledgeBase(case).load("../up.txt", "up.txt", odd)
    files = unpack(case, "out")
    assert [each.relative_to("out").as_posix() for each in files] == [
        *("up.txt", odd, *BOTH, "2-up.txt")
    ]
    assert files[0].read_bytes() == data
    with pytest.raises(InputError, match="new or empty"):
        unpack(case, "out")
