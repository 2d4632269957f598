"""Nouns that refer back to verbs: "was admitted", and then "his admission"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reasoner.discourse.axioms import assumption
from reasoner.discourse.events.offices import in_office, note_offices
from reasoner.discourse.events.series import as_events, as_one_occasion, note_series
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.referents import Happening, History, Referent, are_alike, in_reach
from reasoner.discourse.words.nominals import verbs_of
from reasoner.discourse.words.tables import entry
from reasoner.english.mentions import Kind, Mention
from reasoner.english.vocabulary import (
    OBJECT,
    PAST,
    ROLES,
    SUBJECT,
    adjective,
    lemma_as,
    noun,
)
from reasoner.english.words.morphology import inflect
from reasoner.english.words.wordnet import senses
from reasoner.evidence import Source, Statement
from reasoner.logic.symbols import AT_MOST, END, MEMBER, START, without_context
from reasoner.logic.terms import (
    Apply,
    Constant,
    Equals,
    Exists,
    ForAll,
    Implies,
    Term,
    conjuncts,
    subterms,
)
from reasoner.logic.types import EVENT

_CONFIDENCE = 0.55


def note_events(formula: Term, history: History) -> None:
    """Remember the latest sentence's past events, and call what they befell "damaged"."""
    referents = history.sentences[-1]
    atoms: defaultdict[Term, list[Apply]] = defaultdict(list)
    for part in conjuncts(formula):
        if isinstance(part, Apply):
            atoms[part.arguments[0]].append(part)
    for event in (each for each in referents if each.mention.kind is Kind.EVENT):
        own = atoms[event.term]
        lemmas = [lemma for atom in own if (lemma := lemma_as(atom.function, "v"))]
        if lemmas and PAST(event.term) in own:
            roles = (a.arguments[1] for a in own if a.function in ROLES)
            involved = {term for atom in own for term in atom.arguments[1:]}
            about = [each.mention for each in referents if each.term in involved]
            topics = frozenset(_topics(event.term, formula)).union(
                each.head for each in about if each.kind in (Kind.DEFINITE, Kind.INDEFINITE)
            )
            words = topics.union(*(_words(each) for each in about))
            told = replace(event, mention=replace(event.mention, descriptors=words))
            happening = Happening(told, frozenset(map(history.meant, roles)), involved, topics)
            # "After graduating" only recalls an event that has been told of.
            is_recalled = not event.mention.is_main_event and len(about) <= len(
                happening.participants
            )
            parts = {atom.function: atom.arguments[-1] for atom in own}
            if lemmas[0] in entry("verbs", "putting_forward") and {SUBJECT, OBJECT} <= parts.keys():
                history.owners[parts[OBJECT]] = parts[SUBJECT]
            for lemma in lemmas:
                earlier = history.events[lemma][-1:] if is_recalled else []
                if any(happening.participants <= each.participants for each in earlier):
                    continue
                history.events[lemma].append(happening)
    note_series(formula, history)
    note_offices(formula, history)
    for thing, lemma in _affected(formula):
        history.qualities[history.meant(thing)] |= {lemma, inflect(lemma, "VBN")}


def _words(mention: Mention) -> set[str]:
    return {mention.head, *mention.head.lower().split(), *mention.head.split()}


def _topics(event: Term, formula: Term) -> Iterator[str]:
    """What is only sought: the sabbatical in "applied for a sabbatical"."""
    for part in conjuncts(formula):
        if isinstance(part, Exists) and event in subterms(part):
            for atom in conjuncts(part.body):
                if isinstance(atom, Apply) and isinstance(symbol := atom.function, Constant):
                    yield from filter(None, [lemma_as(without_context(symbol), "n")])


def _affected(formula: Term) -> Iterator[tuple[Term, str]]:
    """Each thing or group that a past event befell, with the verb."""
    for part in conjuncts(formula):
        match part:
            case ForAll((x,), Implies(Apply(test, (_, group)), Exists(_, body))) if test == MEMBER:
                yield from ((group, lemma) for thing, lemma in _affected(body) if thing == x)
            case Apply(role, (event, thing)) if role == OBJECT:
                said = [e for e in conjuncts(formula) if isinstance(e, Apply)]
                for atom in said if PAST(event) in said else ():
                    if atom.arguments == (event,) and (lemma := lemma_as(atom.function, "v")):
                        yield thing, lemma


