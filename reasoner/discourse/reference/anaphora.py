"""Choosing what a pronoun or a definite refers to."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice

from reasoner.discourse.reference import bridging
from reasoner.discourse.reference.kinds import kinds_in
from reasoner.discourse.referents import SENTENCES_IN_REACH, History, Referent
from reasoner.discourse.words.tables import entry
from reasoner.english import dates
from reasoner.english.composition.time.aspect import is_happening, is_occasion
from reasoner.english.mentions import Kind, Mention
from reasoner.english.words import animacy
from reasoner.english.words.wordnet import senses
from reasoner.logic.terms import Constant, Or, Term, Variable

_SPEAKERS = ("i", "you", "we")
_ARGUMENTS = ("obj", "iobj", "nsubj")
_PARALLEL, _OWN_SUBJECT, _IN_AN_ASIDE, _UNLIKELY = 2.5, 3.0, 0.5, 0.1


def for_pronoun(
    pronoun: Mention,
    nearby: Sequence[Referent],
    history: History | None,
    undergone: str = "",
    *,
    takes_time: bool = False,
) -> list[Referent]:
    """List the possible antecedents, the most salient first (after Lappin and Leass 1994).

    `nearby` holds what is accessible earlier in the pronoun's own sentence. `undergone` is the
    passive verb whose subject it is. `takes_time` says that it is said to begin, last or end.
    """
    if pronoun.head in _SPEAKERS:
        earlier = history.by_head.get(pronoun.head, {}).values() if history else ()
        return [*islice((e for e in chain(earlier, nearby) if e.mention.head == pronoun.head), 1)]
    called = (each for each in nearby if each.mention.kind is Kind.PRONOUN)
    here = {each.term: each.mention.head for each in called if each.mention.head in ("he", "she")}
    genders = ChainMap(history.genders if history else {}, here)
    sentences = [*(history.sentences[-SENTENCES_IN_REACH:] if history else ()), nearby]
    # A pronoun is not another argument of its own verb: "Bo saw him".
    excluded = {each.term for each in nearby if _are_co_arguments(pronoun, each.mention)}
    excluded |= _in_opening_participle(pronoun, nearby)
    opening = (n.mention for n in nearby if n.mention.position < pronoun.position)
    verbs = {undergone, *(each.head for each in opening if each.role == "advcl")}
    is_founded = pronoun.head == "it" and not verbs.isdisjoint(entry("verbs", "founding"))
    salience: dict[Term, tuple[float, Referent]] = {}
    for distance, referents in enumerate(reversed(sentences)):
        free = [each for each in referents if distance or each.term not in excluded]
        joint = _coordinations(free) if pronoun.head == "they" else []
        asides = _relative_clauses(referents)
        # A phrase that was composed twice was still written once.
        once = {(each.term, each.mention.position): each for each in referents}
        for referent in (*joint, *once.values()):
            weight = _agreement(pronoun, referent, genders.get(referent.term))
            if weight and pronoun.head == "it" and referent.mention.kind is Kind.NAME:
                weight = _as_a_thing(referent, history) or weight
            if weight and referent.term not in excluded:
                weight *= _prominence(referent, pronoun) / 2**distance
                if distance and referent.mention.clause in asides:
                    weight *= _IN_AN_ASIDE
                if not distance and _is_parallel(pronoun, referent.mention):
                    weight *= _PARALLEL
                if referent is _own_subject(pronoun, nearby):
                    weight *= _OWN_SUBJECT
                if _counts_its_subject(pronoun, referent, nearby):
                    weight *= _UNLIKELY
                if is_founded and is_occasion(referent.mention.head):
                    weight *= _UNLIKELY
                if undergone in entry("verbs", "treating") and _is_clinician(referent.mention):
                    weight *= _UNLIKELY
                if distance > 1 and _attended(referent.mention, pronoun, referents):
                    weight *= _UNLIKELY
                if takes_time and not _can_happen(referent.mention):
                    weight *= _UNLIKELY
                total, latest = salience.get(referent.term, (0.0, referent))
                salience[referent.term] = (total + weight, latest)
    return [referent for _, referent in sorted(salience.values(), key=lambda pair: -pair[0])]


def _relative_clauses(referents: Sequence[Referent]) -> set[int]:
    mentions = (each.mention for each in referents)
    return {each.position for each in mentions if each.kind is Kind.EVENT and each.role == "relcl"}


def _counts_its_subject(pronoun: Mention, other: Referent, nearby: Sequence[Referent]) -> bool:
    """In "the vets saw the calves and treated two of them", no vets are treated."""
    subjects = (each for each in nearby if each.mention.role == "nsubj")
    subject = max(subjects, key=lambda each: each.mention.position, default=None)
    is_after_its_verb = pronoun.role == "nmod" and 0 <= pronoun.clause < pronoun.position
    return is_after_its_verb and subject is not None and subject.term == other.term


def _attended(mention: Mention, pronoun: Mention, beside: Sequence[Referent]) -> bool:
    """Once "Dr Shaw examined him" is some way back, the text's "he" is still the patient."""
    patients = (each.mention for each in beside if each.mention.head == pronoun.head)
    is_about = any(each.role == "obj" and each.clause == mention.clause for each in patients)
    return is_about and _is_clinician(mention)


