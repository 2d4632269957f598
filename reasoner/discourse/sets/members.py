"""Names that are taken for members of a group, though no construction states it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product

from reasoner.discourse.axioms import assumption
from reasoner.discourse.referents import History, Referent
from reasoner.discourse.sets.groups import NO_NOUN
from reasoner.english.mentions import Kind
from reasoner.english.syntax import Tree
from reasoner.english.vocabulary import noun
from reasoner.english.words import animacy, wordnet
from reasoner.evidence import Source, Statement
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import Apply, Constant, Term, conjuncts

_MOST_WHOLES = 6


def named_members(
    said: Term, tree: Tree, history: History, source: Source
) -> Iterator[Statement[Term]]:
    for named, group in (*_by_their_noun(said, history), *_included(tree, history)):
        claim = f'"{named.mention.words}" is one of "{group.mention.words}"'
        yield assumption(MEMBER(named.term, group.term), claim, "instantiation", 0.7, source)


def _by_their_noun(said: Term, history: History) -> Iterator[tuple[Referent, Referent]]:
    """After "eight of the eleven trustees", "Trustee Bo Lund" is one of the eleven."""
    facts = [each for each in conjuncts(said) if isinstance(each, Apply)]
    recent = [*islice(reversed(history.wholes.values()), _MOST_WHOLES)]
    for named in (each for each in history.sentences[-1] if each.mention.kind is Kind.NAME):
        # "A trustee of another fund" or "a new trustee" says more than the noun.
        about = {each.function for each in facts if each.arguments[0] == named.term}
        wholes = {each.term: each for each in recent if about == {noun(each.mention.head)}}
        for whole in wholes.values() if len(wholes) == 1 else ():
            mention = whole.mention
            is_all = mention.kind is Kind.DEFINITE and not mention.extent.traits
            if is_all and mention.extent.size and animacy.can_be_person(mention.head):
                yield named, whole


def _included(tree: Tree, history: History) -> Iterator[tuple[Referent, Referent]]:
    """Read "They include Bo" as naming a member, if they are people. Ships can include Wi-Fi."""
    root = tree.root
    is_plain = [each.role for each in root.children] == ["nsubj", "obj"] and not tree.is_question
    if not is_plain or root.form not in ("include", "included"):
        return
    if any(each.form in ("or", "nor", "not") for each in root.children[1].words):
        return
    inside = [each for each in history.sentences[-1] if each.mention.clause == root.position]
    groups = [n for n in inside if n.mention.role == "nsubj" and n.mention.is_group]
    names = [n for n in inside if n.mention.role == "obj" and n.mention.kind is Kind.NAME]
    for named, group in product(names, groups):
        heads = (head for head, known in history.by_head.items() if group.term in known)
        kind = next((each for each in heads if each != NO_NOUN), group.mention.head)
        is_known = isinstance(group.term, Constant) and group.mention.kind is not Kind.INDEFINITE
        if is_known and any(n.category == "noun.person" for n in wordnet.senses(kind, "n")[:1]):
            yield named, group
