"""Questions of time: the narrowest date, written or worked out, or else what it is tied to."""

from __future__ import annotations

import calendar
import math
import re
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from reasoner.discourse.formulas import replaced
from reasoner.discourse.sought import Aim
from reasoner.english import dates
from reasoner.english.meanings import word_class
from reasoner.english.vocabulary import OBJECT, preposition, verb
from reasoner.english.words.time_nouns import is_time_noun
from reasoner.evidence import Answer, Verdict
from reasoner.knowledge.asking.values.search import PROVED, Search, Value
from reasoner.logic.substitution import free_variables
from reasoner.logic.symbols import AT_MOST, END, INTERVAL_RELATIONS, LESS, PLUS, START
from reasoner.logic.terms import TRUE, And, Apply, Constant, Number, Term, subterms
from reasoner.logic.types import EVENT
from reasoner.prover import Judgement
from reasoner.prover.distances import ORIGIN
from reasoner.temporal.calendar import MONTHS

_EPOCH = datetime(1970, 1, 1)
_DAY = 86_400
_A_DAY = Number(Fraction(_DAY))
_WITHIN = INTERVAL_RELATIONS["within"]
_SINCE, _OUTLASTS = preposition("since"), INTERVAL_RELATIONS["survives"]
_LATER = INTERVAL_RELATIONS["younger"]
_UNITS = ("time", "day", "month", "year")
_MOST_PROPOSALS = 10
_LEEWAY = Fraction(31, 10)
_TIES: dict[Term, str] = {
    **{preposition(word): "" for word in ("on", "in", "at")},
    **{INTERVAL_RELATIONS[word]: f"{word} " for word in ("after", "before")},
    **{preposition(word): f"{word} " for word in ("from", "since", "until", "by")},
}


class Timed(NamedTuple):
    """What a "when" question is about, and how to say more of its time."""

    subject: Term
    saying: Callable[[Term], Term]


class Span(NamedTuple):
    label: str
    start: int
    end: int


def timed(search: Search) -> Timed | None:
    formula, asked = search.question.formula, search.question.variable
    for part in subterms(formula):
        match part:
            case Apply(relation, (subject, time)) if relation == _WITHIN and time == asked:
                saying = partial(replaced, formula, part)
                # A state in a context repeats the question word, where no time can be proposed.
                return None if asked in free_variables(saying(TRUE)) else Timed(subject, saying)
    return None


def when(search: Search) -> Answer:
    if (about := timed(search)) is None:
        return Answer(Verdict.UNKNOWN)
    happened = search.judge(about.saying(TRUE))
    if happened.verdict not in PROVED:
        return search.nothing(happened, about.saying(TRUE), "when")
    periods = {each: dates.period(search.premises.label(each)) for each in search.things}
    is_whole = search.question.sought.aim is Aim.TIME
    named = [each for each in periods if periods[each] and is_whole]
    written = search.among(named, search.question.formula)
    dated = [(each, period) for each in written if each.thing and (period := periods[each.thing])]
    # Once the event that was found has a date, only a narrower one is worth a proof.
    own = [period for value, period in dated if {*happened.support} <= {*value.judgement.support}]
    dated += _worked_out(search, about, happened, [period for _, period in dated], own)
    narrowest = [
        (value, period)
        for index, (value, period) in enumerate(dated)
        if not any(
            _holds(period, other) and (other != period or place < index)
            for place, (_, other) in enumerate(dated)
        )
    ]
    narrowest.sort(key=lambda pair: pair[1].start)
    unit = search.question.sought.unit
    if unit and narrowest:
        return _in_units(search, narrowest, "day" if unit == "date" else unit)
    found = [value for value, _ in narrowest]
    if not found and is_whole and not unit:
        found = _stretch(search, about, happened) or _tied(search, about, happened)
    elif not found and is_whole and unit in ("day", "time"):
        found = _tied(search, about, happened, only_times=True)
    return search.answer(found) if found else search.nothing(happened, TRUE, "when")


def since_when(search: Search) -> Answer:
    if (about := timed(search)) is None:
        return Answer(Verdict.UNKNOWN)
    happened = search.judge(about.saying(TRUE))
    if found := starts(search, about, happened):
        return search.answer(found)
    return search.nothing(happened, about.saying(TRUE), "since when")


