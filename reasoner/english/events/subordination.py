"""SLINKs, for what is reported, planned or supposed, and ALINKs, for what begins or ends."""

from collections.abc import Iterator

from reasoner.english.events.dependencies import Word
from reasoner.english.events.links import Events, Link, conjoined
from reasoner.english.events.recognition import Event
from reasoner.english.events.verb_groups import is_semi_auxiliary, subjects
from reasoner.english.events.vocabulary import phases, words
from reasoner.english.meanings import implications, table

_BY_SIGN = {"+": "FACTIVE", "!": "FACTIVE", "-": "COUNTER_FACTIVE"}


def subordinations(events: Events) -> Iterator[Link]:
    for word, event in events.items():
        if event.kind == "ASPECTUAL":
            yield from _phases(event, events)
        else:
            for complement in _complements(word):
                kind = _kind(event, complement)
                for each in _events_of(complement, events):
                    yield Link("SLINK", event, kind, each)
        for clause in word.all("advcl"):
            yield from _adverbial(event, clause, events)


def _phases(event: Event, events: Events) -> Iterator[Link]:
    word = event.word
    # The object of "lasted three days" is only a measure.
    parts = word.all("xcomp", "obj") if word.lemma != "last" else []
    parts = parts or subjects(word)
    if not word.is_verb:
        parts = [each for each in word.all("nmod") if "of" in each.forms("case")]
    for part in parts:
        for each in conjoined(part, events):
            yield Link("ALINK", event, phases()[word.lemma], each)


def _complements(word: Word) -> Iterator[Word]:
    yield from word.all("ccomp", "xcomp")
    if not word.is_verb:
        yield from (each for each in word.all("acl") if each.forms("mark") & {"to", "that"})
    elif word.lemma in words("intensional_action") | words("intensional_state"):
        yield from word.all("obj", "nsubj:pass")
        yield from (each for each in word.all("advcl") if each.forms("mark") & {"from", "of"})
    if word.form == "according" and word.head and word.head.head:
        yield word.head.head
    if word.role == "parataxis" and word.head and word.lemma in words("reporting"):
        yield from [] if word.first("ccomp") else [word.head]


def _events_of(clause: Word, events: Events) -> list[Event]:
    """A clause such as "it is going to rain" has its event further down."""
    inner = clause.all("xcomp") if is_semi_auxiliary(clause) else []
    return [event for each in (clause, *inner) for event in conjoined(each, events)]


def _kind(governor: Event, complement: Word) -> str:
    lemma, is_negated = governor.word.lemma, governor.group.polarity == "NEG"
    is_clause = complement.role not in ("xcomp", "obj", "nsubj:pass", "advcl")
    if _is_inverted(governor.word) and complement.role == "ccomp":
        return "CONDITIONAL"
    if complement.forms("mark") & {"if", "whether"}:
        return "MODAL"
    if lemma in words("denying") and not is_negated:
        return "NEG_EVIDENTIAL"
    if governor.kind in ("REPORTING", "PERCEPTION"):
        is_order = "to" in complement.forms("mark")
        return "MODAL" if is_negated or is_order else "EVIDENTIAL"
    if sign := table("transparent").get(lemma):
        return _BY_SIGN["+" if (sign == "+") != is_negated else "-"]
    signs = implications("that" if is_clause else "to").get(lemma, "oo")
    if lemma in words("preventing"):
        signs = "-o"
    return _BY_SIGN.get(signs[-1 if is_negated else 0], "MODAL")


def _adverbial(main: Event, clause: Word, events: Events) -> Iterator[Link]:
    if _is_inverted(clause) and clause in events:
        yield Link("SLINK", events[clause], "CONDITIONAL", main)
    for mark in clause.all("mark"):
        for each in _events_of(clause, events):
            if mark.form in words("conditional"):
                for consequence in conjoined(main.word, events):
                    yield Link("SLINK", each, "CONDITIONAL", consequence, mark)
            elif mark.form == "to":
                yield Link("SLINK", main, "MODAL", each)


def _is_inverted(verb: Word) -> bool:
    """Whether a condition is put as "had it rained" or "should it rain"."""
    first = next((each for each in verb.children if each.role != "punct"), verb)
    is_fronted = first.role in ("aux", "aux:pass") and first.form in ("had", "should", "were")
    return is_fronted and verb.first("nsubj", "nsubj:pass") is not None
