"""Clauses and their predicates.

Each step takes the outermost operator off a node and composes the rest within its scope.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from reasoner.english import vocabulary
from reasoner.english.composition import prepositions
from reasoner.english.composition.coordination import conjuncts, connective, join
from reasoner.english.composition.fillers import restored
from reasoner.english.composition.frame import Frame, Property, merge
from reasoner.english.composition.nodes import is_negated, is_verb, lemma_of, preposition_of
from reasoner.english.composition.omissions import omit, optional, without_gaps
from reasoner.english.composition.predicates import (
    comparisons,
    complements,
    contrasts,
    copulas,
    ellipsis,
    events,
    operators,
    periphrases,
    stipulations,
    subjects,
    subordination,
)
from reasoner.english.composition.readings import guessing, in_another_tense
from reasoner.english.composition.time import ages, aspect, durations, occasions
from reasoner.english.composition.time.tense import is_finite, tense_of
from reasoner.english.meanings import word_class
from reasoner.english.syntax import Node
from reasoner.logic.terms import TRUE, Or, Term

_SUBJECTS = ("nsubj", "csubj", "expl")


AUXILIARIES = ("aux", "passive", "cop")


def clause(node: Node, frame: Frame, about: Property | None = None) -> Term:
    """Compose a clause. `about` says something more of its event."""
    node = without_gaps(
        restored(node).without("mark", "discourse", "cc"), _frame_below(node, frame)
    )
    for each in node.all("afterthought"):
        omit(each, frame, frame.refusal(each))
    node = node.without("afterthought")
    for each in node.all("obl") if frame.is_source and not frame.is_downward else ():
        if each.forms("case") == ["unlike"] and each.position < node.position:
            frame.notes.omitted[frame.tree.phrase(each)] = None  # the rest holds all the same
            node = node.without(each)
    node = ellipsis.with_gaps_filled(node)
    if node.first("parataxis"):
        parts = [node.without("parataxis"), *node.all("parataxis")]
        first = clause(parts[0], frame)
        return merge(first, *(optional(n, frame, partial(clause, n, frame)) for n in parts[1:]))
    if condition := subordination.condition_in(node, frame, fronted=True):
        return subordination.conditional(
            condition, frame, partial(clause, node.without(condition), about=about)
        )
    if remark := subordination.remark_on_denial(node, frame):
        return merge(clause(node.without(remark), frame, about), clause(remark, frame))
    if any(is_a_clause(each) for each in node.all("conj")):
        return _coordinated_clauses(node, frame)
    frame = frame.but(tense=tense_of(node, frame.tense), clause=node.position)
    if (expletive := node.first("expl")) and expletive.kind == "THERE":
        return operators.applied(node, frame, copulas.existential)
    for each in node.all("obl", "unmarked"):  # what opens a clause outscopes its subject
        if (
            each.position < node.position
            and operators.is_operator(each, node)
            and node.first("nsubj")
        ):
            setting = partial(prepositions.of_thing, each, frame=frame)
            return frame.context(setting, clause(node.without(each), frame.but(is_embedded=True)))
    is_outright = not subordination.condition_in(node, frame, fronted=False)
    if is_outright and (other := contrasts.contrast_in(node, frame)):
        halves = zip(contrasts.halves(node, other, frame), (about, None), strict=True)
        in_order = sorted(halves, key=lambda half: half[0].position)
        return merge(*(clause(half, frame, more) for half, more in in_order))
    node = complements.with_question_attached(copulas.with_cleft_marked(node))
    subject = node.first("nsubj")
    if subject is None:
        return predicate(node, None, frame, about)
    if len(node.all("nsubj")) > 1:
        raise frame.refusal(node.all("nsubj")[1])
    if told := copulas.time_now(node, frame) or subordination.timed_for_all(node, frame, about):
        return told
    ellipsis.choose_antecedent(node, frame)
    term = subjects.bound_by(subject, node.without(subject), frame, about)
    if node.kind in ("VERB", "GET") or node.first("obj"):
        frame.notes.recall.predicate = (frame.tree, node)
    return term


def _frame_below(node: Node, frame: Frame) -> Frame:
    """The frame for a clause's adjuncts, which its negation or its subject may outscope."""
    heads = (node, *node.all("nsubj"))
    words = {each.form for head in heads for each in (head, *head.children)}
    is_denied = words & (word_class("negating") | word_class("seldom") | word_class("denying"))
    return frame.but(is_downward=True) if is_denied else frame


