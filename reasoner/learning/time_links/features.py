"""What the text says of a pair. No word is listed here: the learner finds those that matter."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product

from reasoner.learning.linear import Features
from reasoner.learning.time_links.mentions import Mention
from reasoner.temporal import calendar

_DISTANCES = (0, 1, 2, 4, 7, 12, 20)
_WINDOW = 4
_MOST_WORDS_BETWEEN = 12
_LONGEST_PATH = 4
_QUOTES = ('"', "``", "''", "«", "»")

# A trait is one of a few values, so every two are also conjoined. Details are too rare for that.
Traits = Mapping[str, object]


class Describer:
    """Describes the pairs of one document."""

    def __init__(self, creation_time: Mention | None) -> None:
        self._creation_time = creation_time

    def features(self, first: Mention, second: Mention) -> Features:
        ends = [each for each in (first, second) if each is not self._creation_time]
        traits: dict[str, object] = {}
        details: list[str] = []
        for side, mention in enumerate(ends, 1):
            own = self._event(mention) if mention.is_event else self._time(mention)
            traits |= {f"{side}.{name}": value for name, value in own.items()}
            details += (f"{side}.{detail}" for detail in self._details(mention))
        if len(ends) == 2 and first.sentence is second.sentence:
            traits |= _arrangement(first, second)
            details += _between(first, second)
            details += _path(first, second)
        elif len(ends) == 2:
            traits |= self._across(first, second)
        named = [f"{name}={value}" for name, value in traits.items()]
        return dict.fromkeys([*named, *map(" & ".join, combinations(named, 2)), *details], 1.0)

    def standing(self, time: Mention | None) -> str:
        """Say how a time's value lies to the creation time's."""
        if time is None:
            return "none"
        if time.get("value").endswith("_ref"):
            return time.get("value")
        return _order(time, self._creation_time) or time.get("type")

    def _event(self, event: Mention) -> Traits:
        return {
            "tense": _tense(event),
            "class": event.get("class"),
            "governor": _tense(_governor(event)),
            "nearest time": self.standing(_nearest_time(event)),
        }

    def _time(self, time: Mention) -> Traits:
        return {
            "standing": self.standing(time),
            "shape": re.sub(r"\d+", "9", time.get("value")),
            "preposition": time.sentence.word(time.first - 1),
            "governor": _tense(_governor(time)),
        }

    def _across(self, first: Mention, second: Mention) -> Traits:
        times = _nearest_time(first), _nearest_time(second)
        return {
            "sentences apart": max(-2, min(2, second.sentence.number - first.sentence.number)),
            "same stem": _stem(first) == _stem(second),
            "same tense": _tense(first) == _tense(second),
            "times": _order(*times),
        }

    def _details(self, mention: Mention) -> Iterator[str]:
        sentence, first, end = mention.sentence, mention.first, mention.end
        yield from _each("word", mention.words)
        yield from _each("shortly before", sentence.words(first - _WINDOW, first))
        yield from _each("shortly after", sentence.words(end, end + _WINDOW))
        yield f"previous={sentence.word(first - 1)}"
        yield f"previous two={' '.join(sentence.words(first - 2, first))}"
        yield f"next={sentence.word(end)}"
        for head in mention.ancestors[:1]:
            arc = sentence.arcs[head]
            yield f"role={arc.relation} {arc.tag}"
            yield f"head={sentence.word(arc.head)}"
            yield from _each("marker", sentence.dependents(head, "case", "mark", "advmod"))
            yield f"auxiliaries={' '.join(sentence.dependents(head, 'aux', 'aux:pass', 'cop'))}"
            for above in mention.ancestors[1:3]:
                yield f"under={sentence.arcs[above].tag}"
                yield from _each("marker above", sentence.dependents(above, "aux", "mark", "cop"))
        if mention.is_event:
            yield from self._event_details(mention)
        else:
            yield from (f"{name}={mention.get(name)}" for name in ("type", "mod"))
            yield f"phrase={' '.join(mention.words)}"

    def _event_details(self, event: Mention) -> Iterator[str]:
        sentence, tense = event.sentence, _tense(event)
        for name in ("tense", "aspect", "pos", "polarity", "modality"):
            yield f"own {name}={event.get(name)}"
        yield f"stem={_stem(event)}"
        yield f"stem and tense={_stem(event)} {tense}"
        yield f"ending={''.join(event.words)[-3:]}"
        yield f"previous and tense={sentence.word(event.first - 1)} {tense}"
        yield f"quoted={sum(word in _QUOTES for word in sentence.words(0, event.first)) % 2}"
        yield f"opening={sentence.word(0)}"
        if governor := _governor(event):
            yield f"governor's stem={_stem(governor)}"
            yield f"governor's class={governor.get('class')} {tense}"
        for other in sentence.mentions:
            if not other.is_event:
                yield f"a time={self.standing(other)}"
            elif other is not event:
                side = "before" if other.first < event.first else "after"
                yield f"an event {side}={_tense(other)}"


def _arrangement(first: Mention, second: Mention) -> Traits:
    left, right = sorted((first, second), key=lambda each: each.first)
    between = [each for each in first.sentence.mentions if left.first < each.first < right.first]
    return {
        "in order": left is first,
        "distance": bisect_left(_DISTANCES, right.first - left.end),
        "events between": min(2, sum(each.is_event for each in between)),
        "time between": any(not each.is_event for each in between),
        "governs": (_governor(second) is first) - (_governor(first) is second),
    }


def _between(first: Mention, second: Mention) -> Iterator[str]:
    left, right = sorted((first, second), key=lambda each: each.first)
    words = first.sentence.words(left.end, right.first)
    if len(words) <= _MOST_WORDS_BETWEEN:
        yield from _each(f"between, {'in order' if left is first else 'reversed'}", words)


def _path(first: Mention, second: Mention) -> Iterator[str]:
    """Follow the arcs up from each to the lowest word that is above both."""
    sentence = first.sentence
    up = [word for word in first.ancestors if word not in second.ancestors]
    down = [word for word in second.ancestors if word not in first.ancestors]
    if not up and not down:
        return
    yield f"steps={min(len(up), 3)} {min(len(down), 3)}"
    relations = [" ".join(sentence.arcs[word].relation for word in side) for side in (up, down)]
    if len(up) + len(down) <= _LONGEST_PATH:
        yield f"path={' / '.join(relations)}"
    for direction, side in (("up", up), ("down", down)):
        for word in side:
            yield f"{direction}={sentence.arcs[word].relation}"
            yield from _each(f"{direction} through", sentence.dependents(word, "case", "mark"))


def _governor(mention: Mention) -> Mention | None:
    """Find the nearest event above a mention, or without syntax the nearest verb before it."""
    events = [each for each in mention.sentence.mentions if each.is_event and each is not mention]
    if mention.ancestors:
        pairs = product(mention.ancestors[1:], events)
        return next((event for word, event in pairs if event.first <= word < event.end), None)
    verbs = [each for each in events if each.get("pos") == "verb" and each.first < mention.first]
    return verbs[-1] if verbs else None


def _nearest_time(mention: Mention) -> Mention | None:
    times = (each for each in mention.sentence.mentions if not each.is_event)
    return min(times, key=lambda time: abs(time.first - mention.first), default=None)


def _order(first: Mention | None, second: Mention | None) -> str | None:
    one, other = (time and calendar.period(time.get("value").upper()) for time in (first, second))
    if not one or not other:
        return None
    if one.start < other.end and other.start < one.end:
        return "same" if one == other else "overlapping"
    return "earlier" if one < other else "later"


def _tense(event: Mention | None) -> str:
    return " ".join(map(event.get, ("pos", "tense", "aspect"))) if event else "none"


def _stem(mention: Mention) -> str:
    return mention.get("stem") or " ".join(mention.words)


def _each(name: str, values: Iterable[str]) -> Iterator[str]:
    return (f"{name}={value}" for value in values)
