"""Ruling out the senses of a verb by what it has as its object, with WordNet's verb frames."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from reasoner.discourse.words.outlines import Outline
from reasoner.discourse.words.predicates import FIXED
from reasoner.discourse.words.senses import all_senses
from reasoner.english.vocabulary import OBJECT, Word
from reasoner.english.words import animacy
from reasoner.english.words.wordnet import Link, Sense

# The frames of wninput(5) in which the object is somebody, or something.
_SOMEBODY = frozenset((9, 10, 14, 17, 18, 20, 24, 25, 30))
_SOMETHING = frozenset((5, 8, 11, 15, 16, 19, 21, 31))
_MANY_SENSES = 6
_DOMINANT = 0.45
"""The share of a verb's uses that must bear an inference out, if it has many senses."""


def is_borne_out(word: Word, wider: Word, outlines: Sequence[Outline], *, same_scene: bool) -> bool:
    """Whether a word implies another as it is used: who runs a shop need not move.

    Two accounts of one scene vouch for each other's senses, so there any that fits will do.
    """
    senses = all_senses(word) if word.pos == "v" else ()
    leading = {each for each in senses if _leads_to(each, wider.lemma)}
    if not leading:  # the link is not one of WordNet's
        return True
    uses = {frames for outline in outlines for frames in _frames_used(word, outline)}
    fitting = {each for each in senses if all(each.frames & use for use in uses)} or {*senses}
    if same_scene or len(senses) < _MANY_SENSES:
        return bool(leading & fitting)
    # Counts are small, so a sense that was never seen still has some weight.
    weights = {each: each.count(word.lemma) + 0.25 for each in fitting}
    return sum(weights[each] for each in leading & fitting) >= _DOMINANT * sum(weights.values())


def _leads_to(sense: Sense, lemma: str) -> bool:
    wider = (sense, *sense.ancestors(), *sense.related(Link.ENTAILMENT))
    return any(lemma in each.lemmas for each in wider)


def _frames_used(verb: Word, outline: Outline) -> Iterator[frozenset[int]]:
    """For each object of a verb, the frames that allow it."""
    for event in (fact.things[0] for fact in outline.about("v") if fact.word == verb):
        for role in outline.about(FIXED, event):
            if role.word.lemma == OBJECT.name:
                yield _frames_for(role.things[1], outline)


def _frames_for(thing: Hashable, outline: Outline) -> frozenset[int]:
    nouns = [fact.word.lemma for fact in outline.about("n", thing)]
    is_named = not nouns and isinstance(thing, str) and animacy.gender_of_name(thing)
    if is_named or any(map(animacy.must_be_person, nouns)):
        return _SOMEBODY
    if nouns and not any(animacy.can_be_person(n) or animacy.is_animal(n) for n in nouns):
        return _SOMETHING
    return _SOMEBODY | _SOMETHING
