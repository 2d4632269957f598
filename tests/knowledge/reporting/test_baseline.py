import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity, Source
from reasoner.knowledge import validate
from reasoner.knowledge.reporting import Baseline, Selection

BAKERY = Path(__file__).parents[3] / "examples" / "timeml" / "bakery.tml"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "repo" / "data").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "repo")


def fault(file="data/a.tml", line=1, message="bad", code="time/self-link", quoting=()):
    related = tuple(Source(file, line, 1, text) for text in quoting)
    return Finding(code, Severity.WARNING, message, file, line, 1, related)


def lines(findings):
    return "".join(json.dumps(each.to_json(), ensure_ascii=False) + "\n" for each in findings)


def baseline(findings, file="base.jsonl"):
    Path(file).write_text(lines(findings), encoding="utf-8")
    return Baseline(file)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tml", BAKERY.read_text(encoding="utf-8").partition("?>")[2]),
        ("a.tml", '<TimeML>\n<EVENT eid="e1">a</EVENT>\n<EVENT eid="e1">b</EVENT></TimeML>'),
        ("a.tml", "<TimeML>\n<TEXT>\n</TimeML>"),
        ("a.txt", "Bo sang.\nBo did not sing.\n"),
        ("a.csp", "2 #n\n0 1 ( < )\n1 2 ( < )\n0 2 ( > )\n.\n"),
        ("a.ttl", "@prefix : <http://www.w3.org/2002/07/owl#> .\n[] a :Nothing ; :imports <b> ."),
    ],
)
def test_real_findings_survive_moved_lines_in_another_checkout(name, content, monkeypatch):
    Path("data", name).write_text(content, encoding="utf-8")
    before = [*validate([Path("data").absolute()])]
    baseline(before)
    Path("data", name).write_text("\n\n" + content, encoding="utf-8")
    monkeypatch.chdir("..")
    shutil.move("repo", "elsewhere")
    monkeypatch.chdir("elsewhere")
    known = Baseline("base.jsonl")
    assert [*known.filter(validate(["./data/"]))] == []
    assert (known.hidden, known.gone(["data"])) == (len(before), []) != (0, [])


@given(*[st.lists(st.tuples(st.sampled_from("ab"), st.integers(1, 4), st.sampled_from("xy")))] * 2)
def test_repeats_are_counted_as_in_a_multiset(old, now):
    def counts(findings):
        return Counter((each.file, each.message) for each in findings)

    old, now = ([fault(*each) for each in some] for some in (old, now))
    known = baseline(old)
    assert counts(known.filter(now)) == counts(now) - counts(old)
    assert counts(known.gone()) == counts(old) - counts(now)
    assert known.hidden == (counts(old) & counts(now)).total()


def test_the_repeat_that_is_new_is_the_one_shown():
    assert [*baseline([fault(line=9)]).filter([fault(line=2), fault(line=9)])] == [fault(line=2)]


def test_a_renumbered_unit_is_known_by_its_words():
    known = baseline([fault(message='unit 1.4 "the dog" is odd')])
    other, same = (fault(message=f'unit 1.7 "the {word}" is odd') for word in ("cat", "dog"))
    assert [*known.filter([other, same])] == [other]


def test_the_same_message_about_other_words_is_new():
    other = fault(quoting=["Al sang."])
    assert [*baseline([fault(quoting=["Bo sang."])]).filter([other])] == [other]


@pytest.mark.parametrize(
    ("message", "quoting", "is_new"),
    [("odd", "", False), ("odd (and 1 more like it)", "b", False), ("odd", "abc", True)],
)
def test_a_tally_may_shrink_but_not_grow(message, quoting, is_new):
    known = baseline([fault(message="odd (and 2 more like it)", quoting="ab")])
    assert any(known.filter([fault(message=message, quoting=quoting)])) is is_new


@pytest.mark.parametrize(
    ("recorded", "is_same"),
    [
        ("./data//a.tml", True),
        ("..\\repo\\data\\a.tml", True),
        ("C:\\work\\data\\a.tml", True),
        ("a.tml", True),
        ("test/a.tml", False),
        ("/ci/test/a.tml", False),
        ("data/b.tml", False),
        ("\0", False),
        ("", False),
    ],
)
def test_spellings_of_a_path(recorded, is_same):
    Path("data/a.tml").touch()
    assert any(baseline([fault(recorded)]).filter([fault()])) is not is_same


def test_accents_may_be_composed_or_not():
    known = baseline([fault("e\u0301.tml", message="Zoe\u0308")])
    assert not any(known.filter([fault("é.tml", message="Zoë")]))


def test_a_copy_is_not_taken_for_a_file_that_is_still_there():
    Path("a.tml").touch()
    assert [*baseline([fault("a.tml")]).filter([fault()])] == [fault()]


def test_a_path_is_tried_from_the_baselines_folder(monkeypatch):
    Path("data/a.tml").touch()
    baseline([fault()])
    monkeypatch.chdir("data")
    assert not any(Baseline("../base.jsonl").filter([fault("a.tml")]))


def test_only_what_was_looked_for_is_gone():
    Path("data/a.tml").touch()
    mended, deleted = fault(), fault("data/deleted.tml")
    known = baseline([mended, deleted, fault("test/b.tml"), fault(code="text/unread")])
    assert known.gone(["data"], Selection("time")) == [mended, deleted]


@pytest.mark.parametrize("console", ["utf-8", "cp437", "cp850"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_baseline_saved_by_powershell(console, encoding):
    finding = fault("data/é.tml", message="Zoë’s “x”\u2028y")
    text = lines([finding]).encode().decode(console).replace("\n", "\r\n")
    Path("base.jsonl").write_bytes(text.encode(encoding))
    assert not any(Baseline("base.jsonl").filter([finding]))


@pytest.mark.parametrize("line", ["{", "[]", "3", '{"code": 1}', "a.tml:1: error", "[" * 9999])
def test_a_broken_baseline_is_a_located_error(line):
    Path("base.jsonl").write_text(lines([fault()]) + line)
    with pytest.raises(InputError, match=r"base\.jsonl:2: this line of the baseline is no finding"):
        Baseline("base.jsonl")
