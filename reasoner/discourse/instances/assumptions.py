"""Inferred members and subsets as assumptions about a text's referents."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from reasoner.discourse.axioms import assumption
from reasoner.discourse.instances import kinds
from reasoner.discourse.instances.bridging import antecedents, fits, is_example
from reasoner.discourse.instances.constructions import Instantiation, is_selective
from reasoner.discourse.instances.exclusions import count_of, is_excluded
from reasoner.discourse.instances.linking import Passage
from reasoner.discourse.instances.phrases import Phrase
from reasoner.discourse.instances.words import words
from reasoner.discourse.referents import Referent
from reasoner.english.mentions import Kind
from reasoner.english.syntax import Tree
from reasoner.english.words import animacy
from reasoner.evidence import Source, Statement
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import Constant, ForAll, Implies, Term, Variable
from reasoner.logic.types import ENTITY

DEPENDABLE, DOUBTFUL = 0.5, 0.3
"""Both are below any other guess, and so are the first to give way."""


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence as it was read. One that could not be has no tree."""

    source: Source
    tree: Tree | None = None
    referents: tuple[Referent, ...] = ()


def about_the_last(sentences: Sequence[Sentence]) -> Iterator[Statement[Term]]:
    """Assume the dependable links of the sentence that has just been read."""
    window = sentences[-2:]
    passage = Passage(each.tree for each in window)
    return assumed(dependable(passage, since=len(window) - 1), window, DEPENDABLE)


def dependable(passage: Passage, since: int = 0) -> Iterator[Instantiation]:
    """The links that may prove a verdict: the item's wording calls for a set, and only one fits.

    A bare number is no such wording. In "Ten people died. Five survived." it starts a new group.
    """
    for item in (each for sentence in passage.candidates[since:] for each in sentence):
        if item.role != "nsubj" or not (is_selective(item) or is_example(item)):
            continue
        near = [each for each in passage.near(item) if each.place < item.place]
        sets = [each for each in near if each.is_plural and each.clause is not item.clause]
        if is_example(item):
            rule, rivals = "example", [each for each in sets if _is_exemplified(each, item)]
        else:
            rule = "ellipsis" if item.is_headless else "comparison"
            rivals = antecedents(item, sets)
            if not (item.is_definite and all(_is_picked_from(each, item) for each in rivals)):
                continue
        if len(rivals) == 1 and not is_excluded(rivals[0], item):
            yield Instantiation(rivals[0], item, rule)


def _is_picked_from(whole: Phrase, item: Phrase) -> bool:
    """A set is needed by "the oldest", a pair by "the taller man", neither by "the newest pump"."""
    if item.own.first("nmod", "relcl", "acl", "compound") or "other" in item.modifiers:
        return False
    if item.is_headless:
        return whole.role in ("nsubj", "obj") and item.node.form not in ("worst", "best", "last")
    is_superlative = any(each.word.tag == "JJS" for each in item.own.all("amod"))
    if count_of(whole) != 2 or is_superlative or item.modifiers & words("standalone"):
        return False
    is_someone = item.lemma in words("someone") and not item.modifiers & {"older", "younger"}
    is_role = animacy.must_be_person(whole.lemma) and whole.lemma not in words("someone")
    return item.lemma == whole.lemma or (is_someone and is_role)


def _is_exemplified(whole: Phrase, item: Phrase) -> bool:
    """Whether "for example" speaks of this set, and not of what it does or suffers."""
    if whole.role != "nsubj" or whole.clause is not whole.tree.root:
        return False
    nouns = (item.lemma, kinds.name_of(item).lower(), *kinds.descriptions(item))
    if item.is_headless or any(fits(noun, whole) for noun in nouns):
        return True
    return item.is_name and item.clause.form == whole.clause.form and not item.clause.first("cop")


def assumed(
    links: Iterable[Instantiation], sentences: Sequence[Sentence], confidence: float
) -> Iterator[Statement[Term]]:
    """State each link whose ends are both actual, and not under a quantifier or a report."""
    for link in links:
        whole, item = (_referent(each, sentences) for each in (link.whole, link.item))
        if not (whole and item and whole.mention.is_group) or whole.term == item.term:
            continue
        if not (isinstance(whole.term, Constant) and isinstance(item.term, Constant)):
            continue
        if item.mention.is_group:
            verb, content = "are among", _subset(item.term, whole.term)
        elif not link.item.is_plural:
            verb, content = "is one of", MEMBER(item.term, whole.term)
        else:
            continue
        claim = f'"{item.mention.words}" {verb} "{whole.mention.words}"'
        source = sentences[max(link.whole.sentence, link.item.sentence)].source
        weight = confidence * (link.confidence or 1)
        yield assumption(content, claim, "instantiation", weight, source)


def _subset(part: Term, whole: Term) -> Term:
    each = Variable("x", ENTITY)
    return ForAll((each,), Implies(MEMBER(each, part), MEMBER(each, whole)))


def _referent(phrase: Phrase, sentences: Sequence[Sentence]) -> Referent | None:
    found = (
        each
        for each in sentences[phrase.sentence].referents
        if each.mention.position == phrase.node.position and each.mention.kind is not Kind.EVENT
    )
    return None if phrase.conjuncts else next(found, None)
