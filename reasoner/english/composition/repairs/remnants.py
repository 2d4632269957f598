"""What is left of a second clause whose verb is not repeated."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english import dates
from reasoner.english.composition.nodes import is_measure, lemma_of, preposition_of
from reasoner.english.syntax import Node
from reasoner.english.words import animacy, gazetteer, wordnet
from reasoner.english.words.time_nouns import is_time_noun


def with_remnant_apart(node: Node) -> Node:
    """In "three were hurt, one seriously", the adverb is not said of all three."""
    for count in node.all("unmarked", "xcomp"):
        is_set_off = count.words[0].first > node.word.last + 1
        after = (n for n in node.all("advmod") if n.word.first == count.words[-1].last + 1)
        adverb = next((each for each in after if each.form.endswith("ly")), None)
        if count.kind == "NUMBER" and is_set_off and adverb:
            return node.without(count, adverb).adding(count.adding(adverb).as_role("afterthought"))
    return node


def with_second_complement_apart(verb: Node) -> Node:
    """In "gave a desk to Bo and a chair to Al", there are two givings, and Al gets no desk."""
    phrases = [each for each in verb.all("obj", "obl") if each.position > verb.position]
    for index, first in enumerate(phrases if verb.kind == "VERB" else ()):
        if first.role != "obl" or len(others := first.all("conj")) != 1:
            continue
        [other], later = others, phrases[index + 1 :]
        alike = (each for each in phrases[:index] if preposition_of(each) == preposition_of(other))
        thing, second = next(alike, None), next(iter((*other.all("nmod"), *later)), None)
        if not (thing and second and other.first("cc")):
            continue
        if _are_parallel(thing, first, other, second):
            # Each event is known by its verb's position, so the second needs one of its own.
            word = replace(verb.word, position=other.all("cc")[0].position)
            clause = Node(word, "conj").adding(
                *other.all("cc"),
                other.without("cc", second).as_role(thing.role),
                second.as_role("obl"),
                *(each for each in later if each is not second),
            )
            return verb.without(first, *later).adding(first.without(other), clause)
    return verb


def with_places_together(verb: Node) -> Node:
    """In "met Bo in Rome and Oslo", the two cities are joined, and not Bo and Oslo."""
    for person in verb.all("obj", "obl"):
        others = person.all("conj")
        before = [n for n in person.all("nmod") if others and n.position < others[0].position]
        if not before or preposition_of(place := before[-1]) not in ("in", "at", "from"):
            continue
        are_places = all(map(_is_named_place, (place, *others))) and not others[0].first("case")
        if are_places and _is_someone(person):
            joined = person.without(place, *others).adding(place.adding(*others))
            return verb.without(person).adding(joined)
    return verb


def _is_named_place(node: Node) -> bool:
    name = node.word.text
    is_short_form = len(name) == 2 and not name.isupper()  # "Al" is not Alabama
    is_place = node.kind == "NAME" and gazetteer.is_place(name) and not is_short_form
    return is_place and not animacy.gender_of_name(name)


def _is_someone(node: Node) -> bool:
    """A name that is also a word, as "Arsenal" is, may be a team that goes with "Liverpool"."""
    if node.kind != "NAME":
        return animacy.must_be_person(lemma_of(node))
    kinds = {each.category for each in wordnet.senses(node.form, "n")}
    return bool(animacy.gender_of_name(node.form)) or kinds <= {"noun.person"}


def _are_parallel(thing: Node, first: Node, other: Node, second: Node) -> bool:
    """Whether `other` goes with the object, unlike "Oslo" in "met Bo in Rome and Oslo in June"."""
    word, sort = preposition_of(first), _sort(first)
    if sort != _sort(second) or (sort != "time" and word != preposition_of(second)):
        return False
    if sort in ("time", "measure"):
        return _sort(other) != sort
    if _sort(other) != sort:
        return word == "to" or _sort(other) == _sort(thing)
    return word == "to" and sort == _sort(thing) == "name"


def _sort(phrase: Node) -> str:
    lemma = lemma_of(phrase)
    if is_measure(phrase):
        return "measure"
    if dates.period(phrase.word.text) or is_time_noun(lemma):
        return "time"
    if phrase.kind == "NAME":
        return "name"
    if any(each.category == "noun.location" for each in wordnet.senses(lemma, "n")[:1]):
        return "place"
    return "person" if animacy.must_be_person(lemma) else "thing"
