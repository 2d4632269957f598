"""Things that are spoken of but need not exist: announced, denied, depicted or gone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from reasoner.discourse.witnesses.passages import (
    Edit,
    Passage,
    dependents,
    is_fact,
    kinds_of,
    unnamed,
    words,
)
from reasoner.english.composition import Reading
from reasoner.english.composition.nodes import is_verb, lemma_of, preposition_of
from reasoner.english.composition.time.tense import is_finite, is_progressive, tense_of
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import FUTURE, PRESENT
from reasoner.logic.terms import Constant

_NOUNS = ("NOUN", "NOUNS")
_listed = partial(words, "existence")
_endings = partial(words, "endings")


class _Mentioned(NamedTuple):
    noun: Node
    head: Node
    passage: Passage


def edits(claim: Sequence[Reading], told: Sequence[Passage]) -> Iterator[Edit]:
    """If a claim is that there is something, take the noun from each thing that need not be."""
    phrases = [pair for reading in claim for pair in dependents(reading.tree.root)]
    asked = [(noun, head) for noun, head in phrases if _is_said_to_be(noun, head)]
    if not asked:
        return
    tenses = {tense_of(head, None) for _, head in asked}
    is_had = any(noun.role == "obj" for noun, _ in asked)
    # "Is there a picture of a dragon?" needs the dragon as the text has it.
    others = {lemma_of(noun) for noun, _ in phrases} - {lemma_of(noun) for noun, _ in asked}
    for mentions in _by_thing(told):
        is_gone = tenses == {PRESENT} and _is_ended(mentions[-1], is_had=is_had)
        is_unreal = not is_had and _is_never_attested(mentions, is_future=FUTURE in tenses)
        for noun, head, passage in mentions if is_gone or is_unreal else ():
            if others.isdisjoint({lemma_of(noun), lemma_of(head)} - {"be", "have"}):
                yield passage.source, partial(unnamed, lemma_of(noun), passage.terms_at(noun))


def _is_said_to_be(noun: Node, head: Node) -> bool:
    if noun.role == "obj":
        return lemma_of(head) in _endings("having") and tense_of(head, None) == PRESENT
    takes_place = lemma_of(head) == "take" and head.forms("obj") == ["place"]
    is_existential = "there" in head.forms("expl") or lemma_of(head) in _listed("asking")
    return noun.role == "nsubj" and (is_existential or takes_place)


def _by_thing(told: Sequence[Passage]) -> Iterator[list[_Mentioned]]:
    things: defaultdict[object, list[_Mentioned]] = defaultdict(list)
    for passage in told:
        for noun, head in dependents(passage.root):
            if noun.kind in (*_NOUNS, "PRONOUN") and noun.role not in ("conj", "compound"):
                known = (each for each in passage.terms_at(noun) if isinstance(each, Constant))
                term = next(known, None)
                key = passage.history.meant(term) if term else (passage.source, noun.position)
                things[key].append(_Mentioned(noun, head, passage))
    yield from things.values()


def _is_never_attested(mentions: Sequence[_Mentioned], *, is_future: bool) -> bool:
    """Whether it is brought up as unrealised, and nothing is later said to have befallen it."""
    doubts = [
        _is_unrealised(noun, head) or (not is_future and _is_yet_to_be_made(noun, head))
        for noun, head, _ in mentions
    ]
    later = (each for each, is_doubtful in zip(mentions, doubts, strict=True) if not is_doubtful)
    return doubts[0] and not any(is_fact(each.head) for each in later)


def _is_undergoer(noun: Node, verb: Node) -> bool:
    is_passive = verb.first("passive") is not None and not verb.first("obj")
    return is_verb(verb) and (noun.role == "obj" or (noun.role == "nsubj" and is_passive))


def _is_new(noun: Node) -> bool:
    """Whether nothing takes it for granted, as "the" does in all but "the new bridge"."""
    is_definite = noun.first("poss") or {"the", "this", "that", "these", "those"} & {
        *noun.forms("det")
    }
    return noun.kind in _NOUNS and (not is_definite or "new" in noun.forms("amod"))


def _is_concrete(noun: Node) -> bool:
    may_be_an_event = "noun.event" in kinds_of(noun, 2)  # "the match"
    return not may_be_an_event and not kinds_of(noun).isdisjoint(_listed("concrete"))


def _is_unrealised(noun: Node, head: Node) -> bool:
    kinds = kinds_of(noun)
    is_concrete = _is_concrete(noun)
    if not is_concrete and not _listed("unfulfilled").isdisjoint(noun.forms("amod")):
        return True
    is_supposed = not _listed("supposing").isdisjoint(head.forms("aux"))
    if is_supposed and noun.role == "nsubj" and _is_new(noun):
        return not is_concrete or "new" in noun.forms("amod")
    if noun.role in ("obl", "nmod"):
        return _is_unrealised_after(noun, head, is_concrete=is_concrete)
    if noun.role == "obj" and head.form in _listed("prepositions"):  # taken for a participle
        return _is_new(noun)
    verb = lemma_of(head)
    if not _is_undergoer(noun, head) or head.first("xcomp"):
        return False
    if verb in _listed("depicting"):
        return _is_new(noun) and kinds_of(noun, 2).isdisjoint(_listed("likeness_kinds"))
    is_wanted = verb in _listed("wanting") or not kinds.isdisjoint(_listed("granted"))
    if not is_wanted and not kinds.isdisjoint(_listed("made_by_words")):
        return False
    if is_concrete and verb in _listed("only_of_events"):
        return "new" in noun.forms("amod")
    if verb in _listed("averting"):
        return _is_new(noun) or not is_concrete
    return verb in _listed("intending") and _is_new(noun)


def _is_unrealised_after(noun: Node, head: Node, *, is_concrete: bool) -> bool:
    word = preposition_of(noun)
    if word in _listed("prepositions"):
        return _is_new(noun)
    # The parser may have hung a noun's phrase on the verb: "got permission for a factory".
    heads = [each for each in (head, *head.all("obj", "obl")) if each.position < noun.position]
    if word in ("of", "about") and any(lemma_of(each) in _listed("likenesses") for each in heads):
        return _is_new(noun)
    spellings = {
        f"{lead}{lemma_of(each)} {word}"
        for each in heads
        for lead in ("", f"{preposition_of(each)} ")
    }
    if not spellings.isdisjoint(word_class("intensional_phrases")):
        return _is_new(noun) or not is_concrete
    return _is_new(noun) and not spellings.isdisjoint(_listed("phrases"))


def _is_yet_to_be_made(noun: Node, verb: Node) -> bool:
    if not _is_undergoer(noun, verb) or not _is_new(noun):
        return False
    is_future = tense_of(verb, None) == FUTURE
    if lemma_of(verb) in _listed("making"):
        return is_future or is_progressive(verb)
    return is_future and not _is_concrete(noun)


def _is_ended(mention: _Mentioned, *, is_had: bool) -> bool:
    """Whether the last that is heard of it is that it is no more, or is no longer its owner's."""
    noun, verb, _ = mention
    if not is_fact(verb) or not is_finite(verb):
        return False
    if _is_undergoer(noun, verb):
        classes = ("destroying", "parting") if is_had else ("destroying",)
    elif noun.role == "nsubj" and not verb.first("obj"):
        classes = ("perishing", "lapsing") if is_had else ("perishing",)
    else:
        return False
    return any(lemma_of(verb) in _endings(each) for each in classes)
