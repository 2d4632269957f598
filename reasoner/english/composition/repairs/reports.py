"""Keeping inside a report the clauses that may be part of it."""

from __future__ import annotations

from reasoner.english import meanings
from reasoner.english.composition.nodes import is_a, lemma_of
from reasoner.english.composition.predicates.ellipsis import is_elliptical
from reasoner.english.parsing.preferences import frame_cost
from reasoner.english.syntax import Node, Tree


def with_relative_report_whole(node: Node, tree: Tree) -> Node:
    """In "Bo, who police believe stole it, fled", the stealing is only believed."""
    subject, main = node.first("nsubj"), node.first("conj")
    report = subject.children[-1] if subject and subject.children else None
    if not (subject and report and main) or report.role != "relcl" or main.first("cc", "nsubj"):
        return node
    said = node.without(subject, "conj")
    is_unclosed = tree.is_set_off(report) and report.word.last + 1 == said.words[0].first
    if not is_unclosed or not report.first("nsubj") or frame_cost("ccomp", lemma_of(report)):
        return node
    whole = subject.without(report).adding(report.adding(said.as_role("gapccomp")))
    return main.adding(whole, *node.all("conj")[1:]).as_role(node.role)


def with_report_continued(node: Node, tree: Tree) -> Node:
    """In "Bo claims it failed and it stopped", with no comma, the stopping is only claimed."""
    report = node.first("ccomp", "csubj")
    if not report or report.position < node.position or node.role == "advcl":
        return node
    if node.first("preconj") or _vouches(node):
        return node
    for item in node.all("parataxis"):  # "claims it failed, it stopped and it burst"
        is_listed = tree.tokens[item.words[0].first - 1].text == "," and item.first("conj")
        if is_listed and item.position > report.position and not _is_report(item):
            node = node.without(item).adding(
                item.without("conj").as_role("conj"), *item.all("conj")
            )
    inside: list[Node] = []
    listed: list[Node] = []
    for clause in node.all("conj"):
        is_own = not clause.first("nsubj", "expl") or is_elliptical(clause) or _is_report(clause)
        if clause.position < report.position or is_own:
            break
        listed.append(clause)
        if clause.first("cc"):
            if _is_closed_before(clause, tree) and "that" not in clause.forms("mark"):
                break
            inside = [*listed]
    return node.without(report, *inside).adding(report.adding(*inside)) if inside else node


def _vouches(verb: Node) -> bool:
    return meanings.implications("that").get(lemma_of(verb), "o")[0] in "!+"


def _is_report(clause: Node) -> bool:
    return bool(clause.first("ccomp")) and is_a(clause, "sourcing")


def _is_closed_before(clause: Node, tree: Tree) -> bool:
    before = tree.tokens[clause.words[0].first - 1].text
    return tree.is_set_off(clause) or before in ('"', ";")