def _can_happen(mention: Mention) -> bool:
    if mention.kind is Kind.NAME:
        return not dates.period(mention.head) and is_happening(mention.head.split()[-1].lower())
    is_object = any(each.category == "noun.artifact" for each in senses(mention.head, "n")[:1])
    return mention.kind is Kind.PRONOUN or (is_happening(mention.head) and not is_object)


def _is_clinician(mention: Mention) -> bool:
    words = {mention.title, mention.head.split()[0].lower().rstrip(".")}
    return not entry("nouns", "clinicians").isdisjoint(words)


def _as_a_thing(name: Referent, history: History | None) -> float | None:
    """How well "it" fits a date, or a name like "the Ash Pool" or that of "the yacht Tern"."""
    if dates.period(name.mention.head):
        return 0.1
    if name.mention.words.lower().startswith("the ") and not name.mention.title:
        return 1.0
    kinds = (kind for kind, each in history.by_head.items() if name.term in each) if history else ()
    return (
        1.0
        if any(senses(k, "n") and not animacy.can_be_person(k) for k in kinds if k.islower())
        else None
    )


def is_part_of(mention: Mention, phrase: Mention) -> bool:
    """A phrase is not what its own part refers to: "two of them", but "a man with his dog"."""
    is_inside = phrase.position < mention.position <= phrase.end
    return is_inside and (mention.kind is not Kind.PRONOUN or mention.role == "nmod")


def _are_co_arguments(one: Mention, other: Mention) -> bool:
    is_other = one.kind is not Kind.PRONOUN or one.position != other.position  # composed twice
    is_predicate = one.kind is Kind.PRONOUN and one.position == one.clause  # "Bo is among them"
    return is_other and one.clause == other.clause >= 0 and (is_predicate or one.role in _ARGUMENTS)


def _in_opening_participle(pronoun: Mention, nearby: Sequence[Referent]) -> set[Term]:
    """In "Raised by an aunt, she left", she is who was raised, and so is not the aunt."""
    before = [each for each in nearby if each.mention.position < pronoun.position]
    if pronoun.role != "nsubj" or any(each.mention.role in ("nsubj", "pivot") for each in before):
        return set()
    mentions = (each.mention for each in before)
    verbs = {
        m.position
        for m in mentions
        if m.role == "advcl" and m.head not in entry("verbs", "raising_a_topic")
    }
    return {each.term for each in before if each.mention.clause in verbs}


def _is_parallel(pronoun: Mention, other: Mention) -> bool:
    """In "some voted for the plan and some against it", the two have one place in their clauses."""
    is_alike = pronoun.role == other.role and other.role in ("obj", "obl")
    return is_alike and other.kind is not Kind.NAME


def _own_subject(pronoun: Mention, nearby: Sequence[Referent]) -> Referent | None:
    """In "Acme underpaid its staff", the owner is most likely the subject of that very clause."""
    if pronoun.head != "it" or pronoun.role != "poss":
        return None
    subjects = [each for each in nearby if each.mention.role == "nsubj"]
    before = (each for each in subjects if 0 <= each.mention.clause < pronoun.position)
    return max(before, key=lambda each: each.mention.clause, default=None)


