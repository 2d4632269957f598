"""The ways in which English says what a property's label says."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from reasoner.english.label_shapes import event_nouns, label_words
from reasoner.english.vocabulary import (
    OBJECT,
    PAST,
    POSSESSES,
    PRESENT,
    SUBJECT,
    adjective,
    noun,
    preposition,
    verb,
)
from reasoner.english.words.morphology import lemma, possible_tags
from reasoner.logic.symbols import INTERVAL_RELATIONS
from reasoner.logic.terms import Apply, Constant, Term, Variable, subterms
from reasoner.logic.types import EVENT
from reasoner.rdf import OWL

X, Y, E = Variable("x"), Variable("y"), Variable("e", EVENT)
"""The property's subject and object, and the event in which a verb relates them."""


class Phrase(NamedTuple):
    words: str
    trigger: Constant
    """The word that must be in use for the phrase to matter."""
    atoms: tuple[Apply, ...]
    is_reversible: bool = True
    """Whether the atoms are enough to conclude the property, as well as following from it."""
    is_nominal: bool = False
    companion: Constant | None = None
    """Another word that must be in use."""
    is_dating: bool = False
    """Whether the property's object is the time of an event."""


_HAVE, _SAME, _DIFFER = verb("have"), adjective("same"), verb("be different")

RELATING = frozenset({preposition("of"), POSSESSES, _HAVE})
"""The words that join a noun such as "mother" to whose mother she is."""

IDENTITIES = {
    Phrase("the same as", _SAME, (_SAME(X), preposition("as")(X, Y))): OWL.sameAs,
    Phrase(
        "different from", _DIFFER, (_DIFFER(E), SUBJECT(E, X), preposition("from")(E, Y))
    ): OWL.differentFrom,
}


def phrases(label: str) -> Iterator[Phrase]:
    """
    >>> [phrase.words for phrase in phrases("is located in") if phrase.is_reversible]
    ['in', 'located in']
    """
    words = label.lower().split()
    auxiliary = words.pop(0) if words[1:] and words[0] in ("is", "are", "was", "has") else None
    words = [word for word in words if word not in ("a", "an", "the", "been")]
    particle = words.pop() if words and words[-1] in label_words("prepositions") else None
    if particle and (not words or (len(words) == 1 and particle != "by" and _is_locative(*words))):
        yield Phrase(particle, preposition(particle), (preposition(particle)(X, Y),))
    if len(words) == 1:
        yield from _verbal(words[0], particle, auxiliary)
    if words:
        yield from _nominal(words, particle)
    if not particle:
        yield from _of_an_event(words)


def fixed_ends(phrase: Phrase, question: Term) -> tuple[int, ...]:
    """The places in a triple, 0 and 2, that a question fills with constants alone."""
    asked = [part for part in subterms(question) if isinstance(part, Apply)]

    def is_fixed(end: Variable) -> bool:
        fillers = [
            filler
            for atom in phrase.atoms
            for use in asked
            if use.function == atom.function
            for argument, filler in zip(atom.arguments, use.arguments, strict=True)
            if argument == end
        ]
        return bool(fillers) and all(isinstance(each, Constant) for each in fillers)

    # A question's "in 1950" is met by a triple with any day of that year.
    ends = [(0, X)] if phrase.is_dating else [(0, X), (2, Y)]
    return tuple(place for place, end in ends if is_fixed(end))


def _is_locative(word: str) -> bool:
    return any(
        lemma(word, tag) in label_words("locatives") for tag in possible_tags(word) & {"VBN", "VBZ"}
    )


def _verbal(word: str, particle: str | None, auxiliary: str | None) -> Iterator[Phrase]:
    tags = possible_tags(word) or frozenset({"VBD", "VBN"} if word.endswith("ed") else ())
    said = f"{word} {particle}" if particle else word
    target = preposition(particle)(E, Y) if particle else OBJECT(E, Y)

    def clause(tag: str, tense: Constant, *roles: Apply, is_reversible: bool = True) -> Phrase:
        action = verb(lemma(word, tag))
        return Phrase(said, action, (action(E), *roles, tense(E)), is_reversible)

    if "VBN" in tags and particle:
        # Such a label has no tense, but "was owned by" must not come back as "is owned by".
        roles = OBJECT(E, X), SUBJECT(E, Y) if particle == "by" else target
        yield clause("VBN", PAST, *roles, is_reversible=auxiliary == "was")
        if auxiliary != "was":
            yield clause("VBN", PRESENT, *roles)
    if auxiliary in (None, "has") and particle != "by":
        if (past := tags & {"VBD", "VBN"}) and not (particle and _is_locative(word)):
            yield clause(min(past), PAST, SUBJECT(E, X), target, is_reversible=not particle)
        elif "VBZ" in tags and not auxiliary:
            yield clause("VBZ", PRESENT, SUBJECT(E, X), target)
    if particle and "JJ" in tags:
        atoms = adjective(word)(X), preposition(particle)(X, Y)
        yield Phrase(said, adjective(word), atoms, is_reversible=False)


def _of_an_event(words: list[str]) -> Iterator[Phrase]:
    """The "birth place" or "place of birth" of x is where x was born, and the "birth date" when."""

    def names(event: str, *frames: str) -> bool:
        return any("".join(words) in (f"{event}{each}", f"{each}of{event}") for each in frames)

    for event, (action, participle, role) in event_nouns().items():
        happens = verb(action)(E), (OBJECT if role == "object" else SUBJECT)(E, X)
        if names(event, "date", "year"):
            atoms = *happens, INTERVAL_RELATIONS["within"](E, Y), PAST(E)
            said = f"{participle} {'in' if names(event, 'year') else 'on'}"
            yield Phrase(said, verb(action), atoms, is_reversible=False, is_dating=True)
        if names(event, "place"):
            atoms = *happens, preposition("in")(E, Y), PAST(E)
            # One is born in a year too, which is no place.
            yield Phrase(f"{participle} in", verb(action), atoms, is_reversible=False)


def _nominal(words: list[str], particle: str | None) -> Iterator[Phrase]:
    """A "manager of" y is x, but the "manager" of x is y."""
    if (tags := possible_tags(words[-1])) and "NN" not in tags:
        return
    head = lemma(words[-1], "NN")
    whole = noun(" ".join([*words[:-1], head]))
    holder, other = (X, Y) if particle else (Y, X)
    kinds = [each(holder) for each in dict.fromkeys([noun(head), whole])]
    said = " ".join([*words, particle or "of"])
    # Bo may be a manager, and the friend of Al, without being the manager of Al.
    of = preposition(particle or "of")(holder, other)
    yield Phrase(said, whole, (*kinds, of), False, True)
    if particle not in (None, "of"):
        return
    yield Phrase(said, whole, (*kinds, POSSESSES(other, holder)), False, True)
    having = _HAVE(E), SUBJECT(E, other), OBJECT(E, holder), PRESENT(E)
    yield Phrase(f"has {' '.join(words)}", whole, (*having, *kinds), False, True, _HAVE)
    if head in label_words("parts"):
        yield Phrase("has", _HAVE, having, is_reversible=False)
