"""Predicates that are left unsaid: "Bo did too", "and Bo by train", "before Bo"."""

from __future__ import annotations

from dataclasses import replace

from reasoner.english import dates, meanings, vocabulary
from reasoner.english.composition import prepositions
from reasoner.english.composition.frame import Frame, Property, UngrammaticalError, merge
from reasoner.english.composition.nodes import is_a, is_verb, lemma_of, preposition_of
from reasoner.english.composition.noun_phrases import descriptions
from reasoner.english.composition.predicates import clauses, events
from reasoner.english.composition.readings import guessing
from reasoner.english.syntax import Node, Tree
from reasoner.english.words import animacy
from reasoner.logic.terms import TRUE, Constant, Term

_ADDITIVE = ("too", "also", "so", "either", "neither", "nor", "as well")


def is_elliptical(node: Node) -> bool:
    is_auxiliary = node.kind == "MODAL" or (
        is_verb(node) and lemma_of(node) in ("do", "have", "be")
    )
    return is_auxiliary and not node.first("obj", "xcomp", "ccomp", "csubj", "passive", "expl")


def with_gaps_filled(node: Node) -> Node:
    """Give "and Bo by train" the verb of the clause before it, and what that says besides."""
    for remnant in node.all("remnant"):
        orphans = remnant.all("orphan")
        contrasts = [each.as_role("obl" if each.first("case") else "obj") for each in orphans]
        replaced = {preposition_of(each) for each in contrasts}
        shared = node.without(
            *("nsubj", "remnant", "conj"),
            *(each for each in node.all("obl", "obj") if preposition_of(each) in replaced),
        )
        subject = remnant.without("orphan", "cc").as_role("nsubj")
        clause = shared.adding(subject, *contrasts, *remnant.all("cc")).as_role("conj")
        # It follows all the first clause's own phrases, so that it takes none of them again.
        clause = replace(clause, word=replace(clause.word, position=remnant.position))
        node = node.without(remnant).adding(clause)
    return node


def choose_antecedent(node: Node, frame: Frame) -> None:
    """Let an elliptical clause stand for a complement: "She hoped to win, and she did"."""
    recall = frame.notes.recall
    if not is_elliptical(node) or recall.predicate is None:
        return
    tree, earlier = recall.predicate
    is_same_subject = node.all("nsubj")[0].kind in ("PRONOUN", "IT")
    is_parallel = any(word in _ADDITIVE for word in node.forms("advmod"))
    if frame.is_embedded and (reported := earlier.first("ccomp")):
        recall.predicate = (tree, reported)
    elif is_same_subject and not is_parallel and not earlier.first("obj"):
        recall.predicate = (tree, earlier.first("xcomp") or earlier)


def verb_phrase(node: Node, subject: Term | None, frame: Frame, about: Property | None) -> Term:
    """Read "Bo did too" as the last predicate, with what this clause says instead."""
    if frame.notes.recall.predicate is None or lemma_of(node) == "be":
        raise frame.refusal(node, "stands for a verb that has not been said", UngrammaticalError)
    tree, clause = frame.notes.recall.predicate
    replaced = {preposition_of(each) for each in node.all("obl")}
    earlier = clause.without(
        *("nsubj", "mark", "aux", "conj", "advcl", "parataxis"),
        *(each for each in clause.all("obl") if preposition_of(each) in replaced),
        *(each for each in clause.all("advmod") if is_a(each, "negating")),
    )

    def here(it: Term) -> Term:
        phrases = (prepositions.of_thing(each, it, frame) for each in node.all("obl"))
        others = (events.modifier(each, it, subject, frame) for each in node.all("advmod", "advcl"))
        return merge(*phrases, *others, about(it) if about else TRUE)

    def with_pronouns_for(bound: Term | None) -> Term:
        inner = frame.but(tree=tree, bound=bound, is_sloppy=bound is not None and bound == subject)
        if node.kind == "MODAL" and node.form not in ("will", "wo", "'ll"):
            content = events.event(earlier, subject, inner.but(tense=None), here)
            return frame.context(vocabulary.modality(lemma_of(node)), content)
        return events.event(earlier, subject, inner, here)

    first = _referent_of_pronouns(clause, earlier, tree, frame)
    if first is None or subject is None:
        return with_pronouns_for(None)
    if any("own" in each.forms("amod") for each in earlier.walk()):
        return with_pronouns_for(subject)
    # Strict and sloppy identity: Dalrymple, Shieber and Pereira 1991.
    words = f'in the second "{tree.phrase(earlier)}", the pronoun is'
    readings = {
        f"{words} the new subject": with_pronouns_for(subject),
        f"{words} still {first.name}": with_pronouns_for(first),
    }
    return guessing(frame, readings)


def _referent_of_pronouns(clause: Node, said: Node, tree: Tree, frame: Frame) -> Constant | None:
    """The clause's named subject, if its predicate has pronouns and they all fit that name."""
    subject, table = clause.first("nsubj"), meanings.table("pronouns")
    name = subject and descriptions.constant_for(subject, frame.but(tree=tree))
    pronouns = {table.get(each.form) for each in said.walk()} & {"he", "she"}
    if not name or len(pronouns) != 1:
        return None
    return name if animacy.gender_of_name(name.name) in (None, *pronouns) else None


def with_rival(node: Node, it: Term | None, frame: Frame, plain: Term) -> Term:
    """Read "Ann left before Bo" also as "before Bo did"."""
    phrases = (each for each in node.all("obl") if preposition_of(each) in ("before", "after"))
    rival = next(phrases, None)
    if not (rival and isinstance(it, Constant) and _is_someone(rival, frame)):
        return plain
    is_month = dates.recurring(rival.word.text) and not is_a(rival, "months_and_names")
    if node.first("passive") or is_a(node, "never_temporal") or is_month:
        return plain
    rest, mark = node.without(rival), Node(replace(rival.all("case")[0].word, position=-1), "mark")
    later = replace(rest.without("advmod"), word=replace(node.word, position=rival.position))
    name, words = rival.without("case"), frame.tree.phrase(rival)
    readings = {f'"{words}" compares two who do it': later.adding(name.as_role("nsubj"))}
    if (direct := node.first("obj")) and _is_someone(direct, frame):
        done_to = later.without("obj").adding(name.as_role("obj"))
        readings[f'"{words}" compares two to whom it is done'] = done_to
    composed = {
        claim: clauses.predicate(rest.adding(clause.adding(mark).as_role("advcl")), it, frame)
        for claim, clause in readings.items()
    }
    return guessing(frame, composed, plain)


def _is_someone(node: Node, frame: Frame) -> bool:
    """A claim may try any name, since the reading must then be proved."""
    name = descriptions.constant_for(node, frame)
    fits = animacy.surely_names_a_person if frame.is_affirmed else animacy.can_name_a_person
    return bool(name and not node.first("det") and fits(name.name))
