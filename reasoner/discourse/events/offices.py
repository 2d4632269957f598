"""Nouns for a time in office: "was the director from 1950 to 1962", then "her directorship"."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from reasoner.discourse.axioms import assumption
from reasoner.discourse.formulas import conjunction
from reasoner.discourse.interpretation import guesses
from reasoner.discourse.referents import History, Referent, are_alike
from reasoner.discourse.words.tables import entry
from reasoner.english import dates
from reasoner.english.vocabulary import (
    OBJECT,
    PRESENT,
    SUBJECT,
    lemma_as,
    preposition,
    verb,
)
from reasoner.english.words.animacy import can_be_person, must_be_person
from reasoner.evidence import Source, Statement
from reasoner.logic.symbols import AT_MOST, END, START
from reasoner.logic.terms import Apply, Constant, Term, conjuncts

_EDGES: dict[Term, Term] = {
    preposition("from"): START,
    preposition("to"): END,
    preposition("until"): END,
}
_POSTS = (preposition("in"), preposition("at"))


def note_offices(formula: Term, history: History) -> None:
    """Remember who was, or served as, what between which dates."""
    atoms = [each for each in conjuncts(formula) if isinstance(each, Apply)]
    spans: dict[Term, dict[Term, Term]] = {}
    for atom in (each for each in atoms if each.function in _EDGES):
        thing, time = atom.arguments
        if isinstance(time, Constant) and dates.period(time.name):
            spans.setdefault(thing, {})[_EDGES[atom.function]] = time
    for thing, span in spans.items():
        links = {each.function: each.arguments[-1] for each in atoms if each.arguments[0] == thing}
        holder, office = links.get(SUBJECT, thing), links.get(preposition("as"), thing)
        for atom in (each for each in atoms if each.arguments == (office,)):
            if kind := lemma_as(atom.function, "n"):
                history.offices.append((history.meant(holder), kind, span))


def in_office(term: Referent, history: History, source: Source) -> Iterator[Statement[Term]]:
    """Give a term of office the dates of the one office of its owner's that it can name."""
    head = term.mention.head
    names = entry("offices", head) or ({head.removesuffix("ship")} if head.endswith("ship") else ())
    if not names or term.owner is None or term.mention.is_plural:
        return
    spans = [
        span
        for holder, office, span in history.offices
        if (office in names or "*" in names) and are_alike(holder, history.meant(term.owner))
    ]
    if spans and all(each == spans[0] for each in spans):
        limits = (
            limit
            for edge, time in spans[0].items()
            for limit in (
                AT_MOST(START(time), edge(term.term)),
                AT_MOST(edge(term.term), END(time)),
            )
        )
        claim = f'"{term.mention.words}" is the time in office that the text gives'
        yield assumption(conjunction(limits), claim, "coreference", 0.55, source)


def callings(formula: Term, source: Source) -> Iterator[Statement[Term]]:
    """Who worked, joined or was hired as a nurse was one, and so is who swims here as a guest."""
    atoms = [each for each in conjuncts(formula) if isinstance(each, Apply)]
    for event, role in (each.arguments for each in atoms if each.function == preposition("as")):
        links = {each.function: each.arguments[-1] for each in atoms if each.arguments[0] == event}
        kinds = [each.function for each in atoms if each.arguments == (role,)]
        people = [n for n in _nouns(kinds) if must_be_person(n) or n in entry("nouns", "standings")]
        for calling in people[:1]:
            if holder := _holder(calling, links, atoms):
                is_one = conjunction(kind(holder) for kind in kinds)
                yield guesses.reading(is_one, f'"as {calling}" says what its subject is', source)
                posts = [a for a in atoms if a.function in _POSTS and a.arguments[0] == role]
                if posts and holder == links.get(SUBJECT):
                    there = (
                        a.function(it, a.arguments[1]) for a in posts for it in (event, holder)
                    )
                    claim = f'the place after "as {calling}" is where that is done'
                    yield guesses.reading(conjunction(there), claim, source)


def _holder(calling: str, links: Mapping[Term, Term], atoms: Sequence[Apply]) -> Term | None:
    def is_one_of(verbs: str) -> bool:
        return any(verb(each) in links for each in entry("verbs", verbs))

    if verb("join") in links or (OBJECT not in links and is_one_of("serving")):
        return links.get(SUBJECT)
    if is_one_of("taking_on"):
        return links.get(OBJECT)
    kinds = _nouns(each.function for each in atoms if each.arguments == (links.get(OBJECT),))
    is_alone = OBJECT not in links or (bool(kinds) and not any(map(can_be_person, kinds)))
    # That Bo once came as a guest says nothing of what he is now.
    is_current = PRESENT in links or preposition("since") in links
    if calling in entry("nouns", "standings") and is_alone and is_current:
        return None if is_one_of("seeming") else links.get(SUBJECT)
    return None


def _nouns(kinds: Iterable[Term]) -> list[str]:
    return [lemma for each in kinds if (lemma := lemma_as(each, "n"))]