def is_a_clause(conjunct: Node) -> bool:
    return conjunct.first(*_SUBJECTS) is not None


def _coordinated_clauses(node: Node, frame: Frame) -> Term:
    # A verb phrase stays with the subject before it, and so does a correlative after that subject.
    subject = node.first(*_SUBJECTS)
    clauses: list[Node] = []
    own = [n for n in node.all("preconj") if subject and n.position > subject.position]
    for conjunct in node.all("conj"):
        if is_a_clause(conjunct):
            clauses.append(conjunct)
        elif clauses:
            clauses[-1] = clauses[-1].adding(conjunct)
        else:
            own.append(conjunct)
    if not any(each.role == "conj" for each in own):
        own = []
    elif own[0].form == "either" and "or" in clauses[0].forms("cc") and own[1].role == "preconj":
        del own[0]  # "Bo either both sang and danced, or he left"
    outer = node.without("conj", *own).adding(*clauses)
    first, *others = conjuncts(outer)
    return join(outer, [clause(each, frame) for each in (first.adding(*own), *others)], frame)


def predicate(
    node: Node, it: Term | None, frame: Frame, about: Property | None = None, owner: int = -1
) -> Term:
    """Say a clause's predicate of its subject."""
    node = durations.with_offsets_attached(periphrases.shortened(node.without("floating", "cc")))
    node = without_gaps(node, _frame_below(node, frame))
    frame = frame.but(tense=tense_of(node, frame.tense), subject=it, clause=node.position)
    frame = frame.but(aspect=aspect.aspect_of(node))
    if condition := subordination.condition_in(node, frame, fronted=False):
        rest = node.without(condition)
        return subordination.conditional(
            condition, frame, partial(predicate, rest, it, about=about, owner=owner)
        )
    is_divided = any(_stands_alone(each, node) for each in node.all("conj"))
    if (phrase := node.first("stipulation")) and not (is_divided and _is_inside(phrase, node)):
        return stipulations.stipulated(
            node, it, frame, lambda rest, inner: predicate(rest, it, inner, about, owner)
        )
    if is_divided or _distributes_modal(node):
        parts = conjuncts(node, _shares_auxiliaries)
        return join(node, [predicate(each, it, frame, about, owner) for each in parts], frame)
    for reason in node.all("obl"):
        # "Because of the rain, Bo did not come" denies the coming, not just the reason.
        is_apart = reason.position < node.position or (
            reason.forms("case") == ["despite"] and frame.tree.is_set_off(reason)
        )
        is_outside = is_apart and _frame_below(node, frame).is_downward
        if is_outside and preposition_of(reason) in word_class("explaining"):
            said = predicate(node.without(reason), it, frame, about, owner)
            why = partial(prepositions.of_thing, reason, frame=frame)
            return merge(said, frame.context(why, said))
    if aged := ages.of_subject(node, it, frame):
        rest, age = aged
        return predicate(
            rest, it, frame, lambda e: merge(age(e), about(e) if about else TRUE), owner
        )

    def happening(verb: Node, more: Property | None) -> Term:
        return predicate(verb, it, frame, more, owner)

    if once := occasions.only_occasion(node, frame, happening, about):
        return once
    for adverbial in node.all("advcl", "comment"):
        if linked := subordination.linked(adverbial, node.without(adverbial), it, frame, about):
            return linked

    def core(rest: Node, inner: Frame) -> Term:
        if rest.first("conj"):
            parts = conjuncts(rest, _shares_auxiliaries)
            return join(rest, [predicate(each, it, inner, about, owner) for each in parts], frame)
        if is_verb(rest) and (copula := rest.first("cop")):  # "is red or changing"
            role = "passive" if rest.word.tag == "VBN" else "aux"
            rest = rest.without(copula).adding(copula.as_role(role))
        if not is_verb(rest):
            return copulas.predication(rest, it, inner, about)
        return _verbal(rest, it, inner, about, owner)

    said = operators.applied(node, frame, core)
    if other := in_another_tense(node, frame):
        claim, rest, tense = other
        return guessing(frame, {claim: operators.applied(rest, frame.but(tense=tense), core)}, said)
    return said


