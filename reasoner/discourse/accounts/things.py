"""Things that accounts call by different words: "the vessel" in one, "the ferry" in another."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from reasoner.discourse.accounts.events import without_links
from reasoner.discourse.accounts.incidents import Accounts, file_of, supposed
from reasoner.discourse.accounts.likeness import (
    are_like_nouns,
    are_like_verbs,
    are_listed_together,
    covers,
    is_additional,
    names_a_happening,
)
from reasoner.discourse.accounts.places import is_in_one_place
from reasoner.discourse.events.mentions import Event, are_far_apart
from reasoner.discourse.reference.settings import LOCATING
from reasoner.english.vocabulary import POSSESSES, word_of
from reasoner.english.words.animacy import must_be_person, surely_names_a_person
from reasoner.english.words.morphology import inflect
from reasoner.evidence import Statement
from reasoner.logic.terms import Equals, Term


def same_things(accounts: Accounts) -> Iterator[Statement[Term]]:
    """Match each thing that its source takes as known with the one other that it could be."""
    things = [each for each in accounts.mentions if _is_matchable(accounts, each)]
    taken = set[Term]()
    for thing in (each for each in things if _is_open(accounts, each)):
        others = [each for each in things if _could_be(accounts, thing, each)]
        acting = [each for each in others if _act_alike(accounts, thing, each)]
        fitting = [each for each in acting if _are_alike(accounts, thing, each)] or [
            each for each in others if _is_called(accounts, thing, each)
        ]
        fitting = fitting or [each for each in others if _is_put_elsewhere(accounts, thing, each)]
        if len(fitting) == 1 and thing not in taken:
            taken |= {thing, other := fitting[0]}
            claim = f'"{accounts.label(thing)}" may be "{accounts.label(other)}"'
            yield supposed(Equals(thing, other), claim, accounts.mentions[thing][0])


def _is_matchable(accounts: Accounts, thing: Term) -> bool:
    return not any(e.is_group or is_additional(e.label) for e in accounts.forms[thing].values())


def _is_open(accounts: Accounts, thing: Term) -> bool:
    """Whether just one source has it, as a definite, a happening or a thing that it dwells on."""
    if accounts.is_named(thing) or len(accounts.files(thing)) > 1:
        return False
    labels = [each.label.lower() for each in accounts.forms[thing].values()]
    is_topic = len({each.source for each in accounts.mentions[thing]}) > 1
    is_definite = all(each.startswith("the ") for each in labels)
    is_happening = any(map(names_a_happening, accounts.nouns(thing)))
    is_known = is_definite or is_happening or _is_plain_plural(accounts, thing)
    return is_known or (is_topic and not _is_person(accounts, thing))


def _is_plain_plural(accounts: Accounts, thing: Term) -> bool:
    """Whether it is just "firefighters", who are whichever ones were there."""
    nouns, label = accounts.nouns(thing), accounts.label(thing).lower().removeprefix("the ")
    return len(nouns) == 1 and label not in nouns and label == inflect(min(nouns), "NNS")


def _is_person(accounts: Accounts, thing: Term) -> bool:
    if nouns := accounts.nouns(thing):
        return any(map(must_be_person, nouns))
    return accounts.is_named(thing) and surely_names_a_person(accounts.label(thing))


def _could_be(accounts: Accounts, thing: Term, other: Term) -> bool:
    """Whether their sources tell of one incident, and nothing sets the two apart."""
    [own] = accounts.files(thing)
    files = accounts.files(other)
    if not any(each == own or accounts.are_of_one_incident(own, each) for each in files):
        return False
    together = {each.source for each in accounts.mentions[thing]}
    return not any(each.source in together for each in accounts.mentions[other])


def _is_called(accounts: Accounts, thing: Term, other: Term) -> bool:
    """Whether a bare definite has a noun that would do for the other."""
    [own] = accounts.files(thing)
    nouns = accounts.nouns(thing)
    if _is_plain_plural(accounts, thing) and _is_plain_plural(accounts, other):
        files = accounts.files(other)
        is_sure = all(accounts.are_of_one_incident(own, each, surely=True) for each in files)
        return is_sure and nouns == accounts.nouns(other)
    if len(nouns) != 1 or accounts.label(thing).lower() != f"the {min(nouns)}":
        return False
    files = accounts.files(other)
    if files == {own}:
        return accounts.nouns(other) == nouns and accounts.is_named(other)
    is_sure = any(accounts.are_of_one_incident(own, each, surely=True) for each in files)
    is_sure |= any(covers(a, b) and covers(b, a) for a, b in product(nouns, accounts.nouns(other)))
    is_covered = any(
        covers(*pair) or are_listed_together(*pair)
        for pair in product(nouns, accounts.nouns(other))
    )
    return is_sure and is_covered and not _is_person(accounts, thing)


def _is_put_elsewhere(accounts: Accounts, thing: Term, other: Term) -> bool:
    """Whether "the lorry" and "the truck" differ only in where one mishap befell them."""
    [own] = accounts.files(thing)
    nouns = product(accounts.nouns(thing), accounts.nouns(other))
    if not any(a == b or are_listed_together(a, b) for a, b in nouns):
        return False
    # Two reports of one day may each bring up a lorry of their own.
    is_sure = any(accounts.are_of_one_incident(own, e, surely=True) for e in accounts.files(other))
    is_known = all(accounts.label(each).lower().startswith("the ") for each in (thing, other))
    if not (is_sure or is_known) or not _are_alike(accounts, thing, other):
        return False
    first, second = (
        [without_links(e, LOCATING) for e in _events_of(accounts, each) if is_in_one_place(e)]
        for each in (thing, other)
    )
    return _are_any_alike(first, second, thing, other)


def _are_alike(accounts: Accounts, thing: Term, other: Term) -> bool:
    """Whether their words allow them to be one, given that they do the same."""
    if not accounts.files(thing).isdisjoint(accounts.files(other)):
        return False
    first, second = _traits(accounts, thing, other), _traits(accounts, other, thing)
    if not (first <= second or second <= first):
        return False
    if not (nouns := accounts.nouns(other)):
        return not (_is_person(accounts, thing) or _is_person(accounts, other))
    relation = covers if _is_person(accounts, thing) else are_like_nouns
    return any(relation(*pair) for pair in product(accounts.nouns(thing), nouns))


def _traits(accounts: Accounts, thing: Term, other: Term) -> set[object]:
    """What could tell it from the other: "north", "of Ann", the "cargo" of "cargo ship"."""
    own = (e for e in accounts.nouns(thing) if not any(covers(e, n) for n in accounts.nouns(other)))
    found: set[object] = {word for each in own for word in each.split()[:-1]}
    for fact in accounts.facts:
        things, word = [*map(accounts.root, fact.arguments)], word_of(fact.function)
        if word and word.pos in "ap" and things[0] == thing:
            found.add((word, *things[1:]))
        elif fact.function == POSSESSES and things[1] == thing:
            found.add(things[0])
    return found


def _act_alike(accounts: Accounts, thing: Term, other: Term) -> bool:
    """Whether two sources tell of like events that differ only in these two."""
    first, second = (_events_of(accounts, each) for each in (thing, other))
    return _are_any_alike(first, second, thing, other)


def _are_any_alike(first: list[Event], second: list[Event], thing: Term, other: Term) -> bool:
    return any(
        _differ_only_in(a, b, thing, other) and are_like_verbs(a.wording, b.wording)
        for a, b in product(first, second)
        if file_of(a.statement) != file_of(b.statement) and not are_far_apart(a, b)
    )


def _events_of(accounts: Accounts, thing: Term) -> list[Event]:
    told = (each for alike in accounts.events.alike.values() for each in alike)
    return [each for each in told if thing in each.links.values()]


def _differ_only_in(one: Event, other: Event, thing: Term, match: Term) -> bool:
    pairs = {(one.links[each], other.links[each]) for each in one.links.keys() & other.links.keys()}
    pairs.add((one.key[1] or thing, other.key[1] or match))
    differing = {pair for pair in pairs if pair[0] != pair[1]}
    # To leave "the harbour" and to leave Leeds may be two departures.
    return differing == {(thing, match)} and (thing in one.participants or len(pairs) > 2)
