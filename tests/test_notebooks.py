import re
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path

import pytest
from lxml import etree, html

from reasoner import Answer, KnowledgeBase, Verdict, logic
from reasoner.evidence import Source, Step, Unread
from reasoner.knowledge.timeline import drawing
from reasoner.temporal import Constraint, Gap, Network, Relation, start

OUTAGE = Path(__file__).parents[1] / "examples" / "outage"
STORM = [
    Constraint("the failure", Relation.DURING, "the storm"),
    Constraint("the audit", Relation.AFTER, "the storm"),
]


@pytest.fixture(scope="module")
def outage():
    kb = KnowledgeBase()
    kb.load(OUTAGE)
    return kb


def rows(thing):
    page = html.fromstring(thing._repr_html_())
    return [[cell.text_content() for cell in row] for row in page.iter("tr")]


def shapes(thing, tag, kind=None):
    root = etree.fromstring(thing._repr_svg_())
    return [each for each in root.iter(f"{{*}}{tag}") if kind in (None, each.get("class"))]


def words(thing, kind=None):
    return [each.text for each in shapes(thing, "text", kind) if each.text]


def test_an_answer_shows_each_step_with_its_source_and_then_the_assumptions(outage):
    answer = outage.ask("Did a server in England fail before the audit?")
    *steps, assumption = rows(answer)
    assert [row[0] for row in steps] == [str(n) for n in range(1, len(answer.proof) + 1)]
    assert ["Atlas is located in Leeds ex:locatedIn ex:leeds .", "", "assets.ttl:9"] in [
        row[1:] for row in steps
    ]
    assert assumption[:2] == ['"in" means ex:locatedIn', answer.assumptions[0].id]


def test_an_answer_shows_its_reason_its_countermodel_and_what_was_not_read():
    unread = [Unread(Source("a.txt", n, text="Hm so"), "no parse", n == 2) for n in (1, 2)]
    answer = Answer(Verdict.UNKNOWN, "nearly", unread=(*unread,), countermodel=("Bo is rich.",))
    assert rows(answer) == [["Bo is rich."], ["no parse Hm so", "a.txt:2"]]
    assert "<p>nearly</p>" in answer._repr_html_()


def test_a_long_proof_says_how_much_is_left_out():
    answer = Answer(Verdict.YES, proof=(Step("p", "stated"),) * 250)
    assert len(rows(answer)) == 200
    assert "and 50 more" in answer._repr_html_()


def test_a_derived_statement_shows_its_proof():
    last = rows(Network(STORM).explain("the failure", "the audit"))[-1]
    assert last == ["3", "the failure is before the audit", "from 1, 2: during, then before", ""]


def test_a_finding_shows_what_it_cites():
    kb = KnowledgeBase()
    kb.tell("Bo sang.\nBo did not sing.")
    (finding,) = (each for each in kb.validate() if each.severity == "error")
    assert rows(finding) == [["Bo sang.", "<told>:1"], ["Bo did not sing.", "<told>:2"]]


def test_boxes_are_nested_and_a_term_without_one_is_left_as_text():
    term = logic.loads("[ | [x | pilot(x)] → ¬[ | fly(x)]]")
    assert words(term) == ["x", "pilot(x)", "→", "¬", "fly(x)"]
    *inner, outer = (int(each.get("width")) for each in shapes(term, "rect", "frame"))
    assert len(inner) == 2
    assert sum(inner) < outer
    assert logic.loads("∃x. pilot(x)")._repr_svg_() is None


def test_the_bars_of_a_network_satisfy_its_facts():
    dated = Gap.dated(start("the audit"), date(2024, 3, 1))
    network = Network([*STORM, dated, Gap.lasting("the storm", timedelta(hours=3))])
    extents = (
        (x := float(each.get("x")), x + float(each.get("width")))
        for each in shapes(network, "rect", "bar")
    )
    bars = dict(zip(words(network, "name"), extents, strict=True))
    for first, relation, second in STORM:
        assert Relation.between(bars[first], bars[second]) is relation
    assert len(words(network, "fact")) == 4


def test_an_inconsistent_network_shows_a_conflict_and_no_bars():
    conflict = [*STORM, Constraint("the audit", Relation.BEFORE, "the failure")]
    network = Network([Constraint("dawn", Relation.MEETS, "day"), *conflict])
    assert set(words(network, "conflict")) == {each.describe() for each in conflict}
    assert words(network, "fact") == ["dawn meets day"]
    assert not shapes(network, "rect", "bar")


@pytest.mark.parametrize(
    ("count", "heading"),
    [
        (0, "0 facts"),
        (40, "40 facts, consistent (10 more not drawn)"),
        (300, "300 facts (270 more not drawn)"),
    ],
)
def test_a_network_says_how_much_is_left_out(count, heading):
    chain = (Constraint(a, Relation.BEFORE, b) for a, b in pairwise(range(count + 1)))
    assert words(Network(chain), "heading") == [heading]


def test_a_timeline_says_how_much_is_left_out(outage, monkeypatch):
    timeline = outage.timeline()
    assert timeline._repr_svg_() == timeline.to_svg()
    monkeypatch.setattr(drawing, "MOST_IN_A_NOTEBOOK", len(timeline) - 2)
    assert len(words(timeline, "label")) == len(timeline) - 2
    assert "later events not drawn: 2" in words(timeline)[-1]


def test_no_style_reaches_the_rest_of_the_notebook(outage):
    pictures = {
        ".timeline": outage.timeline()._repr_svg_(),
        ".network": Network(STORM)._repr_svg_(),
        ".drs": logic.loads("[x | pilot(x)]")._repr_svg_(),
        ".reasoner": Answer(Verdict.NO)._repr_html_(),
    }
    for scope, picture in pictures.items():
        style = re.search("<style>(.*)</style>", picture, re.DOTALL)[1]
        selectors = ",".join(re.findall(r"([^{}]+)\{[^{}]*\}", style)).split(",")
        assert all(each.strip().startswith(scope) for each in selectors)
