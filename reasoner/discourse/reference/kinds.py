"""What a name says of its bearer: "Tanners Bridge" can be "the bridge", "Acme Ltd" "the firm"."""

from __future__ import annotations

from functools import cache

from reasoner.discourse.words.tables import entry
from reasoner.english import dates
from reasoner.english.mentions import Mention
from reasoner.english.words import animacy, gazetteer
from reasoner.english.words.gazetteer import is_listed
from reasoner.english.words.morphology import lemma, possible_tags
from reasoner.english.words.wordnet import Sense, senses

FIRMS = frozenset(("company", "firm", "business", "corporation"))
_BODIES = frozenset(("organisation", "organization", "institution"))
_LINKS = ("of", "for", "on")


@cache
def kinds_in(name: str, title: str | None = None) -> frozenset[str]:
    """The nouns that a name's own words give it."""
    words = [word.strip(".,").lower() for word in name.split()]
    if title or dates.period(name):
        return frozenset()
    if is_listed(words[-1], "legal_forms"):
        return FIRMS | _BODIES | kinds_in(name.rpartition(" ")[0] or "?")
    words = words[: next((i for i, word in enumerate(words) if i and word in _LINKS), len(words))]
    if len(words) == 2 and (is_listed(words[0], "leading_kinds") or _is_label(words[1])):
        head = words[0]  # "Lake Orta", "Pump 3"
    elif " " not in name:
        return frozenset(words if is_common_noun(name) else ())
    else:
        head = words[-1]
        is_kind = is_listed(head, "kinds") or is_common_noun(head)
        if not is_kind or animacy.gender_of_name(name):
            return frozenset()
    wider = (word for sense in senses(head, "n")[:2] for word in _wider(sense))
    alike = (
        word
        for each in (FIRMS, entry("nouns", "regulators"), entry("nouns", "blocks"))
        if head in each
        for word in each
    )
    return frozenset({head, *alike, *_BODIES.intersection(wider)})


def _wider(sense: Sense) -> set[str]:
    return {word for each in (sense, *sense.ancestors()) for word in each.lemmas}


def _is_label(word: str) -> bool:
    return len(word) == 1 or any(map(str.isdigit, word))


@cache
def is_common_noun(word: str) -> bool:
    """Whether a capitalised word is a noun for a thing, and not a name that people have."""
    word = word.lower()
    is_noun = not {"NN", "NNS"}.isdisjoint(possible_tags(word))
    is_name = animacy.can_be_surname(word) or animacy.gender_of_name(word)
    return is_noun and not is_name and not gazetteer.is_place(word.title())


def says_it_is_a_firm(name: str) -> bool:
    """Whether a name's own words show it: "Acme Ltd", "Stroud & Kell", "Harrow Foods"."""
    *others, last = name.lower().rstrip(".").split() or [""]
    is_trade = is_listed(last, "lines_of_business") and not animacy.gender_of_name(name)
    return bool(others) and (is_trade or is_listed(last, "legal_forms") or "&" in others)


def may_name_a_firm(name: Mention) -> bool:
    """Whether a name that does not say what it is has the look of a firm's: "Harrow Foods"."""
    *others, last = name.head.split()
    if name.title or animacy.gender_of_name(name.head) or dates.period(name.head):
        return False
    if gazetteer.is_place(name.head) or is_listed(last.lower(), "kinds") or _is_label(last):
        return False
    if others and is_listed(last.lower().rstrip("."), "legal_forms"):
        return True
    if others:
        if "&" not in others and any(
            e.category == "noun.person" for e in senses(last.lower(), "n")
        ):
            return False  # "Fields" is a surname as well as a plural
        return "&" in others or is_common_noun(lemma(last.lower(), "NNS"))
    return name.role == "nsubj" and is_coined(last)


def is_coined(name: str) -> bool:
    """Whether a name is one word that is no known word, place or first name: "Voltix"."""
    is_known = possible_tags(name.lower()) or gazetteer.is_place(name)
    return " " not in name and not is_known and not animacy.gender_of_name(name)
