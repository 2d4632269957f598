"""The values of literals, after OWL 2 Structural Specification, section 4, and XSD 1.1 Part 2.

A value is a tuple that starts with the name of its value space. OWL compares values by identity,
not by XSD's equality: 0.0 is not -0.0, NaN is NaN, and one instant in two time zones is two values.
"""

from __future__ import annotations

import base64
import calendar
import ctypes
import math
import re
from collections.abc import Callable, Collection, Hashable, Mapping
from decimal import Context, Decimal, Inexact
from fractions import Fraction
from functools import cache, partial
from typing import Any, NamedTuple, TypeAlias
from xml.etree import ElementTree

from reasoner.rdf import OWL, RDF, RDFS, XSD, Term, is_literal, shorten, value

_Value: TypeAlias = tuple[Any, ...]

_LONGEST_QUOTE = 60

_INTEGER = "[+-]?[0-9]+"
_DECIMAL = r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)"
_FLOATING = f"{_DECIMAL}([Ee]{_INTEGER})?|[+-]?INF|NaN"
_INTEGER_BOUNDS = {
    "integer": (-math.inf, math.inf),
    "nonNegativeInteger": (0, math.inf),
    "positiveInteger": (1, math.inf),
    "nonPositiveInteger": (-math.inf, 0),
    "negativeInteger": (-math.inf, -1),
    **{
        name: (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)
        for name, bits in (("long", 64), ("int", 32), ("short", 16), ("byte", 8))
    },
    **{
        f"unsigned{name}": (0, 2**bits - 1)
        for name, bits in (("Long", 64), ("Int", 32), ("Short", 16), ("Byte", 8))
    },
}

_ANYTHING = "(?s).*"
_LANGUAGE = "[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*"
_NAME_START = (
    r"A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f"
    r"\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff"
)
_NAME_PART = rf"{_NAME_START}0-9.\xb7\u0300-\u036f\u203f\u2040\-"
_STRING_FORMS = {
    "string": _ANYTHING,
    "normalizedString": r"[^\t\n\r]*",
    "token": r"([^\t\n\r ]+( [^\t\n\r ]+)*)?",
    "language": _LANGUAGE,
    "Name": f"[:{_NAME_START}][:{_NAME_PART}]*",
    "NCName": f"[{_NAME_START}][{_NAME_PART}]*",
    "NMTOKEN": f"[:{_NAME_PART}]+",
}
_BASE64 = (
    "(([A-Za-z0-9+/] ?){4})*"
    "(([A-Za-z0-9+/] ?){2}[AEIMQUYcgkosw048] ?=|[A-Za-z0-9+/] ?[AQgw] ?= ?=)?(?<! )"
)

_YEAR = "(?P<year>-?([1-9][0-9]{3,}|0[0-9]{3}))"
_MONTH = "(?P<month>0[1-9]|1[0-2])"
_DAY = "(?P<day>0[1-9]|[12][0-9]|3[01])"
_CLOCK = r"(?P<clock>([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]+)?|24:00:00(\.0+)?)"
_ZONE = "(?P<zone>Z|[+-]((0[0-9]|1[0-3]):[0-5][0-9]|14:00))"
_MOMENT_FORMS = {
    "dateTime": f"{_YEAR}-{_MONTH}-{_DAY}T{_CLOCK}",
    "date": f"{_YEAR}-{_MONTH}-{_DAY}",
    "time": _CLOCK,
    "gYear": _YEAR,
    "gYearMonth": f"{_YEAR}-{_MONTH}",
    "gMonth": f"--{_MONTH}",
    "gMonthDay": f"--{_MONTH}-{_DAY}",
    "gDay": f"---{_DAY}",
}
_LEAP_YEAR = 2000

_YEARS_MONTHS = "((?P<years>[0-9]+)Y)?((?P<months>[0-9]+)M)?"
_DAYS_TIME = (
    "((?P<days>[0-9]+)D)?(T(?=.)((?P<hours>[0-9]+)H)?((?P<minutes>[0-9]+)M)?"
    r"((?P<seconds>[0-9]+(\.[0-9]*)?|\.[0-9]+)S)?)?"
)


class IllTypedError(ValueError):
    """A literal's text is not one that its datatype allows."""


class _Datatype(NamedTuple):
    form: str
    """A regular expression for the texts that it allows."""
    read: Callable[[re.Match[str]], _Value]
    contains: Callable[[Any], bool]


