"""Which clause is inside which, where the parser has put them side by side or upside down."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english.composition.nodes import is_a, lemma_of
from reasoner.english.composition.predicates.ellipsis import is_elliptical
from reasoner.english.meanings import word_class
from reasoner.english.parsing.preferences import frame_cost, takes_object_and_infinitive
from reasoner.english.syntax import Node, Tree


def with_so_as_degree(node: Node) -> Node:
    """In "the print is so small", "so" opens no clause."""
    copula, marks = node.first("outer"), node.all("mark")
    if not copula or not marks or node.kind != "ADJECTIVE" or node.first("cop"):
        return node
    so = marks[-1]
    if so.form != "so" or so.position + 1 != node.position:
        return node
    degree = Node(replace(so.word, category="ADVERB", tag="RB"), "advmod")
    return node.without(copula, so).adding(copula.as_role("cop"), degree)


def under_its_copula(node: Node) -> Node:
    """In "the plan is to leave", make the clause a complement, since no one is said to leave."""
    if (copula := node.first("outer")) is None:
        return node
    outside = [each for each in node.children if each.position < copula.position]
    clause = node.without(copula, *outside)
    role = "ccomp" if clause.first("nsubj", "expl", "filler") else "xcomp"
    return copula.adding(*outside, clause.as_role(role)).as_role(node.role)


def under_its_report(node: Node) -> Node:
    """In "Atlas failed, Bo believes", the first clause is only what is believed."""
    for report in node.all("parataxis"):
        is_open = not report.first("obj", "ccomp", "xcomp", "mark") and report.first("nsubj")
        if report.kind == "VERB" and is_open and not frame_cost("ccomp", lemma_of(report)):
            return report.adding(node.without(report).as_role("ccomp")).as_role(node.role)
    return node


def with_controlled_clause(node: Node) -> Node:
    """In "ordered Bo to pay" and "barred Bo from driving", it is Bo who pays and drives."""
    if node.kind != "VERB" or node.first("xcomp", "ccomp") or not node.first("obj", "passive"):
        return node
    marker = (
        "from"
        if is_a(node, "hindering")
        else "to"
        if takes_object_and_infinitive(lemma_of(node))
        else None
    )

    def is_controlled(clause: Node) -> bool:
        return clause.forms("mark") == [marker] and not clause.first("nsubj")

    for clause in filter(is_controlled, node.all("advcl")):
        return node.without(clause).adding(clause.as_role("xcomp"))
    for direct in node.all("obj"):
        for clause in filter(is_controlled, direct.all("acl")):
            return node.without(direct).adding(direct.without(clause), clause.as_role("xcomp"))
    return node


def with_clauses_raised(node: Node, tree: Tree) -> Node:
    """Take from a complement what belongs to the main clause: ", although ...", "and so did Bo"."""
    for complement in node.all("ccomp", "xcomp"):
        echoes = [n for n in complement.all("conj") if is_elliptical(n) and n.first("nsubj")]
        raised = [each for each in echoes if not each.first("mark")]
        if complement.role == "xcomp":
            marks = word_class("outside_an_infinitive")
            remarks = (n for n in complement.all("advcl") if marks.intersection(n.forms("mark")))
            raised += [each for each in remarks if tree.is_set_off(each)]
        if raised:
            node = node.without(complement).adding(complement.without(*raised), *raised)
    return node
