"""Proof trees for the facts of a model."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from reasoner.evidence import Standing, Statement
from reasoner.owl.engine.inferences import Inference
from reasoner.owl.engine.model import Model
from reasoner.owl.rules import CONFLICT, Rule
from reasoner.owl.wording import Wording
from reasoner.rdf import Triple, is_blank


class Proofs:
    """Rebuilds proofs on demand. `stated` gives the reason for a triple that was not derived."""

    def __init__(
        self, model: Model, wording: Wording, stated: Callable[[Triple], Statement[Any]]
    ) -> None:
        self._inference = cache(model.inference)
        self._wording = wording
        self._stated = stated
        self._steps: dict[Triple, tuple[Statement[Any], ...]] = {}

    def explain(self, fact: Triple) -> Statement[Any]:
        for step in self._premises_first(fact, lambda known: known in self._steps):
            if inference := self._inference(step):
                self._steps[step] = self._derive(step, inference)
            else:  # what is known of a literal needs no saying
                self._steps[step] = () if is_blank(step[1]) else (self._stated(step),)
        return self._steps[fact][-1]

    def conclude(self, fact: Triple, inference: Inference) -> Statement[Any]:
        """Prove a fact that the model does not hold, by an inference from some that it does."""
        for premise in inference.premises:
            self.explain(premise)
        return self._derive(fact, inference)[-1]

    def basis(self, fact: Triple) -> tuple[list[Triple], list[Rule]]:
        """The given triples and the rules that the proof of a fact uses."""
        inferences: dict[Triple, Inference | None] = {}
        for step in self._premises_first(fact, lambda known: known in inferences):
            inferences[step] = self._inference(step)
        rules = dict.fromkeys(inference.rule for inference in inferences.values() if inference)
        given = (step for step, inference in inferences.items() if not inference)
        return [step for step in given if not is_blank(step[1])], list(rules)

    def _premises_first(self, fact: Triple, is_done: Callable[[Triple], bool]) -> Iterator[Triple]:
        # Iterative, since a derivation can be deeper than Python's stack.
        stack = [fact]
        while stack:
            if is_done(stack[-1]):
                stack.pop()
                continue
            inference = self._inference(stack[-1])
            premises = inference.premises if inference else []
            if waiting := [premise for premise in premises if not is_done(premise)]:
                stack.extend(reversed(waiting))
            else:
                yield stack.pop()

    def _derive(self, fact: Triple, inference: Inference) -> tuple[Statement[Any], ...]:
        """The step that concludes a fact; for a fact of working memory, the steps behind it."""
        steps = [step for premise in inference.premises for step in self._steps[premise]]
        if inference.rule.reason:
            steps.append(inference.rule.reason)
        premises = tuple({id(step): step for step in steps}.values())
        if fact[1] == CONFLICT:
            claim, rule = self._wording.reason(inference), "contradiction"
        elif is_blank(fact[1]):
            return premises
        else:
            claim, rule = self._wording.claim(fact), self._wording.reason(inference)
        return (Statement(fact, claim, standing=Standing.DERIVED, rule=rule, premises=premises),)
