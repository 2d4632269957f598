"""Finding the time expressions of a sentence or of a text, and giving each its value."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from reasoner.english.segmentation.tokens import Token
from reasoner.english.timex.amounts import duration
from reasoner.english.timex.expressions import Context, Tense, Timex
from reasoner.english.timex.patterns import Match, matches
from reasoner.english.timex.points import read_point
from reasoner.english.timex.references import Place, References, can_anchor
from reasoner.english.timex.tenses import likely_tense
from reasoner.english.timex.values import names_a_day, normalised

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
        if timex := normalised(match, Context(written, tense, anchor)):
            found.append(timex)
            is_comparison = "like" in match.fields and "-Q" in timex.value
            anchor = timex.value if can_anchor(timex) and not is_comparison else anchor
    return found


def find_all(sentences: Iterable[Sequence[Token]], written: str | None) -> list[list[Timex]]:
    """Find the time expressions of each sentence of a text, working out tenses and anchors."""
    found: list[list[Timex]] = []
    references = References(written)
    for number, tokens in enumerate(sentences):
        found.append([])
        places = [Place(match, tokens, number) for match in matches(tokens)]
        for place in places:
            timex = _in_text(place, references)
            if timex and _is_bare_clock(timex, place.match) and not found[-1]:
                timex = _on_later_day(place.match, places, references) or timex
            if timex:
                found[-1].append(_or_distance(timex, place.match))
                references.note(timex, place)
    return found


def _in_text(place: Place, references: References) -> Timex | None:
    match, context = place.match, references.context(place)
    if place.is_comparison:
        match = match._replace(notes=(*match.notes, ("like", "")))
    timex = normalised(match, context)
    if not timex:
        return None
    if timex.basis == "anaphoric" and "from" in match.fields and not place.is_comparison:
        for anchor in references.earlier_anchors(place):
            other = normalised(match, context._replace(anchor=anchor))
            if other and _is_unlikely(timex, place, context) and read_point(other.value):
                timex = other
    if not _turns_on_tense(timex, match, context):
        return timex
    tense = likely_tense(place.tokens, match)
    if "nowadays" in match.fields:  # "Today it is a museum"
        return replace(timex, value="PRESENT_REF") if tense == "present" else timex
    timex = normalised(match, context._replace(tense=tense))
    is_named = timex and timex.basis == "tense" and not _is_bare_clock(timex, match)
    story = references.story(timex, place, tense) if timex and is_named else None
    return normalised(match, story) if story else timex


def _is_unlikely(timex: Timex, place: Place, context: Context) -> bool:
    """Whether a value is open, or puts what has happened after the writing."""
    then, now = read_point(timex.value), read_point(context.written)
    if not (then and now):
        return not then
    return then.moment > now.moment and likely_tense(place.tokens, place.match) == "past"


def _turns_on_tense(timex: Timex, match: Match, context: Context) -> bool:
    """The tagger costs more than all the rest, so it is asked only where it can matter."""
    if "nowadays" in match.fields:
        return timex.type == "DATE" and context.is_anchor_bygone
    is_open = timex.basis == "tense" or "this" in match.all("which") or "just_ended" in match.fields
    return is_open or _is_bare_clock(timex, match)


def _is_bare_clock(timex: Timex, match: Match) -> bool:
    return timex.type == "TIME" and not names_a_day(match) and "value" not in match.fields


def _on_later_day(clock: Match, others: Sequence[Place], references: References) -> Timex | None:
    """In "at 9 am (0800 GMT) on Monday", the day comes after the time that is on it."""
    days = (each for each in others if each.match.kind == "date" and names_a_day(each.match))
    place = next(days, None)
    if not place or not 0 < place.match.first - clock.last <= _NEAR:
        return None
    day = _in_text(place, references)
    point = read_point(day.value) if day else None
    if not (point and point.knows("D")):
        return None
    return normalised(clock, Context(anchor=point.value("D")))


def _or_distance(timex: Timex, match: Match) -> Timex:
    """With no date to count from, "three days later" still says how long after, as a duration."""
    if timex.basis == "anaphoric" and "distance" in match.fields and timex.value.startswith("XX"):
        return replace(timex, type="DURATION", value=duration(match), basis="absolute")
    return timex
