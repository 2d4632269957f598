"""Verbs that an object changes: who "succeeded Bo" or "returned a book" did not just do so."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from reasoner.discourse.witnesses.passages import Edit, Passage, kinds_of, section, words
from reasoner.english.composition import Reading
from reasoner.english.composition.nodes import is_verb, lemma_of, preposition_of
from reasoner.english.composition.repairs.corrections import repaired
from reasoner.english.meanings import unit, word_class
from reasoner.english.syntax import Node
from reasoner.english.tables import listed
from reasoner.english.vocabulary import SUBJECT, lemma_as
from reasoner.english.words.wordnet import Link, senses
from reasoner.logic.symbols import without_context
from reasoner.logic.terms import Apply, Constant, Term, map_children, subterms

_TABLE = "changed_by_an_object"
_USUAL_SENSES = 2


def edits(claim: Sequence[Reading], told: Sequence[Passage]) -> Iterator[Edit]:
    """Take the subject from each event whose verb the claim uses in another way."""
    asked = [node for each in claim for node in repaired(each.tree).walk() if is_verb(node)]
    for lemma in sorted({*map(lemma_of, asked)}):
        own = [each for each in asked if lemma_of(each) == lemma]
        tests = [_is_changed] if _can_change(lemma) else []
        tests += [_is_idiom] if lemma in _idiomatic() else []
        for passage in told if tests else ():
            uses = passage.verbs(lemma)
            other = [use for use in uses if any(_differs(use, own, test) for test in tests)]
            if other:
                kept = {term for use in uses if use not in other for term in passage.terms_at(use)}
                yield passage.source, partial(_without_subject, lemma, kept)


def _differs(use: Node, asked: Sequence[Node], test: Callable[[Node], bool | None]) -> bool:
    way = test(use)
    return way is not None and all(test(each) is (not way) for each in asked)


@cache
def _idiomatic() -> frozenset[str]:
    return words(_TABLE, "linking") | {each.split()[0] for each in words(_TABLE, "idioms")}


def _is_idiom(verb: Node) -> bool | None:
    """Whether it is like "fell ill" or "stood for election". None before an infinitive."""
    lemma, phrases = lemma_of(verb), verb.all("obj", "obl")
    if lemma in words(_TABLE, "linking") and verb.first("xcomp"):
        return None if verb.all("xcomp")[0].first("mark") else True
    endings = (
        " ".join(filter(None, (lemma, preposition_of(each), noun)))
        for each in phrases
        for noun in ("", lemma_of(each))
    )
    return not words(_TABLE, "idioms").isdisjoint(endings)


@cache
def _kinds_that_keep() -> dict[str, frozenset[str]]:
    entries = section(_TABLE)["unless"].items()
    return {verb: frozenset(listed(kinds)) for verbs, kinds in entries for verb in listed(verbs)}


@cache
def _can_change(verb: str) -> bool:
    if verb in word_class("alternating"):  # composition has told their subjects apart
        return False
    caused = (each for one in senses(verb, "v")[:_USUAL_SENSES] for each in one.related(Link.CAUSE))
    is_listed = verb in words(_TABLE, "always") or verb in _kinds_that_keep()
    return is_listed or any(verb in each.lemmas for each in caused)


def _is_changed(verb: Node) -> bool | None:
    """Whether its object makes it another verb. None if the clause does not show."""
    thing = verb.first("obj", "iobj")
    if verb.first("passive"):
        thing = verb.first("nsubj")
    if thing is None:
        is_gapped = verb.role in ("relcl", "acl", "amod") and not verb.first("nsubj")
        is_bare_participle = verb.word.tag == "VBN" and not verb.first("aux")
        is_unclear = verb.first("passive", "xcomp", "ccomp", "filler") or is_bare_participle
        return None if is_unclear or is_gapped else False
    if unit(lemma_of(thing)) and thing.kind != "CURRENCY":  # "moved two metres"
        return False
    if thing.form.endswith(("self", "selves")):
        return None
    keeping = _kinds_that_keep().get(lemma_of(verb), frozenset())
    if thing.kind == "NAME":
        return "name" not in keeping
    if thing.kind not in ("NOUN", "NOUNS", "CURRENCY") and keeping:
        return None
    return kinds_of(thing, _USUAL_SENSES).isdisjoint(keeping - {"name"})


def _without_subject(lemma: str, kept: set[Term], formula: Term) -> Term:
    events = {
        atom.arguments[-1]
        for atom in subterms(formula)
        if isinstance(atom, Apply) and isinstance(atom.function, Constant)
        if lemma_as(without_context(atom.function), "v") == lemma
    } - kept

    def edited(part: Term) -> Term:
        match part:
            case Apply(Constant() as role, (*_, event, _)) if (
                event in events and without_context(role) == SUBJECT
            ):
                return Constant(f"other {role.name}", role.type)(*part.arguments)
        return map_children(part, edited)

    return edited(formula)
