"""Nouns that stand for a time told of elsewhere: "while on bed rest", "after the alarm"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reasoner.discourse.axioms import assumption
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.referents import Individual
from reasoner.discourse.time.atoms import timed
from reasoner.discourse.words.nominals import synonym_head
from reasoner.discourse.words.tables import entry
from reasoner.english import dates
from reasoner.english.composition.time.aspect import is_happening
from reasoner.english.composition.time.durations import shifted
from reasoner.english.meanings import word_class
from reasoner.english.vocabulary import OBJECT, SUBJECT, UNDER_WAY, preposition, word_of
from reasoner.evidence import Statement
from reasoner.logic.symbols import (
    AT_MOST,
    END,
    INTERVAL_RELATIONS,
    START,
    contextual,
)
from reasoner.logic.terms import Apply, Constant, Term, apparent_type, conjuncts, subterms
from reasoner.logic.types import EVENT
from reasoner.temporal.calendar.gregorian import DAY

_WITHIN, _EQUALS = INTERVAL_RELATIONS["within"], INTERVAL_RELATIONS["equals"]
_PHASES = (INTERVAL_RELATIONS["starts"], _EQUALS)
_INSIDE = ("on.p", "in.p", "under.p")


class _Text:
    """The plain facts of one source."""

    def __init__(self, statements: Sequence[Statement[Term]]) -> None:
        self.facts = [
            (atom, each)
            for each in statements
            for atom in conjuncts(each.content)
            if isinstance(atom, Apply) and isinstance(atom.function, Constant)
        ]
        self.words: defaultdict[Term, set[str]] = defaultdict(set)
        self.links: defaultdict[Term, list[tuple[Term, ...]]] = defaultdict(list)
        for atom, _ in self.facts:
            word = word_of(atom.function)
            if word and word.pos in "nv" and not atom.arguments[1:]:
                self.words[atom.arguments[0]].add(word.lemma)
            self.links[atom.function].append(atom.arguments)
        self.timed = {it for atom, _ in self.facts for it in timed(atom)}
        self.spells: defaultdict[frozenset[str], set[Term]] = defaultdict(set)
        """What began or went on, by its nouns. A course of a drug goes by the drug's too."""
        spells = {each[1] for phase in _PHASES for each in self.links[phase]}
        for spell, name in (*zip(spells, spells, strict=True), *self.links[preposition("of")]):
            # A noun that opens its sentence may have been read as a name.
            if spell in spells and isinstance(name, Constant):
                self.spells[frozenset(self.words[name] or [name.name.lower()])].add(spell)


def namesakes(
    stated: Sequence[Statement[Term]], things: Sequence[Individual]
) -> Iterator[Statement[Term]]:
    by_file: defaultdict[str, list[Statement[Term]]] = defaultdict(list)
    for each in stated:
        if each.source:
            by_file[each.source.file].append(each)
    texts = {file: _Text(statements) for file, statements in by_file.items()}
    for thing in things:
        if not thing.is_name and not thing.is_group and (text := texts.get(thing.source.file)):
            yield from _spell(thing, text)
            yield from _signal(thing, text)
            yield from _stay(thing, text)
            yield from _upon(thing, text)
            yield from _attended(thing, text)


def _spell(thing: Individual, text: _Text) -> Iterator[Statement[Term]]:
    """After "bed rest began", "during bed rest" and "while he was on bed rest" mean that spell."""
    it, nouns = thing.constant, text.words[thing.constant]
    spells = text.spells.get(frozenset(nouns), set())
    is_bare = thing.label.lower() in nouns
    if len(spells) != 1 or not (is_bare or it in spells or thing.label.startswith("the ")):
        return
    [spell] = spells
    words = f'"{thing.label}" means the one spell of it that the text tells of'
    if is_bare and it != spell and (it in text.timed or any(map(is_happening, nouns))):
        yield assumption(_EQUALS(it, spell), words, "coreference", 0.55, thing.source)
    for state in _states_of(it, text):
        yield assumption(_WITHIN(state, spell), words, "coreference", 0.55, thing.source)


