import math
from datetime import UTC, date, datetime, timedelta, timezone
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner.errors import InputError
from reasoner.temporal import Gap, Network, calendar, end, start
from reasoner.temporal.calendar.dates import read_date

DAY = 86_400


def midnight(day):
    return (day - date(1970, 1, 1)).days * DAY


@pytest.mark.parametrize(
    ("value", "first", "after"),
    [
        ("2024", "2024-01-01", "2025-01-01"),
        ("2024-02", "2024-02-01", "2024-03-01"),
        ("20240229", "2024-02-29", "2024-03-01"),
        ("2024-366", "2024-12-31", "2025-01-01"),
        ("2024-03-01T09", "2024-03-01T09:00:00", "2024-03-01T10:00:00"),
        ("2024-03-01 09:30", "2024-03-01T09:30:00", "2024-03-01T09:31:00"),
        ("2024-03-01-T9:30", "2024-03-01T09:30:00", "2024-03-01T09:31:00"),
        ("2024-03-01T09:XX", "2024-03-01T09:00:00", "2024-03-01T10:00:00"),
        ("2024-03-01T09:30:05.25", "2024-03-01T09:30:05.25", "2024-03-01T09:30:05.26"),
        ("2024-03-01T24:00:00", "2024-03-02", "2024-03-02T00:00:01"),
        ("20240301T0930+0530", "2024-03-01T04:00:00", "2024-03-01T04:01:00"),
        ("2024-03-01T09-05", "2024-03-01T14:00:00", "2024-03-01T15:00:00"),
        ("2024-05:00", "2024-01-01T05:00:00", "2025-01-01T05:00:00"),
        ("2024-05Z", "2024-05-01", "2024-06-01"),
        ("2020-W53", "2020-12-28", "2021-01-04"),
        ("2000-w7", "2000-02-14", "2000-02-21"),
        ("2024-W12-WE", "2024-03-22T16:00:00", "2024-03-25T06:00:00"),
        ("2024-W12-3TMO", "2024-03-20", "2024-03-20T13:00:00"),
        ("2024-03-01TNI", "2024-03-01", "2024-03-02T08:00:00"),
        ("2024-XX-XXTNI", "2024-01-01", "2025-01-01T08:00:00"),
        ("2024-SU", "2024-05-01", "2024-11-01"),
        ("2024-WI", "2023-11-01", "2025-05-01"),
        ("2024-Q3", "2023-07-17", "2025-09-16"),
        ("1998-12-XX", "1998-12-01", "1999-01-01"),
        ("1998-XX-15", "1998-01-01", "1999-01-01"),
        ("1998-WXX", "1997-12-29", "1999-01-04"),
        ("199", "1990-01-01", "2000-01-01"),
        ("199X-XX-XX", "1990-01-01", "2000-01-01"),
        ("19", "1900-01-01", "2000-01-01"),
        ("1", "1000-01-01", "2000-01-01"),
        ("BC0044-03-15", "-0043-03-15", "-0043-03-16"),
        ("-0043-03-15", "-0043-03-15", "-0043-03-16"),
        ("BC0001", "0000-01-01", "0001-01-01"),
        ("BC00", "-0098-01-01", "0001-01-01"),
        ("12345-06", "12345-06-01", "12345-07-01"),
    ],
)
def test_periods(value, first, after):
    found = [calendar.iso(each).removesuffix("T00:00:00") for each in calendar.period(value)]
    assert found == [first, after]


@pytest.mark.parametrize("value", ["XXXX-07", "XXXX-02-29", "XXXX-WXX-2TNI", "T12:00", "6:00"])
def test_a_value_with_no_year_is_valid_but_has_no_period(value):
    assert read_date(value).period is calendar.period(value) is None


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        ("2023-02-29", "no day 29 in that month"),
        ("XXXX-02-30", "no day 30"),
        ("2023-13", "no month 13"),
        ("2023-W53", "no week 53"),
        ("2023-W01-8", "no weekday 8"),
        ("2023-Q5", "no quarter 5"),
        ("2023-01-01T25", "no hour 25"),
        ("2023-01-01T24:01", "ends at 24:00"),
        ("2023-01-01T10:00+15:00", "no time zone"),
        ("2023-01T10", "needs a day"),
        ("BC0000", "no year 0"),
        ("98-02-13", "four digits"),
        ("199802", "four digits"),
        ("٢٠٢٣", "no known form"),
        ("9" * 5_000, "no known form"),
        ("", "no known form"),
    ],
    ids=lambda text: text[:24],
)
def test_invalid_dates(value, reason):
    with pytest.raises(InputError, match=reason):
        read_date(value)
    assert calendar.period(value) is None


