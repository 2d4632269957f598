import random
from datetime import date, timedelta
from pathlib import Path

import pytest

from reasoner.english.segmentation.sentences import split
from reasoner.english.segmentation.tokens import tokenize
from reasoner.english.timex import find, find_all
from reasoner.resources import GRAMMARS
from reasoner.temporal.calendar.dates import read_date
from reasoner.temporal.calendar.durations import read_duration

FRIDAY = "2024-03-15"


def values(sentence, written=FRIDAY, tense=None, anchor=None):
    return " ".join(each.value for each in find(tokenize(sentence), written, tense, anchor))


def values_of_text(text, written=FRIDAY):
    sentences = [tokenize(text[start:end]) for start, end in split(text)]
    return " ".join(each.value for found in find_all(sentences, written) for each in found)


def table(rows):
    return [tuple(cell.strip() for cell in row.split("|")) for row in rows.strip().splitlines()]


ABSOLUTE = """
on the 3rd of June, 1999            | 1999-06-03
Tuesday, Mar. 5, 2024 at 10:30      | 2024-03-05T10:30
03-Mar-2024 or 13/04/2024           | 2024-03-03 2024-04-13
2024-03-02 14:32:10 UTC             | 2024-03-02T14:32:10Z
2024-03, 2024-W09                   | 2024-03 2024-W09
15 March 44 BC                      | BC0044-03-15
in nineteen eighty-four             | 1984
in 1066                             | 1066
Q3 2023 and the first half of 2022  | 2023-Q3 2022-H1
the winter of 1962                  | 1962-WI
the 1980s, the nineteenth century   | 198 18
Easter 2024, Good Friday 2000       | 2024-03-31 2000-04-21
Thanksgiving 2021                   | 2021-11-25
the last Monday in May 2021         | 2021-05-31
the evening of 4 July 1976          | 1976-07-04TEV
from 1936-43                        | 1936 1943
3-5 May 2020                        | 2020-05-03 2020-05-05
from November to February 2020      | 2019-11 2020-02
from 11 to 1 pm                     | XXXX-XX-XXT11:00 XXXX-XX-XXT13:00
at noon, at 12 am                   | XXXX-XX-XXT12:00 XXXX-XX-XXT00:00
a quarter past five in the evening  | XXXX-XX-XXT17:15
a quarter to midnight               | XXXX-XX-XXT23:45
9 p.m. EST, or 10:00 UTC-3          | XXXX-XX-XXT21:00-05:00 XXXX-XX-XXT10:00-03:00
an hour and a half                  | PT1H30M
two years and three months          | P2Y3M
one hundred and twenty days         | P120D
a fortnight, or two decades         | P2W P20Y
several weeks                       | PXW
half a dozen years, a quarter century | P6Y P25Y
in today's world, to this day       | PRESENT_REF PRESENT_REF
every other week, on Mondays        | P2W XXXX-WXX-1
It is checked daily.                | P1D
"""


@pytest.mark.parametrize(("words", "expected"), table(ABSOLUTE))
def test_what_needs_no_context(words, expected):
    assert values(words, written=None) == expected


RELATIVE = """
the day before yesterday | 2024-03-13       | XXXX-XX-XX
last night               | 2024-03-14TNI    | XXXX-XX-XXTNI
tomorrow at 3.30pm       | 2024-03-16T15:30 | XXXX-XX-XXT15:30
next Friday              | 2024-03-22       | XXXX-WXX-5
Tuesday last week        | 2024-03-05       | XXXX-WXX-2
last weekend             | 2024-W10-WE      | XXXX-WXX-WE
six months ago           | 2023-09          | XXXX-XX
in June last year        | 2023-06          | XXXX-06
last summer              | 2023-SU          | XXXX-SU
last Christmas           | 2023-12-25       | XXXX-12-25
in two years' time       | 2026             | XXXX
in '98                   | 1998             | XX98
"""


@pytest.mark.parametrize(("words", "dated", "undated"), table(RELATIVE))
def test_counting_from_the_writing_and_never_from_today(words, dated, undated):
    assert (values(words), values(words, written=None)) == (dated, undated)


ANAPHORIC = """
that day             | 2020-05-05T21:00 | 2020-05-05
the next morning     | 2020-12-31       | 2021-01-01TMO
four hours later     | 2020-05-05T21:00 | 2020-05-06T01:00
two years later      | 1990-03-04       | 1992
the following Monday | 2020-05-05       | 2020-05-11
the following March  | 1990-11          | 1991-03
the next day         | 1990             | XXXX-XX-XX
the next day         | XXXX-05-05       | XXXX-XX-XX
at noon              | 1990             | XXXX-XX-XXT12:00
"""


@pytest.mark.parametrize(("words", "anchor", "expected"), table(ANAPHORIC))
def test_counting_from_the_anchor(words, anchor, expected):
    assert values(words, anchor=anchor) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "May said that Jan may march.",
        "The 2000 employees paid $1999 for 1500 units in room 1984.",
        "A 25-year-old in his thirties won 3-1 in the second half.",
        "A second pump failed, and a quarter of the staff left as soon as a spring broke.",
        "He spent his last night in Rome, on the last day of the fair.",
        "Batch 1742001 ran version 1.2.2024.",
        "It was signed on 30 February 2023, or 2023-02-30T10:00.",
        "",
    ],
)
def test_what_is_no_time(sentence):
    assert values(sentence) == ""