def are_equal(one: Term, other: Term) -> bool:
    """Whether two literals are known to have one value."""
    return (found := known_value(one)) is not None and found == known_value(other)


def known_value(term: Term) -> Hashable | None:
    """Like `value_of`, but None for a resource or an ill-typed literal too."""
    try:
        return value_of(term) if is_literal(term) else None
    except IllTypedError:
        return None


def value_of(literal: Term) -> Hashable | None:
    """A key that is equal for two literals just if they are one data value.

    It is None if the datatype is unknown. An ill-typed literal raises IllTypedError.

    >>> value_of(f'"01"^^{XSD.int}') == value_of(f'"1.0"^^{XSD.decimal}')
    True
    >>> value_of(f'"1"^^{XSD.int}') == value_of(f'"1"^^{XSD.double}')
    False
    """
    quoted, _, suffix = literal.rpartition('"')
    text = value(literal) if "\\" in quoted else quoted[1:]
    if not suffix.startswith("^^"):
        return "text", text, suffix[1:].lower()
    name = suffix[2:]
    if (datatype := _DATATYPES.get(name)) is None:
        return None
    try:
        match = _compiled(datatype.form).fullmatch(text)
        if match and datatype.contains(found := datatype.read(match)):
            return found
    except (ValueError, ElementTree.ParseError):
        pass
    shown = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
    raise IllTypedError(f'"{shown}" is not a valid {shorten(name)}')


@cache
def _compiled(form: str) -> re.Pattern[str]:
    return re.compile(form)


def _in(space: str) -> Callable[[_Value], bool]:
    return lambda found: found[0] == space


def _decimal(match: re.Match[str]) -> _Value:
    return "number", Decimal(match[0])


def _rational(match: re.Match[str]) -> _Value:
    """A Decimal if the quotient has an end, and otherwise a Fraction."""
    above, below = map(Decimal, match[0].split("/"))
    try:
        return "number", Context(prec=4 * len(match[0]), traps=[Inexact]).divide(above, below)
    except Inexact:
        return "number", Fraction(above) / Fraction(below)


def _is_rational(found: _Value) -> bool:
    return found[0] == "number" and isinstance(found[1], Decimal | Fraction)


def _is_decimal(found: _Value) -> bool:
    return found[0] == "number" and isinstance(found[1], Decimal)


def _is_integer(low: float, high: float, found: _Value) -> bool:
    return _is_decimal(found) and low <= found[1] <= high and found[1] == found[1].to_integral()


def _float(match: re.Match[str]) -> _Value:
    double = float(match[0])
    # Round to odd first, so that rounding twice is rounding once (Boldo and Melquiond, 2008).
    is_even = double and math.isfinite(double) and double / math.ulp(double) % 2 == 0
    if is_even and (exact := Decimal(match[0])) != double:
        double = math.nextafter(double, math.inf if exact > double else -math.inf)
    return "float", ctypes.c_float(double).value.hex()


def _is_string(form: str, found: _Value) -> bool:
    return found[0] == "text" and not found[2] and bool(_compiled(form).fullmatch(found[1]))


def _xml(match: re.Match[str]) -> _Value:
    return "xml", ElementTree.canonicalize(f"<x>{match[0]}</x>", with_comments=True)


def _moment(space: str, match: re.Match[str]) -> _Value:
    parts = match.groupdict()
    year, month, day = (
        int(parts.get(name, default))
        for name, default in (("year", _LEAP_YEAR), ("month", 1), ("day", 1))
    )
    _, last_day = calendar.monthrange(_LEAP_YEAR + year % 400, month)  # Calendars repeat.
    if day > last_day:
        raise ValueError(f"the month has {last_day} days")
    hour, minute, second = parts.get("clock", "00:00:00").split(":")
    if hour == "24" and "day" in parts:
        day = day % last_day + 1
        month = month % 12 + 1 if day == 1 else month
        year += day == month == 1
    zone = "Z" if parts["zone"] in ("+00:00", "-00:00") else parts["zone"]
    return space, year, month, day, int(hour) % 24, minute, Decimal(second), zone


def _duration(match: re.Match[str]) -> _Value:
    def total(**sizes: int) -> Fraction:
        parts = match.groupdict()
        amounts = (size * Fraction(parts.get(unit) or 0) for unit, size in sizes.items())
        return sum(amounts, Fraction()) * (-1 if match[0].startswith("-") else 1)

    months = total(years=12, months=1)
    return "duration", months, total(days=86_400, hours=3_600, minutes=60, seconds=1)


