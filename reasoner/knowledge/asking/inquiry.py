"""Whether a claim holds, or of which individuals it does."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from reasoner import prover
from reasoner.english.meanings import table
from reasoner.english.vocabulary import OBJECT, SUBJECT, lemma_as, preposition
from reasoner.english.words import animacy
from reasoner.evidence import Answer, Binding, Proof, Statement, Verdict
from reasoner.knowledge.accounts import disagreement
from reasoner.knowledge.asking.falsity import denial_of
from reasoner.knowledge.asking.values import Search
from reasoner.knowledge.asking.values.search import MOST_DISPUTED
from reasoner.logic.substitution import substitute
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

MAX_ANSWERS = 200
_CURRENCIES = ("£", "$", "€", "¥")

OUT_OF_BUDGET = "the solver's budget ran out; a larger one may settle it"
OPEN = (Verdict.UNKNOWN, Verdict.UNDECIDED)


class Inquiry:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._question = search.question
        self._premises = search.premises
        self._budget = search.budget

    def whether(self) -> Answer:
        return self._settle(self._question.formula)

    def which(self, variable: Variable) -> Answer:
        formula, premises = self._question.formula, self._premises
        candidates = [each for each in premises.individuals if each.type in (ENTITY, variable.type)]
        if self._question.wording.lower().split()[0] in ("who", "whom"):  # no sum is anybody
            candidates = [e for e in candidates if not premises.label(e).startswith(_CURRENCIES)]
        found = prover.answers(
            variable, formula, candidates, premises.statements, budget=self._budget
        )
        if not found.proved:
            return self._nobody(Exists((variable,), formula), found.undecided)
        answers = self._distinct(found)
        proved = {e: found.proved[e] for e in answers if not _is_anaphor(premises.label(e))}
        pronoun = next((premises.label(each) for each in answers if each not in proved), None)
        unnamed = pronoun and f'it is not settled what "{pronoun}" stands for'
        if not proved:
            return Answer(Verdict.UNKNOWN, f"there is an answer, but {unnamed}")
        for each in proved if len(proved) <= MOST_DISPUTED else ():
            claim = substitute(formula, {variable: each})
            proved[each] = self._search.disputed(claim, proved[each])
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
        reason = f"there may be more answers: {OUT_OF_BUDGET}" if found.undecided else None
        reason = reason or (unnamed and f"there may be more answers: {unnamed}")
        if not reason and found.has_more and self._is_short_of_a_group(proved):
            reason = "there are more answers, but the sources do not say which"
        return Answer(
            Verdict.INCONSISTENT if any(j.refutation for j in proved.values()) else Verdict.YES,
            "there are more answers than these; a query can list them all" if is_cut else reason,
            bindings,
            found.complete and not is_cut and not unnamed,
            proof.steps,
            proof.assumptions,
        )

    def _is_short_of_a_group(self, shown: Collection[Constant]) -> bool:
        """Whether further answers may hide in a group, as when one of three is named."""
        groups = {each for each, it in self._premises.individuals.items() if it.is_group}
        return bool(groups) and groups.isdisjoint(shown)

    def _nobody(self, someone: Term, undecided: bool) -> Answer:
        settled = self._settle(someone, "There is an answer", "There is no answer")
        if settled.verdict in (Verdict.NO, Verdict.INCONSISTENT):
            return replace(settled, complete=settled.verdict is Verdict.NO)
        if undecided or settled.verdict in OPEN:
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
        chosen = {k: e for k, e in chosen.items() if not self._is_beside_the_point(e)} or chosen
        singles = [each for each in chosen.values() if not individuals[each].is_group]
        return [e for e in chosen.values() if e in singles or not self._fill(singles, e)]

    def _is_beside_the_point(self, answer: Constant) -> bool:
        """Whether it is "the fee" in reply to "What is the fee?"."""
        asked, label = self._question.wording.lower().split(), self._premises.label(answer).lower()
        return asked[2:] == label.split() or (asked[0] == "who" and self._is_abstract(answer))

    def _is_abstract(self, answer: Constant) -> bool:
        """Whether it is like "the news", which was told as much as Bo was."""
        atoms = (e for e in self._search.facts if isinstance(e, Apply) and e.arguments == (answer,))
        nouns = [noun for each in atoms if (noun := lemma_as(each.function, "n"))]
        return bool(nouns) and all(map(animacy.cannot_act, nouns))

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
        return bool(members) and self._search.judge(claim).verdict is Verdict.YES

    def _settle(self, claim: Term, wording: str = "", denial: str = "") -> Answer:
        disputed = disagreement(claim, self._premises.statements, self._budget)
        judgement = disputed or self._search.doubted(claim, self._search.judge(claim))
        proof = Proof(self._explain(claim, judgement, wording or self._question.wording, denial))
        return Answer(judgement.verdict, proof=proof.steps, assumptions=proof.assumptions)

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
        return [self._search.proof(*side) for side in sides]


def _is_anaphor(label: str) -> bool:
    """Unlike "I" and "we", these answer no question unless it is known what they stand for."""
    return table("pronouns").get(label.lower()) in ("he", "she", "it", "they")
