from pathlib import Path

import pytest

from reasoner.formats import timeml

HARBOUR = (Path(__file__).parents[3] / "examples/timeml/harbour.tml").read_text()
ALINK = '<ALINK lid="l9" relType="INITIATES" eventInstanceID="ei1" relatedToEventInstance="ei2"/>'


def findings(old, new):
    text = HARBOUR.replace("</TimeML>", f"{ALINK}\n</TimeML>")
    assert old in text
    return timeml.validate(timeml.loads(text.replace(old, new).encode(), "a.tml"))


@pytest.mark.parametrize(
    ("old", "new", "expected", "words"),
    [
        ('"REPORTING"', '"REPORTNG"', "8 error unknown-value", "did you mean REPORTING?"),
        ('pos="NOUN"', 'pos="X"', "11 error unknown-value", "use one of ADJECTIVE,"),
        ('"AFTER"', '"AFTR"', "17 error unknown-relation", "did you mean AFTER?"),
        ("INITIATES", "STARTS", "21 error unknown-relation", "of ALINK"),
        ('"AFTER"', '"OVERLAP-OR-AFTER"', "17 warning foreign-relation", "TempEval-1"),
        ('"AFTER"', '"none"', "17 warning untyped-link", "no relation"),
        (' relType="AFTER"', "", "17 warning untyped-link", "no relation"),
        (' class="REPORTING"', "", "8 warning missing-attribute", "EVENT needs class"),
        (' tense="PAST"', "", "10 info missing-attribute", "(and 3 more like it)"),
        (' relType="INITIATES"', "", "21 error missing-attribute", "ALINK needs relType"),
        ('"t1" ', '"t1" anchorTimeId="t0" ', "6 warning unknown-attribute", "anchorTimeID?"),
        ('"t1" ', '"t1" anchorTimeID="t7" ', "6 error dangling-id", "t7"),
        ('"t1" ', '"t1" endPoint="t7" ', "6 error dangling-id", "endPoint"),
        ('"t1" ', '"t1" valueFromFunction="tf1" ', "6 error dangling-id", "tf1"),
        ('"t1" ', '"t1" beginPoint="e1" ', "6 warning wrong-kind", "the id of an EVENT"),
        ('"l3" ', '"l3" signalID="s1" ', "17 error dangling-id", "s1"),
        ('"l3" ', '"l3" relatedToTime="t0" ', "17 error ambiguous-link", "same end"),
        ('relatedToTime="t0"', 'relatedToTime="ei3"', "18 warning wrong-kind", "TIMEX3"),
        (
            'subordinatedEventInstance="ei5"',
            'subordinatedEventInstance="t1"',
            "20 warning wrong-kind",
            "t1",
        ),
        (
            '"INITIATES" eventInstanceID="ei1"',
            '"INITIATES" eventInstanceID="ei8"',
            "21 error dangling-id",
            "ei8",
        ),
        (
            '"INITIATES" eventInstanceID="ei1"',
            '"INITIATES" eventInstanceID="ei2"',
            "21 warning self-link",
            "ei2",
        ),
        ('lid="l9"', 'lid="l1"', "21 warning duplicate-id", "line 15"),
        ('lid="l9"', 'lid="link9"', "21 info id-form", '"l" and a number'),
        ("After", "<SIGNAL>After</SIGNAL>", "7 error missing-attribute", "SIGNAL needs sid"),
    ],
)
def test_one_fault_is_one_finding(old, new, expected, words):
    (found,) = findings(old, new)
    assert f"{found.line} {found.severity} {found.code.removeprefix('time/')}" == expected
    assert words in found.message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"REPORTING"', '" reporting" comment="sure" xml:lang="en"'),
        ("After", '<SIGNAL sid="s1">After</SIGNAL>'),
        ('"t1" ', '"t1" anchorTimeID="t0" '),
    ],
)
def test_what_is_allowed(old, new):
    assert findings(old, new) == []
