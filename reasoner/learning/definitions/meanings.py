"""What a definition says: a tree of word senses, joined by roles.

"Kill: cause to die" is

    cause(subject: SUBJECT, effect: die(subject: OBJECT))

where the capitals are the arguments of "kill" itself. An argument that stands twice in a tree is
one thing in both places.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal

from reasoner.english.words.wordnet import PartOfSpeech

WORDNET_ID = re.compile(r".+\.[nvar]\.[0-9]{2}")

SUBJECT, OBJECT, RECIPIENT = "subject", "object", "recipient"
EFFECT = "effect"
"""An event or state that is brought about, and so is real: "cause to die", "make larger"."""
RESULT = "result"
"""An event or state that the subject comes to be in or stays in: "become known", "keep going"."""
CONTENT = "content"
"""An event or state that need not be real: "try to win"."""
MANNER = "manner"
"""An event by which another is done: "cook by boiling"."""


@dataclass(frozen=True, slots=True, order=True)
class WordSense:
    """A word in one of its meanings. Synonyms are equal."""

    id: str
    """A WordNet sense ("kill.v.01"), an entry's own identifier, or else "outage.n"."""
    lemma: str = field(compare=False)
    """The word as the definition has it, uninflected and in lower case."""
    pos: PartOfSpeech = field(compare=False)


class Argument(Enum):
    """A place that is filled from outside the phrase."""

    SUBJECT = "subject"
    """The defined verb's subject, or what the defined adjective is said of."""
    OBJECT = "object"
    """The defined verb's object."""
    HOST = "host"
    """What the nearest enclosing clause in `Phrase.clauses` is about: its "which"."""

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Role:
    name: str
    """One of this module's constants, or else a preposition: "during", "of"."""
    filler: Meaning
    exists: bool = True
    """Whether there must be such a filler. There need not be in "look for a job"."""


@dataclass(frozen=True, slots=True)
class Phrase:
    """A thing, event or state of some kind. An adjective's bearer is its subject."""

    word: WordSense
    roles: tuple[Role, ...] = ()
    modifiers: tuple[Meaning, ...] = ()
    """Adjectives and adverbs that hold of it."""
    clauses: tuple[Meaning, ...] = ()
    """Events and states in which it takes part, as `Argument.HOST`."""

    def filler(self, role: str) -> Meaning | None:
        return next((each.filler for each in self.roles if each.name == role), None)

    def __str__(self) -> str:
        parts = [
            *(f"{role.name}{'' if role.exists else '?'}: {role.filler}" for role in self.roles),
            *map(str, self.modifiers),
            *(f"such that {clause}" for clause in self.clauses),
        ]
        return self.word.id + (f"({', '.join(parts)})" if parts else "")


@dataclass(frozen=True, slots=True)
class Junction:
    operator: Literal["and", "or"]
    parts: tuple[Meaning, ...]

    def __str__(self) -> str:
        return "[" + f" {self.operator} ".join(map(str, self.parts)) + "]"


@dataclass(frozen=True, slots=True)
class Not:
    part: Meaning

    def __str__(self) -> str:
        return f"not {self.part}"


Meaning = Phrase | Junction | Not | Argument


@dataclass(frozen=True, slots=True)
class Definition:
    """A necessary condition: whatever the word is true of, the meaning is true of."""

    word: WordSense
    meaning: Meaning
    text: str
    """The part of the definition that was read."""
    is_whole: bool
    """Whether nothing was left out. Only then may the meaning be sufficient as well."""
    classes: tuple[tuple[Argument, WordSense], ...] = ()
    """What kind of thing an argument typically is, by the definition or its examples."""


def phrases(meaning: Meaning) -> Iterator[Phrase]:
    """Yield every phrase of a meaning, outermost first."""
    match meaning:
        case Phrase(_, roles, modifiers, clauses):
            yield meaning
            for part in (*(role.filler for role in roles), *modifiers, *clauses):
                yield from phrases(part)
        case Junction(_, parts):
            for part in parts:
                yield from phrases(part)
        case Not(part):
            yield from phrases(part)
