"""Our prover beside NLTK's resolution prover and E, on the same formulas from SICK pairs.

Each tries the claim and its negation. Ours also finds a minimal proof, and drops assumptions that
conflict. E's time includes starting it. Needs `pip install nltk` and `eprover`.
"""

import argparse
import json
import re
import signal
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, NoReturn

from benchmarks.harness import corpora, print_table
from reasoner.discourse import Question, pose, read
from reasoner.errors import InputError
from reasoner.evidence import Source, Verdict
from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Count,
    Equals,
    Exists,
    ForAll,
    Implies,
    Not,
    Number,
    Or,
    Term,
    Variable,
    subterms,
)
from reasoner.prover import judge, tptp
from reasoner.prover.formulas import closed
from reasoner.prover.rewriting.groups import simplify

SECONDS = 1
"""The limit on one attempt of a peer."""

Refuter = Callable[[Sequence[Term]], bool | None]


class Outcome(NamedTuple):
    verdict: Verdict
    seconds: float


def ours(question: Question) -> Verdict:
    return judge(question.formula, question.statements).verdict


def by_refutation(refutes: Refuter) -> Callable[[Question], Verdict]:
    def verdict(question: Question) -> Verdict:
        premises = [each.content for each in question.statements]
        claim = closed(question.formula)
        proved, disproved = refutes([Not(claim), *premises]), refutes([claim, *premises])
        if proved:
            return Verdict.INCONSISTENT if disproved else Verdict.YES
        if disproved:
            return Verdict.NO
        return Verdict.UNDECIDED if None in (proved, disproved) else Verdict.UNKNOWN

    return verdict


def e_refutes(formulas: Sequence[Term]) -> bool | None:
    command = ["eprover", "--auto", "--silent", f"--cpu-limit={SECONDS}"]
    problem = tptp.dumps(And(tuple(formulas)))
    output = subprocess.run(command, input=problem, capture_output=True, text=True, check=False)
    status = re.search(r"SZS status (Unsatisfiable|Satisfiable)", output.stdout)
    return status[1] == "Unsatisfiable" if status else None


def nltk_refutes(formulas: Sequence[Term]) -> bool | None:
    from nltk.inference import ResolutionProver
    from nltk.sem import Expression

    def give_up(*_: object) -> NoReturn:
        raise TimeoutError

    names: dict[Term, str] = {}
    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(SECONDS)
    try:
        texts = [nltk_text(simplify(each), names) for each in formulas]
        return bool(ResolutionProver().prove(None, list(map(Expression.fromstring, texts))))
    except (TimeoutError, RecursionError):
        return None
    finally:
        signal.alarm(0)


def nltk_text(term: Term, names: dict[Term, str]) -> str:
    def joined(separator: str, *terms: Term) -> str:
        return f"({separator.join(nltk_text(each, names) for each in terms)})"

    match term:
        case Variable() | Constant():
            prefix = "x" if isinstance(term, Variable) else "symbol"
            return names.setdefault(term, f"{prefix}{len(names)}")
        case Apply(function, arguments):
            return nltk_text(function, names) + joined(",", *arguments)
        case Not(body):
            return f"-{joined('', body)}"
        case And(()) | Or(()):
            return "(any | -any)" if isinstance(term, And) else "(any & -any)"
        case And(operands) | Or(operands):
            return joined(" & " if isinstance(term, And) else " | ", *operands)
        case Implies(left, right):
            return joined(" -> ", left, right)
        case Equals(left, right):
            return joined(" = " if isinstance(left, Constant | Variable) else " <-> ", left, right)
        case Exists(variables, body) | ForAll(variables, body):
            quantifier = "exists" if isinstance(term, Exists) else "all"
            prefix = "".join(f"{quantifier} {nltk_text(each, names)}." for each in variables)
            return f"({prefix}{joined('', body)})"
    raise ValueError(f"NLTK has no notation for {term}")


def has_numbers(question: Question) -> bool:
    formulas = [question.formula, *(each.content for each in question.statements)]
    return any(isinstance(part, Number | Count) for f in formulas for part in subterms(simplify(f)))


def questions(sample: int) -> list[Question]:
    """Evenly spaced pairs, but for those that are unread or that NLTK cannot express."""
    lines = (corpora() / "entailment" / "sick-dev.jsonl").read_text().splitlines()
    posed = []
    for pair in map(json.loads, lines[:: max(1, len(lines) // sample)]):
        document = read([Source("premise", text=pair["premise"])], "premise")
        with suppress(InputError):
            posed.append(pose(pair["hypothesis"], [document], same_scene=True))
    return [each for each in posed if not has_numbers(each)]


def timed(prover: Callable[[Question], Verdict], question: Question) -> Outcome:
    started = time.perf_counter()
    return Outcome(prover(question), time.perf_counter() - started)


def summary(outcomes: list[Outcome], reference: list[Outcome]) -> list[object]:
    pairs = [(a.verdict, b.verdict) for a, b in zip(outcomes, reference, strict=True)]
    settled = [pair for pair in pairs if pair[0] is not Verdict.UNDECIDED]
    return [
        len(outcomes),
        f"{1000 * statistics.median(each.seconds for each in outcomes):.0f}",
        len(settled),
        sum(verdict in (Verdict.YES, Verdict.NO) for verdict, _ in settled),
        sum(verdict is other for verdict, other in settled),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=50, help="take this many, evenly spaced")
    problems = questions(parser.parse_args().sample)
    provers = {"reasoner": ours, "E": by_refutation(e_refutes), "NLTK": by_refutation(nltk_refutes)}
    outcomes = {name: [timed(prove, each) for each in problems] for name, prove in provers.items()}
    print_table(
        ["Prover", "Pairs", "Median ms", "Settled", "Yes or no", "Same verdict as ours"],
        ([name, *summary(each, outcomes["reasoner"])] for name, each in outcomes.items()),
    )


if __name__ == "__main__":
    main()