def _verbal(node: Node, it: Term | None, frame: Frame, about: Property | None, owner: int) -> Term:
    if frame.tense == vocabulary.PAST and aspect.is_left_unfinished(node, frame):
        frame = frame.but(tense=vocabulary.UNDER_WAY)

    def happening(verb: Node, more: Property | None) -> Term:
        return events.event(verb, it, frame, more, owner)

    if not about and (length := durations.of_verb(node, it, frame)):
        return length
    said = (
        comparisons.compared(node, it, frame)
        or occasions.repeated(node, frame, happening, about)
        or ellipsis.with_rival(node, it, frame, happening(node, about))
    )
    if it and not frame.is_source and (place := _location(node)):
        return Or((said, prepositions.of_thing(place, it, frame)))
    return said


def _distributes_modal(node: Node) -> bool:
    """Whether "can sing and dance" says that each can be done."""
    is_listed = bool(node.first("conj")) and connective(node) == "and" and is_verb(node)
    return node.forms("aux") == ["can"] and is_listed and not is_negated(node)


def _location(node: Node) -> Node | None:
    """Find the place in "is located in Leeds", which asks no more than "is in Leeds"."""
    rest = node.without("passive", "aux").children
    is_plain = node.first("passive") and len(rest) == 1 and rest[0].role == "obl"
    return rest[0] if is_plain and lemma_of(node) in ("locate", "situate") else None


def _is_inside(phrase: Node, node: Node) -> bool:
    """Whether a phrase comes between the first conjunct's verb and the next."""
    return node.position < phrase.position < node.all("conj")[0].position


def _stands_alone(conjunct: Node, first: Node) -> bool:
    """Whether a conjunct is outside the first one's negation and modals."""
    is_plain = not conjunct.first(*AUXILIARIES) and not is_negated(conjunct)
    if is_plain and "never" in first.forms("advmod") and conjunct.forms("cc") == ["or"]:
        return False  # "never sings or swims"
    return is_finite(conjunct) or is_negated(conjunct) or "but" in conjunct.forms("cc")


def _shares_auxiliaries(child: Node, conjunct: Node) -> bool:
    if is_finite(conjunct) or conjunct.first(*AUXILIARIES):
        return False
    if child.role == "passive":
        return conjunct.word.tag in ("VBN", "VBG")
    if child.role == "case":
        return not conjunct.first("case") and conjunct.kind in ("NOUN", "NOUNS", "NAME")
    return child.role in ("aux", "cop")


def as_passive(node: Node) -> Node:
    """Give a bare past participle the auxiliary that it lacks."""
    if node.word.tag != "VBN" or node.first(*AUXILIARIES):
        return node
    auxiliary = replace(node.word, text="be", category="BE BASE", tag="VB")
    return node.adding(Node(auxiliary, "passive"))


def noun_clause(node: Node, it: Term, frame: Frame) -> Term:
    """Compose a participle, infinitive or "that" clause that modifies a noun."""
    if mark := node.first("mark"):
        inner = frame.but(tense=None, is_embedded=True)
        if is_a_clause(node):
            content = clause(node, inner)
        else:
            content = frame.some(lambda someone: predicate(node.without("mark"), someone, inner))
        link = (
            vocabulary.CONTENT if mark.form in ("that", "to") else vocabulary.preposition(mark.form)
        )
        return frame.context(lambda place: link(it, place), content)
    node = as_passive(node)
    if node.word.tag != "VBN" or frame.tense == vocabulary.PAST:
        return predicate(node, it, frame)
    if not frame.is_affirmed:
        return predicate(node, it, frame.but(tense=None))
    if frame.tense != vocabulary.PRESENT or aspect.is_atelic(node) or node.first("conj", "advcl"):
        return predicate(node, it, frame)
    claim = f'"{node.word.text}" speaks of the past'  # "a letter signed by Bo"

    def timed(event: Term) -> Term:
        return guessing(frame, {claim: vocabulary.PAST(event)}, TRUE)

    return predicate(node, it, frame.but(tense=None), timed)
