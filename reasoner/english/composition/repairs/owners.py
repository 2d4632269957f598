"""Two names in a row, where a question has put its subject next to an owner."""

from __future__ import annotations

from reasoner.english.syntax import Node


def with_owner_apart(node: Node) -> Node:
    """In "Is Ann Tom's sister?", no one is called "Ann Tom's"."""
    subject, copula = node.first("nsubj"), node.first("cop")
    if not subject or not copula or copula.position > subject.position:
        return node
    if node.kind not in ("NOUN", "NOUNS") or node.first("det", "poss", "case"):
        return node
    match subject.all("flat"):
        case [*_, owner, ending] if ending.word.tag == "POS":
            owning = owner.adding(ending.as_role("case")).as_role("poss")
            return node.without(subject).adding(subject.without(owner, ending), owning)
    return node
