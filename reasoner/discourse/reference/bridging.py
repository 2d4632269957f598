"""Definites for what was called something else: a name, a narrower noun or a verb."""

from __future__ import annotations

from collections.abc import Sequence, Set
from functools import cache

from reasoner.discourse.events.happenings import for_noun
from reasoner.discourse.reference.firms import recent_firms
from reasoner.discourse.reference.kinds import FIRMS
from reasoner.discourse.reference.matching import are_matched, are_of_one_incident
from reasoner.discourse.referents import History, Referent, are_alike, in_reach
from reasoner.discourse.words import implied_words
from reasoner.discourse.words.senses import common_senses
from reasoner.discourse.words.tables import entry
from reasoner.english.mentions import Kind, Mention
from reasoner.english.vocabulary import Word
from reasoner.english.words.animacy import gender_of_name, surely_names_a_person
from reasoner.english.words.gazetteer import is_premises
from reasoner.logic.terms import Constant, Term

_CONCRETE = ("noun.artifact", "noun.substance", "noun.animal", "noun.plant", "noun.state")
_PLACES = ("noun.artifact", "noun.location", "noun.object")
_OPENING = 3
_FARTHEST_HYPERNYM = 30
"""In sentences."""


def narrower(definite: Mention, histories: Sequence[History]) -> list[Referent]:
    """Find what was just called by a synonym or a narrower word: "a ferry", then "the vessel"."""
    recent = (each for past in histories for sentence in past.sentences[-2:] for each in sentence)
    return [
        each
        for each in recent
        if each.mention.kind in (Kind.DEFINITE, Kind.INDEFINITE)
        and Word(definite.head, "n") in implied_words(Word(each.mention.head, "n"))
    ]


def antecedent(
    definite: Referent,
    literal: Sequence[Referent],
    others: Set[str],
    histories: Sequence[History],
    is_claim: bool,
) -> Referent | None:
    """Find something better than the `literal` candidates, which have the definite's own noun.

    `others` holds the heads of its sentence's mentions. A text means the latest thing that fits,
    but a question has no place in the text, so only one may fit.
    """
    mention, owner = definite.mention, definite.owner
    if literal and literal[0].mention.head != mention.head and mention.owner is None:
        names = named(mention, histories, is_claim)  # what a name says outright beats a hypernym
        return names[0] if names and not (is_claim and names[1:]) else None
    if literal:
        return None if is_claim or not histories else _newer(definite, literal[0], histories[-1])
    found = described(mention, owner, histories, is_claim)
    if not found and owner is None and mention.owner is None:
        found = (
            named(mention, histories, is_claim)
            or _wider(mention, histories)
            or _main(mention, histories)
        )
        found = [each for each in found if each.mention.head not in others]
        found = found or _uncounted(mention, histories) or _like_a_surname(mention, histories)
    elif not found and mention.words.lower().startswith("the ") and mention.descriptors:
        found = named(mention, histories, is_claim)  # "owns the leisure centre" has an owner too
    if not found and is_claim:
        found = [each.event for each in for_noun(mention, owner, histories, is_claim=True)]
    if is_claim and found[1:]:
        meant = [_meant(each.term, histories) for each in found]
        return found[0] if are_matched(meant, histories) else None
    return found[0] if found else None


def just_submitted(definite: Referent, seen: Sequence[Referent]) -> Referent | None:
    """In "Ann filed a claim, and her claim was paid", there is one claim."""
    clauses = {
        e.mention.clause for e in seen if e.mention.role == "nsubj" and e.term == definite.owner
    }
    clauses &= {
        e.mention.position for e in seen if e.mention.head in entry("verbs", "putting_forward")
    }
    fitting = (
        each
        for each in reversed(seen)
        if each.mention.role == "obj" and each.mention.clause in clauses
        if each.mention.head == definite.mention.head and _agrees(definite.mention, each.mention)
        if definite.mention.descriptors <= each.mention.descriptors and each.owner is None
    )
    return None if definite.mention.is_another else next(fitting, None)


def _meant(term: Term, histories: Sequence[History]) -> Term:
    return next((each.meant(term) for each in histories if term in each.guessed), term)


def are_rivals(found: Sequence[Referent], histories: Sequence[History]) -> bool:
    """Whether the texts took these for different things, though their words may be the same."""
    if found[1:] and not are_of_one_incident(found, histories):
        return True
    meant = [m for each in found if (m := _meant(each.term, histories)) != each.term]
    return not all(are_alike(meant[0], each) for each in meant)


def _newer(definite: Referent, literal: Referent, history: History) -> Referent | None:
    """After "Mill Bridge", "the bridge" is no longer the one that it was."""
    meant = history.meant(literal.term)
    is_plain = definite.mention.owner is None and isinstance(meant, Constant)
    for each in named(definite.mention, [history], False)[:1] if is_plain else ():
        is_newer = history.last_seen.get(each.term, 0) > history.last_seen.get(meant, 0)
        if is_newer and each.term in history.named.get(definite.mention.head, ()):
            return None if are_alike(each.term, meant) else each
    return None


