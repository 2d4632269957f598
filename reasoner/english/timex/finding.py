"""Finding the time expressions of a sentence or of a text, and giving each its value."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from reasoner.english.segmentation.tokens import Token
from reasoner.english.timex.amounts import duration
from reasoner.english.timex.clocks import clock_readings
from reasoner.english.timex.days import Dated, dated, recurring
from reasoner.english.timex.expressions import Context, Tense, Timex, Type
from reasoner.english.timex.patterns import Match, matches, word_list
from reasoner.english.timex.points import read_point
from reasoner.english.timex.tenses import tense_at
from reasoner.errors import InputError
from reasoner.temporal.calendar.dates import read_date

_DAY_FIELDS = frozenset(["year", "month", "day", "weekday", "holiday", "unit"])
_NEAR = 6
"""How many tokens may part a time from its day."""


def find(
    tokens: Sequence[Token],
    written: str | None,
    tense: Tense | None = None,
    anchor: str | None = None,
) -> list[Timex]:
    """Find the time expressions of a sentence, in order.

    `written` is the ISO date of writing, and `anchor` the value last spoken of. An expression
    is in turn the anchor of those after it.

    >>> from reasoner.english.segmentation.tokens import tokenize
    >>> words = tokenize("It failed on Monday, and was mended two days later.")
    >>> [(each.value, each.basis) for each in find(words, "2024-03-15", "past")]
    [('2024-03-11', 'tense'), ('2024-03-13', 'anaphoric')]
    """
    found = []
    for match in matches(tokens):
        if timex := _normalised(match, Context(written, tense, anchor)):
            found.append(timex)
            anchor = _anchor_after(timex, match, anchor)
    return found


def find_all(sentences: Iterable[Sequence[Token]], written: str | None) -> list[list[Timex]]:
    """Find the time expressions of each sentence of a text, working out tenses and anchors."""
    found: list[list[Timex]] = []
    anchor, is_topical, is_aside = None, False, False
    for tokens in sentences:
        found.append([])
        for match in (in_sentence := matches(tokens)):
            # A text tells of the past until it first speaks of its own time. After that, only
            # the likes of "joined in May 1990 and left in June" do.
            is_paired = "month" in match.fields and any(map(_has_month, found[-1][-1:]))
            context = Context(written, None, anchor)
            is_narrative = context.is_anchor_bygone and (is_paired or not is_topical)
            is_narrative &= not is_aside
            context = context._replace(is_narrative=is_narrative)
            timex = _normalised(match, context)
            if timex and (is_narrative or _turns_on_tense(timex, match)):
                timex = _normalised(match, context._replace(tense=tense_at(tokens, match)))
            if timex and _is_bare_clock(timex, match) and not found[-1]:
                timex = _on_later_day(match, in_sentence, tokens, context) or timex
            if timex:
                found[-1].append(_or_distance(timex, match))
                if (latest := _anchor_after(timex, match, anchor)) != anchor:
                    anchor, is_aside = latest, _only_names(match, tokens)
                is_topical |= bool(anchor) and Context(written, None, anchor).is_about_now
    return found


def _is_bare_clock(timex: Timex, match: Match) -> bool:
    return (
        timex.type == "TIME"
        and _DAY_FIELDS.isdisjoint(match.fields)
        and "value" not in match.fields
    )


def _on_later_day(
    clock: Match, others: Sequence[Match], tokens: Sequence[Token], context: Context
) -> Timex | None:
    """In "at 9 am (0800 GMT) on Monday", the day comes after the time that is on it."""
    days = (each for each in others if not _DAY_FIELDS.isdisjoint(each.fields))
    match = next((each for each in days if each.kind == "date"), None)
    if not match or not 0 < match.first - clock.last <= _NEAR:
        return None
    day = _normalised(match, context._replace(tense=tense_at(tokens, match)))
    point = read_point(day.value) if day else None
    return (
        _normalised(clock, Context(anchor=point.value("D"))) if point and point.knows("D") else None
    )


def _only_names(match: Match, tokens: Sequence[Token]) -> bool:
    """The date in "the 1996 law" says which law, and does not take the story back there."""
    before = tokens[match.first - 1].text.lower() if match.first else ""
    return before in word_list("determiners")


def _or_distance(timex: Timex, match: Match) -> Timex:
    """With no date to count from, "three days later" still says how long after, as a duration."""
    if timex.basis == "anaphoric" and "distance" in match.fields and timex.value.startswith("XX"):
        return replace(timex, type="DURATION", value=duration(match), basis="absolute")
    return timex


def _has_month(timex: Timex) -> bool:
    point = read_point(timex.value)
    return point is not None and point.knows("M")


def _turns_on_tense(timex: Timex, match: Match) -> bool:
    """The tagger costs more than all the rest, so it is asked only where it can matter."""
    return timex.basis == "tense" or "this" in match.all("which") or _is_bare_clock(timex, match)


def _anchor_after(timex: Timex, match: Match, anchor: str | None) -> str | None:
    """A time of unknown date is an anchor too: what is counted from it must stay unknown."""
    is_comparison = "like" in match.fields and "-Q" in timex.value
    if timex.type in ("DURATION", "SET") or timex.value.endswith("_REF") or is_comparison:
        return anchor
    return timex.value


def _normalised(match: Match, context: Context) -> Timex | None:
    fields = match.fields
    has_clock = "hour" in fields or "part" in fields
    kind: Type
    try:
        if match.kind == "duration":
            kind, meant = "DURATION", Dated(fields.get("value") or duration(match))
        elif match.kind == "set":
            kind, meant = "SET", Dated(duration(match) if "unit" in fields else recurring(fields))
        else:
            is_bare = has_clock and _DAY_FIELDS.isdisjoint(fields)
            meant = _day_in_mind(context) if is_bare else dated(match, context)
            kind = "TIME" if has_clock or meant.value[10:11] == "T" else "DATE"
        if has_clock and meant.value.count("-") == 2:
            meant = _at_clock(meant, clock_readings(fields))
        if kind in ("DATE", "TIME") and not meant.value.endswith("_REF"):
            read_date(meant.value)
    except (ValueError, OverflowError, InputError):
        return None  # no such day
    mod = fields.get("mod")
    return Timex(match.first, match.last, kind, meant.value, mod, meant.basis, meant.readings)


def _day_in_mind(context: Context) -> Dated:
    """Find the day of a bare "at noon": the one last spoken of, or else that of writing."""
    then, now = read_point(context.anchor), read_point(context.written)
    if context.tense != "present":  # "the shop opens at noon"
        if then and then.knows("D"):
            return Dated(then.value("D"), "anaphoric")
        if now and now.knows("D") and context.is_about_now:
            return Dated(now.value("D"), "tense")
    return Dated("XXXX-XX-XX")


def _at_clock(day: Dated, clocks: Sequence[str]) -> Dated:
    clock = clocks[0] if len(clocks) == 1 else f"XX{clocks[0][2:]}"
    readings = tuple(f"{each}T{time}" for each in day.readings or [day.value] for time in clocks)
    return Dated(f"{day.value}T{clock}", day.basis, readings if len(readings) > 1 else ())
