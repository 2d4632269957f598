"""A whole sentence: its mood, its term and its mentions."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from reasoner.english import vocabulary
from reasoner.english.composition import clauses
from reasoner.english.composition.frame import Frame, Notes, Recall
from reasoner.english.composition.tense import is_finite
from reasoner.english.mentions import Mention
from reasoner.english.syntax import Tree
from reasoner.logic.reduction import reduce
from reasoner.logic.terms import Box, Merge, MergeKind, Term, Variable


@dataclass(frozen=True)
class Reading:
    """One meaning of a sentence, before its pronouns and definites are resolved."""

    tree: Tree
    term: Term
    """The words' meanings applied to each other, not yet reduced."""
    mentions: tuple[Mention, ...]
    asked: Variable | None
    """What a wh-question asks for. It is free in the term."""
    recall: Recall

    @cached_property
    def pdrs(self) -> Box:
        box = reduce(Merge(MergeKind.ASSERTIVE, Box(1), self.term))
        assert isinstance(box, Box)
        return box


def compose(tree: Tree, recall: Recall | None = None, *, inverts_scope: bool = False) -> Reading:
    """Raise InputError, at the word, if the tree has a construction that is not understood."""
    notes = Notes(replace(recall or Recall()))
    frame = Frame(tree, notes, is_downward=False, inverts_scope=inverts_scope)
    term = clauses.clause(tree.root, frame.but(is_asked=tree.is_question))
    if not is_finite(tree.root):
        term = frame.context(vocabulary.modality("imperative"), term)
    return Reading(tree, term, tuple(notes.mentions), notes.asked, notes.recall)
