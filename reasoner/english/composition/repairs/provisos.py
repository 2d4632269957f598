"""The ways of stating a condition, each put as "if", "only if", "unless" or "subject to"."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english.composition.nodes import (
    is_a,
    is_indefinite,
    is_negated,
    is_verb,
    lemma_of,
    preposition_of,
)
from reasoner.english.composition.repairs.stipulations import is_regulation
from reasoner.english.composition.time.tense import is_finite, is_generic, tense_of
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import FUTURE, PRESENT
from reasoner.english.words.wordnet import senses


def with_proviso_marked(node: Node) -> Node:
    """Read "only pays if", "pays only when" and "does not pay until" as the rules that they are."""
    node = _with_proviso_lifted(_with_provided_as_mark(node))
    for clause in node.all("advcl"):
        if not (mark := clause.first("mark")):
            continue
        tense = tense_of(node, None)
        is_rule = is_generic(node, tense) or tense == FUTURE
        if is_rule and mark.form == "until" and is_negated(node):
            return node.without(clause).adding(_marked(clause, mark, "unless"))
        is_condition = is_a(mark, "conditional") or (is_rule and is_a(mark, "occasioning"))
        if is_condition and (only := _only(node, clause, mark)):
            rest = _without(node.without(clause), only)
            return rest.adding(_without(_marked(clause, mark, "only if"), only))
        if is_generic(node, tense) and is_finite(node) and _stipulates(clause, mark, node):
            return node.without(clause).adding(_marked(clause, mark, "if"))
    return node


def _stipulates(clause: Node, mark: Node, main: Node) -> bool:
    """Tell "pays where a flight is late" from "lives where the road ends"."""
    if mark.form == "as":  # "as required", but not "as required by law"
        return is_a(clause, "called_for") and len(clause.children) == 1
    if is_a(mark, "timing_a_rule") and clause.words[0] == mark.word:
        is_contrast = mark.form != "after" and any(n.kind != "PRONOUN" for n in clause.all("nsubj"))
        return is_regulation(main) and not is_negated(main) and not is_contrast
    if not is_a(mark, "stipulating") or clause.words[0] != mark.word:
        return False
    if not is_finite(clause):  # "where necessary", "once approved"
        return not clause.first("nsubj") and clause.word.tag in ("JJ", "VBN")
    is_general = clause.position < main.position or any(map(is_indefinite, clause.all("nsubj")))
    is_present = clause.forms("aux")[:1] in (["has"], ["have"]) or tense_of(clause, None) == PRESENT
    return is_present and (mark.form != "where" or is_general)


def _with_provided_as_mark(verb: Node) -> Node:
    """In "may leave, provided the work is done", nothing is provided."""
    for host in (verb, *verb.all("obj", "obl", "xcomp")[-1:]) if is_finite(verb) else ():
        for word in host.all("advcl", "acl"):
            is_bare = [each.role for each in word.children] == ["ccomp"]
            if is_a(word, "conditional") and is_bare and is_finite(clause := word.children[0]):
                mark = Node(replace(word.word, category="SUBORDINATOR", tag="IN"), "mark")
                clause = clause.without("mark").adding(mark).as_role("advcl")
                return _without(verb, word).adding(clause)
    return verb


def _with_proviso_lifted(verb: Node) -> Node:
    """Give a verb the condition that the parser has hung on its last noun."""
    for phrase in verb.all("conj", "advcl") if is_verb(verb) else ():
        is_bare = len(phrase.children) == 1
        if is_bare and (proviso := _subject_to(phrase, verb)):
            return verb.without(phrase).adding(proviso)
    for noun in verb.all("obj", "obl")[-1:] if is_verb(verb) else ():
        for child in noun.all("amod", "relcl"):
            if proviso := _subject_to(child, noun) or _where(child, noun, verb):
                return verb.without(noun).adding(noun.without(child), proviso)
    return verb


def _subject_to(phrase: Node, noun: Node) -> Node | None:
    """In "pays a bonus, subject to approval", but not in "sells goods subject to tax"."""
    terms = phrase.first("obl")
    if not terms or f"{phrase.form} {preposition_of(terms)}" not in word_class("contingent"):
        return None
    if phrase.word.first <= noun.without(phrase).words[-1].last + 1:
        return None
    to = terms.all("case")[0]
    both = replace(to.word, text="subject to", first=phrase.word.first)
    return terms.without(to).adding(replace(to, word=both))


def _where(clause: Node, noun: Node, verb: Node) -> Node | None:
    """In "pays compensation where a flight is cancelled", the compensation is no place."""
    where = next((each for each in clause.all("advmod") if each.form == "where"), None)
    usual = senses(lemma_of(noun), "n")[:1]
    is_no_place = any(each.category in ("noun.possession", "noun.act") for each in usual)
    is_general = any(map(is_indefinite, clause.all("nsubj"))) and noun.role == "obj"
    if not (where and is_no_place and is_general and is_generic(verb, tense_of(verb, None))):
        return None
    return clause.without(where).adding(where.as_role("mark")).as_role("advcl")


def _only(node: Node, clause: Node, mark: Node) -> Node | None:
    """The "only" that is about the clause. In "only pays £5 if", it is about the sum."""
    for each in node.walk():
        if each.form == "only" and each.word.last + 1 == mark.word.first:
            return None if each.children else each
    is_counted = any(each.kind == "NUMBER" for each in node.without(clause, "nsubj").walk())
    is_verbal = is_verb(node) or node.kind == "ADJECTIVE"
    if is_counted or not is_verbal or is_negated(node) or clause.position < node.position:
        return None
    early = (each for each in node.all("advmod") if each.position < node.position)
    return next((each for each in early if each.form == "only" and not each.children), None)


def _without(node: Node, part: Node) -> Node:
    kept = (_without(each, part) for each in node.children if each.word != part.word)
    return replace(node, children=tuple(kept))


def _marked(clause: Node, mark: Node, words: str) -> Node:
    return clause.without(mark).adding(replace(mark, word=replace(mark.word, text=words)))
