"""Defining the words that definitions introduce, round by round (Allen et al. 2013, step 5)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from reasoner.english.words.wordnet import Link, Sense, sense_named
from reasoner.formats.glossary import Entry
from reasoner.learning.definitions.meanings import Definition, WordSense, phrases
from reasoner.learning.definitions.reading import read_definition
from reasoner.learning.definitions.senses import Senses

Progress: TypeAlias = Callable[[int, Sequence[Entry]], Iterable[Entry]]
"""Is given a round's number and entries, and yields each entry as it is to be read."""


@dataclass
class Vocabulary:
    """The senses whose definitions were looked at, and what came of that."""

    entries: dict[WordSense, Entry] = field(default_factory=dict)
    definitions: dict[WordSense, Definition] = field(default_factory=dict)
    """Those that could be read."""
    rounds: list[list[WordSense]] = field(default_factory=list)
    """The senses that were new in each round. Round 0 is the glossary itself."""

    def hypernyms(self) -> dict[WordSense, list[WordSense]]:
        """Close off: put each sense with no definition under WordNet's chain of hypernyms."""
        above: dict[WordSense, list[WordSense]] = {}
        pending = [*self.entries, *(w for each in self.definitions.values() for w in words(each))]
        while pending:
            if (word := pending.pop()) not in above and word not in self.definitions:
                above[word] = [*map(word_sense, parents(word))]
                pending += above[word]
        return above


def follow(
    glossary: Sequence[Entry], dictionary: Sequence[Entry], rounds: int, progress: Progress
) -> Vocabulary:
    """Read a glossary, then the entries of `dictionary` for the senses that it used, and so on."""
    by_sense: Mapping[str | None, Entry] = {each.sense: each for each in dictionary}
    # A glossary's terms are its own: the dictionary does not use them.
    senses, general = Senses([*dictionary, *glossary]), Senses(dictionary)
    found, entries = Vocabulary(), glossary
    while entries and len(found.rounds) <= rounds:
        new: list[WordSense] = []
        for entry in progress(len(found.rounds), entries):
            new.append(word := senses.defined_by(entry))
            found.entries[word] = entry
            if definition := read_definition(entry, senses):
                found.definitions[word] = definition
        found.rounds.append(new)
        read = (found.definitions[each] for each in new if each in found.definitions)
        used = {word for each in read for word in introduced(each)} - found.entries.keys()
        entries = [by_sense[word.id] for word in sorted(used) if word.id in by_sense]
        senses = general
    return found


def introduced(definition: Definition) -> Iterator[WordSense]:
    return (each.word for each in phrases(definition.meaning))


def words(definition: Definition) -> list[WordSense]:
    """The senses in a definition, and the classes of its arguments."""
    return [*introduced(definition), *(kind for _, kind in definition.classes)]


def parents(word: WordSense) -> list[Sense]:
    sense = sense_named(word.id)
    return [*sense.related(Link.HYPERNYM), *sense.related(Link.INSTANCE_HYPERNYM)] if sense else []


def word_sense(sense: Sense) -> WordSense:
    return WordSense(sense.name, sense.lemmas[0], sense.pos)
