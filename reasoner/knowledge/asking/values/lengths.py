"""Questions of length: how long, how long after, and how old at some time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import islice, permutations

from reasoner.discourse.formulas import replaced
from reasoner.english import dates
from reasoner.evidence import Answer, Verdict
from reasoner.knowledge.asking.values import amounts, times
from reasoner.knowledge.asking.values.search import PROVED, Search, Value
from reasoner.knowledge.asking.values.written import amounts_in, figure
from reasoner.logic.symbols import AT_MOST, END, INTERVAL_RELATIONS, PLUS, START
from reasoner.logic.terms import TRUE, And, Apply, Number, Term, Variable, subterms
from reasoner.logic.types import EVENT
from reasoner.prover.distances import ORIGIN, Range

_DAY, _MONTH = 86_400, 2_629_746
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": _DAY, "week": 7 * _DAY}
_SECONDS |= {"month": _MONTH, "year": 12 * _MONTH}
_MOST_PROPOSALS = 6

_Points = tuple[Term, Term]


def how_long(search: Search) -> Answer:
    if (about := times.timed(search)) is None:
        return Answer(Verdict.UNKNOWN)
    happened = search.judge(about.saying(TRUE))
    points = [(START(each), END(each)) for each in search.witnesses(happened)]
    own = START(about.subject), END(about.subject)
    if found := _measured(search, points, own, about.saying):
        return found
    for pair in times.ends(search, happened):
        first, last = (dates.period(search.premises.label(each.arguments[1])) for each in pair)
        if first and last and first.lacks == last.lacks and first.end <= last.start:
            limits = Range(Fraction(last.start - first.end), Fraction(last.end - first.start))
            claim = And(tuple(each.function(about.subject, each.arguments[1]) for each in pair))
            label = _computed(limits, search.question.sought.unit)
            if label and (value := search.prove(label, about.saying(claim))):
                return search.answer([value], "counted from the first date to the second")
    is_verb = isinstance(about.subject, Variable) and about.subject.type is EVENT
    if is_verb and (stated := amounts.stated_lengths(search, about.subject, about.saying)):
        return search.answer(stated)
    if not search.question.sought.unit and (begun := times.starts(search, about, happened)):
        return search.answer([each._replace(label=f"since {each.label}") for each in begun])
    return search.nothing(happened, about.saying(TRUE), "how long")


def how_far_apart(search: Search) -> Answer:
    formula = search.question.formula
    happened = search.judge(formula)
    points = [(END(x), START(y)) for x, y in permutations(search.witnesses(happened), 2)]
    if ordered := _order_in(formula):
        first, second, saying = ordered
        if found := _measured(search, points, (END(first), START(second)), saying):
            return found
    return search.nothing(happened, formula, "how long")


def how_old_then(search: Search) -> Answer:
    """The question has been put as whether it was born, or made, before that time."""
    formula = search.question.formula
    happened, ordered = search.judge(formula), _order_in(formula)
    if happened.verdict not in PROVED or ordered is None:
        return Answer(Verdict.UNKNOWN)
    first, second, saying = ordered
    *_, distances = search.distances()
    found = (distances.between(ORIGIN, START(each)) for each in search.witnesses(happened))
    windows = sorted({(a, b) for a, b in found if a is not None and b is not None})
    pairs = ((birth, then) for birth, then in permutations(windows, 2) if birth[1] <= then[0])
    for birth, then in islice(pairs, _MOST_PROPOSALS):
        # A window's last instant may be the first of the next day.
        ages = _age(birth[1] - 1, then[0]), _age(birth[0], then[1] - 1)
        if ages[0] is None or ages[1] is None or ages[1] - ages[0] > 2:
            continue
        pinned = [
            _apart(ORIGIN, START(each), Range(*window))
            for each, window in ((first, birth), (second, then))
        ]
        link = " or " if ages[1] - ages[0] == 1 else " to "
        if value := search.prove(link.join(map(str, dict.fromkeys(ages))), saying(And((*pinned,)))):
            return search.answer([value])
    return search.nothing(happened, formula, "how old")


def _age(birth: Fraction, then: Fraction) -> int | None:
    born, now = times.moment(birth), times.moment(then)
    if not (born and now):
        return None
    return now.year - born.year - ((now.month, now.day) < (born.month, born.day))


def _order_in(formula: Term) -> tuple[Term, Term, Callable[[Term], Term]] | None:
    """The earlier and the later of a claim's last "before" or "after", and how to say more."""
    signs = INTERVAL_RELATIONS["before"], INTERVAL_RELATIONS["after"]
    atoms = [p for p in subterms(formula) if isinstance(p, Apply) and p.function in signs]
    if not atoms:
        return None
    first, second = atoms[-1].arguments[:: 1 if atoms[-1].function == signs[0] else -1]
    return first, second, partial(replaced, formula, atoms[-1])


