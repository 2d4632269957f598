"""TLINKs, from prepositions, connectives and tenses. They are guesses, and may disagree."""

from collections.abc import Iterator, Mapping

from reasoner.english.events.dependencies import Word
from reasoner.english.events.links import Events, Link, Time, conjoined
from reasoner.english.events.recognition import Event
from reasoner.english.events.verb_groups import SUBJECTS, VerbGroup, subjects
from reasoner.english.events.vocabulary import signals, words
from reasoner.temporal import Relation, Tense

_KINDS = {
    Relation.BEFORE: "BEFORE",
    Relation.AFTER: "AFTER",
    Relation.CONTAINS: "INCLUDES",
    Relation.DURING: "IS_INCLUDED",
}


def to_times(events: Events, times: Mapping[Word, Time]) -> Iterator[Link]:
    """Link each time, known by its head word, to the event that it modifies."""
    for word, time in times.items():
        event = _modified(word, events)
        signal = _signal(word, "preposition", "case")
        is_plain = word.forms("case") <= words("transparent_prepositions")
        if event and (signal or is_plain) and (kind := _kind_to_time(event, signal, time)):
            is_outside = signal and not time.start <= signal.start < time.end
            yield Link("TLINK", event, kind, time, signal if is_outside else None)
            if event.word.lemma == "last" and kind == "DURING":
                lasting = (events[each] for each in subjects(event.word) if each in events)
                yield from (Link("TLINK", each, kind, time) for each in lasting)


def by_signals(events: Events) -> Iterator[Link]:
    """Link the events that a word such as "after" or "while" joins."""
    for word, event in events.items():
        if word.role == "advcl":
            signal = _signal(word, "conjunction", "mark", "advmod")
            kind = _kind_to_clause(signal, event) if signal else _kind_to_participle(event)
        elif word.role in ("obl", "nmod"):
            signal = _signal(word, "preposition", "case")
            is_temporal = signal and signal.form in words("temporal_prepositions")
            kind = signals("preposition").get(signal.form) if signal and is_temporal else None
        else:
            continue
        if kind and (main := _modified(word, events)):
            yield Link("TLINK", main, kind, event, signal)


def to_writing(events: Events) -> Iterator[Link]:
    """Place main clauses by the time of writing. Other tenses may be relative to a governor."""
    for word, event in events.items():
        is_main = all(each.role in ("root", "conj", "parataxis") for each in word.lineage())
        if is_main and (kind := _kind_to_writing(event)):
            yield Link("TLINK", event, kind, None)


def by_tenses(events: Events) -> Iterator[Link]:
    """Link a verb to its complement, and to the verb that is joined to it."""
    for word, event in events.items():
        for clause in word.all("ccomp", "xcomp"):
            for inner in conjoined(clause, events):
                if kind := _kind_to_complement(event, inner):
                    yield Link("TLINK", event, kind, inner)
        for other in conjoined(word, events)[1:]:
            yield from in_sequence(event, other)


def in_sequence(earlier: Event, later: Event) -> Iterator[Link]:
    """Link two main verbs, in the order in which they are written."""
    one, other = _tense(earlier.group), _tense(later.group)
    if signal := _signal(later.word, "adverb", "advmod"):
        yield Link("TLINK", later, signals("adverb")[signal.form], earlier, signal)
    elif any(each.group.is_perfect and _goes_on(each) for each in (earlier, later)):
        return
    elif one and other and (kind := _KINDS.get(one.relation_to(other))):
        yield Link("TLINK", earlier, kind, later)
    elif one is other is Tense.PAST and _is_next_step(earlier, later):
        yield Link("TLINK", earlier, "BEFORE", later)


def main_events(events: Events) -> list[Event]:
    return next((conjoined(word, events) for word in events if word.head is None), [])


def _is_next_step(earlier: Event, later: Event) -> bool:
    """Whether one subject does two things in turn, as in "opened the valve and left"."""
    is_joined = later.word.head is earlier.word and later.word.forms("cc") <= {"and"}
    are_deeds = all(
        each.kind not in ("STATE", "I_STATE", "ASPECTUAL") and each.group.polarity == "POS"
        for each in (earlier, later)
    )
    return is_joined and are_deeds and not later.word.first(*SUBJECTS)


