import pytest

from reasoner import InputError
from reasoner.knowledge import validate


def summary(findings):
    return [(each.code, [source.line for source in each.related]) for each in findings]


def test_a_contradiction_cites_what_it_needs_and_no_more(know):
    kb = know("Bo is a pilot.\nAl is a cook.\nNo pilot is a cook.\nBo is a cook.\n")
    assert summary(kb.validate()) == [("logic/contradiction", [1, 3, 4])]


def test_files_conflict_only_together(know, tmp_path):
    graph = """ex:a a ex:Server ; rdfs:label "Atlas" .
               ex:Router rdfs:label "router" ; owl:disjointWith ex:Server ."""
    know("Atlas is a router.", graph)
    assert list(validate([tmp_path])) == []
    [finding] = validate([tmp_path], together=True)
    assert finding.code == "logic/contradiction"
    assert {each.file[-3:] for each in finding.related} == {"ttl", "txt"}


def test_each_conflict_is_reported_once_in_its_own_family(know, timeml):
    graph = """ex:a a ex:Server, ex:Router . ex:Router owl:disjointWith ex:Server .
               ex:Server rdfs:label "server" . ex:p time:intervalBefore ex:p ."""
    kb = know("Bo is a server.", graph, story_tml=timeml("1 BEFORE 2", "2 BEFORE 1"))
    assert summary(each for each in kb.validate() if each.severity == "error") == [
        ("owl/inconsistent", [2]),
        ("time/inconsistent", [3]),
        ("time/inconsistent", [5, 6]),
    ]


def test_a_bad_file_does_not_stop_the_rest(tmp_path):
    files = {"a.ttl": "(", "b.xml": "<root/>", "c.pdf": "", "d.txt": "Of the whether than the."}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    assert [(each.code, each.severity) for each in validate([tmp_path])] == [
        ("file/malformed", "error"),
        ("file/unsupported", "error"),
        ("file/skipped", "warning"),
        ("text/unread", "warning"),
    ]


def test_a_missing_path_is_no_finding(tmp_path):
    with pytest.raises(InputError, match="nowhere"):
        list(validate([tmp_path, tmp_path / "nowhere"]))


def test_a_missing_path_does_not_stop_the_rest_from_being_checked(tmp_path):
    (tmp_path / "a.txt").write_text("Bo is a cook. Bo is not a cook.")
    findings = validate([tmp_path / "nowhere", tmp_path / "a.txt"])
    assert next(findings).code == "logic/contradiction"
    with pytest.raises(InputError, match="nowhere"):
        next(findings)
