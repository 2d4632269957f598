"""Reading one definition, after Allen et al. 2013, "Automatically Deriving Event Ontologies for a
CommonSense Knowledge Base".

A definition is put into a sentence, so that the grammar of all other English reads it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from reasoner.english.parsing.parser import parse
from reasoner.english.syntax import Node
from reasoner.english.words import wordnet
from reasoner.english.words.wordnet import PartOfSpeech
from reasoner.errors import InputError, LimitError
from reasoner.formats.glossary import Entry
from reasoner.learning.definitions import phrasing
from reasoner.learning.definitions.arguments import argument_classes
from reasoner.learning.definitions.meanings import Argument, Definition, Meaning, WordSense
from reasoner.learning.definitions.senses import Frame, Senses, Use
from reasoner.learning.definitions.trees import NotUnderstoodError, TreeReader, joined

_SENTENCES = {"n": "This is {}.", "v": "They will {}.", "a": "They are {}."}
_MOST_COST = 12.0
"""A tree that costs more is likelier a misreading than the tree of a shorter definition."""
_MOST_WORDS, _MOST_PARTS, _TRIED_AT_EACH_END = 60, 4, 3


@dataclass(frozen=True, slots=True)
class Reading:
    """One part of a definition, and how its words were used."""

    meaning: Meaning
    text: str
    is_whole: bool
    classes: dict[Argument, str]
    uses: dict[WordSense, Use]


def read_definition(entry: Entry, senses: Senses, *, examples: bool = True) -> Definition | None:
    """Read as much of a definition as must be true, or return None if that is nothing.

    Its example sentences are parsed for the classes of its arguments, unless `examples` is false.
    """
    found = list(readings(entry, senses))
    if not found:
        return None
    word = senses.defined_by(entry)
    has_all_parts = len(found) == len(phrasing.parts(entry.definition))
    named = {argument: kind for each in found for argument, kind in each.classes.items()}
    return Definition(
        word,
        joined([each.meaning for each in found], are_all=True),
        "; ".join(each.text for each in found),
        has_all_parts
        and all(each.is_whole for each in found)
        and not phrasing.bracketed(entry.definition),
        argument_classes(entry if examples else replace(entry, examples=()), word, named),
    )


def readings(entry: Entry, senses: Senses) -> Iterator[Reading]:
    """Read each part between semicolons. After a noun's first, they are remarks."""
    pos = senses.defined_by(entry).pos
    if pos not in _SENTENCES or phrasing.has_another_sense(entry.definition):
        return
    parts = phrasing.parts(entry.definition)[: 1 if pos == "n" else _MOST_PARTS]
    for index, part in enumerate(parts):
        if index and phrasing.is_remark(part):
            continue
        plain = phrasing.plain(part, pos)
        certain = phrasing.unhedged(plain)
        if certain and (reading := _backing_off(certain, pos, entry, senses)):
            yield replace(reading, is_whole=reading.is_whole and certain == plain)


def _backing_off(text: str, pos: PartOfSpeech, entry: Entry, senses: Senses) -> Reading | None:
    if whole := _read(text, pos, entry, senses):
        return whole
    if options := phrasing.alternatives(text, pos):
        found = [each for o in options if (each := _backing_off(o, pos, entry, senses))]
        if len(found) == len(options):
            uses = {word: use for each in found for word, use in each.uses.items()}
            meaning = joined([each.meaning for each in found], are_all=False)
            return Reading(meaning, " or ".join(each.text for each in found), False, {}, uses)
    shorter = [each for each in phrasing.shortenings(text, pos) if len(each.split()) <= _MOST_WORDS]
    # The shortest are the likeliest to be read, so they are not given up for the longest.
    for start in dict.fromkeys([*shorter[:_TRIED_AT_EACH_END], *shorter[-_TRIED_AT_EACH_END:]]):
        if reading := _read(start, pos, entry, senses):
            return replace(reading, is_whole=False)
    return None


def _read(text: str, pos: PartOfSpeech, entry: Entry, senses: Senses) -> Reading | None:
    if len(text.split()) > _MOST_WORDS:
        return None
    is_transitive = pos == "v" and _is_transitive(entry, text)
    phrase = text if pos == "n" else phrasing.with_gap(text, is_transitive=is_transitive)
    root = best_tree(_SENTENCES[pos].format(phrase))
    is_act = pos == "n" and root and root.word.tag == "VBG" and root.position == 2  # "sorting mail"
    if root is None or not (is_act or _is_of_its_kind(root, pos)):
        return None
    reader = TreeReader(entry, senses, is_transitive)
    try:
        meaning = reader.read(root, pos)
    except NotUnderstoodError:
        return None
    return Reading(meaning, text, reader.is_whole, reader.classes, reader.uses)


@lru_cache(maxsize=1 << 10)
def best_tree(sentence: str) -> Node | None:
    try:
        tree = next(parse(sentence), None)
    except (InputError, LimitError):
        return None
    return tree.root if tree and tree.cost <= _MOST_COST else None


def _is_of_its_kind(root: Node, pos: PartOfSpeech) -> bool:
    """Whether the sentence's own two words were read as meant, and a noun was given a thing."""
    opening = {child.role for child in root.children if child.position < 2}
    if pos == "n":
        is_thing = root.word.tag.startswith("NN") and not root.first("case")
        return is_thing and opening == {"nsubj", "cop"}
    is_noun = root.word.tag.startswith("NN") and not root.first("case")
    return "nsubj" in opening and len(opening) == 2 and not (pos == "a" and is_noun)


def _is_transitive(entry: Entry, text: str) -> bool:
    """Whether a verb can have an object: by its own frames, or else by those of its genus."""
    if sense := wordnet.sense_named(entry.sense or ""):
        return Frame.TRANSITIVE.fits(sense)
    genus = text.partition(" ")[0].lower()
    if genus in ("be", "become"):
        return False
    known = wordnet.senses(entry.term.removeprefix("to "), "v") or wordnet.senses(genus, "v")[:1]
    return not known or genus in ("cause", "make") or any(map(Frame.TRANSITIVE.fits, known))
