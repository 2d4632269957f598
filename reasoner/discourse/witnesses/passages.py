"""A text's sentence as its words and referents, and the tables that judge them."""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

from reasoner.discourse.referents import History, Referent
from reasoner.english import vocabulary
from reasoner.english.composition.nodes import is_negated, is_verb, lemma_of
from reasoner.english.composition.repairs.corrections import repaired
from reasoner.english.composition.time.tense import tense_of
from reasoner.english.syntax import Node, Tree
from reasoner.english.tables import listed
from reasoner.english.words.wordnet import senses
from reasoner.evidence import Source
from reasoner.logic.terms import Apply, Constant, Term, map_children
from reasoner.resources import GRAMMARS

Edit = tuple[Source, Callable[[Term], Term]]
"""A sentence, and how to weaken its formulas."""


@dataclass(frozen=True)
class Passage:
    source: Source
    tree: Tree
    referents: tuple[Referent, ...]
    history: History

    @cached_property
    def root(self) -> Node:
        return repaired(self.tree)

    def verbs(self, lemma: str) -> list[Node]:
        """Its uses of a verb. Only a sentence that has the word pays for repairing its tree."""
        base = lemma.partition(" ")[0]
        if all(lemma_of(each).partition(" ")[0] != base for each in self.tree.root.walk()):
            return []
        return [each for each in self.root.walk() if is_verb(each) and lemma_of(each) == lemma]

    def terms_at(self, node: Node) -> set[Term]:
        return {each.term for each in self.referents if each.mention.position == node.position}


def dependents(head: Node) -> Iterator[tuple[Node, Node]]:
    """Each phrase with its head. A noun's conjuncts have its role, its preposition and its head."""
    for child in head.children:
        yield child, head
        if child.role in ("nsubj", "obj", "obl", "nmod"):
            for other in child.all("conj"):
                shared = () if other.first("case") else child.all("case")
                yield other.adding(*shared).as_role(child.role), head
        yield from dependents(child)


@cache
def section(name: str) -> dict[str, Any]:
    tables = tomllib.loads((GRAMMARS / "witnesses.toml").read_text(encoding="utf-8"))
    return dict(tables[name])


@cache
def words(name: str, key: str) -> frozenset[str]:
    return frozenset(listed(section(name)[key]))


def kinds_of(noun: Node, most_senses: int = 1) -> set[str]:
    """The lexicographer files of its usual senses, and the words for them and their hypernyms."""
    usual = senses(lemma_of(noun), "n")[:most_senses]
    wider = (each for sense in usual for each in (sense, *sense.ancestors()))
    return {each.category for each in usual}.union(*(each.lemmas for each in wider))


def is_fact(verb: Node) -> bool:
    """Whether a clause says plainly that something happened."""
    is_plain = is_verb(verb) and not is_negated(verb) and not verb.first("xcomp")
    is_modal = any(each.kind == "MODAL" for each in verb.all("aux"))
    return is_plain and not is_modal and tense_of(verb, None) == vocabulary.PAST


def unnamed(lemma: str, things: set[Term], formula: Term) -> Term:
    """Give these things, or the members of these groups, a noun that implies nothing."""
    if not isinstance(formula, Apply) or not (said := vocabulary.lemma_as(formula.function, "n")):
        return map_children(formula, partial(unnamed, lemma, things))
    is_other = isinstance(formula.arguments[0], Constant) and formula.arguments[0] not in things
    if is_other or not f" {said}".endswith(f" {lemma}"):
        return formula
    return vocabulary.noun(f"{said} (as spoken of)")(*formula.arguments)
