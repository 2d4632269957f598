"""The order that "then", "two days later" and "the next day" give to events."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reasoner.discourse.reference.presuppositions import Resolution
from reasoner.discourse.referents import History, Referent
from reasoner.discourse.time.atoms import is_date, period_of
from reasoner.english import dates
from reasoner.english.composition import Reading
from reasoner.english.composition.frame import Frame, Notes, Recall
from reasoner.english.composition.nodes import is_a
from reasoner.english.composition.repairs.time_phrases import with_plain_times
from reasoner.english.composition.time.aspect import aspect_of, is_atelic, is_happening
from reasoner.english.composition.time.durations import (
    Length,
    length_of,
    offset,
    same,
    with_offsets_attached,
)
from reasoner.english.meanings import word_class
from reasoner.english.mentions import Kind, Mention
from reasoner.english.syntax import Node, Tree
from reasoner.english.vocabulary import guard
from reasoner.logic.symbols import AT_MOST, END, INTERVAL_RELATIONS
from reasoner.logic.terms import Implies, Term
from reasoner.temporal.calendar.gregorian import MINUTE

_DIRECTIONS = {
    **dict.fromkeys(("later", "afterwards", "afterward", "after", "next", "following"), "after"),
    **dict.fromkeys(("earlier", "before", "previously", "previous", "preceding"), "before"),
}
_AFTERWARDS = ("later", "afterwards", "afterward", "thereafter")
_POINTING = (["this"], ["that"], ["it"])
_UNITS = ("day", "month", "year")
_PARTS_OF_A_DAY = ("morning", "afternoon", "evening")


def sequence(reading: Reading, resolution: Resolution, history: History) -> Iterator[Term]:
    """Relate each event that says so to the main event before it."""
    earlier = [each for sentence in history.sentences[-1:] for each in sentence]
    last = next((each.term for each in reversed(earlier) if _moves_on(each.mention)), None)
    events = {
        e.mention.position: e.term for e in resolution.mentioned if e.mention.kind is Kind.EVENT
    }
    root, frame = reading.tree.root, Frame(reading.tree, Notes(Recall()), is_source=True)
    clauses = (root, *(n for n in root.all("parataxis") if _follows_a_semicolon(n, reading.tree)))
    main = [verb for each in clauses for verb in (each, *each.all("conj"))]
    relatives = [n for n in root.walk() if n.role == "relcl" and n.position > root.position]
    relatives += (n for n in root.all("advcl") if _is_a_sequel(n, root))
    things = {e.mention.position: e.term for e in resolution.mentioned}
    is_wanted = any(map(_is_that_period, root.walk()))
    stretch = last if last and is_wanted and _has_two_dates(last, history) else None
    for verb in sorted((*main, *relatives), key=lambda each: each.position):
        event = events.get(verb.position)
        opening = next((events.get(n.position) for n in _openings(verb)), None)
        if event and (anchor := opening or last or _only_hour(verb, earlier)):
            yield from _links(verb, event, anchor, frame.but(aspect=aspect_of(verb)))
        if event and last and verb is root and _dates_the_last(verb, earlier):
            claim = f'"{reading.tree.phrase(verb.all("nsubj")[0])}" is the event before'
            yield Implies(guard(claim), INTERVAL_RELATIONS["equals"](event, last))
        for period in filter(_is_that_period, verb.all("obl")):
            if stretch and (thing := things.get(period.position)):
                claim = f'"{reading.tree.phrase(period)}" is the time of the event before'
                yield Implies(guard(claim), INTERVAL_RELATIONS["equals"](thing, stretch))
        if verb in main:
            last, stretch = event, event if is_atelic(verb) else None


def _moves_on(mention: Mention) -> bool:
    """Whether it is an event that the next sentence may count from."""
    is_beside = mention.kind is Kind.EVENT and mention.role == "parataxis"
    return mention.is_main_event or (is_beside and mention.words not in word_class("sourcing"))


def _follows_a_semicolon(clause: Node, tree: Tree) -> bool:
    first = clause.words[0].first
    return first > 0 and tree.tokens[first - 1].text == ";"


def _is_a_sequel(clause: Node, verb: Node) -> bool:
    """Whether this is like "..., ending an hour later"."""
    is_bare = clause.word.tag == "VBG" and not clause.first("mark", "aux", "nsubj")
    return is_bare and clause.position > verb.position


def _openings(verb: Node) -> Iterator[Node]:
    """The dated clauses ahead of a verb, such as "the talk, which began at 8:00, ended..."."""
    yield from (each for each in verb.all("advcl") if _opens(each, verb))
    for subject in verb.all("nsubj"):
        for clause in subject.all("relcl"):
            if any(dates.period(each.word.text) for each in clause.all("obl")):
                yield clause


def _opens(clause: Node, verb: Node) -> bool:
    """Whether this is "having left at 8:00", from which "an hour later" is then counted."""
    is_done = clause.forms("mark") == ["after"] or clause.forms("aux") == ["having"]
    is_dated = any(dates.period(each.word.text) for each in clause.all("obl"))
    return is_done and is_dated and clause.position < verb.position


def _only_hour(verb: Node, earlier: Sequence[Referent]) -> Term | None:
    """The time to count from after "they set off at 8:00", which tells of no single event."""
    hours = {e.term for e in earlier if (p := period_of(e.term)) and p.end - p.start <= MINUTE}
    is_counted = any(e.first("unmarked") for e in with_plain_times(verb).all("advmod"))
    return hours.pop() if len(hours) == 1 and is_counted else None


def _dates_the_last(verb: Node, earlier: Sequence[Referent]) -> bool:
    """Whether this is "that happened at noon", after a sentence with one thing that happened."""
    if verb.form not in ("happened", "occurred") or verb.forms("nsubj") not in _POINTING:
        return False
    mentions = [each.mention for each in earlier]
    nouns = (each.head for each in mentions if each.kind in (Kind.DEFINITE, Kind.INDEFINITE))
    is_alone = sum(each.kind is Kind.EVENT for each in mentions) == 1
    is_timed = all(each.role in ("nsubj", "obl", "unmarked", "advcl") for each in verb.children)
    return is_alone and is_timed and not any(map(is_happening, nouns))


def _is_sequencing(adverb: Node, verb: Node) -> bool:
    """After its verb, "then" means "at that time"."""
    is_plain = {each.form for each in adverb.children} <= {"soon", "shortly", "only"}
    is_placed = adverb.position < verb.position or (is_plain and adverb.form in _AFTERWARDS)
    return is_placed and is_a(adverb, "sequencing")


def _is_that_period(node: Node) -> bool:
    words = [each.form for each in node.children]
    is_pointed_at = words in (["during", "that"], ["during", "this"], ["in", "that"])
    return is_pointed_at and node.form in ("period", "time", "spell")


def _has_two_dates(event: Term, history: History) -> bool:
    return any(
        each.event.term == event and sum(map(is_date, each.involved)) == 2
        for lemma, happenings in history.events.items()
        if lemma not in word_class("shifting")
        for each in happenings[-1:]
    )


def _links(verb: Node, event: Term, last: Term, frame: Frame) -> Iterator[Term]:
    for adverb in with_offsets_attached(with_plain_times(verb)).all("advmod"):
        measure = adverb.first("unmarked")
        if measure and adverb.form in _DIRECTIONS and (length := length_of(measure, frame)):
            yield from _apart(event, _DIRECTIONS[adverb.form], last, length, frame)
        elif _is_sequencing(adverb, verb) and not is_atelic(verb):
            yield INTERVAL_RELATIONS["before"](last, event)
    if any(each.spelling == "by then" for each in verb.all("obl", "advmod")) and not is_atelic(
        verb
    ):
        yield Implies(
            guard('"then" is the time of the event before'), AT_MOST(END(event), END(last))
        )
    for time in verb.all("unmarked", "obl"):
        unit = "day" if time.form in _PARTS_OF_A_DAY else time.form
        words = [each.form for each in time.children if each.form not in ("on", "in", "later")]
        if unit not in _UNITS:
            continue
        if words in (["that"], ["that", "same"], ["the", "same"]):
            claim = f'"{frame.tree.phrase(time)}" is counted from the event before'
            yield Implies(guard(claim), same(unit, event, last, frame))
        elif len(words) == 2 and words[0] == "the" and words[1] in _DIRECTIONS:
            article = time.all("det")[0]
            one = Node(replace(article.word, text="a"), "det")
            if length := length_of(Node(replace(time.word, text=unit), children=(one,)), frame):
                # The next day may be less than a day on, or more.
                loose = length._replace(
                    least=None, likely=None, most=length.most and length.most + 1
                )
                yield from _apart(event, _DIRECTIONS[words[1]], last, loose, frame)


def _apart(event: Term, word: str, last: Term, length: Length, frame: Frame) -> Iterator[Term]:
    yield INTERVAL_RELATIONS[word](event, last)
    yield offset(event, word, last, length, frame)