def test_what_is_ambiguous_is_not_guessed():
    day, clock = find(tokenize("03/04/2024; on 1 May 2024 at five o'clock"), FRIDAY)
    assert (day.value, day.readings) == ("2024-XX-XX", ("2024-03-04", "2024-04-03"))
    assert clock.value == "2024-05-01TXX:00"
    assert clock.readings == ("2024-05-01T05:00", "2024-05-01T17:00")


def test_span_type_mod_and_basis():
    tokens = tokenize("In the mid-1990s, early last year, on Monday and that night, at least a day")
    assert [
        (tokens[each.first].text, tokens[each.last].text, each.type, each.mod, each.basis)
        for each in find(tokens, FRIDAY)
    ] == [
        ("the", "1990s", "DATE", "MID", "absolute"),
        ("early", "year", "DATE", "START", "writing"),
        ("Monday", "Monday", "DATE", None, "tense"),
        ("that", "night", "TIME", None, "anaphoric"),
        ("at", "day", "DURATION", "EQUAL_OR_MORE", "absolute"),
    ]


TEXTS = """
The pump failed on Monday. It will be replaced on Monday.   | 2024-03-11 2024-03-18
Bo said on Tuesday that the plant will close in January.    | 2024-03-12 2025-01
The audit is due on Wednesday.                              | 2024-03-20
She moved to Leeds in 1950. In June she married.            | 1950 1950-06
It closed today. It opened in 1950. It flooded in January.  | 2024-03-15 1950 2024-01
It closed today. Bo came in May 1990 and left in June.      | 2024-03-15 1990-05 1990-06
The shop opens at noon.                                     | XXXX-XX-XXT12:00
The trial begins on Monday.                                 | 2024-03-18
The minister is to visit Paris on Monday.                   | 2024-03-18
They agreed to meet again in June.                          | 2024-06
They agreed on Monday to meet again.                        | 2024-03-11
The court set a hearing for June 11.                        | 2024-06-11
Tuesday's fire will cost millions.                          | 2024-03-12
He is wanted for the Sept. 3 robbery of a bank.             | 2023-09-03
He was arrested in April.                                   | 2023-04
It sank at 10:45 a.m. (0745 GMT) on Tuesday. | 2024-03-12T10:45 2024-03-12T07:45Z 2024-03-12
The 1996 law was struck down in January.                    | 1996 2024-01
The May 3, 1996 ruling was upheld on Tuesday.               | 1996-05-03 2024-03-12
Bo left. Three days later Ann did.                          | P3D
"""


@pytest.mark.parametrize(("text", "expected"), table(TEXTS))
def test_a_text_gives_its_own_tenses_and_anchors(text, expected):
    assert values_of_text(text) == expected


NEWS = table(Path(__file__).with_name("newswire.txt").read_text("utf-8"))


@pytest.mark.parametrize(("text", "expected"), NEWS)
def test_news_written_on_a_wednesday(text, expected):
    assert values_of_text(text, "2019-10-16") == expected


def test_a_dateline_stands_in_for_an_unknown_date_of_writing():
    text = "March 25, 2008. The torch was lit on Monday. It leaves tomorrow."
    assert values_of_text(text, None) == "2008-03-25 2008-03-24 2008-03-26"


def test_days_agree_with_the_standard_library():
    chance = random.Random(1)
    for _ in range(200):
        today = date(1900, 1, 1) + timedelta(chance.randrange(70_000))
        gap = chance.randrange(1, 7)
        before, after = today - timedelta(gap), today + timedelta(gap)
        form = chance.choice(["%d %B %Y", "%A, %B %d, %Y", "%Y-%m-%d", "%d %b %Y", "%Y/%m/%d"])
        assert values(f"on {today:{form}}", None) == str(today)
        assert values(f"{gap} days ago", str(today)) == str(before)
        assert values(f"on {before:%A}", str(today), "past") == str(before)
        assert values(f"on {after:%d %B}", str(today), "future") == str(after)


def test_any_jumble_gives_ordered_spans_and_values_that_can_be_read():
    chance = random.Random(2)
    grammar = (GRAMMARS / "times.toml").read_text("utf-8").split("[shapes]")[0]
    rows = [row.split() for row in grammar.splitlines() if not row.startswith("#")]
    figures = "1 12 31 1999 0 5:30 2.5 3rd - , March Monday days year ago 999999999 1/2/03"
    for _ in range(1500):
        words = [word.strip("()?|") for word in chance.choice(rows) if word[0] not in "{[]!"]
        words = [chance.choice(figures.split()) if "<" in word else word for word in words]
        written, anchor = (chance.choice([None, FRIDAY, "9999-12-31", "0001"]) for _ in "12")
        last = -1
        for each in find(tokenize(" ".join(words)), written, "past", anchor):
            assert last < each.first <= each.last
            last = each.last
            if not each.value.endswith("_REF"):
                (read_duration if each.value[0] == "P" else read_date)(each.value)
