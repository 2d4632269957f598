import random
from itertools import combinations

import pytest

from reasoner.formats import timeml
from reasoner.measures import Tally


def read(text, links=""):
    """Links are such as "a<b c=d", between eids."""
    kinds = {"<": "BEFORE", ">": "AFTER", "=": "SIMULTANEOUS", "?": "VAGUE"}
    written = "".join(
        f'<TLINK eventInstanceID="{a}" relType="{kinds[how]}" relatedToEventInstance="{b}"/>'
        for a, how, b in links.split()
    )
    return timeml.loads(f"<TimeML><TEXT>{text}</TEXT>{written}</TimeML>".encode(), "a.tml")


def events(ids):
    return " ".join(f'<EVENT eid="{name}">word{place}</EVENT>' for place, name in enumerate(ids))


def awareness(gold, system):
    return timeml.compare(read(events("abcde"), gold), read(events("abcde"), system))[0][
        "awareness"
    ]


@pytest.mark.parametrize(
    ("gold", "system", "expected"),
    [
        ("a<b b<c", "a<b b<c a<c", (2, 2, 2, 2)),
        ("a<b b<c", "c>a", (1, 1, 0, 2)),
        ("a<b b<c", "a<b c<b", (1, 2, 1, 2)),
        ("a=b b<c", "b=a a<c", (2, 2, 2, 2)),
        ("a<b", "a?b c?d", (0, 0, 0, 1)),
        ("a<b b<c c<a", "a<b b<c c<a", (3, 3, 3, 3)),
        ("a<b d<e", "a<b b<a", (1, 2, 1, 2)),
    ],
)
def test_awareness(gold, system, expected):
    assert awareness(gold, system) == Tally(*expected)


@pytest.mark.parametrize("seed", range(20))
def test_awareness_of_orders_agrees_with_networkx(seed):
    import networkx

    rng = random.Random(seed)
    graphs = [
        networkx.DiGraph(rng.sample([*combinations(rng.sample("abcde", 5), 2)], 6)) for _ in "gs"
    ]
    gold, system = ({*networkx.transitive_reduction(each).edges} for each in graphs)
    by_gold, by_system = ({*networkx.transitive_closure(each).edges} for each in graphs)
    found = awareness(*(" ".join(map("<".join, each.edges)) for each in graphs))
    assert found == Tally(len(system & by_gold), len(system), len(gold & by_system), len(gold))


def test_mentions_are_matched_by_place_not_id():
    gold = read(events("abc"), "a<b b<c")
    tallies, notes = timeml.compare(
        gold, read("\n" + events("cba").replace("> <", ">\n\t<"), "c<b b<a")
    )
    assert {tally.f1 for tally in tallies.values()} == {1.0}
    assert notes == []
    assert timeml.compare(gold, read(events("cba"), "a<b b<c"))[0]["awareness"].f1 == 0


@pytest.mark.parametrize("heading", ["", "Some news: "])
def test_extents_and_attributes(heading):
    gold = read(
        'On <TIMEX3 tid="t1" type="DATE" value="2024-03-04">last Monday</TIMEX3> it '
        '<EVENT eid="a" class="STATE" tense="PAST">rained</EVENT> and '
        '<EVENT eid="b" class="STATE">blew</EVENT>.'
    )
    system = read(
        f'{heading}<EVENT eid="x">On</EVENT> last <TIMEX3 tid="t9" type="date" value="2024">Monday'
        '</TIMEX3> it <EVENT eid="b" class="OCCURRENCE" tense="PAST">rained</EVENT> and blew.'
    )
    tallies, notes = timeml.compare(gold, system)
    assert bool(notes) == bool(heading)
    assert {name: tally.f1 for name, tally in tallies.items()} == {
        "awareness": 1,
        **dict.fromkeys(["event", "event-strict", "event-tense", "event-aspect"], 0.5),
        **dict.fromkeys(["timex", "timex-type"], 1),
        **dict.fromkeys(["event-class", "timex-strict", "timex-value"], 0),
    }
