"""From a question in English to an answer with its proof."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from reasoner.discourse import Question, pose, reread
from reasoner.discourse.sought import Aim, Sought, plainer
from reasoner.errors import InputError
from reasoner.evidence import Answer, Unread, Verdict
from reasoner.knowledge.asking.bearers import with_sole_bearers
from reasoner.knowledge.asking.falsity import countermodel_of
from reasoner.knowledge.asking.gaps import ADVERBIAL
from reasoner.knowledge.asking.held_phrases import held_circumstances, held_phrases
from reasoner.knowledge.asking.inquiry import OPEN, OUT_OF_BUDGET, Inquiry
from reasoner.knowledge.asking.near_misses import nearest_miss
from reasoner.knowledge.asking.values import Search, values_for
from reasoner.knowledge.contents import Contents
from reasoner.knowledge.garbage import seldom_collected
from reasoner.knowledge.premises import Premises
from reasoner.knowledge.words.lexical_rules import inform
from reasoner.knowledge.words.lexicon import Lexicon
from reasoner.knowledge.words.mentions import mark_relevant
from reasoner.logic.substitution import constants
from reasoner.logic.terms import Exists

if TYPE_CHECKING:
    from reasoner.knowledge.remote.consulting import Consultant

_UNNAMED = "there is an answer, but the sources do not say which"


@seldom_collected()
def answer(
    text: str,
    contents: Contents,
    lexicon: Lexicon,
    *,
    strict: bool,
    same_scene: bool = False,
    countermodel: bool = False,
    near_miss: bool = False,
    consultant: Consultant | None = None,
) -> Answer:
    documents = contents.documents
    settle = partial(
        _answer_to, contents=contents, lexicon=lexicon, strict=strict, consultant=consultant
    )

    def yes_or_no(words: str) -> Question | None:
        try:
            question = pose(words, documents, same_scene=same_scene)
        except InputError:
            return None
        return None if question.variable else question

    def whether(claim: str) -> Answer:
        question = yes_or_no(claim)
        return settle(question) if question else Answer(Verdict.UNPARSED)

    def circumstance(words: str, sought: Sought) -> Answer | None:
        rest = words.partition(" ")[2]
        question = yes_or_no(rest[:1].upper() + rest[1:]) if sought.aim in ADVERBIAL else None
        return held_circumstances(question, sought, whether) if question else None

    def attempt(words: str, sought: Sought) -> Answer:
        try:
            question = pose(words, documents, same_scene=same_scene, sought=sought)
        except InputError as error:
            return Answer(Verdict.UNPARSED, error.message, unread=contents.unread_for_questions)
        found = settle(question, countermodel=countermodel, near_miss=near_miss)
        if _has_held_gap(question) and found.verdict is Verdict.YES:
            found = Answer(Verdict.UNKNOWN, _UNNAMED, unread=found.unread)
        if found.verdict is not Verdict.UNKNOWN or sought.aim in (Aim.GAP, Aim.AGE):
            return found
        if question.variable or _has_held_gap(question):
            held = held_phrases(question, whether)
            return held if held and held.values else _explained(found, held)
        others = map(settle, reread(question, documents, same_scene=same_scene, strict=strict))
        return next((each for each in others if each.verdict in (Verdict.YES, Verdict.NO)), found)

    attempts, forms = [], plainer(text)
    for words, sought in forms:
        attempts.append(attempt(words, sought))
        if attempts[-1].values:
            return attempts[-1]
    is_open = all(each.verdict in (Verdict.UNKNOWN, Verdict.UNPARSED) for each in attempts)
    held = circumstance(*forms[0]) if is_open else None
    best = min(attempts, key=lambda each: each.verdict is Verdict.UNPARSED)
    return held if held and held.values else _explained(best, held)


def _explained(found: Answer, held: Answer | None) -> Answer:
    """Pass on that the search for a source's phrase was cut short."""
    return replace(found, verdict=held.verdict, reason=held.reason) if held else found


def _has_held_gap(question: Question) -> bool:
    """Whether it is like "What does Ann plan to buy?", whose formula only asks if there is any."""
    tree = question.readings[0].tree
    subjects = (n.kind for each in tree.root.all("nsubj") for n in (each, *each.all("det")))
    has_gap = tree.root.first("filler", "wh") or {*subjects} & {"WH_PRONOUN", "WH_DETERMINER"}
    is_relative = any(each.first("relcl") for each in tree.root.all("nsubj") if each.form == "what")
    return tree.is_question and question.variable is None and bool(has_gap) and not is_relative


