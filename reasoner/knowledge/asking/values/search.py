"""What every kind of value needs: proving a proposal, and making an answer of those proved."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from reasoner import prover
from reasoner.discourse import Question
from reasoner.discourse.accounts import likely_matches
from reasoner.evidence import Answer, Binding, Proof, Standing, Statement, Verdict
from reasoner.knowledge.accounts import disagreement, disputed_things, second_opinion
from reasoner.knowledge.asking.presenting import present
from reasoner.knowledge.iris import thing_iri
from reasoner.knowledge.premises import Premises
from reasoner.knowledge.words.lexical_rules import sentences_of
from reasoner.logic.substitution import constants, substitute
from reasoner.logic.terms import Constant, Not, Term, Variable, conjuncts
from reasoner.logic.types import ENTITY, EVENT
from reasoner.prover.distances import Distances

PROVED = (Verdict.YES, Verdict.INCONSISTENT)

MOST_DISPUTED = 3
"""Up to so many answers are each checked against the other accounts."""

_MOST_TWINS = 200


class Value(NamedTuple):
    label: str
    claim: Term
    judgement: prover.Judgement
    thing: Constant | None = None
    """The individual that it is, unless it was worked out."""

    @property
    def sentences(self) -> list[str]:
        """The sentences that its proof cites."""
        cited = (each.source for each in self.judgement.support)
        return [*dict.fromkeys(each.text for each in cited if each and each.text)]


@dataclass
class Search:
    question: Question
    premises: Premises
    budget: int
    ran_out: bool = False

    @property
    def asked(self) -> Variable:
        assert self.question.variable
        return self.question.variable

    def judge(self, claim: Term) -> prover.Judgement:
        judgement = prover.judge(claim, self.premises.statements, budget=self.budget)
        self.ran_out |= judgement.verdict is Verdict.UNDECIDED
        return judgement

    def prove(
        self,
        label: str,
        claim: Term,
        thing: Constant | None = None,
        known: Sequence[Statement[Term]] = (),
    ) -> Value | None:
        """`known` holds what proved the claim's parts, which is tried first as it is so little."""
        judgement = (
            prover.judge(claim, [*dict.fromkeys(known)], budget=self.budget) if known else None
        )
        if judgement is None or judgement.verdict not in PROVED:
            judgement = self.judge(claim)
        return Value(label, claim, judgement, thing) if judgement.verdict in PROVED else None

    def among(self, candidates: Iterable[Constant], formula: Term) -> list[Value]:
        """The candidates of which a formula is proved: one for each individual, by its name."""
        listed = [*candidates]
        wordings = self.by_each_account(formula) if listed else ()
        found = [value for each in wordings for value in self._among(listed, each)]
        return [*{each.thing: each for each in reversed(found)}.values()][::-1]

    def by_each_account(self, formula: Term) -> list[Term]:
        """A formula, and the same of another source's "the fire" if the accounts of it conflict."""
        asked = constants(formula)
        others = (pair for pair in self._disputed_things if pair[0] in asked)
        return [formula, *(substitute(formula, {one: other}) for one, other in others)]

    @cached_property
    def _disputed_things(self) -> list[tuple[Constant, Constant]]:
        statements = self.premises.statements
        return [*disputed_things(self.question.formula, statements, self.budget)]

    def disputed(self, claim: Term, judgement: prover.Judgement) -> prover.Judgement:
        """Both proofs, if another account denies an answer."""
        if judgement.refutation:
            return judgement
        found = disagreement(claim, self.premises.statements, self.budget)
        return found or self.doubted(claim, judgement)

    def doubted(self, claim: Term, judgement: prover.Judgement) -> prover.Judgement:
        """Both proofs, if the accounts disagree once their likely matches are granted too."""
        if self.premises.is_strict:
            return judgement
        statements, corrections = self.premises.statements, self.premises.corrections
        kept = {*statements}
        english = [each for each in self.question.statements if each in kept]
        likely = likely_matches(claim, english, self.question.individuals)
        likely = corrections.applied(likely) if corrections else likely
        return second_opinion(claim, judgement, statements, likely, self.budget)

    def _among(self, listed: Sequence[Constant], formula: Term) -> list[Value]:
        premises = self.premises
        found = prover.answers(
            self.asked, formula, listed, premises.statements, budget=self.budget, seeks_all=False
        )
        self.ran_out |= found.undecided
        chosen: dict[Constant, Value] = {}
        for each in sorted(found.proved, key=lambda c: not premises.individuals[c].is_name):
            claim = substitute(formula, {self.asked: each})
            value = Value(premises.label(each), claim, found.proved[each], each)
            chosen.setdefault(premises.representative(each), value)
        twins = (t for e in [*found.proved] for t in premises.twins(e, found.proved[e]))
        for twin, judgement in islice(twins, _MOST_TWINS):
            claim = substitute(formula, {self.asked: twin})
            chosen.setdefault(twin, Value(premises.label(twin), claim, judgement, twin))
        return [*chosen.values()]

    @property
    def things(self) -> list[Constant]:
        return [each for each in self.premises.individuals if each.type is ENTITY]

    def witnesses(self, judgement: prover.Judgement) -> list[Constant]:
        """The events and things that a proof speaks of, events first."""
        used = {each for statement in judgement.support for each in constants(statement.content)}
        found = (each for each in used if each.type in (EVENT, ENTITY))
        return sorted(found, key=lambda each: (each.type is ENTITY, each.name))

    @cached_property
    def facts(self) -> list[Term]:
        return [part for each in self.premises.statements for part in conjuncts(each.content)]

    def distances(self) -> Iterator[Distances]:
        """By what is stated, and then by what is assumed too."""
        yield self._stated_distances
        yield self._all_distances

    @cached_property
    def _stated_distances(self) -> Distances:
        return Distances(each.content for each in self.premises.statements if not each.is_assumed)

    @cached_property
    def _all_distances(self) -> Distances:
        return Distances(self.facts)

    def answer(
        self, values: Sequence[Value], reason: str | None = None, *, complete: bool = False
    ) -> Answer:
        values = [*{each.label: each for each in values}.values()]
        for place, each in enumerate(values if len(values) <= MOST_DISPUTED else ()):
            values[place] = each._replace(judgement=self.disputed(each.claim, each.judgement))
        trees = [self._trees(each) for each in values]
        proof = Proof(tree for each in trees for tree in each)
        bindings = tuple(
            Binding(value.label, self._iri(value), proof.index(own[0]))
            for value, own in zip(values, trees, strict=True)
        )
        is_disputed = any(each.judgement.refutation for each in values)
        verdict = Verdict.INCONSISTENT if is_disputed else Verdict.YES
        return Answer(verdict, reason, bindings, complete, proof.steps, proof.assumptions)

    def nothing(self, judgement: prover.Judgement, claim: Term, lacking: str) -> Answer:
        """Say why there is no value, given the verdict on what the question takes for granted."""
        if judgement.verdict is Verdict.NO:
            proof = Proof([self.tree(Not(claim), judgement.refutation, "There is no answer")])
            return Answer(Verdict.NO, None, (), True, proof.steps, proof.assumptions)
        if self.ran_out:
            return Answer(Verdict.UNDECIDED)
        is_so = judgement.verdict in PROVED
        return Answer(
            Verdict.UNKNOWN, f"what was read does not settle {lacking}" if is_so else None
        )

    def proof(self, claim: Term, core: Sequence[Statement[Term]], wording: str) -> Statement[Any]:
        """The steps from a core to a claim, cited and edited for a reader."""
        tree = prover.explain(claim, core, wording, self.premises.word)
        return present(self.premises.cite(tree), wording, self._sentences)

    @cached_property
    def _sentences(self) -> set[Statement[Term]]:
        return set(sentences_of(self.question))

    def tree(self, claim: Term, core: Sequence[Statement[Term]], wording: str) -> Statement[Any]:
        """A proof whose last step says `wording`, even if a source says it in other words."""
        shown = self.proof(claim, core, wording)
        if shown.claim == wording:
            return shown
        return replace(
            Statement(claim, wording),
            standing=Standing.DERIVED,
            rule="as stated",
            premises=(shown,),
        )

    def _trees(self, value: Value) -> list[Statement[Any]]:
        _, claim, judgement, _ = value
        trees = [self.tree(claim, judgement.support, f"{value.label} is an answer")]
        if judgement.refutation:
            trees.append(self.tree(Not(claim), judgement.refutation, f"{value.label} is no answer"))
        return trees

    def _iri(self, value: Value) -> str:
        return self.premises.iri(value.thing) if value.thing else thing_iri(value.label)
