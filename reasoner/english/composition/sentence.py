"""A whole sentence: its mood, its term and its mentions."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from reasoner.english import vocabulary
from reasoner.english.composition.frame import Frame, Notes, Recall, UngrammaticalError
from reasoner.english.composition.predicates import clauses
from reasoner.english.composition.repairs.corrections import repaired
from reasoner.english.composition.time.tense import is_finite, is_state_up_to_now, tense_of
from reasoner.english.meanings import word_class
from reasoner.english.mentions import Mention
from reasoner.english.syntax import Node, Tree
from reasoner.english.words.morphology import possible_tags
from reasoner.logic.reduction import reduce
from reasoner.logic.terms import TRUE, Box, Constant, Merge, MergeKind, Term, Variable

_LONGEST_HEADING = 12
_NO_MERE_ADVERBS = ("respectively", "if not", "but not both")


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
    omitted: tuple[str, ...]
    """Modifiers that were not understood, and without which the rest still holds."""

    @property
    def tense(self) -> Constant | None:
        root = self.tree.root
        return vocabulary.PRESENT if is_state_up_to_now(root) else tense_of(root, None)

    @property
    def is_state(self) -> bool:
        """Whether its main predicate is a noun, adjective or place, which carry no tense."""
        root = self.tree.root
        return any(
            each.first("cop")
            for each in (root, *(root.all("xcomp") if root.form == "used" else ()))
        )

    @cached_property
    def pdrs(self) -> Box:
        box = reduce(Merge(MergeKind.ASSERTIVE, Box(1), self.term))
        assert isinstance(box, Box)
        return box


def compose(tree: Tree, recall: Recall, *, is_claim: bool, inverts_scope: bool = False) -> Reading:
    """Raise InputError, at the word, if the tree has a construction that is not understood."""
    notes, root = Notes(replace(recall)), repaired(tree)
    frame = Frame(
        tree, notes, is_asked=tree.is_question, inverts_scope=inverts_scope, is_source=not is_claim
    )
    if root.forms("cc") == ["if not"]:
        raise frame.refusal(root.all("cc")[0])
    for node in root.walk():
        if node.form in _NO_MERE_ADVERBS and node.role not in ("cc", "exclusion"):
            raise frame.refusal(node)
        if node.first("preconj") and not node.first("conj") and node.role != "conj":
            raise frame.refusal(node.all("preconj")[0], "lacks its other half", UngrammaticalError)
    for mark in root.all("mark"):  # "If it rains." says nothing of rain
        if root.first("nsubj", "expl") and mark.form not in word_class("factual"):
            raise frame.refusal(mark, "opens a clause that has no main clause", UngrammaticalError)
    if is_finite(root) or root.first("nsubj", "expl"):
        term = clauses.clause(_without_expectation(root) if tree.is_question else root, frame)
        if _is_quotation(tree) and not is_claim:
            term = frame.context(vocabulary.modality("quoted"), term)
    elif root.word.category.endswith("BASE"):
        term = frame.context(vocabulary.modality("imperative"), clauses.clause(root, frame))
    elif is_claim:
        why = "has no main verb to make a statement or question of it"
        raise frame.refusal(root, why, UngrammaticalError)
    else:
        term = _fragment(root, frame)
    return Reading(tree, term, (*notes.mentions,), notes.asked, notes.recall, (*notes.omitted,))


def _without_expectation(root: Node) -> Node:
    """Read "Didn't it fail?" as asking whether it failed."""
    return root.without(*(n for n in root.all("advmod") if n.kind == "NOT" and n.position == 1))


def _is_quotation(tree: Tree) -> bool:
    """Whether the whole sentence is someone's words."""
    marks = [token.text for token in tree.tokens if token.text != "."]
    return marks[0] == '"' and (
        marks.count('"') == 1 or (marks[-1] == '"' and marks.count('"') == 2)
    )


def _fragment(root: Node, frame: Frame) -> Term:
    """A heading or caption states nothing. A long one is more likely a misread sentence."""
    has_verb = any({"VBD", "VBZ"} & possible_tags(word.form) for word in root.words[1:])
    is_doubtful = frame.tree.text.endswith(".") and (has_verb or root.first("case", "cc", "advmod"))
    if len(root.words) > _LONGEST_HEADING or is_doubtful:
        raise frame.refusal(root, "seems to have no main verb", UngrammaticalError)
    if root.first("parataxis"):
        raise frame.refusal(root, "introduces what follows in a way that is not understood")
    return TRUE
