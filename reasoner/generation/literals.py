"""Literals in words: dates, durations, numbers and amounts. No value is ever rounded."""

from __future__ import annotations

import re
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from reasoner.english.label_shapes import is_preposition, words_in
from reasoner.english.meanings import unit as known_unit
from reasoner.english.realisation import listed, plural, table, words_for
from reasoner.english.words.morphology import lemma, possible_tags
from reasoner.english.written_dates import written_date
from reasoner.generation.facts import Thing
from reasoner.temporal.calendar import MONTHS

_XSD = "http://www.w3.org/2001/XMLSchema#"
_NUMERIC_TYPE = re.compile(
    r"double|float|decimal|\w*[iI]nteger|(unsigned)?(?i:int|long|short|byte)"
)
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,3})?"
_AMOUNT = re.compile(rf"({_NUMBER}(?: [mb]illion)?) *(?:\((.+)\)|(\S+))?")
_MONTH = f"(?:{'|'.join(MONTHS)})"
_WRITTEN_DATE = re.compile(rf"(?:c\. )?(?:(?:\d\d? )?{_MONTH} (?:\d\d?, )?)?[12]\d{{3}}")
_DAY = re.compile(rf"\d {_MONTH}|{_MONTH} \d\d?,")
_DURATION = re.compile(
    r"P(?:(?P<year>\d+)Y)?(?:(?P<month>\d+)M)?(?:(?P<week>\d+)W)?(?:(?P<day>\d+)D)?"
    r"(?:T(?:(?P<hour>\d+)H)?(?:(?P<minute>\d+)M)?(?:(?P<second>\d+(?:\.\d+)?)S)?)?"
)
_BRACKETED = re.compile(r"(.+?) *[(\[]([^()\[\]]+)[)\]]")
_MOST_DIGITS = 24
_LONGEST_UNQUOTED = 12


class Sort(Enum):
    DAY = auto()
    """Something happens "on" it."""
    PERIOD = auto()
    """Something happens "in" it."""
    NUMBER = auto()
    AMOUNT = auto()
    """A number with a unit, or a duration."""
    TRUTH = auto()
    TEXT = auto()


class Value(NamedTuple):
    words: str
    sort: Sort


@lru_cache(maxsize=1 << 12)
def without_unit(label: str) -> tuple[str, str | None]:
    """Split a label from the unit that it names, and drop any other remark in brackets.

    >>> without_unit("height (cm)"), without_unit("depth in feet"), without_unit("order (biology)")
    (('height', 'centimetre'), ('depth', 'foot'), ('order', None))
    """
    if match := _BRACKETED.fullmatch(label):
        return match[1], _unit(match[2])
    *words, last = label.split() or [""]
    measure = known_unit(lemma(last, "NNS"))
    # "Birth year" and "number of days" name no unit, but "age in years" does.
    if words[1:] and words[-1] == "in" and _unit(last):
        return " ".join(words[:-1]), _unit(last)
    is_bare = measure and words and not measure.is_of_time and not is_preposition(words[-1])
    if is_bare and (len(last) > 1 and (last.endswith("s") or last not in ("meter", "foot"))):
        return " ".join(words), _unit(last)
    return label, None


