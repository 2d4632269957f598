"""What English says of a word, as far as it bears on whether the word is a name."""

from functools import lru_cache

from reasoner.english.lexicon import lexicon
from reasoner.english.morphology import readings
from reasoner.english.wordnet import senses

_FREQUENT = 5
"""A word with this count in WordNet's sense-tagged texts is an everyday one."""
_OPEN_CLASSES = {"ADJECTIVE", "ADVERB", "NAME", "NOUN", "NUMBER"}


def is_function_word(word: str) -> bool:
    return not _OPEN_CLASSES.issuperset(lexicon().closed.get(word.lower(), ()))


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
    return any(sense.category == "noun.time" for sense in senses(word, "n")[:1])


@lru_cache(maxsize=1 << 16)
def singular(word: str) -> str:
    """The singular of a plural noun. Any other word stays as it is.

    >>> singular("potatoes"), singular("texas")
    ('potato', 'texas')
    """
    return next((each.lemma for each in readings(word) if each.tag == "NNS"), word)


def _tag(word: str) -> str | None:
    return next((reading.tag for reading in readings(word)), None)
