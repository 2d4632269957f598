import pytest

from reasoner import KnowledgeBase
from reasoner.errors import InputError
from reasoner.formats import corrections

WHO = "Who restarted Atlas?"
SUBJECTS = "SELECT ?name { ?e a r:verb:restart ; r:subject/rdfs:label ?name }"


@pytest.fixture
def corrected(tmp_path):
    """Load a report with some lines about its one guess, for which ID stands."""
    (tmp_path / "report.txt").write_text("Ann Lee met Mary Ross. She restarted Atlas.")
    kb = KnowledgeBase()
    kb.load(tmp_path)
    [guess] = kb.ask(WHO).assumptions

    def load(lines, name="review"):
        (tmp_path / f"{name}.corrections").write_text(lines.replace("ID", guess.id))
        kb.load(tmp_path)
        return kb

    return load


def test_an_accepted_guess_holds_under_strict_and_cites_its_line(corrected):
    answer = corrected("# checked\naccept ID").ask(WHO, strict=True)
    [step] = [each for each in answer.proof if each.rule == "accepted"]
    assert (answer.values, answer.assumptions) == (["Ann Lee"], ())
    assert str(step.source).endswith("review.corrections:2")


def test_a_rejected_guess_gives_way_to_the_next_until_none_is_left(corrected):
    answer = corrected("reject ID").ask(WHO)
    assert answer.values == ["Mary Ross"]
    kb = corrected(f"reject ID\nreject {answer.assumptions[0].id}")
    assert not {"Ann Lee", "Mary Ross"} & {*kb.ask(WHO).values}
    assert kb.validate() == []


@pytest.mark.parametrize("words", ["Mary Ross", "“mary ross”", "Mary Ross restarted Atlas."])
def test_a_replacement_is_stated(corrected, words):
    kb = corrected(f"replace ID with {words}")
    assert kb.ask("Did Mary Ross restart Atlas?", strict=True).verdict == "yes"
    assert kb.ask("Did Ann Lee restart Atlas?").verdict == "unknown"
    names = {str(name) for (name,) in kb.query(SUBJECTS, assume=True)}
    assert "Mary Ross" in names
    assert "Ann Lee" not in names


def test_validate_finds_what_contradicts_an_accepted_guess(corrected):
    kb = corrected("accept ID")
    kb.tell("Ann Lee did not restart Atlas.")
    assert [e.code for e in kb.validate() if e.severity == "error"] == ["logic/contradiction"]


@pytest.mark.parametrize("line", ["reject pronoun-00000000", "replace ID with Bo"])
def test_a_line_that_matches_nothing_is_a_located_warning(corrected, line):
    [finding] = corrected(f"\n{line}").validate()
    assert (finding.code, finding.severity, finding.line) == ("correction/unmatched", "warning", 2)


def test_files_that_disagree_are_not_followed(corrected):
    corrected("accept ID", "first")
    kb = corrected("reject ID", "second")
    assert [each.code for each in kb.validate()] == ["correction/conflict"]
    assert [each.claim for each in kb.ask(WHO).assumptions] == ['"She" is "Ann Lee"']


def test_a_store_keeps_corrections(corrected, tmp_path):
    corrected("reject ID")
    with KnowledgeBase(tmp_path / ".case.db") as kb:
        kb.load(tmp_path)
    with KnowledgeBase(tmp_path / ".case.db") as kb:
        assert kb.ask(WHO).values == ["Mary Ross"]


def test_a_match_to_a_graph_can_be_accepted_or_rejected(tmp_path):
    question, kb = "Did a server in England fail before the audit?", KnowledgeBase()
    kb.load("examples/outage")
    ids = [each.id for each in kb.ask(question).assumptions]
    for action, strict, verdict in (("accept", True, "yes"), ("reject", False, "unknown")):
        (tmp_path / "a.corrections").write_text("\n".join(f"{action} {each}" for each in ids))
        kb.load(tmp_path)
        assert kb.ask(question, strict=strict).verdict == verdict


@pytest.mark.parametrize(
    ("line", "column"),
    [
        ("keep date-00000000", 1),
        ("accept it", 8),
        ("accept date-00000000 now", 22),
        ("replace date-00000000 by Bo", 23),
        ("replace date-00000000 with", 27),
        ("accept date-11111111", None),
    ],
)
def test_a_bad_line_is_located(line, column):
    with pytest.raises(InputError) as raised:
        corrections.loads(f"reject date-11111111\r\n{line}".encode("utf-16"), "a.corrections")
    assert (raised.value.line, raised.value.column) == (2, column)
