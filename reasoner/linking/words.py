"""What English says of a word, as far as it bears on whether the word is a name."""

from functools import lru_cache

from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.words.morphology import readings
from reasoner.english.words.wordnet import senses

_FREQUENT = 5
"""A word with this count in WordNet's sense-tagged texts is an everyday one."""
_IN_TITLES = {"CONJUNCTION", "DETERMINER", "POSSESSIVE", "PREPOSITION", "THE", "TO", "WITH"}
_OPEN_CLASSES = {"ADJECTIVE", "ADVERB", "NAME", "NOUN", "NUMBER"}


@lru_cache(maxsize=1 << 16)
def is_function_word(word: str) -> bool:
    return not _OPEN_CLASSES.issuperset(lexicon().closed.get(word.lower(), ()))


def can_join_a_name(word: str) -> bool:
    """Whether a function word keeps its lower case in a title, as "of" does and "is" does not."""
    return not _IN_TITLES.isdisjoint(lexicon().closed.get(word.lower(), ()))


@lru_cache(maxsize=1 << 16)
def is_common(word: str) -> bool:
    """Whether a word is mostly not a name, as "bath" is and "Paris" is not."""
    return is_function_word(word) or _tag(word) not in (None, "NNP")


def is_everyday(word: str) -> bool:
    return is_common(word) and any(each.frequency >= _FREQUENT for each in readings(word))


def can_be_noun(word: str) -> bool:
    return not readings(word) or any(each.tag.startswith("NN") for each in readings(word))


def is_common_noun(word: str) -> bool:
    return _tag(word) in ("NN", "NNS") and not is_function_word(word)


@lru_cache(maxsize=1 << 16)
def is_calendar_word(word: str) -> bool:
    """Whether a word is a month or a day, which has a capital and yet is seldom linked."""
    kinds = {
        name for sense in senses(word, "n")[:2] for e in sense.ancestors() for name in e.lemmas
    }
    return not kinds.isdisjoint(("calendar month", "day of the week"))


@lru_cache(maxsize=1 << 16)
def singular(word: str) -> str:
    """The singular of a plural noun. Any other word stays as it is.

    >>> singular("potatoes"), singular("texas")
    ('potato', 'texas')
    """
    return next((each.lemma for each in readings(word) if each.tag == "NNS"), word)


def _tag(word: str) -> str | None:
    return next((reading.tag for reading in readings(word)), None)
