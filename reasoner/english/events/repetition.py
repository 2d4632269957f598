"""TLINKs between mentions of one event, and between the parts of one report."""

from collections.abc import Iterable, Iterator

from reasoner.english.events.links import Link
from reasoner.english.events.recognition import Event


def repetitions(events: Iterable[Event]) -> Iterator[Link]:
    nouns: dict[str, Event] = {}
    report = None
    for event in events:
        word = event.word
        if event.pos == "NOUN":
            if (earlier := nouns.get(word.form)) and _refers_back(event, earlier):
                yield Link("TLINK", event, "IDENTITY", earlier)
            nouns[word.form] = event
        elif event.kind == "REPORTING" and word.head is None:
            if report and _goes_on(event, report):
                yield Link("TLINK", event, "SIMULTANEOUS", report)
            report = event


def _refers_back(noun: Event, earlier: Event) -> bool:
    """Whether a noun is definite and adds nothing, as "the second strike" would."""
    is_definite = noun.word.forms("det") & {"the", "this", "that", "these", "those"}
    added = _modifiers(noun) - _modifiers(earlier)
    return bool(is_definite) and not added


def _modifiers(noun: Event) -> set[str]:
    return noun.word.forms("amod", "compound", "nummod", "nmod", "acl", "acl:relcl")


def _goes_on(report: Event, earlier: Event) -> bool:
    """Whether the same speaker is quoted again, with no word of another occasion."""
    speakers = report.word.forms("nsubj")
    is_same = speakers and speakers <= {"he", "she", "they", *earlier.word.forms("nsubj")}
    is_bare = not report.word.first("obl", "obl:unmarked", "advmod", "advcl")
    return bool(is_same) and is_bare and report.group == earlier.group
