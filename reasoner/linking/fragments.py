"""Evidence that some words are only part of a name, as "York" is of "New York Times"."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from reasoner.english.words.gazetteer import homelands, is_listed
from reasoner.english.words.wordnet import senses
from reasoner.linking import weights
from reasoner.linking.names import plain_words
from reasoner.linking.options import Option
from reasoner.linking.passages import Passage, Span, Word
from reasoner.linking.words import is_calendar_word, is_common, is_function_word

_BESIDE_NAMES = ("titles", "offices", "generations", "legal_forms")
_LONGEST_SERIAL_NUMBER = 2


def fragment_evidence(passage: Passage, option: Option, named: Collection[Span]) -> Iterator[float]:
    """`named` has the spans that some resource goes by, which may stand side by side."""
    first, stop = span = option.span
    words = passage.words
    own = plain_words(option.candidate.label)
    for inner, outer in ((first, first - 1), (stop - 1, stop)):
        joint = max(inner, outer)
        if not passage.continues(joint) or words[joint].gap not in ("", "-"):
            continue
        if words[outer].plain in own:
            continue
        if words[inner].is_capitalised and _extends_a_name(words[outer], is_after=outer > inner):
            abutting = (each for each in named if first == each.stop or stop == each.first)
            is_name = any(each.stop - each.first > 1 and outer in range(*each) for each in abutting)
            yield weights.BESIDE_A_NAME if is_name else weights.PART_OF_A_NAME
        elif outer == first + 1 and _is_compound(words[first], words[outer]):
            yield weights.PART_OF_A_NAME
    if _is_in_name_with_of(passage, span):
        yield weights.PART_OF_A_NAME


def _extends_a_name(word: Word, *, is_after: bool) -> bool:
    if word.text.isdigit():
        return is_after and len(word.text) <= _LONGEST_SERIAL_NUMBER
    if not word.is_capitalised or is_function_word(word.text) or is_calendar_word(word.plain):
        return False
    if is_listed(word.plain, *_BESIDE_NAMES) or (not is_after and homelands(word.plain)):
        return False
    return not (word.opens_sentence and is_common(word.plain))


def _is_compound(first: Word, second: Word) -> bool:
    """Whether a word that looks like a name begins a dictionary's noun: "Turkey vulture"."""
    looks_like_name = first.is_capitalised or not is_common(first.plain)
    return looks_like_name and bool(senses(f"{first.plain} {second.plain}", "n"))


def _is_in_name_with_of(passage: Passage, span: Span) -> bool:
    """As both "Bank" and "Wales" are in "Bank of Wales". The State of Texas is Texas, though."""
    is_one_word = span.stop - span.first == 1
    for of in (span.first - 1, span.stop)[: 1 + is_one_word]:
        if passage.continues(of) and passage.continues(of + 1) and passage.words[of].text == "of":
            head, _, complement = passage.words[of - 1 : of + 2]
            is_kind = is_listed(head.plain, "kinds") and not head.is_unmarked
            is_same = of < span.first and is_listed(head.plain, "settlements", "territories")
            if is_kind and complement.is_capitalised and not is_same:
                return True
    return False