def described(
    definite: Mention, owner: Term | None, histories: Sequence[History], is_claim: bool
) -> list[Referent]:
    """Find what has the noun, and whose other words the text has made true: "the damaged cars"."""
    found: dict[Term, Referent] = {}
    for history in histories:
        for each in history.called(definite.head, is_claim):
            meant = history.meant(each.term)
            known = each.mention.descriptors | history.qualities.get(meant, set())
            whose = each.owner or history.owners.get(each.term)
            is_owned = owner and whose and are_alike(owner, history.meant(whose))
            if (
                definite.descriptors <= known
                and (is_owned or definite.owner is None)
                and _agrees(definite, each.mention)
                and not definite.is_another
            ):
                found.setdefault(meant, each)
    return [*found.values()][::-1]


def _agrees(definite: Mention, other: Mention) -> bool:
    """A bare noun with no plural ending is a mass, whatever it was tagged as."""
    is_plural = other.is_plural and (other.is_group or other.words.lower() != other.head)
    return (definite.is_plural, definite.is_group) == (is_plural, other.is_group)


def named(definite: Mention, histories: Sequence[History], is_claim: bool) -> list[Referent]:
    """Find the names that say that they are of its kind, the latest first."""
    if definite.is_plural or definite.is_another:
        return []
    found = [
        (history.last_seen.get(each.term, 0), each)
        for history in histories
        for each in in_reach(history.named.get(definite.head, {}).values(), is_claim)
        if {word.lower() for word in definite.descriptors} <= {*each.mention.head.lower().split()}
    ]
    if not found and definite.head in FIRMS and not definite.descriptors:
        found = [(each.sentence, each) for history in histories for each in recent_firms(history)]
    if not found and definite.head in entry("nouns", "trades") and not definite.descriptors:
        latest = [
            e for h in histories for e in recent_firms(h) if e.sentence == len(h.sentences) - 1
        ]
        return latest if len({each.term for each in latest}) == 1 else []
    return [each for _, each in sorted(found, key=lambda pair: -pair[0])]


def _like_a_surname(definite: Mention, histories: Sequence[History]) -> list[Referent]:
    """Take "the hall" for Denby Hall, if nothing suggests that Denby Hall is a person."""
    if definite.is_plural or definite.descriptors or definite.is_another:
        return []
    if not any(each.category in _PLACES for each in common_senses(Word(definite.head, "n"))[:1]):
        return []
    found = {
        each.term: each
        for history in histories
        for sentence in history.sentences[-_FARTHEST_HYPERNYM:]
        for each in sentence
        if each.mention.kind is Kind.NAME
        and each.mention.head.lower().endswith(f" {definite.head}")
        and not (each.mention.title or gender_of_name(each.mention.head))
        and each.mention.role != "nsubj"
        and history.genders.get(each.term, "it") == "it"
    }
    return [*found.values()][::-1]


def _uncounted(definite: Mention, histories: Sequence[History]) -> list[Referent]:
    """In "three of the nine judges", the nine are "the judges" whose number was not given."""
    extent = definite.extent
    if not (extent.size and extent.is_bare and definite.role == "nmod") or extent.traits:
        return []
    groups = [each for past in histories for each in past.called(definite.head, False)]
    if len(groups) != 1 or extent.is_complement:
        return []
    known = groups[0].mention
    is_open = known.extent.size is None and known.extent.whole is None
    return groups if is_open and known.is_group and known.kind is Kind.DEFINITE else []


def _main(definite: Mention, histories: Sequence[History]) -> list[Referent]:
    """A case note's "the patient" is the one person whom it names without a calling."""
    is_plain = not (definite.is_plural or definite.descriptors or definite.is_another)
    if not is_plain or definite.head not in entry("nouns", "main_person") or len(histories) != 1:
        return []
    said = (each for sentence in histories[0].sentences[:_OPENING] for each in sentence)
    people = [
        each
        for each in said
        if each.mention.kind is Kind.NAME
        and each.mention.title in (None, *entry("nouns", "plain_titles"))
        and surely_names_a_person(each.mention.head, each.mention.title)
    ]
    return people[:1] if all(are_alike(people[0].term, each.term) for each in people) else []


def _wider(definite: Mention, histories: Sequence[History]) -> list[Referent]:
    """Further back, "the antibiotic" is the amoxicillin, if nothing else is one."""
    found = [
        each
        for history in histories
        for sentence in history.sentences[-_FARTHEST_HYPERNYM:]
        for each in sentence
        if each.mention.kind in (Kind.DEFINITE, Kind.INDEFINITE)
        and _agrees(definite, each.mention)
        and definite.descriptors <= each.mention.descriptors
        and is_kind_of(each.mention.head, definite.head)
    ]
    is_plain = len({each.mention.head for each in found}) == 1 and not definite.is_another
    is_stuff = all(each.mention.words.lower() == each.mention.head for each in found)
    return [] if not is_plain else found[:1] if is_stuff else found[::-1]


@cache
def is_kind_of(noun: str, wider: str) -> bool:
    """Only by a noun's first sense, and only for things: "the work" could be nearly any act."""
    own = [s for s in common_senses(Word(noun, "n"))[:1] if s.category in _CONCRETE]
    kinds = {each for each in common_senses(Word(wider, "n")) if each.category in _CONCRETE}
    if wider == "building" and own and is_premises(noun):
        return noun != wider
    return noun != wider and any(kinds & {each, *each.ancestors()} for each in own)
