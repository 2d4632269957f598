"""What grammar needs to know of a thing: its kind, its number, its pronoun and its tense.

Its classes decide where it has any. Otherwise its name and the text's other facts are the clues.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from reasoner.english.label_shapes import head_of
from reasoner.english.realisation import Tense, words_for
from reasoner.english.words import animacy, gazetteer, wordnet
from reasoner.english.words.morphology import lemma, possible_tags
from reasoner.generation.facts import Fact, Thing
from reasoner.generation.names import bare_name, is_common_word

_KINDS = {
    "place": (
        "location",
        "structure",
        "facility",
        "geological formation",
        "body of water",
        "land",
        "organization",
    ),
    "event": ("social event", "military action", "happening", "contest"),
}
_LONGEST_PERSONAL_NAME = 4


def pronoun(thing: Thing, context: Sequence[Fact] = ()) -> str | None:
    """One of "he", "she", "it" and "they", or None for a person of unknown gender."""
    if thing.gender:
        return thing.gender
    if is_person(thing, context):
        return animacy.gender_of_name(thing.label) if thing.label.strip() else None
    if is_plural(thing, context):
        return "they"
    return None if may_be_person(thing, context) else "it"


def is_person(thing: Thing, context: Sequence[Fact] = ()) -> bool:
    if thing.gender:
        return True
    heads = {head_of(each) for each in thing.classes} - words_for("vague")
    nouns = [head for head in heads if wordnet.senses(head, "n")]
    if "person" in nouns or (nouns and all(map(animacy.must_be_person, nouns))):
        return True
    # A "pilot" or a "server" may be either, and the other clues decide.
    if not all(is_kind_of(noun, "person") for noun in nouns):
        return False
    if any(_has_word(label, "personal") for label in _labels_of(thing, context)):
        return True
    words = bare_name(thing).split(", ")[0].split()
    is_shaped_so = 1 < len(words) <= _LONGEST_PERSONAL_NAME and words[-1].istitle()
    if not is_shaped_so or any(map(_heads_a_name, words)) or gazetteer.is_place(" ".join(words)):
        return False
    roles = _roles_of(thing, context)
    is_cast = any(map(animacy.must_be_person, roles)) and not possible_tags(words[-1]) & {"NNS"}
    return animacy.surely_names_a_person(" ".join(words)) or (
        is_cast and animacy.can_be_surname(words[-1])
    )


def may_be_person(thing: Thing, context: Sequence[Fact] = ()) -> bool:
    """Whether a thing has a name or a role such as people have, and no class against it."""
    if is_person(thing, context):
        return True
    words = bare_name(thing).split()
    is_classed = not all(is_kind_of(each, "person") for each in thing.classes)
    if is_classed or len(words) > _LONGEST_PERSONAL_NAME or is_a(thing, "place", context):
        return False
    if not all(word.istitle() and not _heads_a_name(word) for word in words):
        return False
    is_full_name = len(words) > 1 and not is_common_word(words[0])
    has_role = any(map(animacy.can_be_person, filter(is_agent, _roles_of(thing, context))))
    return (is_full_name or has_role) and not any(map(str.isdigit, thing.label))


def is_agent(noun: str) -> bool:
    """Whether a noun is for someone who acts, as "founder" is and "generator" is not."""
    kinds = [sense.category for sense in wordnet.senses(noun, "n")[:2]]
    return "noun.artifact" not in kinds[:1] and not {"noun.person", "noun.group"}.isdisjoint(kinds)


def is_plural(thing: Thing, context: Sequence[Fact] = ()) -> bool:
    """Whether a name is of many, as "African Americans" is and "the United States" is not."""
    words = bare_name(thing).split()
    if thing.is_literal or not words or not thing.label:
        return False
    head = next(
        (word for word, after in pairwise(words) if after in ("in", "of")),
        words[-1],
    )
    if "the" in words[1 : words.index(head)]:
        return False  # a title, such as "Meet the Parents"
    if head == "people":
        return True
    singular = head.removesuffix("s").lower()
    is_people = (
        singular != head.lower()
        and not possible_tags(head) - {"NNS"}
        and animacy.must_be_person(singular)
    )
    return is_people and not is_person(thing, context) and not gazetteer.is_place(thing.label)


def tense_of(thing: Thing, context: Sequence[Fact] = ()) -> Tense:
    """The past for what the facts say is over. Today's date is never consulted."""
    labels = [*_labels_of(thing, [fact for fact in context if not fact.is_future])]
    is_over = any(_has_word(label, "endings") for label in labels) or (
        is_a(thing, "event") and any(_has_word(label, "outcomes") for label in labels)
    )
    return Tense.PAST if is_over else Tense.PRESENT


