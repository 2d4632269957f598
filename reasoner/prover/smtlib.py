"""Formulas as SMT-LIB text.

Events have a sort of their own, so that "for each thing there is an event" stays in the
stratified fragment, which Z3 decides (Ge and de Moura 2009). Time needs no axioms: an end is a
start plus a positive length, and the interval relations are macros over the two.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from reasoner.errors import InputError
from reasoner.logic import symbols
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
)
from reasoner.logic.types import ENTITY, EVENT, INTERVAL, NUMBER, TRUTH, Function, Type
from reasoner.prover.counting.axioms import IF, Axiom, counting_axioms, far_from_first, trigger
from reasoner.prover.formulas import closed, digest, safe_name, shape
from reasoner.prover.intervals import RELATIONS
from reasoner.prover.models.grounding import ground
from reasoner.prover.rewriting.events import as_relations
from reasoner.prover.rewriting.groups import simplify
from reasoner.prover.rewriting.pruning import prune
from reasoner.temporal.relations import Relation, endpoint_bounds

_SORTS: dict[Type, str] = {
    ENTITY: "Entity",
    INTERVAL: "Entity",
    EVENT: "Event",
    NUMBER: "Real",
    TRUTH: "Bool",
}
_OPERATORS = {
    symbols.LESS: "<",
    symbols.AT_MOST: "<=",
    symbols.PLUS: "+",
    symbols.MINUS: "-",
    symbols.TIMES: "*",
    IF: "ite",
}
_TIME = """\
(declare-fun start (Entity) Real)
(declare-fun length (Entity) Real)
(define-fun end ((x Entity)) Real (+ (start x) (ite (> (length x) 0.0) (length x) 1.0)))"""
_AS_ENTITY = "(declare-fun as-entity (Event) Entity)"
_AS_EVENT = """\
(declare-fun as-event (Entity) Event)
(assert (forall ((e Event)) (! (= (as-event (as-entity e)) e) :pattern ((as-entity e)))))"""


class Script(NamedTuple):
    text: str
    has_costly_axioms: bool
    assertions: Sequence[tuple[Term, str]] = ()
    """Each formula, but no costly axiom or floor, with the condition on which it is asserted."""
    distractions: frozenset[int] | None = None
    """If the goal counts something, the formulas that count only what is unrelated to it."""


def dumps(formula: Term) -> str:
    """Write a whole script that asks whether a formula can be true."""
    return _script([simplify(closed(formula))], [""], "").text + "(check-sat)\n"


def switched(formulas: Sequence[Term], switches: Sequence[str], costly: str) -> Script:
    """Assert each formula where its switch is on, and the costly axioms where `costly` is."""
    declarations = "".join(f"(declare-const {switch} Bool)\n" for switch in (*switches, costly))
    rewritten, bridges = as_relations([simplify(formula) for formula in formulas])
    script = _script(prune([*rewritten, *bridges]), [*switches, *[""] * len(bridges)], costly)
    return script._replace(text=declarations + script.text)


def grounded(script: Script, switches: Sequence[str], most_steps: int) -> str | None:
    """Write a stronger script without quantifiers or costly axioms, if it is small enough."""
    formulas = ground([formula for formula, _ in script.assertions], most_steps)
    if formulas is None:
        return None
    writer = _Writer()
    writer.declare(*(f"(declare-const {switch} Bool)" for switch in switches))
    lines = [
        f"(assert (=> {condition or 'true'} {writer.write(formula, 'Bool')}))"
        for formula, (_, condition) in zip(formulas, script.assertions, strict=True)
    ]
    # A count that is never written can be zero, so the floor is not grounded over everyone.
    lines += (f"(assert (<= 0 {count}))" for count in writer.counts)
    return "\n".join((*writer.declarations, *lines))


def _script(formulas: Sequence[Term], switches: Sequence[str], costly: str) -> Script:
    writer = _Writer()

    def assertion(formula: Term, switch: str) -> str:
        text = writer.write(formula, "Bool")
        return f"(assert (=> {switch} {text}))" if switch else f"(assert {text})"

    def condition(axiom: Axiom) -> str:
        """An axiom about a set is on only with some formula that counts it."""
        in_use = [_call("or", [switches[place] for place in each]) for each in axiom.users]
        return costly and _call("and", in_use + [costly] * axiom.is_costly)

    assertions = list(map(assertion, formulas, switches))
    axioms = list(counting_axioms(formulas)) if writer.counts else []
    writer.names_triggers = True
    assertions += [assertion(axiom.formula, condition(axiom)) for axiom in axioms]
    text = "".join(f"{line}\n" for line in (*writer.declarations, *assertions))
    cheap = [(e.formula, condition(e)) for e in axioms if not (e.is_costly or e.is_floor)]
    asserted = [*zip(formulas, switches, strict=True), *cheap]
    distractions = far_from_first(formulas) if axioms else None
    return Script(text, any(axiom.is_costly for axiom in axioms), asserted, distractions)


class _Writer:
    """Writes terms, and gathers the declarations that they need."""

    def __init__(self) -> None:
        self.declarations = dict.fromkeys(["(declare-sort Entity 0)", "(declare-sort Event 0)"])
        self.counts: dict[str, None] = {}
        self.names_triggers = False
        """Z3 would try "some past closing" on every past event, in each copy of a set's body."""

    def declare(self, *declarations: str) -> None:
        self.declarations.update(dict.fromkeys(declarations))

    def write(self, term: Term, sort: str) -> str:
        return self._coerce(*self._sorted(term), sort)

    def _coerce(self, text: str, actual: str, wanted: str) -> str:
        if actual == wanted:
            return text
        if (actual, wanted) != ("Event", "Entity"):
            raise InputError(f"expected a term of sort {wanted}, not {actual}: {text}")
        self.declare(_AS_ENTITY)
        return f"(as-entity {text})"

    def _sorted(self, term: Term) -> tuple[str, str]:
        """The text of a term, and its sort."""
        match term:
            case Apply(Constant() as function, arguments):
                return self._application(function, arguments)
            case Apply(Apply(function, first), rest):
                return self._sorted(Apply(function, first + rest))
            case Constant():
                return self._application(term, ())
            case Variable():
                return _variable(term), _sort(term.type)
            case And(operands):
                return self._connective("and", operands) if operands else "true", "Bool"
            case Or(operands):
                return self._connective("or", operands) if operands else "false", "Bool"
            case Not(body):
                return self._connective("not", [body]), "Bool"
            case Implies(antecedent, consequent):
                return self._connective("=>", [antecedent, consequent]), "Bool"
            case Exists() | ForAll():
                return self._quantified(term), "Bool"
            case Equals(left, right):
                return self._equation(left, right), "Bool"
            case Number(value):
                return _numeral(value), "Real"
            case Count():
                return self._count(term), "Real"
        raise InputError(f"not part of a first-order formula: {term}")

    def _connective(self, name: str, operands: Sequence[Term]) -> str:
        return _call(name, [self.write(operand, "Bool") for operand in operands])

    def _quantified(self, term: Exists | ForAll) -> str:
        body = self.write(term.body, "Bool")
        bound = " ".join(f"({_variable(each)} {_sort(each.type)})" for each in term.variables)
        quantifier = "exists" if isinstance(term, Exists) else "forall"
        if self.names_triggers and (verb := trigger(term)):
            body = f"(! {body} :pattern ({self.write(verb, 'Bool')}))"
        return f"({quantifier} ({bound}) {body})" if bound else body

    def _equation(self, left: Term, right: Term) -> str:
        sides = self._sorted(left), self._sorted(right)
        sort = sides[0][1]
        if {sort, sides[1][1]} == {"Entity", "Event"}:
            # Only here can two events turn out to be one entity, which makes them one event.
            self.declare(_AS_ENTITY, _AS_EVENT)
            sort = "Entity"
        return _call("=", [self._coerce(*side, sort) for side in sides])

    def _application(self, function: Constant, arguments: Sequence[Term]) -> tuple[str, str]:
        name, parameters, result, declarations = _signature(function)
        if len(arguments) != len(parameters):
            raise InputError(
                f"{function.name} takes {len(parameters)} arguments, not {len(arguments)}"
            )
        self.declare(*declarations)
        return _call(name, list(map(self.write, arguments, parameters))), result

    def _count(self, count: Count) -> str:
        """One integer function serves all counts that differ only in whom they speak of."""
        skeleton, parameters = shape(count)
        arguments = [self._sorted(parameter) for parameter in parameters]
        sorts = " ".join(sort for _, sort in arguments)
        name = f"count-{digest(skeleton + sorts)}"
        self.declare(f"(declare-fun {name} ({sorts}) Int)")
        written = _call(name, [text for text, _ in arguments])
        self.counts[written] = None
        return f"(to_real {written})"


