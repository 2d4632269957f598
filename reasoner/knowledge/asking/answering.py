"""From a question in English to an answer with its proof."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from reasoner import prover
from reasoner.discourse import Question, pose, reread
from reasoner.discourse.sought import Aim, Sought, plainer
from reasoner.english.vocabulary import OBJECT, SUBJECT, preposition
from reasoner.errors import InputError
from reasoner.evidence import Answer, Binding, Proof, Statement, Unread, Verdict
from reasoner.knowledge.accounts import disagreement
from reasoner.knowledge.asking.falsity import countermodel_of, denial_of
from reasoner.knowledge.asking.near_misses import nearest_miss
from reasoner.knowledge.asking.presenting import present
from reasoner.knowledge.asking.values import Search, values_for
from reasoner.knowledge.contents import Contents
from reasoner.knowledge.garbage import seldom_collected
from reasoner.knowledge.premises import Premises
from reasoner.knowledge.words.lexical_rules import inform, sentences_of
from reasoner.knowledge.words.lexicon import Lexicon
from reasoner.knowledge.words.mentions import mark_relevant
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import (
    Apply,
    Constant,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Or,
    Term,
    Variable,
    conjuncts,
)
from reasoner.logic.types import ENTITY

if TYPE_CHECKING:
    from reasoner.knowledge.remote.consulting import Consultant

MAX_ANSWERS = 200

_OUT_OF_BUDGET = "the solver's budget ran out; a larger one may settle it"
_OPEN = (Verdict.UNKNOWN, Verdict.UNDECIDED)


@seldom_collected()
def answer(
    text: str,
    contents: Contents,
    lexicon: Lexicon,
    *,
    strict: bool,
    budget: int,
    same_scene: bool = False,
    countermodel: bool = False,
    near_miss: bool = False,
    consultant: Consultant | None = None,
) -> Answer:
    documents = contents.documents
    settle = partial(
        _answer,
        contents=contents,
        lexicon=lexicon,
        strict=strict,
        budget=budget,
        consultant=consultant,
    )

    def attempt(words: str, sought: Sought) -> Answer:
        try:
            question = pose(words, documents, same_scene=same_scene, sought=sought)
        except InputError as error:
            return Answer(Verdict.UNPARSED, error.message, unread=contents.unread_for_questions)
        found = settle(question, countermodel=countermodel, near_miss=near_miss)
        if found.verdict is not Verdict.UNKNOWN or sought.aim in (Aim.GAP, Aim.AGE):
            return found
        others = map(settle, reread(question, documents, same_scene=same_scene, strict=strict))
        return next((each for each in others if each.verdict in (Verdict.YES, Verdict.NO)), found)

    attempts = []
    for words, sought in plainer(text):
        attempts.append(attempt(words, sought))
        if attempts[-1].values:
            return attempts[-1]
    return min(attempts, key=lambda each: each.verdict is Verdict.UNPARSED)


def _answer(
    question: Question,
    *,
    contents: Contents,
    lexicon: Lexicon,
    strict: bool,
    budget: int,
    consultant: Consultant | None,
    countermodel: bool = False,
    near_miss: bool = False,
) -> Answer:
    undefined: list[Unread] = []
    if contents.definitions:
        question, undefined = contents.definitions.inform(question, has_graph=contents.has_graph)
    if lexicon:
        question = inform(question, lexicon, has_graph=contents.has_graph or bool(consultant))
    ontology = contents.ontology if contents.has_graph else None
    if consultant:
        question, ontology, remark = consultant.consult(question, contents, strict=strict)
    if ontology and any(map(ontology.has_label, _quoted(question.reason))):
        question = replace(question, reason=None)
    premises = Premises(
        question.statements,
        question.individuals,
        ontology,
        strict=strict,
        question=question.formula,
        corrections=contents.corrections,
    )
    inquiry = _Inquiry(question, premises, budget)
    found = values_for(Search(question, premises, budget)) or (
        inquiry.whether() if question.variable is None else inquiry.which(question.variable)
    )
    asked = constants(question.formula)
    labels = [premises.label(each) for each in asked if each in premises.individuals]
    unread = mark_relevant(contents.unread_for_questions, asked, labels)
    unread += tuple(undefined)
    if (contents.graphs or contents.rules) and (found.verdict in _OPEN or question.variable):
        unread += tuple(replace(each, relevant=True) for each in contents.ontology.unapplied)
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


def _quoted(reason: str | None) -> list[str]:
    """The words that a reason says no text mentions."""
    return re.findall('"(.+)"', reason or "")


def _with_caveat(found: Answer, question: Question, shortfall: str | None) -> Answer:
    if found.verdict is Verdict.UNDECIDED:
        return replace(found, reason=_OUT_OF_BUDGET)
    if found.verdict is Verdict.UNKNOWN and shortfall:
        # A proof from a part holds for the whole, but the lack of one does not.
        return replace(found, verdict=Verdict.UNDECIDED, reason=shortfall)
    if found.verdict is Verdict.UNKNOWN:
        return replace(found, reason=found.reason or question.reason)
    if found.bindings and shortfall and not (found.complete or found.reason):
        return replace(found, reason=f"there may be more answers: {shortfall}")
    return found


class _Inquiry:
    def __init__(self, question: Question, premises: Premises, budget: int) -> None:
        self._sentences = set(sentences_of(question))
        self._question = question
        self._premises = premises
        self._budget = budget

    def whether(self) -> Answer:
        return self._settle(self._question.formula)

    def which(self, variable: Variable) -> Answer:
        formula, premises = self._question.formula, self._premises
        candidates = [each for each in premises.individuals if each.type in (ENTITY, variable.type)]
        found = prover.answers(
            variable, formula, candidates, premises.statements, budget=self._budget
        )
        if not found.proved:
            return self._nobody(Exists((variable,), formula), found.undecided)
        proved = {each: found.proved[each] for each in self._distinct(found)}
        twins = (twin for each in [*proved] for twin in premises.twins(each, proved[each]))
        proved.update([*islice(twins, max(0, MAX_ANSWERS - len(proved)))])
        is_cut = next(twins, None) is not None
        trees = {
            each: self._explain(
                substitute(formula, {variable: each}),
                proved[each],
                f"{premises.label(each)} is an answer",
            )
            for each in sorted(proved, key=lambda c: (premises.label(c).casefold(), c.name))
        }
        proof = Proof(tree for each in trees.values() for tree in each)
        bindings = tuple(
            Binding(premises.label(each), premises.iri(each), proof.index(trees[each][0]))
            for each in trees
        )
        reason = f"there may be more answers: {_OUT_OF_BUDGET}" if found.undecided else None
        return Answer(
            Verdict.INCONSISTENT if any(j.refutation for j in proved.values()) else Verdict.YES,
            "there are more answers than these; a query can list them all" if is_cut else reason,
            bindings,
            found.complete and not is_cut,
            proof.steps,
            proof.assumptions,
        )

    def _nobody(self, someone: Term, undecided: bool) -> Answer:
        settled = self._settle(someone, "There is an answer", "There is no answer")
        if settled.verdict in (Verdict.NO, Verdict.INCONSISTENT):
            return replace(settled, complete=settled.verdict is Verdict.NO)
        if undecided or settled.verdict in _OPEN:
            return Answer(Verdict.UNDECIDED if undecided else settled.verdict)
        return Answer(Verdict.UNKNOWN, "there is an answer, but the sources do not say which")

    def _distinct(self, found: prover.Answers) -> list[Constant]:
        """One answer for each individual, by its name if it has one, and no needless group."""
        individuals = self._premises.individuals
        chosen: dict[Constant, Constant] = {}
        for each in sorted(
            found.proved, key=lambda c: (not individuals[c].is_name, len(found.proved[c].support))
        ):
            chosen.setdefault(self._premises.representative(each), each)
        for role in self._roles(found.proved):
            if not individuals[role].is_name:
                chosen.pop(role, None)
        singles = [each for each in chosen.values() if not individuals[each].is_group]
        return [e for e in chosen.values() if e in singles or not self._fill(singles, e)]

    def _roles(self, answers: Collection[Constant]) -> Iterator[Constant]:
        """Where Ann works as a nurse, "a nurse" is no further answer."""
        for statement in self._premises.statements if len(answers) > 1 else ():
            atoms = [each for each in conjuncts(statement.content) if isinstance(each, Apply)]
            roles = (each.arguments for each in atoms if each.function == preposition("as"))
            for event, role in roles:
                is_held = any(r(event, one) in atoms for r in (SUBJECT, OBJECT) for one in answers)
                if is_held and isinstance(role, Constant) and role in answers:
                    yield role

    def _fill(self, members: Sequence[Constant], group: Constant) -> bool:
        x = Variable("x")
        listed = Or(tuple(Equals(x, each) for each in members))
        claim = ForAll((x,), Implies(MEMBER(x, group), listed))
        return bool(members) and self._judge(claim).verdict is Verdict.YES

    def _settle(self, claim: Term, wording: str = "", denial: str = "") -> Answer:
        disputed = disagreement(claim, self._premises.statements, self._budget)
        judgement = disputed or self._judge(claim)
        proof = Proof(self._explain(claim, judgement, wording or self._question.wording, denial))
        return Answer(judgement.verdict, proof=proof.steps, assumptions=proof.assumptions)

    def _judge(self, claim: Term) -> prover.Judgement:
        return prover.judge(claim, self._premises.statements, budget=self._budget)

    def _explain(
        self, claim: Term, judgement: prover.Judgement, wording: str, denial: str = ""
    ) -> list[Statement[Any]]:
        """The proof of a claim, of its denial, or of both."""
        sides = []
        if judgement.verdict in (Verdict.YES, Verdict.INCONSISTENT):
            sides.append((claim, judgement.support, wording))
        if judgement.verdict in (Verdict.NO, Verdict.INCONSISTENT):
            denial = denial or denial_of(claim, wording, self._premises)
            sides.append((Not(claim), judgement.refutation, denial))
        return [self._proof(*side) for side in sides]

    def _proof(self, claim: Term, core: Sequence[Statement[Term]], wording: str) -> Statement[Any]:
        tree = prover.explain(claim, core, wording, self._premises.word)
        return present(self._premises.cite(tree), wording, self._sentences)
