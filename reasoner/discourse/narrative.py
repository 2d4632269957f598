"""The order that "then" gives to events."""

from __future__ import annotations

from collections.abc import Iterator

from reasoner.discourse.presuppositions import Resolution
from reasoner.discourse.referents import History
from reasoner.english.composition import Reading
from reasoner.english.composition.aspect import is_atelic
from reasoner.english.meanings import word_class
from reasoner.english.mentions import Kind
from reasoner.logic.symbols import INTERVAL_RELATIONS
from reasoner.logic.terms import Term


def sequence(reading: Reading, resolution: Resolution, history: History) -> Iterator[Term]:
    """Put an event that opens with "then" after the last main event."""
    earlier = [each for sentence in history.sentences[-1:] for each in sentence]
    main = [each.term for each in earlier if each.mention.is_main_event]
    events = {
        e.mention.position: e.term for e in resolution.mentioned if e.mention.kind is Kind.EVENT
    }
    root = reading.tree.root
    for verb in (root, *root.all("conj")):
        if (event := events.get(verb.position)) is None:
            return
        adverbs = {each.form for each in verb.all("advmod") if each.position < verb.position}
        if main and adverbs & word_class("sequencing") and not is_atelic(verb):
            yield INTERVAL_RELATIONS["before"](main[-1], event)
        main.append(event)
