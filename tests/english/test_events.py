import pytest

from reasoner.english.events import Event, annotate
from reasoner.english.events.dependencies import analyse
from reasoner.english.segmentation.sentences import split


def annotated(text):
    return annotate(text, split(text), "2024-03-15")


def links(text):
    def name(end):
        if end is None:
            return "now"
        return end.word.form if isinstance(end, Event) else end.value

    return {f"{name(each.first)} {each.kind} {name(each.second)}" for each in annotated(text).links}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The explosion damaged the roof.", {"explosion": "OCCURRENCE", "damaged": "OCCURRENCE"}),
        ("She said that he wanted a car.", {"said": "REPORTING", "wanted": "I_STATE"}),
        ("They tried to leave.", {"tried": "I_ACTION", "leave": "OCCURRENCE"}),
        ("The pump failed.", {"failed": "OCCURRENCE"}),
        ("Bo stopped the car.", {"stopped": "OCCURRENCE"}),
        ("Bo stopped the search.", {"stopped": "ASPECTUAL", "search": "OCCURRENCE"}),
        ("He was ill.", {"ill": "STATE"}),
        ("The broken table is red.", {}),
        ("The kit includes a rope.", {}),
    ],
)
def test_events_and_their_classes(text, expected):
    assert {each.word.form: each.kind for each in annotated(text).events} == expected


@pytest.mark.parametrize(
    ("verbs", "expected"),
    [
        ("leaked", ("PAST", "NONE", "POS", None)),
        ("did not leak", ("PAST", "NONE", "NEG", None)),
        ("has never leaked", ("PRESENT", "PERFECTIVE", "NEG", None)),
        ("had been leaking", ("PAST", "PERFECTIVE_PROGRESSIVE", "POS", None)),
        ("is being drained", ("PRESENT", "PROGRESSIVE", "POS", None)),
        ("won't leak", ("FUTURE", "NONE", "NEG", None)),
        ("is going to leak", ("FUTURE", "NONE", "POS", None)),
        ("may have leaked", ("NONE", "PERFECTIVE", "POS", "may")),
        ("almost exploded", ("PAST", "NONE", "POS", "almost")),
        ("had to be drained", ("PAST", "NONE", "POS", "have to")),
        ("was not drained or cleaned", ("PAST", "NONE", "NEG", None)),
    ],
)
def test_auxiliaries_give_tense_aspect_polarity_and_modality(verbs, expected):
    assert {each.group for each in annotated(f"The tank {verbs}.").events} == {expected}


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("The strike began on Monday.", "began INITIATES strike"),
        ("The strike began on Monday.", "began IS_INCLUDED 2024-03-11"),
        ("The strike began on Monday and lasted three days.", "strike DURING P3D"),
        ("The vote was on 3 May 2020.", "vote IS_INCLUDED 2020-05-03"),
        ("We stopped working.", "stopped TERMINATES working"),
        ("Ana said that the pump failed.", "said EVIDENTIAL failed"),
        ("Ana denied that she had lied.", "denied NEG_EVIDENTIAL lied"),
        ("Ana knew that the pump had failed.", "knew FACTIVE failed"),
        ("They plan to replace it.", "plan MODAL replace"),
        ("She failed to call.", "failed COUNTER_FACTIVE call"),
        ("She did not manage to call.", "manage COUNTER_FACTIVE call"),
        ("If it rains, we will leave.", "rains CONDITIONAL leave"),
        ("Had it rained, we would have left.", "rained CONDITIONAL left"),
        ("The pump failed, according to Ana.", "according EVIDENTIAL failed"),
        ("He was accused of hiding the fault.", "accused MODAL hiding"),
        ("She called when Bo was sleeping.", "called IS_INCLUDED sleeping"),
        ("She left before the alarm rang.", "left BEFORE rang"),
        ("She left after the explosion.", "left AFTER explosion"),
        ("The alarm rang while Bo was sleeping.", "rang IS_INCLUDED sleeping"),
        ("Ana opened the valve and left.", "opened BEFORE left"),
        ("Ana sat down. Then the alarm rang.", "rang AFTER sat"),
        ("Lea rang the shop. It had closed.", "rang AFTER closed"),
        ("The ship will sail.", "sail AFTER now"),
        ("The engine has been running since 2019.", "running INCLUDES now"),
        ("A strike closed the port. The strike ended.", "strike IDENTITY strike"),
    ],
)
def test_a_link_is_found(text, link):
    assert link in links(text)


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("The strike began on Monday and lasted three days.", "began BEFORE lasted"),
        ("She paid by Friday.", "paid IS_INCLUDED 2024-03-15"),
        ("They stopped to rest.", "stopped TERMINATES rest"),
        ("She left because he was ill.", "left AFTER ill"),
        ("Ana sang. Bo danced.", "sang BEFORE danced"),
        ("Did the pump fail?", "fail BEFORE now"),
        ("A strike closed the port. The second strike ended.", "strike IDENTITY strike"),
    ],
)
def test_a_link_that_does_not_follow_is_not_made(text, link):
    assert link not in links(text)
    assert annotated(text).events


def test_a_sentence_too_long_for_the_grammar_is_still_a_forest():
    words = analyse("The pump failed and " * 60 + "we left.")
    assert sum(word.is_verb for word in words) > 50
    assert all([*word.lineage()][-1].head is None for word in words)
