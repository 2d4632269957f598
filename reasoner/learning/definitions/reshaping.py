"""Changes to a definition's tree that put each word's dependents under it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from reasoner.english.composition.nodes import lemma_of
from reasoner.english.meanings import implications, word_class
from reasoner.english.syntax import Node
from reasoner.english.words.wordnet import senses
from reasoner.learning.definitions.phrasing import GAP_WORD, is_noun
from reasoner.learning.definitions.senses import can_be_transitive
from reasoner.learning.definitions.word_lists import listed_as

_SHARED = ("obj", "iobj", "xcomp", "ccomp", "relcl")


def repaired(node: Node) -> Node:
    """Mend the two misreadings of "to" that a definition's terseness invites."""
    node = replace(node, children=tuple(map(repaired, node.children)))
    lemma, direct = lemma_of(node), node.first("obj")
    if lemma in listed_as("forcing") and direct and not node.first("xcomp"):
        for holder, role in ((direct, "acl"), (node, "advcl")):  # "force a tenant to leave"
            if act := next((c for c in holder.all(role) if c.forms("mark") == ["to"]), None):
                return node.without(direct, act).adding(direct.without(act), act.as_role("xcomp"))
    if lemma in implications("to") or lemma in word_class("intending") | word_class("rejecting"):
        return node
    for child in node.all("xcomp", "advcl"):  # "impervious to water"
        if [each.form for each in child.children] == ["to"] and is_noun(child.form):
            word = replace(child.word, category="NOUN", tag="NN")
            return node.without(child).adding(
                Node(word, "obl", (child.children[0].as_role("case"),))
            )
    return node


def conjuncts_of(node: Node) -> list[Node]:
    """Split a coordination, giving each conjunct the dependents that it shares with another."""
    others = [each for child in node.all("conj", "partner") for each in _flat(child)]
    if not others:
        return [node]
    last, is_verb = others[-1], node.word.tag.startswith("VB")
    own = node.without("conj", "partner")
    after = [child for child in own.children if child.position > last.position]
    conjuncts = [own.without(*after), *others]
    shared = [
        child
        for child in last.children
        if child.position > last.position and last.first("cc")
        if child.role in _SHARED or child.form == GAP_WORD
        if not senses(f"{lemma_of(last)} {child.form}", "v")  # "happen or take place"
    ]

    def completed(each: Node) -> Iterator[Node]:
        is_bare = not any(c.position > each.position and c.role != "prt" for c in each.children)
        is_alike = each is not last and each.word.tag[:2] == last.word.tag[:2]
        if is_bare and is_alike and (not is_verb or can_be_transitive(lemma_of(each))):
            yield from shared  # "make or write a record"
        if not each.first("nsubj") and each is not conjuncts[0]:
            yield from node.all("nsubj", "filler")
            yield from (aux for aux in node.all("aux") if not each.first("aux"))
        yield from after

    return [each.adding(*completed(each)) for each in conjuncts]


def _flat(node: Node) -> list[Node]:
    return [node.without("conj"), *(each for child in node.all("conj") for each in _flat(child))]


def as_idiom(node: Node, is_idiom: Callable[[str], bool]) -> tuple[str, Node]:
    """A verb's lemma with any words that make an idiom of it, and the node without those."""
    lemma = lemma_of(node)
    if prepositional := _prepositional_verb(lemma, node, is_idiom):
        return prepositional
    changes = lemma in listed_as("causative") | listed_as("inchoative")
    for child in node.all("obj", "advmod", "xcomp"):
        idiom = f"{lemma} {child.form}"
        is_next = child.position == node.position + 1 and not child.children
        if is_next and is_idiom(idiom) and not (changes and child.role == "xcomp"):
            return idiom, node.without(child)
    for child in node.all("obl"):
        if is_idiom(idiom := " ".join([lemma, *(word.form for word in child.words)])):
            return idiom, node.without(child)  # "put to death"
    return lemma, node


def _prepositional_verb(
    lemma: str, node: Node, is_idiom: Callable[[str], bool]
) -> tuple[str, Node] | None:
    """Find "get rid of", or "deal with" before a gap, and make an object of what follows."""
    for phrase in (each for each in node.walk() if each.role in ("obl", "nmod")):
        case = phrase.first("case")
        end = case.position if case else node.position
        inside = [each for each in node.walk() if node.position < each.position <= end]
        words = [each.form for each in sorted(inside, key=lambda each: each.position)]
        idiom = " ".join([lemma.split()[0], *words])
        if (len(words) > 1 or (words and phrase.form == GAP_WORD)) and is_idiom(idiom):
            after = [c for each in (node, *inside) for c in each.children if c.position > end]
            rest = (each for each in after if each is not phrase)
            direct = phrase.without("case").as_role("obj")
            return idiom, node.without(*inside, *after).adding(direct, *rest)
    return None
