"""What kind of thing a noun phrase stands for, by WordNet."""

from __future__ import annotations

from functools import lru_cache

from reasoner.discourse.instances.phrases import Phrase
from reasoner.discourse.instances.words import words
from reasoner.english import dates
from reasoner.english.syntax import Node
from reasoner.english.words import animacy, wordnet
from reasoner.english.words.morphology import lemma
from reasoner.english.words.wordnet import Link, Sense

_COMMON_SENSES = 3
_EITHER = ("person", "group")
_PERSONS = frozenset({"i", "me", "he", "him", "she", "her"})
_CONCRETE = ("noun.artifact", "noun.animal", "noun.plant", "noun.food", "noun.substance")
_LEAST_DEPTH = 5
"""What is higher in WordNet, as "artifact" is, fits so much that to fit it is no evidence."""


def _senses(noun: str) -> tuple[Sense, ...]:
    return wordnet.senses("person" if noun == "people" else noun, "n")


@lru_cache(maxsize=1 << 14)
def _above(noun: str) -> frozenset[Sense]:
    senses = _senses(noun)[:_COMMON_SENSES]
    return frozenset[Sense]().union(*(sense.ancestors() for sense in senses))


def is_kind_of(noun: str, broader: str) -> bool:
    """
    >>> is_kind_of("frigate", "vessel"), is_kind_of("norway", "country")
    (True, True)
    """
    return noun != broader and not _above(noun).isdisjoint(_telling_senses(broader))


@lru_cache(maxsize=1 << 14)
def _telling_senses(noun: str) -> tuple[Sense, ...]:
    return tuple(
        sense
        for rank, sense in enumerate(_senses(noun)[: 2 * _COMMON_SENSES])
        if rank < _COMMON_SENSES or sense.category in _CONCRETE
        if len(sense.ancestors()) >= _LEAST_DEPTH and "person" not in sense.lemmas
    )


def are_synonyms(noun: str, other: str) -> bool:
    return not {*_senses(noun)[:2]}.isdisjoint(_senses(other)[:2])


def are_alternatives(adjective: str, other: str) -> bool:
    """Whether two modifiers exclude each other, as "rural" and "urban" or "Thai" and "Dutch" do."""
    return adjective != other and not _contrasts(adjective).isdisjoint(_families(other))


def _families(adjective: str) -> set[Sense | str]:
    senses = wordnet.senses(adjective, "a")
    heads = {head for sense in senses[:2] for head in sense.related(Link.SIMILAR_TO)}
    nouns = (noun for sense in senses[:1] for noun in sense.related(Link.PERTAINYM))
    is_of_a_place = any(noun.category in ("noun.location", "noun.object") for noun in nouns)
    return {*senses, *heads, *["place"] * is_of_a_place}


def _contrasts(adjective: str) -> set[Sense | str]:
    return {
        contrast
        for each in _families(adjective)
        for contrast in (each.related(Link.ANTONYM) if isinstance(each, Sense) else [each])
    }


def name_of(phrase: Phrase) -> str:
    parts = (phrase.node, *phrase.own.all("compound", "flat"))
    named = sorted((each for each in parts if each.word.tag.startswith("NNP")), key=_position)
    return " ".join(each.word.text for each in named)


def _position(node: Node) -> int:
    return node.position


def descriptions(phrase: Phrase) -> list[str]:
    """The nouns that a name's appositives and titles call its bearer, or the reverse."""
    nouns = [each for each in phrase.own.all("appos") if each.word.tag in ("NN", "NNS")]
    parts = (each for each in phrase.own.all("appos") if each.word.tag in ("CD", "JJS"))
    nouns += (each for part in parts for each in part.all("nmod") if "of" in each.forms("case"))
    found = [lemma(each.form, each.word.tag) for each in nouns]
    if phrase.is_name:
        titles = [each.form for each in phrase.own.all("compound") if each.word.tag == "NN"]
        found += titles[-1:] + [w for w in name_of(phrase).split()[:-1] if _is_title(w)]
    return [each.lower() for each in found]


def _is_title(word: str) -> bool:
    senses = _senses(word.lower())
    is_common = bool(senses) and not any(each.related(Link.INSTANCE_HYPERNYM) for each in senses)
    return is_common and animacy.must_be_person(word) and not animacy.gender_of_name(word)


@lru_cache(maxsize=1 << 10)
def categories(phrase: Phrase) -> tuple[str, ...]:
    """Its broad kinds, such as "person", "group" and "location", the likeliest first."""
    if phrase.conjuncts:
        return categories(phrase.conjuncts[0])
    if phrase.node.form in _PERSONS:
        return ("person",)
    if phrase.is_name:
        return _categories_of_name(name_of(phrase))
    if phrase.tag == "PRP" or phrase.is_headless:
        return ()
    if phrase.lemma == "person":
        return ("person",)
    found = (sense.category.removeprefix("noun.") for sense in _senses(phrase.lemma)[:2])
    is_organisation = _senses("organization")[0] in _above(phrase.lemma)
    return tuple(dict.fromkeys((*found, *["group"] * is_organisation)))


def _categories_of_name(name: str) -> tuple[str, ...]:
    last = name.lower().split()[-1]
    if dates.period(name):
        return ("time",)
    if animacy.surely_names_a_person(name):
        return ("person",)
    if animacy.names_a_place(name) and _senses(name.lower())[0].related(Link.INSTANCE_HYPERNYM):
        return ("location",)
    noun = lemma(last, "NNS")
    is_everyday = any(sense.count(noun) for sense in _senses(noun))
    is_firm = name.isupper() or (" " in name and is_everyday and not animacy.can_be_person(last))
    return ("group",) if is_firm or (" " in name and noun != last and is_everyday) else _EITHER


def can_be_firm(noun: str) -> bool:
    """Whether a noun for people is also used of organisations, as "lender" is."""
    return not any(noun == kind or is_kind_of(noun, kind) for kind in words("humans"))


def are_opposites(verb: str, other: str) -> bool:
    if {verb, other} & words("assenting") and {verb, other} & words("dissenting"):
        return True
    senses = wordnet.senses(verb, "v")[:_COMMON_SENSES]
    opposites = {each for sense in senses for each in sense.related(Link.ANTONYM)}
    return not opposites.isdisjoint(wordnet.senses(other, "v")[:_COMMON_SENSES])


def is_capital(phrase: Phrase) -> bool:
    return phrase.is_name and is_kind_of(name_of(phrase).lower(), "national capital")


def is_human_act(verb: Node) -> bool:
    """Whether a verb is one of speech, thought, feeling or dealings, which no place does."""
    senses = wordnet.senses(lemma(verb.form, verb.word.tag), "v")[:1]
    acts = ("verb.communication", "verb.cognition", "verb.emotion", "verb.social")
    return not verb.first("passive") and any(sense.category in acts for sense in senses)
