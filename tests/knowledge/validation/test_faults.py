from reasoner.knowledge import validate


def test_validate_reports_an_impossible_date_in_owl_time(know, tmp_path):
    date = '"2023-02-30"^^<http://www.w3.org/2001/XMLSchema#date>'
    know("", f"ex:a a time:Instant ; time:inXSDDate {date} .")
    assert "time/invalid-value" in [each.code for each in validate([tmp_path])]


def test_a_timeline_says_which_links_it_could_not_use(know, timeml):
    kb = know("", "", story_tml=timeml("1 SIDEWAYS 2"))
    assert [each.code for each in kb.timeline().findings] == ["time/unknown-relation"]


def test_a_step_that_uses_a_guess_cites_the_sentence_behind_it(know):
    kb = know("The course began on 1 March 2024.\nThe course lasted seven days.\n")
    proof = kb.ask("Did the course last longer than 160 hours?").proof
    assert 2 in [proof[each].source.line for each in proof[-1].premises]