def _states_of(it: Term, text: _Text) -> Iterator[Term]:
    """The times for which someone is said to be on it, or to be taking it."""
    for atom, statement in text.facts:
        if atom.arguments[1:] != (it,):
            continue
        if atom.function == OBJECT and (atom.arguments[0],) in text.links[UNDER_WAY]:
            if not entry("verbs", "being_treated").isdisjoint(text.words[atom.arguments[0]]):
                yield atom.arguments[0]
        elif isinstance(atom.function, Constant) and atom.function.name in _INSIDE:
            held = contextual(atom.function).name
            parts = (each for each in subterms(statement.content) if isinstance(each, Apply))
            states = [a.arguments[0] for a in parts if getattr(a.function, "name", "") == held]
            yield from (each for each in states if each in text.timed and not states[1:])


def _signal(thing: Individual, text: _Text) -> Iterator[Statement[Term]]:
    """What came "after the alarm" came after the alarm rang."""
    if thing.constant not in text.timed:
        return
    roles = (*text.links[SUBJECT], *text.links[OBJECT])
    events = [
        event
        for event, it in roles
        if it == thing.constant
        if not entry("verbs", "signalling").isdisjoint(map(synonym_head, text.words[event]))
    ]
    if len(events) == 1:
        words = f'"{thing.label}" stands for the time when it sounded'
        yield assumption(
            _EQUALS(thing.constant, events[0]), words, "coreference", 0.55, thing.source
        )


def _stay(thing: Individual, text: _Text) -> Iterator[Statement[Term]]:
    """A patient's one stay, or time "in hospital", lies between admission and discharge."""
    it = thing.constant
    times = [*_states_of(it, text)] if thing.label == "hospital" else []
    times += [it] if thing.label.endswith((" stay", " hospitalisation", " hospitalization")) else []
    if not times:
        return
    admitted, discharged, again = (
        [
            event
            for event, words in text.words.items()
            if verb in words and apparent_type(event) is EVENT
        ]
        for verb in ("admit", "discharge", "readmit")
    )
    if len(admitted) == 1 and not discharged[1:] and not again:
        limits = [AT_MOST(START(event), START(time)) for event in admitted for time in times]
        limits += [AT_MOST(END(time), END(event)) for event in discharged for time in times]
        words = f'"{thing.label}" stands for the time from admission to discharge'
        yield assumption(conjunction(limits), words, "coreference", 0.55, thing.source)


def _upon(thing: Individual, text: _Text) -> Iterator[Statement[Term]]:
    """What is done "on arrival" is done no sooner, and within a day."""
    it = thing.constant
    if entry("nouns", "thresholds").isdisjoint(text.words[it]):
        return
    for event, time in (*text.links[preposition("on")], *text.links[preposition("upon")]):
        is_placed = time == it and apparent_type(event) is EVENT
        is_placed &= word_class("lasting").isdisjoint(text.words[event])
        if is_placed and text.words[event].isdisjoint(entry("verbs", "taking_on_a_topic")):
            limits = AT_MOST(START(it), START(event)), AT_MOST(END(event), shifted(END(it), DAY))
            words = f'"on {thing.label}" means within a day of it'
            yield assumption(conjunction(limits), words, "date", 0.55, thing.source)


def _attended(thing: Individual, text: _Text) -> Iterator[Statement[Term]]:
    """What is done "at the hearing" is done during it, and dates it if it takes just one day."""
    it, nouns = thing.constant, text.words[thing.constant]
    is_brief = not nouns.isdisjoint(word_class("sittings"))
    if not is_brief and nouns.isdisjoint(word_class("gatherings")):
        return
    for event, place in text.links[preposition("at")]:
        is_done_there = place == it and apparent_type(event) is EVENT
        if not is_done_there or not text.words[event].isdisjoint(word_class("directed_at")):
            continue
        words = f'what is done at "{thing.label}" is done during it'
        yield assumption(_WITHIN(event, it), words, "date", 0.55, thing.source)
        for date in (time for each, time in text.links[_WITHIN] if each == event and is_brief):
            period = dates.period(date.name) if isinstance(date, Constant) else None
            if period and period.end - period.start >= DAY:
                words = f'"{thing.label}" has the date of what was done at it'
                yield assumption(_WITHIN(it, date), words, "date", 0.55, thing.source)