def starts(search: Search, about: Timed, happened: Judgement) -> list[Value]:
    """The times "since" which it has gone on. What has merely happened since then has none."""
    witnesses, facts = search.witnesses(happened), search.facts
    is_passive = bool(search.question.readings[0].tree.root.first("passive"))
    found = []
    for fact in facts:
        match fact:
            case Apply(tie, (own, Constant() as time)) if tie == _SINCE and own in witnesses:
                if _OUTLASTS(own, time) in facts:
                    claim = about.saying(tie(about.subject, time))
                    found.append(search.prove(search.premises.label(time), claim, time))
            case Apply(tie, (own, Constant() as time)) if tie == _LATER and own in witnesses:
                # "Has been closed since May" is read as one closing, until it is asked about so.
                label = search.premises.label(time)
                value = is_passive and search.prove(
                    label, about.saying(tie(about.subject, time)), time
                )
                if value and any(f"since {label}" in each for each in value.sentences):
                    found.append(value)
    return [each for each in found if each]


def is_time(label: str) -> bool:
    head = label.rpartition(" ")[2]
    return is_time_noun(head) or dates.period(label) is not None


def moment(seconds: Fraction | int) -> datetime | None:
    try:
        return _EPOCH + timedelta(seconds=math.floor(seconds))
    except OverflowError:
        return None


def ends(search: Search, happened: Judgement) -> Iterator[tuple[Apply, Apply]]:
    """The pairs of facts that say "from" one time "to" another."""
    witnesses = {*search.witnesses(happened)} - _reschedulings(search)
    facts = [f for f in search.facts if isinstance(f, Apply) and f.arguments[0] in witnesses]
    closing = [preposition(word) for word in ("to", "until", "till", "through")]
    for first in (each for each in facts if each.function == preposition("from")):
        for last in (each for each in facts if each.function in closing):
            are_times = all(is_time(search.premises.label(f.arguments[1])) for f in (first, last))
            if are_times and first.arguments[0] == last.arguments[0]:
                yield first, last


def _reschedulings(search: Search) -> set[Term]:
    """The events like "moved the vote from May to June", which did not go on from May to June."""
    verbs = {*map(verb, word_class("rescheduling"))}
    facts = [each for each in search.facts if isinstance(each, Apply)]
    transitive = {each.arguments[0] for each in facts if each.function == OBJECT}
    return transitive & {each.arguments[0] for each in facts if each.function in verbs}


def _holds(outer: dates.Period, inner: dates.Period) -> bool:
    if outer.lacks != inner.lacks:  # a clock time is on its day, and a day in its year
        return outer.end - outer.start > inner.end - inner.start
    return outer.start <= inner.start and inner.end <= outer.end


def _span(seconds: Fraction | int, unit: str) -> Span | None:
    """The minute, day, month or year that holds an instant."""
    if (at := moment(seconds)) is None:
        return None
    month, day = f"{MONTHS[at.month - 1]} {at.year}", timedelta(days=1)
    midnight = datetime(at.year, at.month, at.day)
    label, start, length = {
        "time": (f"{at:%H:%M} on {at.day} {month}", at.replace(second=0), timedelta(minutes=1)),
        "day": (f"{at.day} {month}", midnight, day),
        "month": (month, midnight.replace(day=1), day * calendar.monthrange(at.year, at.month)[1]),
        "year": (str(at.year), datetime(at.year, 1, 1), day * (365 + calendar.isleap(at.year))),
    }[unit]
    first = int((start - _EPOCH).total_seconds())
    return Span(label, first, first + int(length.total_seconds()))


def _proposals(search: Search, happened: Judgement) -> list[Span]:
    """The periods that may hold an endpoint of something in the proof, the shortest first."""
    found = set()
    *_, distances = search.distances()
    for each in search.witnesses(happened):
        if dates.period(search.premises.label(each)):
            continue
        for edge in (START, END):
            least, most = distances.between(ORIGIN, edge(each))
            if least is not None and most is not None:
                spans = (_span((least + most) / 2, unit) for unit in _UNITS)
                # The calendar may narrow what these facts leave a unit wider on each side.
                found |= {s for s in spans if s and most - least <= (s.end - s.start) * _LEEWAY}
    return sorted(found, key=lambda span: (span.end - span.start, span.start))


