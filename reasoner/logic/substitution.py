"""Binding: free variables, substitution and equality up to bound names.

Besides lambdas, quantifiers and counts, referents bind: a box's in its conditions, an
antecedent's in the consequent, and those on the left of a merge in its right.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import count

from reasoner.errors import LimitError
from reasoner.logic.limits import TOO_DEEP, bounded_depth
from reasoner.logic.terms import (
    IMPLICATED,
    Apply,
    Box,
    Constant,
    Count,
    Exists,
    ForAll,
    Implies,
    Lambda,
    Merge,
    Pointed,
    Term,
    Variable,
    children,
    map_children,
    merged_label,
    subterms,
)

_Scope = Mapping[Variable, Variable]
_LEAVES = Variable, Constant


@bounded_depth()
def rebind(
    term: Term,
    bound: Callable[[Variable], Variable],
    free: Callable[[Variable | Constant], Term] = lambda leaf: leaf,
) -> Term:
    """Change each binder, with all that it binds, and each free variable and constant.

    `bound` is called once for each binder, in written order, and must itself avoid capture.
    """

    def visit(term: Term, scope: _Scope) -> Term:
        match term:
            case Variable():
                renamed = scope.get(term)
                return free(term) if renamed is None else renamed
            case Constant():
                return free(term)
            case Apply():
                function = visit(term.function, scope)
                return Apply(function, tuple([visit(each, scope) for each in term.arguments]))
            case Lambda() | Count():
                variable = bound(term.variable)
                return type(term)(variable, visit(term.body, {**scope, term.variable: variable}))
            case Exists() | ForAll():
                variables = tuple(map(bound, term.variables))
                inner = {**scope, **dict(zip(term.variables, variables, strict=True))}
                return type(term)(variables, visit(term.body, inner))
            case Implies():
                antecedent, inner_scope = enter(term.antecedent, scope)
                return Implies(antecedent, visit(term.consequent, inner_scope))
            case Box() | Merge():
                return enter(term, scope)[0]
        return map_children(term, lambda child: visit(child, scope))

    def enter(term: Term, scope: _Scope) -> tuple[Term, _Scope]:
        match term:
            case Box():
                referents = tuple(Pointed(old.pointer, bound(old.item)) for old in term.referents)
                pairs = zip(term.referents, referents, strict=True)
                scope = {**scope, **{old.item: new.item for old, new in pairs}}
                conditions = [
                    Pointed(old.pointer, visit(old.item, scope)) for old in term.conditions
                ]
                return Box(term.label, referents, tuple(conditions)), scope
            case Merge():
                left, scope = enter(term.left, scope)
                right, scope = enter(term.right, scope)
                return Merge(term.kind, left, right), scope
        return visit(term, scope), scope

    return visit(term, {})


def free_variables(term: Term) -> frozenset[Variable]:
    found: set[Variable] = set()
    try:
        _gather_free(term, frozenset(), found)
    except RecursionError:
        raise LimitError(TOO_DEEP) from None
    return frozenset(found)


def _gather_free(
    term: Term, bound: frozenset[Variable], found: set[Variable]
) -> frozenset[Variable]:
    """Also return what is bound to the right of the term, in a merge or an implication."""
    inner = bound
    match term:
        case Variable():
            if term not in bound:
                found.add(term)
            return bound
        case Apply():
            pass
        case Merge():
            return _gather_free(term.right, _gather_free(term.left, bound, found), found)
        case Implies():
            _gather_free(term.consequent, _gather_free(term.antecedent, bound, found), found)
            return bound
        case Lambda() | Count():
            inner = bound | {term.variable}
        case Exists() | ForAll():
            inner = bound.union(term.variables)
        case Box():
            inner = bound = bound.union([each.item for each in term.referents])
    for child in children(term):
        if type(child) is not Constant:
            _gather_free(child, inner, found)
    return bound


def constants(term: Term) -> frozenset[Constant]:
    found, parts = [], [term]
    for part in parts:
        if type(part) is Constant:
            found.append(part)
        elif type(part) is Apply:
            parts.append(part.function)
            parts += part.arguments
        elif type(part) is not Variable:
            parts += children(part)
    return frozenset(found)


def variables(term: Term) -> Iterator[Variable]:
    """Yield every binder and every occurrence of a variable."""
    for part in subterms(term):
        match part:
            case Variable():
                yield part
            case Lambda() | Count():
                yield part.variable
            case Exists() | ForAll():
                yield from part.variables
            case Box():
                yield from (referent.item for referent in part.referents)


def renamer(*terms: Term) -> Callable[[Variable], Variable]:
    """A function that renames a variable apart from the terms, and from its earlier results."""
    taken: set[str] = set()
    numbers = count(1)

    def rename(variable: Variable) -> Variable:
        if not taken:  # most renamers are never called
            taken.update(each.name for term in terms for each in variables(term))
            taken.update(each.name for term in terms for each in constants(term))
        stem = variable.name.rstrip("0123456789")
        while (name := f"{stem}{next(numbers)}") in taken:
            pass
        return replace(variable, name=name)

    return rename


def substitute(term: Term, mapping: Mapping[Term, Term]) -> Term:
    """Replace free variables and constants, all at once, renaming binders that would capture."""
    if not any(part in mapping for part in subterms(term) if isinstance(part, _LEAVES)):
        return term
    present = (*free_variables(term), *constants(term))
    values = [mapping[leaf] for leaf in present if leaf in mapping]
    if not values:
        return term
    at_risk: set[Variable] = set()
    for value in values:
        # Put on the left of a merge or an implication, a box could itself capture.
        at_risk.update(
            variables(value) if isinstance(value, Box | Merge) else free_variables(value)
        )
    if not at_risk:
        return rebind(term, lambda variable: variable, lambda leaf: mapping.get(leaf, leaf))
    rename = renamer(term, *values)
    return rebind(
        term,
        lambda variable: rename(variable) if variable in at_risk else variable,
        lambda leaf: mapping.get(leaf, leaf),
    )


@bounded_depth()
def alpha_equivalent(a: Term, b: Term) -> bool:
    """Whether two terms differ only in bound names, and in how labels and pointers are numbered."""
    if (free := free_variables(a)) != free_variables(b):
        return False
    prefix = "_" * max((len(variable.name) for variable in free), default=0)

    def canonical(term: Term) -> Term:
        numbers = count()
        return _renumber(rebind(term, lambda old: Variable(f"{prefix}{next(numbers)}", old.type)))

    return canonical(a) == canonical(b)


def _renumber(term: Term) -> Term:
    """Number labels and free pointers in the order in which they are met."""
    numbers = count(1)
    free: defaultdict[int, int] = defaultdict(numbers.__next__, {IMPLICATED: IMPLICATED})

    def visit(term: Term, scope: dict[int, int], label: int = 0) -> tuple[Term, dict[int, int]]:
        match term:
            case Box():
                inner = {**scope, term.label: label or next(numbers)}

                def point(pointer: int) -> int:
                    return inner[pointer] if pointer in inner else free[pointer]

                referents = [Pointed(point(old.pointer), old.item) for old in term.referents]
                conditions = [
                    Pointed(point(old.pointer), visit(old.item, inner)[0])
                    for old in term.conditions
                ]
                return Box(inner[term.label], tuple(referents), tuple(conditions)), inner
            case Merge():
                if (written := merged_label(term)) is not None:
                    label = label or next(numbers)
                    scope = {**scope, written: label}
                left, scope = visit(term.left, scope)
                right, scope = visit(term.right, scope, label)
                return Merge(term.kind, left, right), scope
            case Implies():
                antecedent, accessible = visit(term.antecedent, scope)
                return Implies(antecedent, visit(term.consequent, accessible)[0]), scope
        return map_children(term, lambda child: visit(child, scope)[0]), scope

    return visit(term, {})[0]