_DATATYPES: dict[Term, _Datatype] = {
    OWL.rational: _Datatype(f"{_INTEGER}/0*[1-9][0-9]*", _rational, _is_rational),
    XSD.decimal: _Datatype(_DECIMAL, _decimal, _is_decimal),
    **{
        getattr(XSD, name): _Datatype(_INTEGER, _decimal, partial(_is_integer, *bounds))
        for name, bounds in _INTEGER_BOUNDS.items()
    },
    XSD.float: _Datatype(_FLOATING, _float, _in("float")),
    XSD.double: _Datatype(_FLOATING, lambda m: ("double", float(m[0]).hex()), _in("double")),
    XSD.boolean: _Datatype(
        "true|false|1|0", lambda m: ("boolean", m[0] in ("true", "1")), _in("boolean")
    ),
    **{
        getattr(XSD, name): _Datatype(
            _ANYTHING, lambda m: ("text", m[0], ""), partial(_is_string, form)
        )
        for name, form in _STRING_FORMS.items()
    },
    RDF.PlainLiteral: _Datatype(
        f"(?s)(.*)@({_LANGUAGE}|)", lambda m: ("text", m[1], m[2].lower()), _in("text")
    ),
    RDF.XMLLiteral: _Datatype(_ANYTHING, _xml, _in("xml")),
    XSD.anyURI: _Datatype(_ANYTHING, lambda m: ("uri", m[0]), _in("uri")),
    XSD.hexBinary: _Datatype(
        "([0-9a-fA-F]{2})*", lambda m: ("hex", bytes.fromhex(m[0])), _in("hex")
    ),
    XSD.base64Binary: _Datatype(
        _BASE64, lambda m: ("base64", base64.b64decode(m[0])), _in("base64")
    ),
    **{
        getattr(XSD, name): _Datatype(f"{form}{_ZONE}?", partial(_moment, name), _in(name))
        for name, form in _MOMENT_FORMS.items()
    },
    XSD.dateTimeStamp: _Datatype(
        _MOMENT_FORMS["dateTime"] + _ZONE,
        partial(_moment, "dateTime"),
        lambda found: found[0] == "dateTime" and found[-1] is not None,
    ),
    XSD.duration: _Datatype(f"-?P(?=.){_YEARS_MONTHS}{_DAYS_TIME}", _duration, _in("duration")),
    XSD.yearMonthDuration: _Datatype(
        f"-?P(?=.){_YEARS_MONTHS}", _duration, lambda found: found[0] == "duration" and not found[2]
    ),
    XSD.dayTimeDuration: _Datatype(
        f"-?P(?=.){_DAYS_TIME}", _duration, lambda found: found[0] == "duration" and not found[1]
    ),
}
_WITHOUT_TEXTS: dict[Term, Callable[[Any], bool]] = {
    RDFS.Literal: lambda _: True,
    OWL.real: _in("number"),
    RDF.langString: lambda found: found[0] == "text" and bool(found[2]),
}

DATATYPES: Mapping[Term, Callable[[Hashable], bool]] = {
    **{name: datatype.contains for name, datatype in _DATATYPES.items()},
    **_WITHOUT_TEXTS,
}
"""For each known datatype, whether a result of `value_of` (other than None) is in it."""


def datatypes_implied_by(names: Collection[Term]) -> set[Term]:
    """The datatypes that hold every value that is in all of these.

    >>> XSD.unsignedShort in datatypes_implied_by([XSD.short, XSD.unsignedInt])
    True
    """
    shared = [found for found in _samples() if all(DATATYPES[name](found) for name in names)]
    return {name for name, contains in DATATYPES.items() if all(map(contains, shared))}


@cache
def _samples() -> list[_Value]:
    """A value from each region of the Venn diagram of the datatypes."""
    ends = {end for bounds in _INTEGER_BOUNDS.values() for end in bounds if math.isfinite(end)}
    integers = [Decimal(end + step) for end in ends for step in (-1, 0, 1)]
    spaces = ("float", "double", "boolean", "xml", "uri", "hex", "base64", "unknown")
    return [
        *(("number", number) for number in (*integers, Decimal("0.5"), Fraction(1, 3), math.pi)),
        *(("text", text, "") for text in ("\n", " ", "a b", "1", ":", "_", "a")),
        ("text", "a", "en"),
        *(("duration", months, seconds) for months in (0, 1) for seconds in (0, 1)),
        *((space, zone) for space in _MOMENT_FORMS for zone in (None, "Z")),
        *((space,) for space in spaces),
    ]