@lru_cache(maxsize=1 << 16)
def _signature(constant: Constant) -> tuple[str, tuple[str, ...], str, tuple[str, ...]]:
    """A constant's name in the script, its parameters' sorts, its own, and what declares it."""
    parameters, result = [], constant.type
    while isinstance(result, Function):
        parameters.append(_sort(result.argument))
        result = result.result
    declarations: tuple[str, ...]
    if constant in _OPERATORS:
        name, declarations = _OPERATORS[constant], ()
    elif constant in (symbols.START, symbols.END):
        name, declarations = constant.name, (_TIME,)
    elif constant in RELATIONS:
        name = f"interval-{constant.name}"
        declarations = _TIME, _interval_macro(name, RELATIONS[constant])
    else:
        name = f"|{safe_name(constant)}|"
        declarations = (f"(declare-fun {name} ({' '.join(parameters)}) {_sort(result)})",)
    return name, tuple(parameters), _sort(result), declarations


def _interval_macro(name: str, relation: Relation) -> str:
    points = "(start x)", "(end x)", "(start y)", "(end y)"
    bounds = [
        _call("<" if strict else "<=", [points[earlier], points[later]])
        for earlier, later, strict in endpoint_bounds(relation)
    ]
    return f"(define-fun {name} ((x Entity) (y Entity)) Bool {_call('and', bounds)})"


def _variable(variable: Variable) -> str:
    return f"|?{safe_name(variable)}|"


def _sort(type: Type) -> str:
    if isinstance(type, Function):
        raise InputError(f"a first-order formula has no variable or argument of type {type}")
    return _SORTS[type]


def _numeral(value: Fraction) -> str:
    if value < 0:
        return f"(- {_numeral(-value)})"
    whole = f"{value.numerator}.0"
    return whole if value.denominator == 1 else f"(/ {whole} {value.denominator}.0)"


def _call(name: str, arguments: Sequence[str]) -> str:
    return f"({name} {' '.join(arguments)})" if arguments else name
