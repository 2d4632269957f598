"""Evidence from how words are written, and from the capitals on either side."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from reasoner.english.gazetteer import homelands, is_listed
from reasoner.english.wordnet import senses
from reasoner.linking import weights
from reasoner.linking.directory import Route
from reasoner.linking.names import parts, plain_words
from reasoner.linking.options import Option
from reasoner.linking.passages import Passage, Word
from reasoner.linking.words import (
    can_be_noun,
    is_calendar_word,
    is_common,
    is_everyday,
    is_function_word,
)

_BESIDE_NAMES = ("titles", "offices", "quarters", "generations", "legal_forms")


def spelling_evidence(passage: Passage, option: Option) -> Iterator[float]:
    words, label = passage[option.span], option.candidate.label
    name = parts(label).name
    if len(words) == 1 and words[0].is_capitalised:
        yield from _of_capitalised_word(words[0], name)
    elif all(word.is_unmarked and (word.text.isdigit() or is_common(word.plain)) for word in words):
        yield from _of_common_words(words, name)
    if option.candidate.route is Route.SHORTENED and senses(passage.name(option.span), "n"):
        yield weights.HAS_NAMESAKES
    if any(mark in word.gap and mark not in label for word in words[1:] for mark in ",:("):
        yield weights.OTHER_PUNCTUATION
    own = (*plain_words(label), "s")
    if option.is_verbatim and any(word.is_function and word.plain not in own for word in words):
        yield weights.OTHER_WORDS


def _of_capitalised_word(word: Word, name: str) -> Iterator[float]:
    if len(word.plain) == 1 or is_calendar_word(word.plain):
        yield weights.COMMON_WORD
    elif word.opens_sentence and word.text.istitle():
        if is_everyday(word.plain):
            yield weights.OPENS_SENTENCE
        if not can_be_noun(word.plain):
            yield weights.NOT_A_NOUN
    elif is_listed(word.plain, "offices", "titles", "kinds", "quarters"):
        yield weights.CAPITALISED_NOUN
    if name.isupper() and not word.text.isupper() and is_common(word.plain):
        yield weights.CAPITALS_MISSING


def _of_common_words(words: Sequence[Word], name: str) -> Iterator[float]:
    content = [word.plain for word in words if not word.is_function]
    if len(content) < 2:
        yield weights.COMMON_WORD
    else:
        yield weights.EVERYDAY_PHRASE if all(map(is_everyday, content)) else weights.COMMON_PHRASE
    if any(map(str.isupper, name[1:])):
        yield weights.CAPITALS_MISSING
    if not can_be_noun(words[-1].plain):
        yield weights.NOT_A_NOUN


def fragment_evidence(passage: Passage, option: Option, named: Collection[int]) -> Iterator[float]:
    """Against "York" in "New York Times". `named` has the words that are in names of their own."""
    first, stop = option.span
    words = passage.words
    own = plain_words(option.candidate.label)
    for inner, outer in ((first, first - 1), (stop - 1, stop)):
        joint = max(inner, outer)
        if not passage.continues(joint) or words[joint].gap or not words[inner].is_capitalised:
            continue
        if words[outer].plain in own:
            continue
        if _extends_a_name(words[outer], is_after=outer > inner):
            is_two_names = outer in named and stop - first > 1
            yield weights.PART_OF_A_NAME / (3 if is_two_names else 1)
    if _heads_longer_name(passage[option.span], passage, stop):
        yield weights.PART_OF_A_NAME


def _extends_a_name(word: Word, *, is_after: bool) -> bool:
    if word.text.isdigit():
        return is_after and len(word.text) <= 2
    if not word.is_capitalised or is_function_word(word.text) or is_calendar_word(word.plain):
        return False
    if is_listed(word.plain, *_BESIDE_NAMES) or (not is_after and homelands(word.plain)):
        return False
    return not (word.opens_sentence and is_common(word.plain))


def _heads_longer_name(words: Sequence[Word], passage: Passage, stop: int) -> bool:
    """As "Bank" does in "Bank of Wales"."""
    after = passage.words[stop : stop + 2]
    is_kind = words[-1].is_capitalised and len(words) == 1 and is_listed(words[-1].plain, "kinds")
    return is_kind and len(after) == 2 and after[0].plain == "of" and after[1].is_capitalised
