"""What an entry's term and its definition each say, in the formulas that a text would give."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from reasoner.english.vocabulary import FUTURE, PAST, PRESENT, adjective, word_of
from reasoner.formats.glossary import Entry, PartOfSpeech
from reasoner.formats.lexicon import Category, lexeme
from reasoner.knowledge.definitions import wording
from reasoner.knowledge.definitions.shapes import Shape
from reasoner.knowledge.words.lexical_rules import forms
from reasoner.knowledge.words.standins import OTHER, Said, X, Y, said_of_someone
from reasoner.logic.substitution import constants, free_variables
from reasoner.logic.terms import Apply, Constant, Exists, Or, Term, conjuncts

AUXILIARIES = {PAST: "did", PRESENT: "does", FUTURE: "will"}


class Meaning(NamedTuple):
    shape: Shape
    text: str
    is_whole: bool
    is_guess: bool
    has_object: bool = False


@lru_cache(maxsize=1 << 12)
def meanings(entry: Entry, pos: PartOfSpeech, tense: Constant = PRESENT) -> tuple[Meaning, ...]:
    """Read the longest version that can be read. A verb has a meaning for each of its frames."""
    for text, is_whole in wording.versions(entry, pos):
        found = []
        for predicate, frame in _predicates(entry, text, pos, tense):
            said = said_of_someone(predicate)
            if said and _is_faithful(said, frame, pos):
                shape = Shape.of(said.formula, "d")
                shape = shape.as_event() if pos == "v" else shape
                is_guess = said.is_guess or frame.is_guess
                whole = is_whole and said.is_whole
                found.append(Meaning(shape, text, whole, is_guess, frame.has_object))
        if found:
            return tuple(found)
    return ()


def _predicates(
    entry: Entry, text: str, pos: PartOfSpeech, tense: Constant
) -> Iterator[tuple[str, wording.Frame]]:
    if pos == "v":
        for frame in wording.frames(entry.term.lower(), text):
            yield f"{AUXILIARIES[tense]} {frame.text}", frame
    else:
        yield wording.predicate(text) if pos == "a" else f"is {text}", wording.Frame(text, False)


def _is_faithful(said: Said, frame: wording.Frame, pos: PartOfSpeech) -> bool:
    """In a text, "a group of servers" is just some servers, but a cluster is no server."""
    if frame.has_object != (Y in free_variables(said.formula)):
        return False
    if pos != "n" or frame.text.startswith(("someone", "somebody", "something")):
        return True
    return _is_one_of(said.formula, wording.heads(frame.text))


def _is_one_of(formula: Term, nouns: set[str]) -> bool:
    match formula:
        case Exists(_, body):
            return _is_one_of(body, nouns)
        case Or(operands):
            return all(_is_one_of(each, nouns) for each in operands)
        case Apply(Constant() as predicate, (thing,)):
            word = word_of(predicate)
            return thing == X and word is not None and word.pos == "n" and word.lemma in nouns
    return any(_is_one_of(each, nouns) for each in conjuncts(formula) if each != formula)


@lru_cache(maxsize=1 << 12)
def term_shapes(
    term: str, pos: PartOfSpeech, tense: Constant = PRESENT, has_object: bool = False
) -> tuple[Shape, ...]:
    """The ways in which a text's use of a term may be read."""
    words = term.lower().split()
    found: list[Term] = []
    if pos == "v":
        phrase = lexeme(words, Category.VERB).lemma
        said = said_of_someone(f"{AUXILIARIES[tense]} {phrase}" + f" {OTHER.name}" * has_object)
        return (Shape.of(said.formula, "t").as_event(),) if said and said.is_whole else ()
    if pos == "n":
        found += forms(lexeme(words, Category.NOUN))
    else:
        found.append(adjective(" ".join(words))(X))
        # A participle such as "deprecated" is read as a passive.
        if (said := said_of_someone(f"is {' '.join(words)}")) and said.is_whole:
            found.append(said.formula)
    # A compound must not be read as its last word alone.
    own = (each for each in found if len(words) == 1 or _has_all(each, len(words)))
    return tuple(dict.fromkeys(Shape.of(each, "t") for each in own))


def _has_all(formula: Term, length: int) -> bool:
    words = filter(None, map(word_of, constants(formula)))
    return sum(len(each.lemma.split()) for each in words) >= min(length, 2)