def _modified(word: Word, events: Events) -> Event | None:
    """Find the nearest event above a word, within its clause."""
    if word.first("cop"):  # "the vote was on Monday"
        return next((events[each] for each in subjects(word) if each in events), None)
    for above in word.head.lineage() if word.head else ():
        if above in events or above.is_verb or above.first("cop"):
            return events.get(above)
    return None


def _signal(word: Word, kind: str, *roles: str) -> Word | None:
    found = next((each for each in word.all(*roles) if each.form in signals(kind)), None)
    if not found and word.role == "conj" and word.head and kind == "preposition":
        return None if word.first("case") else _signal(word.head, kind, *roles)
    return found


def _kind_to_time(event: Event, signal: Word | None, time: Time) -> str | None:
    kind = signals("preposition")[signal.form] if signal else None
    if time.type == "SET":
        return None
    if time.type == "DURATION":
        if kind is None:
            return "DURING" if event.word.lemma in words("taking_time") else None
        return kind if kind in ("DURING", "IS_INCLUDED", "AFTER") else None
    if kind == "DURING" and signal and signal.form == "for":
        return "IS_INCLUDED" if event.group.is_finite else None
    return kind or "IS_INCLUDED"


def _kind_to_clause(signal: Word, clause: Event) -> str | None:
    kind = signals("conjunction")[signal.form]
    if signal.form == "as" and not clause.group.is_finite:
        return None
    is_ongoing = clause.kind in ("STATE", "I_STATE") or clause.group.aspect == "PROGRESSIVE"
    if signal.form in ("because", "since"):
        is_over = clause.group.tense == "PAST" or clause.group.is_perfect
        return kind if is_over and not is_ongoing and not clause.group.modality else None
    if kind == "SIMULTANEOUS":
        return "AFTER" if clause.group.is_perfect else "IS_INCLUDED" if is_ongoing else kind
    return kind


def _kind_to_participle(clause: Event) -> str | None:
    """As in "she left, slamming the door", or "having eaten, she left"."""
    if clause.group.tense != "PRESPART" or clause.word.first("mark"):
        return None
    return "AFTER" if clause.group.is_perfect else "SIMULTANEOUS"


def _kind_to_complement(governor: Event, inner: Event) -> str | None:
    group = inner.group
    if governor.kind == "ASPECTUAL" or governor.group.polarity == "NEG":
        return None
    if governor.kind == "PERCEPTION" and not group.is_finite:
        return "SIMULTANEOUS"
    if group.tense == "FUTURE" or group.modality in ("would", "going to"):
        return "BEFORE"
    if group.modality or not governor.group.is_finite or governor.group.tense == "FUTURE":
        return None
    if group.is_perfect or (group.tense == "PAST" and group.aspect == "NONE"):
        return "IS_INCLUDED" if inner.kind in ("STATE", "I_STATE") else "AFTER"
    return "IS_INCLUDED" if group.aspect == "PROGRESSIVE" else None


def _tense(group: VerbGroup) -> Tense | None:
    if not group.is_finite or group.modality:
        return None
    aspect = {"NONE": "simple", "PROGRESSIVE": "progressive"}.get(group.aspect, "perfect")
    return Tense.of(group.tense.lower(), aspect)


def _kind_to_writing(event: Event) -> str | None:
    if not (tense := _tense(event.group)):
        return None
    if tense is Tense.PRESENT and event.kind == "REPORTING":
        return "BEFORE"  # "she says" tells of what she has said
    if tense is Tense.PRESENT and event.kind not in ("STATE", "I_STATE"):
        return None  # a habit, a schedule or a headline
    if tense is Tense.PRESENT_PERFECT and _goes_on(event):
        return "INCLUDES" if event.group.polarity == "POS" else None
    # What was or will be going on may hold now too, but is seldom meant to.
    by_time = {"past": "BEFORE", "future": "AFTER"}
    return by_time.get(tense.time) or _KINDS.get(tense.relation_to_speech())


def _goes_on(perfect: Event) -> bool:
    """Whether a perfect reaches its reference time, as in "has lived here since May"."""
    adjuncts = perfect.word.all("obl", "advcl")
    has_start = any("since" in each.forms("case", "mark") for each in adjuncts)
    is_state = perfect.kind in ("STATE", "I_STATE")
    return perfect.group.aspect == "PERFECTIVE_PROGRESSIVE" or (is_state and has_start)
