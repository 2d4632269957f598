"""Evidence from how words are written."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.english.words.gazetteer import homelands, is_listed
from reasoner.english.words.morphology import possible_tags
from reasoner.english.words.wordnet import senses
from reasoner.linking import weights
from reasoner.linking.directory import Route
from reasoner.linking.names import parts, plain_words
from reasoner.linking.options import Option
from reasoner.linking.passages import Passage, Word
from reasoner.linking.words import (
    can_be_noun,
    is_calendar_word,
    is_common,
    is_common_noun,
    is_everyday,
    is_function_word,
)


def spelling_evidence(passage: Passage, option: Option) -> Iterator[float]:
    words, label = passage[option.span], option.candidate.label
    name, qualifier = parts(label)
    if len(words) == 1 and words[0].is_capitalised:
        yield from _of_capitalised_word(words[0], name)
    elif all(map(is_ordinary, words)):
        yield from _of_common_words(words, name)
    is_qualified = option.candidate.route is Route.SHORTENED and not is_listed(
        qualifier, "legal_forms"
    )
    if is_qualified and senses(passage.name(option.span), "n"):
        yield weights.HAS_NAMESAKES
    if any(mark in word.gap and mark not in label for word in words[1:] for mark in ",:("):
        yield weights.OTHER_PUNCTUATION
    own = (*plain_words(label), "s")
    if option.is_verbatim and any(word.is_function and word.plain not in own for word in words):
        yield weights.OTHER_WORDS


def is_ordinary(word: Word) -> bool:
    """Whether nothing marks a word as a name. In lower case, "china" is an ordinary word."""
    if word.text.isdigit() or word.is_function:
        return True
    if homelands(word.plain):
        return False
    if word.text.islower():
        return bool(possible_tags(word.plain) - {"NNP", "NNPS"})
    return word.is_unmarked and is_common(word.plain)


def _of_capitalised_word(word: Word, name: str) -> Iterator[float]:
    is_title_case_function = word.text.istitle() and is_function_word(word.text)
    if len(word.plain) == 1 or is_title_case_function or is_calendar_word(word.plain):
        yield weights.COMMON_WORD
    elif word.opens_sentence and word.text.istitle():
        if is_everyday(word.plain) and not homelands(word.plain):
            yield weights.OPENS_SENTENCE
        if not can_be_noun(word.plain):
            yield weights.NOT_A_NOUN
    elif is_listed(word.plain, "offices", "titles", "kinds", "quarters"):
        yield weights.CAPITALISED_NOUN
    if name.isupper() and not word.text.isupper() and is_common(word.plain):
        yield weights.CAPITALS_MISSING


def _of_common_words(words: Sequence[Word], name: str) -> Iterator[float]:
    content = [word.plain for word in words if not word.is_function]
    if name.islower() and (len(content) > 1 or is_common_noun(words[-1].plain)):
        yield weights.COMMON_TERM
    elif len(content) < 2:
        yield weights.COMMON_WORD
    else:
        yield weights.EVERYDAY_PHRASE if all(map(is_everyday, content)) else weights.COMMON_PHRASE
    if any(map(str.isupper, name[1:])):
        yield weights.CAPITALS_MISSING
    if not can_be_noun(words[-1].plain):
        yield weights.NOT_A_NOUN
