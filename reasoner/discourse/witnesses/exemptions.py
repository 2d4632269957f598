"""Rules to which the next sentence makes an exception: "This does not apply to interns"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from reasoner.discourse.witnesses.passages import Edit, Passage, words
from reasoner.english import dates, vocabulary
from reasoner.english.composition import Reading
from reasoner.english.composition.nodes import is_negated, lemma_of, preposition_of
from reasoner.english.syntax import Node
from reasoner.logic.terms import And, Constant, Equals, ForAll, Implies, Not, Term
from reasoner.logic.types import ENTITY

_listed = partial(words, "exemptions")


def edits(claim: Sequence[Reading], told: Sequence[Passage]) -> Iterator[Edit]:
    """Keep the rule from those who are spoken of as exempt. It still holds of anyone else."""
    for exemption in told:
        if not (exempt := _exempt(exemption.tree.root)):
            continue
        kinds = {lemma_of(each) for each in (exempt, *exempt.all("conj"))}
        asked = {lemma_of(each) for reading in claim for each in reading.tree.root.walk()}
        names = [name for each in told if _mentions(each, kinds) for name in _names(each)]
        for rule in (each for each in told if _is_just_before(each, exemption)):
            yield rule.source, partial(_sparing, [*dict.fromkeys(names)], sorted(kinds & asked))


def _exempt(root: Node) -> Node | None:
    subject = root.first("nsubj")
    if subject is None:
        return None
    if root.form in _listed("exempt") and not is_negated(root):
        return subject
    is_denied = is_negated(root) and lemma_of(root) in _listed("applying")
    if is_denied and root.first("passive"):
        return subject
    if is_denied and lemma_of(subject) in _listed("rules"):
        to = (each for each in root.all("obl") if preposition_of(each) == "to")
        return root.first("obj") or next(to, None)
    return None


def _mentions(passage: Passage, kinds: set[str]) -> bool:
    return any(lemma_of(each) in kinds for each in passage.tree.root.walk())


def _names(passage: Passage) -> list[Term]:
    history = passage.history
    meant = {history.meant(each.term) for each in passage.referents}
    named = (history.individuals.get(each) for each in meant if isinstance(each, Constant))
    names = (each for each in named if each and each.is_name and not dates.period(each.label))
    return sorted((each.constant for each in names), key=str)


def _is_just_before(one: Passage, other: Passage) -> bool:
    if one.history is not other.history or not (one.referents and other.referents):
        return False
    return one.referents[-1].sentence + 1 == other.referents[-1].sentence


def _sparing(names: Sequence[Term], kinds: Sequence[str], formula: Term) -> Term:
    match formula:
        case And(parts):
            return And(tuple(_sparing(names, kinds, each) for each in parts))
        case ForAll((it, *_) as variables, Implies(case, result)) if it.type is ENTITY:
            spared: list[Term] = [Equals(it, name) for name in names]
            spared += [vocabulary.noun(each)(it) for each in kinds]
            if spared:
                return ForAll(variables, Implies(And((case, *map(Not, spared))), result))
    return formula