def _answer_to(
    question: Question,
    *,
    contents: Contents,
    lexicon: Lexicon,
    strict: bool,
    consultant: Consultant | None,
    countermodel: bool = False,
    near_miss: bool = False,
) -> Answer:
    budget = contents.budget
    undefined: list[Unread] = []
    if contents.definitions:
        question, undefined = contents.definitions.inform(question, has_graph=contents.has_graph)
    if lexicon:
        question = inform(question, lexicon, has_graph=contents.has_graph or bool(consultant))
    ontology = contents.ontology if contents.has_graph else None
    if consultant:
        question, ontology, remark = consultant.consult(question, contents, strict=strict)
    if ontology and question.unmentioned and ontology.has_label(question.unmentioned):
        question = replace(question, unmentioned=None)
    premises = Premises(
        question.statements,
        question.individuals,
        ontology,
        strict=strict,
        question=question.formula,
        corrections=contents.corrections,
    )
    found = _searched(Search(question, premises, budget), strict=strict)
    unread = _unread(found, question, premises, contents, undefined)
    seeks_a_miss = near_miss and found.reason is None and question.sought.aim is not Aim.AGE
    partly = None if question.is_thorough else f"{question.extent}; a larger budget searches more"
    found = _with_caveat(replace(found, unread=unread), question, premises.shortfall or partly)
    if consultant and found.verdict is Verdict.UNKNOWN:
        found = replace(found, reason=remark() or found.reason)
    if seeks_a_miss and found.verdict is Verdict.UNKNOWN:
        formula, variable = question.formula, question.variable
        claim = Exists((variable,), formula) if variable else formula
        found = replace(found, reason=nearest_miss(claim, premises, budget) or found.reason)
    if question.extent and found.verdict is Verdict.UNKNOWN:
        reason = (
            f"{found.reason.rstrip('.')}; {question.extent}" if found.reason else question.extent
        )
        found = replace(found, reason=reason)
    if countermodel and found.verdict is Verdict.UNKNOWN and question.variable is None:
        return replace(found, countermodel=countermodel_of(question, premises, budget))
    return found


def _searched(search: Search, *, strict: bool) -> Answer:
    question, inquiry = search.question, Inquiry(search)
    found = values_for(search) or (
        inquiry.whether() if question.variable is None else inquiry.which(question.variable)
    )
    is_open = found.verdict is Verdict.UNKNOWN and question.variable is None
    if is_open and not strict and (narrowed := with_sole_bearers(search)):
        denied = Inquiry(narrowed).whether()
        found = denied if denied.verdict is Verdict.NO else found
    return found


def _unread(
    found: Answer,
    question: Question,
    premises: Premises,
    contents: Contents,
    undefined: Sequence[Unread],
) -> tuple[Unread, ...]:
    """What was left out of the search, with whatever may bear on the question marked."""
    asked = constants(question.formula)
    labels = [premises.label(each) for each in asked if each in premises.individuals]
    unread = mark_relevant(contents.unread_for_questions, asked, labels)
    unread += tuple(undefined)
    if (contents.graphs or contents.rules) and (found.verdict in OPEN or question.variable):
        unread += tuple(replace(each, relevant=True) for each in contents.ontology.unapplied)
    return unread


def _with_caveat(found: Answer, question: Question, shortfall: str | None) -> Answer:
    if found.verdict is Verdict.UNDECIDED:
        return replace(found, reason=OUT_OF_BUDGET)
    if found.verdict is Verdict.UNKNOWN and shortfall:
        # A proof from a part holds for the whole, but the lack of one does not.
        return replace(found, verdict=Verdict.UNDECIDED, reason=shortfall)
    if found.verdict is Verdict.UNKNOWN and question.unmentioned and not found.reason:
        return replace(found, reason=f'No source mentions "{question.unmentioned}" in those words.')
    if found.bindings and shortfall and not (found.complete or found.reason):
        return replace(found, reason=f"there may be more answers: {shortfall}")
    return found