def is_a(thing: Thing, kind: str, context: Sequence[Fact] = ()) -> bool:
    """Whether a thing is of one of WordNet's kinds. A "place" is anything with a fixed site."""
    if kind == "person":
        return is_person(thing, context)
    if any(is_kind_of(each, kind) for each in thing.classes):
        return True
    if kind != "place" or thing.classes:
        return False
    title = bare_name(thing)
    roles = _roles_of(thing, context)
    own = {head_of(label) for label in _labels_of(thing, context)}
    return not is_person(thing, context) and (
        gazetteer.is_place(title)
        or gazetteer.is_place(title.rpartition(", ")[2])
        or any(
            word.istitle() and _heads_a_name(word) and is_kind_of(word.lower(), kind)
            for word in title.split()
        )
        or bool(roles & words_for("places") or own & words_for("of_places"))
    )


def is_about_place(label: str) -> bool:
    """Whether a label puts its subject inside its value, as "country" does."""
    return "part" in label.split() or not words_for("places").isdisjoint(label.lower().split())


@lru_cache(maxsize=1 << 12)
def is_kind_of(noun: str, kind: str) -> bool:
    """Whether a noun phrase, in one of its two commonest senses, is a kind of something."""
    head = head_of(noun)
    if kind == "person":
        first = wordnet.senses(head, "n")[:1]
        return animacy.must_be_person(head) or any(it.category == "noun.person" for it in first)
    kinds = _KINDS.get(kind, (kind,))
    senses = wordnet.senses(noun, "n") or wordnet.senses(head, "n")
    if kind == "event" and is_kind_of(noun, "show"):  # WordNet has a film as a social event
        return False
    return head in (kind, *kinds) or any(gazetteer.is_instance(each, *kinds) for each in senses[:2])


def _heads_a_name(word: str) -> bool:
    word = lemma(word, "NNS") if word.istitle() else word
    return gazetteer.is_listed(
        word, "kinds", "legal_forms", "settlements", "territories"
    ) or word in words_for("definite_heads")


def _roles_of(thing: Thing, context: Sequence[Fact]) -> set[str]:
    """What it is to others: their "founder", or their "capital"."""
    return {
        head_of(fact.predicate.label)
        for fact in context
        if (fact.subject if fact.predicate.is_inverse else fact.object) == thing
    }


def _labels_of(thing: Thing, context: Sequence[Fact]) -> Iterator[str]:
    return (
        fact.predicate.label
        for fact in context
        if fact.subject == thing and not fact.predicate.is_inverse
    )


@lru_cache(maxsize=1 << 12)
def _has_word(label: str, word_class: str) -> bool:
    """Whether a label is about one of the words: "death place" is, but "death toll" is not."""
    idle = (
        words_for("times")
        | words_for("places")
        | {"of", "in", "on", "at", "to", "was", "has", "is", "cause"}
    )
    words = [word for word in label.lower().split(" (")[0].split() if word not in idle]
    return " ".join(words) in words_for(word_class) or (
        word_class == "outcomes" and bool(set(words) & words_for(word_class))
    )
