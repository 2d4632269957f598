"""Forward chaining: the steps that a person would take, one instance of one rule at a time.

This is the restricted chase (Fagin, Kolaitis, Miller and Popa 2005), with unit propagation so that
a rule also works backwards. It is sound, and not complete: verdicts come from Z3.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reasoner.errors import LimitError
from reasoner.evidence import Statement
from reasoner.logic.substitution import free_variables, rebind, renamer, substitute
from reasoner.logic.symbols import MEMBER
from reasoner.logic.terms import (
    And,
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
)
from reasoner.prover.formulas import digest, individuals, is_event
from reasoner.prover.intervals import RELATIONS, is_interval_atom
from reasoner.prover.relevance import reading_order
from reasoner.prover.steps.facts import Bindings, Derivation, Facts, Match, Reason
from reasoner.prover.steps.orders import chains
from reasoner.temporal import Relation

MOST_GENERATIONS = 3
"""How long a line of individuals, each made for the one before it, may grow."""

_FEW_CANDIDATES = 4
"""Up to this many facts are tried one by one."""

WITNESS = "there is one"


@dataclass(frozen=True, slots=True)
class _Rule:
    conditions: tuple[Term, ...]
    conclusion: Term
    variables: frozenset[Variable]
    """Those of the conclusion."""
    name: str
    reason: Reason


class Chainer:
    def __init__(
        self, statements: Sequence[Statement[Term]], mentioned: Sequence[Term] = ()
    ) -> None:
        """A rule without conditions applies to the individuals in these and in `mentioned`."""
        self.facts = Facts()
        self._rules: list[_Rule] = []
        self._fresh: list[Derivation] = []
        ordered = sorted(statements, key=reading_order)
        whole = And((*(each.content for each in ordered), *mentioned))
        self._generations: dict[Term, int] = dict.fromkeys(individuals(whole), 0)
        for statement in ordered:
            for part in _parts(statement.content):
                if isinstance(part, Exists):
                    self._derive(part, WITNESS, (statement,))
                else:
                    self._learn(part, statement)

    def run(self, most_instances: int | None = None) -> Iterator[Derivation]:
        """Apply the rules in rounds, yielding what follows until nothing more does.

        A rule with more than `most_instances` is refused before any of them is tried.
        """
        progressed = True
        while progressed:
            progressed = False
            yield from self._drain()
            for rule in list(self._rules):
                for conclusion, reasons in self._instances(rule, most_instances):
                    if self._may_name(conclusion) and self.prove(conclusion) is None:
                        self._derive(conclusion, rule.name, (*reasons, rule.reason))
                        progressed = True
                        yield from self._drain()

    def prove(self, formula: Term) -> tuple[Reason, ...] | None:
        """Find reasons, among the facts so far, why a closed formula holds."""
        goals = list(_parts(_apart(formula)))
        return next((reasons for _, reasons in self._solve_all(goals, {})), None)

    def _drain(self) -> list[Derivation]:
        fresh, self._fresh = self._fresh, []
        return fresh

    def _instances(
        self, rule: _Rule, most: int | None
    ) -> Iterator[tuple[Term, tuple[Reason, ...]]]:
        matches = list(self._solve_all(rule.conditions, {}))
        if not rule.conditions and len(rule.variables) == 1:
            unified = (self.facts.unify([*rule.variables], [x], {}) for x in self._generations)
            matches = [match for match in unified if match]
        if most and len({tuple(map(each.get, rule.variables)) for each, _ in matches}) > most:
            raise too_many_facts(most)
        for bindings, reasons in matches:
            if rule.variables <= bindings.keys():
                yield substitute(rule.conclusion, bindings), reasons

    def _may_name(self, conclusion: Term) -> bool:
        makes_individuals = any(isinstance(part, Exists) for part in _parts(conclusion))
        return not makes_individuals or self._generation(conclusion) < MOST_GENERATIONS

    def _generation(self, formula: Term) -> int:
        return max((self._generations[each] for each in individuals(formula)), default=0)

    def _derive(self, formula: Term, rule: str, premises: tuple[Reason, ...]) -> None:
        """Learn a formula in steps: one for each event with its roles, one for each other part."""
        groups: dict[Term, list[Term]] = defaultdict(list)
        for part in self._witnessed(formula):
            match part:
                case Apply(_, (first, *_)) if is_event(first):
                    groups[first].append(part)
                case _:
                    groups[part].append(part)
        for literals in groups.values():
            self._fresh.append(derivation := Derivation(tuple(literals), rule, premises))
            for literal in literals:
                self._learn(literal, derivation)

    def _witnessed(self, formula: Term) -> Iterator[Term]:
        """The parts of a formula, with a new constant for each thing that it says exists."""
        for part in _parts(formula):
            if not isinstance(part, Exists):
                yield part
                continue
            witnesses: dict[Term, Term] = {
                each: Constant(f"{each.type}-{digest(f'{each.name} {part}')}", each.type)
                for each in part.variables
            }
            self._generations |= dict.fromkeys(witnesses.values(), self._generation(part) + 1)
            yield from self._witnessed(substitute(part.body, witnesses))

    def _learn(self, formula: Term, reason: Reason) -> None:
        self.facts.add(formula, reason)
        if not _is_literal(formula):
            self._rules += _rules(_apart(formula), reason)

    def _solve_all(self, goals: Sequence[Term], bindings: Bindings) -> Iterator[Match]:
        if not goals:
            yield bindings, ()
            return
        cost, first = min((self._cost(goal, bindings), at) for at, goal in enumerate(goals))
        if cost > (0, _FEW_CANDIDATES) and (narrowed := self._by_roles(goals, bindings)):
            variable, events = narrowed
            for event in events:
                yield from self._solve_all(goals, {**bindings, variable: event})
            return
        others = [*goals[:first], *goals[first + 1 :]]
        for extended, reasons in self._solve(goals[first], bindings):
            for complete, more in self._solve_all(others, extended):
                yield complete, reasons + more

    def _by_roles(
        self, goals: Sequence[Term], bindings: Bindings
    ) -> tuple[Term, list[Term]] | None:
        """An event variable with two known participants, and the few events that have both."""
        roles: dict[Term, list[tuple[Term, Term]]] = defaultdict(list)
        for goal in goals:
            match goal:
                case Apply(role, (Variable() as event, filler)) if not is_interval_atom(goal):
                    value = bindings.get(filler, filler)
                    if is_event(event) and event not in bindings and isinstance(value, Constant):
                        roles[event].append((role, value))
        for variable, known in roles.items():
            if len(known) > 1 and (events := self.facts.events_with(known)) is not None:
                return variable, events
        return None

    def _cost(self, goal: Term, bindings: Bindings) -> tuple[int, int]:
        """Goals that are only looked up go first, so that they bind variables for the others."""
        atom = goal.body if isinstance(goal, Not) else goal
        if isinstance(goal, Equals) or is_interval_atom(atom):
            return 2, 0
        if isinstance(goal, Exists | Or):
            return 1, 0
        return 0, len(self.facts.candidates(goal, bindings))

    def _solve(self, goal: Term, bindings: Bindings) -> Iterator[Match]:
        yield from self.facts.match(goal, bindings)
        match goal:
            case Exists(_, body):
                yield from self._solve_all(list(_parts(body)), bindings)
            case Or() | Not(And()) | Implies():
                for option in _options(goal):
                    yield from self._solve_all(list(_parts(option)), bindings)
            case Equals(left, right):
                for known, other in ((left, right), (right, left)):
                    if isinstance(value := bindings.get(known, known), Constant):
                        yield from filter(None, [self.facts.unify([other], [value], bindings)])
                        break
            case Apply(symbol, (first, second)) if symbol in RELATIONS:
                yield from self._relate(first, RELATIONS[symbol], second, bindings)
            case Not(Apply(symbol, (first, second))) if symbol in RELATIONS:
                yield from self._relate(first, ~RELATIONS[symbol], second, bindings)

    def _relate(
        self, first: Term, wanted: Relation, second: Term, bindings: Bindings
    ) -> Iterator[Match]:
        if isinstance(start := bindings.get(first, first), Constant):
            for link in chains(self.facts, start, wanted):
                if unified := self.facts.unify([second], [link.second], bindings):
                    yield unified[0], link.reasons + unified[1]
        elif isinstance(bindings.get(second, second), Constant):
            yield from self._relate(second, wanted.converse, first, bindings)


def too_many_facts(limit: int) -> LimitError:
    return LimitError(f"more than {limit:,} facts follow from the texts' rules")


def _parts(formula: Term) -> Iterator[Term]:
    """The formulas that must all hold for this one to."""
    match formula:
        case And(operands):
            parts = operands
        case Not(Or(operands)):
            parts = tuple(map(Not, operands))
        case Not(Implies(antecedent, consequent)):
            parts = antecedent, Not(consequent)
        case Not(ForAll(variables, body)):
            parts = (Exists(variables, Not(body)),)
        case Not(Not(body)):
            parts = (body,)
        case _:
            yield formula
            return
    for part in parts:
        yield from _parts(part)


def _options(formula: Term) -> Iterator[Term]:
    """The formulas of which one must hold for this one to."""
    match formula:
        case Or(operands):
            options = operands
        case Not(And(operands)):
            options = tuple(map(Not, operands))
        case Implies(antecedent, consequent):
            options = Not(antecedent), consequent
        case Not(Not(body)):
            options = (body,)
        case _:
            yield formula
            return
    for option in options:
        yield from _options(option)


def _rules(formula: Term, reason: Reason) -> Iterator[_Rule]:
    """Read a formula as a clause: where all of its options fail but one, that one holds."""
    body = formula
    while True:
        match body:
            case ForAll(_, inner):
                body = inner
            case Not(Exists(_, inner)):
                body = Not(inner)
            case _:
                break
    options = list(_options(body))
    if options == [formula]:
        return
    for index, conclusion in enumerate(options):
        variables = free_variables(conclusion)
        # That some other event lacks a verb or role is true, but of no use to anyone.
        if isinstance(conclusion, Not) and any(map(is_event, variables)):
            continue
        others = options[:index] + options[index + 1 :]
        conditions = tuple(part for other in others for part in _parts(Not(other)))
        name = _rule_name(body, conditions, is_last=index == len(options) - 1)
        yield _Rule(conditions, conclusion, variables, name, reason)


def _rule_name(body: Term, conditions: Sequence[Term], is_last: bool) -> str:
    match body, conditions:
        case _, [Apply(relation)] if relation == MEMBER:
            return "each of them"
        case Or(), _:
            return "the only alternative left"
        case Implies(), _ if not is_last:
            return "otherwise the rule would be broken"
    return "the rule applies"


def _is_literal(formula: Term) -> bool:
    return isinstance(formula.body if isinstance(formula, Not) else formula, Apply | Constant)


def _apart(formula: Term) -> Term:
    """Give each binder a name of its own, so that one table of bindings serves them all."""
    return formula if _is_literal(formula) else rebind(formula, renamer(formula))