def _worked_out(
    search: Search,
    about: Timed,
    happened: Judgement,
    known: list[dates.Period],
    own: list[dates.Period],
) -> Iterator[tuple[Value, dates.Period]]:
    for label, start, end in _proposals(search, happened)[:_MOST_PROPOSALS]:
        period = dates.Period(start, end)
        is_elsewhere = own and not any(each.lacks or _holds(each, period) for each in own)
        if is_elsewhere or any(_holds(period, each) for each in known):
            continue
        names = map(search.premises.label, search.things)
        label = next((each for each in names if dates.period(each) == period), label)
        if value := _placed(search, about, label, period):
            known.append(period)
            yield value, period


def _placed(search: Search, about: Timed, label: str, period: dates.Period) -> Value | None:
    aim, it = search.question.sought.aim, about.subject
    first, last = Number(Fraction(period.start)), Number(Fraction(period.end))
    opening, closing = (END if aim is Aim.END else START), (START if aim is Aim.START else END)
    inside = And((AT_MOST(first, opening(it)), AT_MOST(closing(it), last)))
    value = search.prove(label, about.saying(inside))
    if value or aim is not Aim.TIME or period.end - period.start != _DAY:
        return value
    # What takes a day at most is dated by either end, unless it is known to cross midnight.
    is_brief = AT_MOST(END(it), PLUS(START(it), _A_DAY))
    for edge, crosses in ((START, LESS(last, END(it))), (END, LESS(START(it), first))):
        claim = And((is_brief, AT_MOST(first, edge(it)), LESS(edge(it), last)))
        if value := search.prove(label, about.saying(claim)):
            return None if search.prove(label, about.saying(crosses)) else value
    return None


def _in_units(search: Search, dated: list[tuple[Value, dates.Period]], unit: str) -> Answer:
    """Give the year, month, day or clock time of each date that is narrow enough to have one."""
    found = []
    for value, period in dated:
        span = _span(period.start, unit)
        if span is None or period.end > span.end:
            continue
        if unit == "time":
            found.append(value._replace(label=value.label.partition(" on ")[0]))
        elif period.lacks is None:
            is_same = (span.start, span.end) == (period.start, period.end)
            found.append(value if is_same else value._replace(label=span.label, thing=None))
        elif period.lacks == "year" and unit != "year":
            month = span.label.split()[0]
            found.append(value if unit == "day" else value._replace(label=month, thing=None))
    if found:
        return search.answer(found)
    return Answer(Verdict.UNKNOWN, f"the sources say only {dated[0][0].label}")


def _stretch(search: Search, about: Timed, happened: Judgement) -> list[Value]:
    found = []
    for pair in ends(search, happened):
        first, last = (search.premises.label(each.arguments[1]) for each in pair)
        claim = And(tuple(each.function(about.subject, each.arguments[1]) for each in pair))
        found.append(search.prove(f"from {first} to {last}", about.saying(claim)))
    return [each for each in found if each]


def _tied(
    search: Search, about: Timed, happened: Judgement, *, only_times: bool = False
) -> list[Value]:
    """What the sentence itself ties it to: "Monday", "during the storm", "after the audit"."""
    witnesses, ties = search.witnesses(happened), _TIES | {_WITHIN: "during "}
    if not _reschedulings(search).isdisjoint(witnesses):
        del ties[preposition("from")], ties[preposition("until")]
    proposals: dict[tuple[Term, Constant], str] = {}
    for fact in search.facts:
        match fact:
            case Apply(tie, (own, Constant() as other)) if tie in ties and own in witnesses:
                if other in search.premises.individuals and other != about.subject:
                    label = search.premises.label(other)
                    if other.type is EVENT:
                        label = _clause(search, other) or label
                    if is_time(label) and other.type is not EVENT:
                        proposals[tie, other] = ("" if tie == _WITHIN else ties[tie]) + label
                    elif tie in INTERVAL_RELATIONS.values() and not only_times:
                        proposals[tie, other] = ties[tie] + label
    proved = (
        search.prove(label, about.saying(tie(about.subject, other)), other)
        for (tie, other), label in [*proposals.items()][:_MOST_PROPOSALS]
    )
    found = [each for each in proved if each]
    return [each for each in found if not each.label.startswith(("after ", "before "))] or found


def _clause(search: Search, event: Constant) -> str | None:
    """Say what happened, as it reads after "before" or "after"."""
    facts = (each for each in search.facts if isinstance(each, Apply))
    own = [
        f
        for f in facts
        if f.arguments[0] == event and f.function not in INTERVAL_RELATIONS.values()
    ]
    words = search.premises.word(own) if own else None
    return words and re.sub("^(The|An?) ", lambda article: article[0].lower(), words)
