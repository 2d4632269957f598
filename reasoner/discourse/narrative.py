"""The order that "then" and "two days later" give to events."""

from __future__ import annotations

from collections.abc import Iterator

from reasoner.discourse.presuppositions import Resolution
from reasoner.discourse.referents import History
from reasoner.english.composition import Reading
from reasoner.english.composition.aspect import is_atelic
from reasoner.english.composition.durations import length_of, offset
from reasoner.english.composition.frame import Frame, Notes, Recall, is_a
from reasoner.english.mentions import Kind
from reasoner.logic.symbols import INTERVAL_RELATIONS
from reasoner.logic.terms import Term

_DIRECTIONS = {"later": "after", "afterwards": "after", "earlier": "before"}


def sequence(reading: Reading, resolution: Resolution, history: History) -> Iterator[Term]:
    """Relate each main event that says so to the main event before it."""
    earlier = [each for sentence in history.sentences[-1:] for each in sentence]
    main = [each.term for each in earlier if each.mention.is_main_event]
    events = {
        e.mention.position: e.term for e in resolution.mentioned if e.mention.kind is Kind.EVENT
    }
    root, frame = reading.tree.root, Frame(reading.tree, Notes(Recall()), is_source=True)
    for verb in (root, *root.all("conj")):
        if (event := events.get(verb.position)) is None:
            return
        for adverb in verb.all("advmod") if main else ():
            measure = adverb.first("unmarked")
            if measure and adverb.form in _DIRECTIONS and (length := length_of(measure, frame)):
                word = _DIRECTIONS[adverb.form]
                yield INTERVAL_RELATIONS[word](event, main[-1])
                yield offset(event, word, main[-1], length, frame)
            elif (
                adverb.position < verb.position
                and is_a(adverb, "sequencing")
                and not is_atelic(verb)
            ):
                yield INTERVAL_RELATIONS["before"](main[-1], event)
        main.append(event)
