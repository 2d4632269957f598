"""From a parsed sentence to units in a passage."""

from __future__ import annotations

from collections.abc import Sequence

from reasoner.english.parsing.network import Array
from reasoner.english.ucca import features, model
from reasoner.english.ucca.constituents import Constituent
from reasoner.english.ucca.decoding import decode
from reasoner.english.ucca.sentence import Sentence
from reasoner.ucca import Category, Passage, Token, Unit

_NOBODY, _IMPLICIT = 0, 1


def annotate(passage: Passage, root: Unit, tokens: Sequence[Token], sentence: Sentence) -> None:
    """Put the units of a sentence under a passage's root."""
    spans = model.shipped().spans(features.describe(sentence))
    constituents = decode(model.shipped().chains(spans), len(sentence.words))
    units = _add_units(passage, root, tokens, constituents)
    for unit in units:
        if unit.participants and not unit.is_scene:
            passage.add_unit(unit, Category.STATE, is_implicit=True)
    vectors = spans[[features.span_number(each, len(sentence.words)) for each in constituents]]
    for scene in features.scenes(constituents):
        _add_participant(passage, units, constituents, vectors, scene)


def add_punctuation(passage: Passage, parent: Unit, token: Token) -> None:
    passage.add_unit(parent, Category.PUNCTUATION, tokens=[token])


def _add_units(
    passage: Passage, root: Unit, tokens: Sequence[Token], constituents: Sequence[Constituent]
) -> list[Unit]:
    """Add units in the order of the text. A mark goes in the smallest unit around it."""
    units: list[Unit] = []
    word = 0
    for token in tokens:
        around = [u for u, each in zip(units, constituents, strict=False) if each.end > word]
        innermost = around[-1] if around else root
        if token.is_punctuation:
            add_punctuation(passage, innermost, token)
            continue
        for each in (each for each in constituents if each.start == word):
            units.append(innermost := passage.add_unit(innermost, *each.label.split("|")))
        passage.add_edge(innermost, token, Category.TERMINAL)
        word += 1
    return units


def _add_participant(
    passage: Passage,
    units: Sequence[Unit],
    constituents: Sequence[Constituent],
    vectors: Array,
    scene: int,
) -> None:
    """Give a Scene the Participant that it shares with another or leaves unsaid, if it has one."""
    found, traits = features.candidates(constituents, scene)
    likelihoods = model.shipped().participants(vectors[found], traits)
    parent = units[scene]
    for choice in (-likelihoods).argsort():
        if choice == _NOBODY:
            return
        if choice == _IMPLICIT:
            passage.add_unit(parent, Category.PARTICIPANT, is_implicit=True)
            return
        if not _reaches(shared := units[found[choice - 1]], parent):
            passage.add_edge(parent, shared, Category.PARTICIPANT, is_remote=True)
            return


def _reaches(source: Unit, target: Unit) -> bool:
    seen, pending = {source}, [source]
    while pending:
        fresh = set(pending.pop().children()) - seen
        seen |= fresh
        pending += fresh
    return target in seen
