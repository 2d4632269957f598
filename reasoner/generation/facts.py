"""What is to be said, and the text that says it."""

from __future__ import annotations

from dataclasses import dataclass, field

from reasoner.rdf import Triple


@dataclass(frozen=True, slots=True)
class Thing:
    """A resource or a literal, with what is known of how to speak of it."""

    iri: str | None
    """None for a literal. A blank node has its id, after "_:"."""
    label: str
    """A resource's name, or a literal's text."""
    classes: tuple[str, ...] = ()
    """The labels of its classes, the most specific first."""
    gender: str | None = None
    """Whether it goes with "he" or "she", if a source says so."""
    datatype: str | None = None
    """The IRI of a literal's datatype."""

    @property
    def is_literal(self) -> bool:
        return self.iri is None


@dataclass(frozen=True, slots=True)
class Predicate:
    iri: str
    label: str
    """In words: "birth place", not "birthPlace"."""

    @property
    def is_inverse(self) -> bool:
        """Whether its facts run from object to subject. Its IRI then starts with ^."""
        return self.iri.startswith("^")


@dataclass(frozen=True, slots=True)
class Fact:
    subject: Thing
    predicate: Predicate
    object: Thing
    triples: tuple[Triple, ...] = field(default=(), compare=False, repr=False)
    """Those that it stands for. An amount with its unit may take three."""
    is_future: bool = False
    """Whether its object is a date that is known to be still to come."""


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    facts: tuple[Fact, ...]
    """Those that it expresses."""

    @property
    def triples(self) -> tuple[Triple, ...]:
        return tuple(dict.fromkeys(triple for fact in self.facts for triple in fact.triples))


@dataclass(frozen=True, slots=True)
class Description:
    sentences: tuple[Sentence, ...]
    omitted: tuple[Triple, ...] = ()
    """The triples about the entity that were not chosen to be said."""
    complete: bool = True
    """False if too many triples point at the entity to fetch. Those are not in `omitted`."""

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    def __str__(self) -> str:
        return self.text

    def to_json(self) -> dict[str, object]:
        sentences = [
            {"text": each.text, "triples": [*map(list, each.triples)]} for each in self.sentences
        ]
        omitted = [*map(list, self.omitted)]
        return {
            "schema": 1,
            "text": self.text,
            "sentences": sentences,
            "omitted": omitted,
            "complete": self.complete,
        }