@lru_cache(maxsize=1 << 14)
def value_of(literal: Thing, label: str = "") -> Value:
    """Word a literal. The label of its property may give it a unit, or show that it is a code.

    >>> value_of(Thing(None, "1901-05-04")).words
    '4 May 1901'
    >>> value_of(Thing(None, "2.5e3", datatype=f"{_XSD}double"), "length (km)").words
    '2,500 kilometres'
    """
    text = " ".join(literal.label.split())
    remark = _BRACKETED.fullmatch(label)
    label, unit = without_unit(label)
    words = set(label.lower().split())
    datatype = literal.datatype or f"{_XSD}string"
    kind = datatype.removeprefix(_XSD)
    is_plain = kind == "string" or kind.endswith("#langString")
    if text in ("true", "false") or (kind == "boolean" and text in ("0", "1")):
        return Value("true" if text in ("true", "1") else "false", Sort.TRUTH)
    is_code = is_identifier(label)
    is_dated = kind.startswith(("date", "g")) and datatype.startswith(_XSD)
    if is_dated or (is_plain and (not is_code or words & words_for("times"))):
        # A plain 1984 is a year only under a label that speaks of time.
        is_timely = is_dated or not text.isdigit() or bool(words & words_for("times"))
        if is_timely and (date := _date(text)):
            return date
    is_timed = kind.lower().endswith("duration") or (is_plain and words & {"time", "duration"})
    if is_timed and (length := _duration(text)):
        return Value(length, Sort.AMOUNT)
    if is_code and not unit:
        return Value(text or '""', Sort.TEXT)
    if amount := _AMOUNT.fullmatch(text):
        number, bracketed, symbol = amount.groups()
        is_numeric = bool(_NUMERIC_TYPE.fullmatch(kind))
        if bracketed or symbol:
            unit = _unit(bracketed or symbol)
        elif not is_plain and not is_numeric:
            unit = _unit(re.split("[/#]", datatype)[-1]) or unit
        if unit or not (bracketed or symbol):
            number = number if is_plain else _number(number)
            if remark and not unit:  # it may be a scale or a unit that is not known
                return Value(f"{number} ({remark[2]})", Sort.AMOUNT)
            return _amount(number, unit)
    return Value(_quoted(text) if _needs_quotes(text, label) else text, Sort.TEXT)


def is_identifier(label: str) -> bool:
    """Whether a label is for a code, as "serial number" is and "number of floors" is not."""
    words = label.lower().split()
    return bool(words) and words[-1] in words_for("identifiers")


def _date(text: str) -> Value | None:
    words = written_date(text) or text
    if words == text and not _WRITTEN_DATE.fullmatch(text) and not re.fullmatch(r"\d{4}", text):
        return None
    return Value(words, Sort.DAY if _DAY.search(words) else Sort.PERIOD)


def _duration(text: str) -> str | None:
    match = _DURATION.fullmatch(text)
    given = {unit: count for unit, count in match.groupdict().items() if count} if match else {}
    parts = [_amount(_number(count), unit).words for unit, count in given.items() if Decimal(count)]
    return listed(parts) if parts else "0 seconds" if given else None


def _number(text: str) -> str:
    if not re.fullmatch(_NUMBER, text) or abs(Decimal(text).adjusted()) > _MOST_DIGITS:
        return text
    digits = f"{Decimal(text):,f}"
    digits = digits.rstrip("0").rstrip(".") if "." in digits else digits
    # Four digits may be a year, and style guides let them go without a comma.
    return digits.replace(",", "") if 1000 <= Decimal(text) < 2100 and "." not in digits else digits


def _amount(number: str, unit: str | None) -> Value:
    if unit is None:
        return Value(number, Sort.NUMBER)
    words = unit.split()
    ends = [i for i, word in enumerate(words) if word in ("per", "Celsius", "Fahrenheit")]
    end = min(ends, default=len(words))
    if end and number != "1" and words[end - 1] not in ("percent", "hertz", "yen"):
        words[end - 1] = plural(words[end - 1])
    return Value(f"{number} {' '.join(words)}", Sort.AMOUNT)


def _unit(name: str) -> str | None:
    """The singular of a unit, from its symbol or from a name such as "kilometrePerSecond"."""
    symbols = table("units")
    if symbol := symbols.get(name) or (symbols.get(name.lower()) if name[1:] else None):
        return symbol
    words = [
        lemma(word, "NNS") if "NNS" in possible_tags(word) and word != "us" else word
        for word in words_in(name).lower().split()
    ]
    words = [_spelt_in_a_unit(word) for word in words]
    is_unit = any(
        known_unit(word) or word in symbols.values() or word in words_for("units") for word in words
    )
    return " ".join(words) if is_unit and not any(char.isdigit() for char in name) else None


def _spelt_in_a_unit(word: str) -> str:
    if word == "us":
        return "US"
    return (
        word.capitalize()
        if "NNP" in (tags := possible_tags(word)) and tags <= {"NNP", "JJ"}
        else word
    )


def _needs_quotes(text: str, label: str) -> bool:
    is_prose = len(text.split()) > _LONGEST_UNQUOTED or bool(
        re.search(r"[a-z]{4}[.?!]( |$)|[?!]$", text)
    )
    return not text or is_prose or label.rpartition(" ")[2] in words_for("quotations")


def _quoted(text: str) -> str:
    return f"“{text}”" if '"' in text else f'"{text}"'
