"""The ways of stating a necessary condition, each put as "only if" or "unless"."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english.composition.nodes import is_a, is_negated, is_verb
from reasoner.english.composition.time.tense import is_generic, tense_of
from reasoner.english.syntax import Node
from reasoner.english.vocabulary import FUTURE


def with_proviso_marked(node: Node) -> Node:
    """Read "only pays if", "pays only when" and "does not pay until" as the rules that they are."""
    for clause in node.all("advcl"):
        if not (mark := clause.first("mark")):
            continue
        tense = tense_of(node, None)
        is_rule = is_generic(node, tense) or tense == FUTURE
        if is_rule and mark.form == "until" and is_negated(node):
            return node.without(clause).adding(_marked(clause, mark, "unless"))
        if not is_a(mark, "conditional") and not (is_rule and is_a(mark, "occasioning")):
            continue
        if only := _only(node, clause, mark):
            rest = _without(node.without(clause), only)
            return rest.adding(_without(_marked(clause, mark, "only if"), only))
    return node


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
