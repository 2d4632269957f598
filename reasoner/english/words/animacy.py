"""Whether a noun or name can stand for a person, by WordNet."""

from __future__ import annotations

from functools import cache

from reasoner.english import dates
from reasoner.english.meanings import word_class
from reasoner.english.words import wordnet
from reasoner.english.words.morphology import possible_tags

_PERSON, _ANIMAL = "noun.person", "noun.animal"
_INERT = ("noun.communication", "noun.cognition", "noun.possession", "noun.food", "noun.substance")
_SURELY_ABSTRACT = ("ation", "ction", "ology")
_ABSTRACT_ENDINGS = (*_SURELY_ABSTRACT, "tion", "sion", "ment", "ness", "ship", "ance", "ence")


@cache
def _categories(noun: str) -> tuple[str, ...]:
    """The kinds of thing that a noun's senses are, the most frequent first."""
    senses = wordnet.senses(noun.lower(), "n")
    return (_PERSON,) if noun in ("person", "people") else tuple(sense.category for sense in senses)


def can_be_person(noun: str) -> bool:
    return _PERSON in kinds[:2] if (kinds := _categories(noun)) else not _is_abstract(noun)


def must_be_person(noun: str) -> bool:
    kinds = _categories(noun)
    return kinds[:1] == (_PERSON,) and "noun.artifact" not in kinds


def cannot_act(noun: str) -> bool:
    """Whether it is no person, nor a body, place or vehicle that could stand for some."""
    kinds = _categories(noun)
    return bool(kinds) and kinds[0] in _INERT and not {_PERSON, "noun.group"} & {*kinds}


def is_role(noun: str) -> bool:
    """Whether a word is a common noun for a person, and not also a name as "Mason" is."""
    return must_be_person(noun) and "NNP" not in possible_tags(noun) and not gender_of_name(noun)


def can_be_surname(word: str) -> bool:
    tags = possible_tags(word)
    return word.isalpha() and (not tags or _PERSON in _categories(word)) and "NNS" not in tags


def is_animal(noun: str) -> bool:
    return noun == "animal" or _ANIMAL in _categories(noun)[:2]


def is_animate(noun: str) -> bool:
    return must_be_person(noun) or is_animal(noun)


def can_name_a_person(name: str) -> bool:
    if any(char.isdigit() for char in name) or dates.period(name) or _is_abstract(name):
        return False
    # Rare senses are no evidence: nearly every first name is also that of some town.
    known = [
        sense.category
        for sense in wordnet.senses(name.lower(), "n")
        if sense.related(wordnet.Link.INSTANCE_HYPERNYM) or sense.category == "noun.time"
        if sense.count(name.lower()) or sense.category == _PERSON
    ]
    return not known or _PERSON in known


def _is_abstract(word: str) -> bool:
    """Whether a word such as "Redecoration" is by its ending a common noun that has a capital."""
    noun = word.lower()
    if not noun.isalpha() or not noun.endswith(_ABSTRACT_ENDINGS) or gender_of_name(word):
        return False
    stems = (noun.removeprefix(prefix) for prefix in ("", "re", "de", "un", "non", "pre"))
    kinds = next(filter(None, map(_categories, stems)), ())
    return _PERSON not in kinds if kinds else noun.endswith(_SURELY_ABSTRACT)


def surely_names_a_person(name: str, title: str | None = None) -> bool:
    """For guesses that would go badly wrong on a firm or a storm."""
    return gender_of_name(name, title) is not None and can_name_a_person(name)


def gender_of_name(name: str, title: str | None = None) -> str | None:
    """Whether a title or first name goes with "he" or "she"."""
    clues = {title, *(first.lower().rstrip(".") for first in name.split()[:1])}
    is_he, is_she = (bool(clues & word_class(kind)) for kind in ("masculine", "feminine"))
    return None if is_he == is_she else "he" if is_he else "she"


@cache
def gender_of_noun(noun: str) -> str | None:
    kinds = [
        kind for sense in wordnet.senses(noun, "n")[:1] for kind in (sense, *sense.ancestors())
    ]
    words = {word for kind in kinds for lemma in kind.lemmas for word in lemma.split()}
    if words & {"female", "woman", "mother"}:
        return "she"
    return "he" if words & {"male", "father", "husband"} else None


def names_a_place(name: str) -> bool:
    return any(kind in ("noun.location", "noun.object") for kind in _categories(name))
