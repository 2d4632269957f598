import pytest

from reasoner.english.dates import find, period
from reasoner.english.segmentation.tokens import tokenize

DAY = 86_400


@pytest.mark.parametrize(
    ("words", "days"),
    [("2020", 366), ("February 2021", 28), ("December 1999", 31), ("2021-05-03", 1)],
)
def test_length(words, days):
    assert period(words).end - period(words).start == days * DAY


def test_times_of_day_leave_the_day_open():
    assert period("6 PM") == period("18:00")
    assert (period("12:30 am").start, period("12:30 am").lacks) == (1800, "day")


@pytest.mark.parametrize("words", ["1742016", "31 April 2020", "25:00", "12", "May"])
def test_what_is_no_date(words):
    assert period(words) is None


def test_the_longest_date_is_found():
    assert list(find(tokenize("On March 14, 2023, it rained."))) == [(1, 4)]
