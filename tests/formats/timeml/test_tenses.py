import re

from reasoner.evidence import Standing
from reasoner.formats import timeml
from reasoner.formats.timeml import tenses
from reasoner.temporal import Relation

CREATION = '<TIMEX3 tid="t0" type="DATE" value="2024-03-01" functionInDocument="CREATION_TIME"/>'


def document(text, links=""):
    """A verb is written as word/TENSE or word/TENSE/ASPECT, and its word is its id."""

    def mark(verb):
        word, tense, aspect = verb.groups("NONE")
        return f'<EVENT eid="{word}" tense="{tense}" aspect="{aspect}">{word}</EVENT>'

    marked = re.sub(r"(\w+)/(\w+)(?:/(\w+))?", mark, text)
    whole = f"<TimeML><DCT>{CREATION}</DCT><TEXT>{marked}</TEXT>{links}</TimeML>"
    return timeml.loads(whole.encode(), "a.tml")


def assumed(*arguments):
    return [each.content for each in tenses.assumptions(*arguments)]


SHOP = "Lea rang/PAST the shop, but it had closed/PAST/PERFECTIVE."


def test_verbs_share_a_reference_time():
    assert assumed(document(SHOP)) == [
        ("rang", Relation.BEFORE, "t0"),
        ("closed", Relation.BEFORE, "t0"),
        ("rang", Relation.AFTER, "closed"),
    ]
    kinds = {(each.standing, each.rule) for each in tenses.assumptions(document(SHOP))}
    assert kinds == {(Standing.ASSUMED, "tense")}


def test_tense_yields_to_a_link():
    link = '<TLINK eventInstanceID="rang" relType="BEFORE" relatedToEventInstance="closed"/>'
    assert [second for _, _, second in assumed(document(SHOP, link))] == ["t0", "t0"]


def test_tense_yields_to_a_date():
    text = 'It opened/PAST in <TIMEX3 tid="t1" type="DATE" value="2030">2030</TIMEX3>.'
    link = '<TLINK eventInstanceID="opened" relType="IS_INCLUDED" relatedToTime="t1"/>'
    assert assumed(document(text, link)) == []


def test_a_context_has_a_reach():
    read = document("Lea rang/PAST. Nobody was there. It had closed/PAST/PERFECTIVE.")
    assert len(assumed(read)) == 2
    assert len(assumed(read, tenses.Context.DOCUMENT)) == 3


def test_quotations_and_participles_have_no_tense_of_the_documents():
    read = document('"It had closed/PAST/PERFECTIVE," Lea said/PAST, adding/PRESPART a sigh.')
    assert assumed(read) == [("said", Relation.BEFORE, "t0")]