@given(st.dates(max_value=date(9998, 1, 1)))
def test_days_and_weeks_agree_with_the_standard_library(day):
    expected = midnight(day), midnight(day) + DAY
    assert calendar.period(day.isoformat()) == expected
    assert calendar.period("{:04}-W{:02}-{}".format(*day.isocalendar())) == expected


@given(st.datetimes(datetime(2, 1, 1), datetime(9998, 1, 1)), st.integers(-14 * 60, 14 * 60))
def test_zones_agree_with_the_standard_library(moment, minutes):
    zoned = moment.replace(microsecond=0, tzinfo=timezone(timedelta(minutes=minutes)))
    found = calendar.period(zoned.isoformat()).start
    assert found == zoned.timestamp()
    assert calendar.iso(found) + "+00:00" == zoned.astimezone(UTC).isoformat()


@given(st.integers(-(10**17), 10**17))
def test_any_time_is_read_back(seconds):
    assert calendar.period(calendar.iso(seconds)).start == seconds


@given(st.lists(st.sampled_from([*"0129X-:+.TZWPQHMY", "2024", "BC", "WE", "NI", "KA"])))
def test_no_text_breaks_the_readers(pieces):
    period, duration = calendar.period("".join(pieces)), calendar.duration("".join(pieces))
    assert not period or period.start < period.end
    assert not duration or duration[0] <= duration[1]


@pytest.mark.parametrize(
    ("value", "least", "most"),
    [
        ("P3D", 3, 3),
        ("P2W", 14, 14),
        ("PT36H", 1.5, 1.5),
        ("P1DT720M", 1.5, 1.5),
        ("P5H60M", 0.25, 0.25),
        ("PT0,5S", Fraction(1, 2 * DAY), Fraction(1, 2 * DAY)),
        ("P1Q", 89, 92),
        ("P0.5Y", 181, 184),
        ("P1.5M", 42, 46.5),
        ("P1Y6M", 546, 550),
        ("P2DE", 7_304, 7_305),
        ("P1CE", 36_524, 36_525),
        ("P2L", 730_485, 730_485),
        ("-P1M", -31, -28),
        ("P1YXM", 365, math.inf),
        ("PXD", 0, math.inf),
        ("PT3NI", 0, math.inf),
    ],
)
def test_durations_in_days(value, least, most):
    assert calendar.duration(value) == (least * DAY, most * DAY)


@pytest.mark.parametrize("value", ["P", "PT", "P3", "P1DT", "PT1D", "3D", "P-1D", "2024"])
def test_what_is_no_duration(value):
    assert calendar.duration(value) is None


@given(st.integers(1, 9_000), st.integers(0, 11), st.integers(1, 40))
def test_months_fit_their_range(year, month, count):
    later = date(year + (month + count) // 12, (month + count) % 12 + 1, 1)
    least, most = calendar.duration(f"P{count}M")
    assert least <= midnight(later) - midnight(date(year, month + 1, 1)) <= most


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("1998", "no earlier than the start of 1998 and no later than the start of 1999"),
        ("BC0044-03", "the start of March 44 BCE and no later than the start of April 44 BCE"),
        ("0800-12-25T09:30", "09:30 on 25 December 800 CE and no later than 09:31 on 25"),
        ("MA65", "about 71.5 million years ago and no later than about 58.5 million years ago"),
    ],
)
def test_dates_pass_through_a_network_into_words(value, words):
    period = calendar.period(value)
    gap = Gap.dated(start("it"), *period)
    assert Network([gap]).bounds(start("it")) == period
    assert words in gap.describe()


def test_gaps_in_words():
    assert Gap.lasting("it", 0.5, 90_000).describe() == (
        "it lasts at least 0.5 seconds and at most 1 day 1 hour"
    )
    assert Gap.between(end("a"), start("b"), -DAY).describe() == (
        "the end of a is 1 day after the start of b"
    )