def for_noun(
    mention: Mention, owner: Term | None, histories: Sequence[History], *, is_claim: bool = False
) -> list[Happening]:
    """List the events that a noun can name, the latest first."""
    if mention.is_group or mention.is_another or (mention.owner is not None and owner is None):
        return []
    found = {
        each.event.term: each
        for history in histories
        for verb in sorted(verbs_of(mention.head))
        for each in in_reach(history.events.get(verb, ()), is_claim)
        if mention.descriptors <= each.event.mention.descriptors
        if owner is None or any(are_alike(owner, one) for one in each.participants)
    }
    return sorted(found.values(), key=lambda each: -each.event.sentence)


def _is_referring(mention: Mention) -> bool:
    """Whether a noun can mean a known event: "the launch", "after admission", not "a launch"."""
    is_bare = mention.words.lower().startswith(mention.head) and not mention.is_plural
    return mention.kind is Kind.DEFINITE or (is_bare and mention.role in ("obl", "nmod"))


def link_nouns(history: History, source: Source) -> Iterator[Statement[Term]]:
    """Take each new noun of the latest sentence for the event that it names."""
    for each in history.sentences[-1]:
        thing = history.individuals.get(each.term) if isinstance(each.term, Constant) else None
        is_new = thing and thing.source is source and each.term not in history.guessed
        if not is_new or not _is_referring(each.mention) or each.mention.kind is Kind.EVENT:
            continue
        if several := as_events(each.mention, each.term, [history], source):
            yield several
        if together := as_one_occasion(each.mention, each.term, history, source):
            yield together
        yield from in_office(each, history, source)
        mention, owner = each.mention, each.owner and history.meant(each.owner)
        is_joint = owner in history.latent  # "their marriage"
        mention, owner = (replace(mention, owner=None), None) if is_joint else (mention, owner)
        for found in for_noun(mention, owner, [history]):
            event = found.event
            is_earlier = (event.sentence, event.mention.position) < (
                each.sentence,
                each.mention.position,
            )
            # In "met again after the meeting" there are two.
            if is_earlier and each.term not in found.involved:
                if mention.head in entry("nouns", "interruptions"):
                    yield _begun_by(each, found, source)
                    break
                history.guessed[each.term] = event.term
                yield identified(each, found, source)
                yield from _compounds(each, found, source)
                break


def identified(thing: Referent, found: Happening, source: Source | None) -> Statement[Term]:
    assert isinstance(found.event.term, Constant) and found.event.term.type is EVENT
    claim = f'"{thing.mention.words}" is the event of "{found.event.mention.words}"'
    same = Equals(thing.term, found.event.term)
    return assumption(same, claim, "coreference", _CONFIDENCE, source)


def _begun_by(thing: Referent, found: Happening, source: Source) -> Statement[Term]:
    """A stoppage starts when something stops, and goes on long after."""
    start, event = START(thing.term), found.event.term
    limits = AT_MOST(START(event), start), AT_MOST(start, END(event))
    claim = f'"{thing.mention.words}" began with the event of "{found.event.mention.words}"'
    return assumption(conjunction(limits), claim, "coreference", _CONFIDENCE, source)


def _compounds(thing: Referent, found: Happening, source: Source) -> Iterator[Statement[Term]]:
    """The request of one who applied for a permit is a permit request."""
    for topic in sorted(found.topics) if thing.mention.head in entry("nouns", "requests") else ():
        kind = f"{topic} {thing.mention.head}"
        kinds = [noun(kind), *([adjective(topic)] if senses(topic, "a") else ())]
        formula = conjunction(each(thing.term) for each in kinds)
        claim = f'"{thing.mention.words}" is a "{kind}"'
        yield assumption(formula, claim, "coreference", _CONFIDENCE, source)
