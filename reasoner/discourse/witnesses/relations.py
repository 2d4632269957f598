"""Whose what someone is: the chairman of Acme who is a customer of Borg is not its chairman."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from reasoner.discourse.referents import are_alike
from reasoner.discourse.witnesses.passages import Edit, Passage, words
from reasoner.english import vocabulary
from reasoner.english.composition import Reading
from reasoner.english.composition.nodes import lemma_of, preposition_of
from reasoner.english.composition.repairs.corrections import repaired
from reasoner.english.mentions import Kind, Mention
from reasoner.english.syntax import Node
from reasoner.english.words.animacy import must_be_person
from reasoner.english.words.wordnet import senses
from reasoner.logic.terms import Apply, Constant, Term, map_children
from reasoner.logic.types import EVENT

_USUAL_SENSES = 3


class _Tie(NamedTuple):
    """A noun such as "sister", and the phrase that says whose."""

    noun: Node
    other: Node


def edits(claim: Sequence[Reading], told: Sequence[Passage]) -> Iterator[Edit]:
    """If a claim ties a noun to something, loosen the ties that other nouns have to it."""
    asked = [
        (lemma_of(tie.noun), mention)
        for reading in claim
        for tie in _ties(repaired(reading.tree))
        for mention in reading.mentions
        if mention.position == tie.other.position
    ]
    if not asked:
        return
    nouns = [n for passage in told for n in passage.root.walk() if _is_relational(n)]
    # A noun that a rule may turn on is left alone, and so is one that the claim has too.
    kept = {lemma_of(each) for each in nouns if _may_be_general(each)}
    kept |= {lemma_of(each) for reading in claim for each in reading.tree.root.walk()}
    for noun, other in asked:
        if not any(_are_akin(noun, lemma_of(each)) for each in nouns):
            continue
        for passage in told:
            ties = [each for each in _ties(passage.root) if _is_to(other, each, passage)]
            lemmas = {lemma_of(n) for each in ties for n in _sharing(each.noun, passage.root)}
            if ties and lemmas.isdisjoint(kept) and not any(_are_akin(noun, n) for n in lemmas):
                terms = {term for each in ties for term in passage.terms_at(each.other)}
                yield passage.source, partial(_loosened, terms)


def _is_relational(node: Node) -> bool:
    lemma = lemma_of(node)
    is_noun = node.kind in ("NOUN", "NOUNS") and node.role != "compound"
    return is_noun and (must_be_person(lemma) or lemma in words("relations", "nouns"))


def _ties(root: Node) -> Iterator[_Tie]:
    for noun in filter(_is_relational, root.walk()):
        for each in noun.all("poss", "nmod", "obl"):
            if each.role == "poss" or preposition_of(each) in words("relations", "prepositions"):
                yield _Tie(noun, each)


def _may_be_general(noun: Node) -> bool:
    is_bare_plural = noun.kind == "NOUNS" and not noun.first("det", "poss", "nummod", "cop")
    is_any = noun.role == "nsubj" and noun.forms("det") in (["a"], ["an"])
    return is_bare_plural or is_any or bool({"every", "each", "all", "any"} & {*noun.forms("det")})


def _sharing(noun: Node, root: Node) -> list[Node]:
    """The nouns that its phrase may be meant for: both, in "the founder and head of Acme"."""
    first = next((each for each in root.walk() if noun in each.all("conj")), noun)
    joined = (first, *first.all("conj"))
    return [noun, *(each for each in joined if not each.first("poss", "nmod", "obl"))]


def _is_to(asked: Mention, tie: _Tie, passage: Passage) -> bool:
    if asked.kind is not Kind.NAME:
        return asked.head == lemma_of(tie.other)
    meant = map(passage.history.meant, passage.terms_at(tie.other))
    return any(are_alike(each, Constant(asked.head)) for each in meant)


@cache
def _are_akin(one: str, other: str) -> bool:
    """Whether either is a kind of the other, in one of their usual senses."""
    mine, theirs = (senses(each, "n")[:_USUAL_SENSES] for each in (one, other))
    return one == other or any(
        a == b or a in b.ancestors() or b in a.ancestors() for a in mine for b in theirs
    )


def _loosened(others: set[Term], formula: Term) -> Term:
    match formula:
        case Apply(Constant() as link, (first, second)):
            is_owned = link == vocabulary.POSSESSES and first in others
            is_of_an_event = isinstance(first, Constant) and first.type is EVENT
            is_tie = vocabulary.lemma_as(link, "p") in words("relations", "prepositions")
            if is_owned or (is_tie and second in others and not is_of_an_event):
                return Constant(f"otherwise {link.name}", link.type)(first, second)
    return map_children(formula, partial(_loosened, others))