def _prominence(referent: Referent, pronoun: Mention) -> float:
    mention = referent.mention
    weight = {"nsubj": 3.0, "pivot": 2.5, "obj": 1.5, "nmod": 0.9}.get(mention.role, 1.0)
    if isinstance(referent.term, Variable) and mention.kind is Kind.INDEFINITE:
        weight *= 4  # a quantifier is there to bind something
    if mention.role == "nmod":  # of two such, the nearer
        weight += mention.position / 10_000
    return weight * (1.2 if mention.role == pronoun.role else 1.0)


def _agreement(pronoun: Mention, referent: Referent, gender: str | None) -> float:
    """How well a pronoun fits a referent, or 0 if it does not."""
    mention, wanted = referent.mention, pronoun.head
    if mention.kind is Kind.EVENT:
        return 0.0
    if mention.kind is Kind.PRONOUN:
        return float(mention.head == wanted)
    is_name = mention.kind is Kind.NAME
    if pronoun.role == "obj" and mention.role == "unmarked":  # "last winter" only says when
        return 0.0
    if wanted == "they":
        if pronoun.role == "nmod" and not mention.is_group and not isinstance(referent.term, Or):
            return 0.0  # "two of them" needs a group to count within
        if mention.is_plural:
            return 1.0
        if is_name and _is_acronym(mention):
            return 0.9
        if is_name:  # a firm is "they" as well as "it"
            return 0.05 if animacy.gender_of_name(mention.head, mention.title) else 0.3
        is_anyone = isinstance(referent.term, Variable) and mention.kind is Kind.INDEFINITE
        return 0.8 if is_anyone and animacy.can_be_person(mention.head) else 0.05
    if is_name:
        gender = gender or animacy.gender_of_name(mention.head, mention.title)
    elif animacy.must_be_person(mention.head):
        gender = gender or animacy.gender_of_noun(mention.head)
    if mention.is_plural or gender not in (None, wanted):
        return 0.0
    if wanted == "it":
        if is_name:
            return 0.0 if mention.title else 0.3 if animacy.can_name_a_person(mention.head) else 1.0
        return float(not animacy.must_be_person(mention.head))
    if is_name:
        is_thing = not gender and (_is_acronym(mention) or kinds_in(mention.head, mention.title))
        return animacy.can_name_a_person(mention.head) * (0.02 if is_thing else 1.0)
    return 1.0 if animacy.can_be_person(mention.head) else 0.1 * animacy.is_animal(mention.head)


def _is_acronym(name: Mention) -> bool:
    return name.head.isupper() and name.head.isalpha() and len(name.head) > 2


def _coordinations(referents: Sequence[Referent]) -> list[Referent]:
    """Sum "Ann and Bo" into one plural antecedent, whose term lists them as alternatives."""
    joint = []
    for key in dict.fromkeys(each.mention.coordination for each in referents):
        parts = [each for each in referents if each.mention.coordination == key]
        if key is not None and len(parts) > 1 and not any(p.mention.is_group for p in parts):
            words = " and ".join(part.mention.words for part in parts)
            mention = replace(parts[0].mention, kind=Kind.DEFINITE, words=words, is_plural=True)
            joint.append(Referent(Or((*(p.term for p in parts),)), mention, parts[0].sentence))
    return joint


def for_definite(
    definite: Mention,
    owner: Term | None,
    nearby: Sequence[Referent],
    histories: Sequence[History],
    is_claim: bool,
) -> list[Referent]:
    """List what a definite description fits, the latest first."""
    earlier = [each for past in histories for each in past.called(definite.head, is_claim)]
    if not earlier and not any(each.mention.head == definite.head for each in nearby):
        earlier = bridging.narrower(definite, histories)
    fitting = {
        each.term: each
        for each in (*earlier, *(each for each in nearby if each.mention.head == definite.head))
        if each.mention.kind is not Kind.EVENT
        and each.mention.is_plural == definite.is_plural
        and (definite.kind is Kind.DEFINITE or each.mention.is_group == definite.is_group)
        and definite.descriptors <= each.mention.descriptors
        and owner in (None, each.owner)
    }
    for each in nearby:
        if _are_co_arguments(definite, each.mention) and each.mention.kind is Kind.INDEFINITE:
            fitting.pop(each.term, None)
    bound = [each for each in fitting.values() if not isinstance(each.term, Constant)]
    repeated = [
        each
        for each in fitting.values()
        if each.mention.kind is Kind.DEFINITE and each.mention.descriptors == definite.descriptors
    ]
    return (bound[-1:] or repeated or [*fitting.values()])[::-1]
