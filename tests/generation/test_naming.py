from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoner.generation import Thing
from reasoner.generation.names import name

XSD = "http://www.w3.org/2001/XMLSchema#"


def titled(title):
    return Thing(f"http://example.org/{title.replace(' ', '_')}", title)


@pytest.mark.parametrize(
    "expected",
    [
        *("the United Kingdom", "the Philippines", "the Bank of England", "the Royal Navy"),
        *("the Swiss franc", "the Wales national football team", "Harvard University"),
        *("Joan of Arc", "Henry V of England", "King of Prussia, Pennsylvania", "The Hague"),
    ],
)
def test_a_name_has_the_article_that_english_gives_it(expected):
    assert name(titled(expected.removeprefix("the "))) == expected


def test_only_an_encyclopedias_qualifier_is_dropped():
    assert name(titled("Mercury (planet)")) == "Mercury"
    assert name(titled("King of the Hill (film)")) == "King of the Hill"
    assert name(Thing("urn:p2", "Pump (spare)")) == "Pump (spare)"


@pytest.mark.parametrize(
    ("text", "datatype", "expected"),
    [
        ("-0043-03-15", f"{XSD}date", "15 March 44 BCE"),
        ("0800", f"{XSD}gYear", "800 CE"),
        ("--12-25", f"{XSD}gMonthDay", "25 December"),
        ("2023-02-29", f"{XSD}date", "2023-02-29"),
        ("2024-03-01T09:30:15+01:00", f"{XSD}dateTime", "1 March 2024 at 09:30:15 UTC+01:00"),
        ("P1Y2M", f"{XSD}duration", "1 year and 2 months"),
        ("1.0E5", "http://dbpedia.org/datatype/usDollar", "100,000 US dollars"),
        ("21", "http://dbpedia.org/datatype/degreeCelsius", "21 degrees Celsius"),
        ("NaN", f"{XSD}double", "NaN"),
        ("1.50", None, "1.50"),
        ("two\nlines", None, "two lines"),
    ],
)
def test_literals(text, datatype, expected):
    assert name(Thing(None, text, datatype=datatype)) == expected


@given(st.dates().filter(lambda day: day.year >= 1000))
def test_dates_agree_with_strftime(day):
    assert name(Thing(None, day.isoformat(), datatype=f"{XSD}date")) == f"{day.day} {day:%B %Y}"


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_no_number_is_rounded(number):
    words = name(Thing(None, repr(number), datatype=f"{XSD}double"))
    assert Decimal(words.replace(",", "")) == Decimal(repr(number))