def _measured(
    search: Search, points: Sequence[_Points], own: _Points, saying: Callable[[Term], Term]
) -> Answer | None:
    unit = search.question.sought.unit
    for limits in islice(_limits(search, points), _MOST_PROPOSALS):
        if value := search.prove("", saying(_apart(*own, limits))):
            stated = None if unit else _stated(value, limits)
            if label := stated or _computed(limits, unit):
                return search.answer([value._replace(label=label)])
    return None


def _limits(search: Search, points: Sequence[_Points]) -> Iterator[Range]:
    seen = set()
    for distances in search.distances():
        for pair in points:
            least, most = limits = distances.between(*pair)
            if limits not in seen and least is not None and (least > 0 or (least == 0 and most)):
                seen.add(limits)
                yield limits


def _apart(first: Term, second: Term, limits: Range) -> Term:
    def shifted(by: Fraction) -> Term:
        return Number(by) if first == ORIGIN else PLUS(first, Number(by))

    lower = [] if limits.least is None else [AT_MOST(shifted(limits.least), second)]
    upper = [] if limits.most is None else [AT_MOST(second, shifted(limits.most))]
    return And((*lower, *upper))


def _stated(value: Value, limits: Range) -> str | None:
    """The words of the proof that give just this length."""
    least, most = limits.least or 0, limits.most
    for words, number, unit, is_hedged in amounts_in(value.sentences):
        one = unit.size * (_MONTH if unit.dimension == "months" else 1)
        if unit.is_of_time and least <= number * one:
            if is_hedged and len(value.sentences) == 1 and (most is None or number * one <= most):
                return words
            if most is not None and number * one <= most and _fits(limits, one):
                return words
    return None


def _fits(limits: Range, unit: Fraction | int) -> bool:
    """Whether the limits are within a unit of their middle, allowing for uneven months."""
    least, most = limits
    return least is not None and most is not None and most - least <= unit * Fraction(21, 10)


def _computed(limits: Range, asked: str | None) -> str | None:
    """In the finest unit that the limits allow, or as a bare number of the unit asked for."""
    unit = next((name for name, size in _SECONDS.items() if _fits(limits, size)), None)
    if unit is None or limits.least is None or limits.most is None:
        return None
    middle = (limits.least + limits.most) / 2
    number = round(middle / _SECONDS[unit])
    if not limits.least and limits.most > 0:  # "some time that day" is no length
        return None
    if asked:
        size, finest = _SECONDS[asked], _SECONDS[unit]
        if size < finest:
            return None
        return figure(round(Fraction(number * finest, size), 0 if size >= _MONTH else 2))
    for small, large, ratio in (("second", "minute", 60), ("minute", "hour", 60)):
        if unit == small and number >= ratio:
            if number % ratio:
                return f"{_counted(number // ratio, large)} {_counted(number % ratio, small)}"
            unit, number = large, number // ratio
    if unit == "hour" and number % 24 == 0:
        unit, number = "day", number // 24
    if unit == "month" and number % 12 == 0:
        unit, number = "year", number // 12
    return _counted(number, unit) if number else None


def _counted(number: int, unit: str) -> str:
    return f"{number} {unit}{'s' * (number != 1)}"
