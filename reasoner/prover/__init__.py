"""Proof with Z3: verdicts, minimal cores, and steps that a person can read."""

from reasoner.prover.assumptions import untenable
from reasoner.prover.countermodels import countermodel
from reasoner.prover.disputes import dispute, disputes
from reasoner.prover.explaining import consequences, explain
from reasoner.prover.judging import Answers, Conflicts, Judgement, answers, conflicts, judge
from reasoner.prover.solver import DEFAULT_BUDGET

__all__ = [
    "DEFAULT_BUDGET",
    "Answers",
    "Conflicts",
    "Judgement",
    "answers",
    "conflicts",
    "consequences",
    "countermodel",
    "dispute",
    "disputes",
    "explain",
    "judge",
    "untenable",
]
