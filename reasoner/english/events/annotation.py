"""A whole text's events, times and links."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from reasoner.english.events import ordering
from reasoner.english.events.dependencies import Word, analyse
from reasoner.english.events.links import Link, Time
from reasoner.english.events.recognition import Event, find_events
from reasoner.english.events.repetition import repetitions
from reasoner.english.events.subordination import subordinations
from reasoner.english.segmentation.tokens import tokenize
from reasoner.english.timex import find_all


@dataclass(frozen=True)
class Annotation:
    events: list[Event] = field(default_factory=list)
    times: list[Time] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    """The surest first. Some of the TLINKs may contradict others."""


def annotate(text: str, sentences: Sequence[tuple[int, int]], written: str | None) -> Annotation:
    """Annotate the sentences that lie at these spans of a text. `written` is an ISO date."""
    found = Annotation()
    by_tense, to_writing, previous = list[Link](), list[Link](), list[Event]()
    for (start, end), times in zip(sentences, _times(text, sentences, written), strict=True):
        words = analyse(text[start:end], start)
        untimed = [word for word in words if not any(_overlap(word, time) for time in times)]
        events = {event.word: event for event in find_events(untimed)}
        found.events.extend(events.values())
        found.times.extend(times)
        found.links.extend(subordinations(events))
        found.links.extend(ordering.to_times(events, _by_head(times, words)))
        found.links.extend(ordering.by_signals(events))
        by_tense += ordering.by_tenses(events)
        if text[start:end].endswith("?"):
            continue
        to_writing += ordering.to_writing(events)
        main = ordering.main_events(events)
        if previous and main:
            by_tense += ordering.in_sequence(previous[-1], main[0])
        previous = main
    found.links.extend([*to_writing, *by_tense, *repetitions(found.events)])
    return found


def _times(
    text: str, sentences: Sequence[tuple[int, int]], written: str | None
) -> Iterator[list[Time]]:
    tokenized = [tokenize(text[start:end]) for start, end in sentences]
    found = find_all(tokenized, written)
    for (offset, _), tokens, times in zip(sentences, tokenized, found, strict=True):
        spans = ((tokens[each.first].start, tokens[each.last].end, each) for each in times)
        yield [
            Time(start + offset, end + offset, time.type, time.value, time.mod)
            for start, end, time in spans
        ]


def _overlap(word: Word, time: Time) -> bool:
    return time.start < word.end and word.start < time.end


def _by_head(times: Iterable[Time], words: Sequence[Word]) -> Mapping[Word, Time]:
    heads = {}
    for time in times:
        if inside := [word for word in words if _overlap(word, time) and word.role != "punct"]:
            heads[min(inside, key=lambda word: len([*word.lineage()]))] = time
    return heads
