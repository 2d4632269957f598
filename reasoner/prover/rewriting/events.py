"""Doing without quantified events where nothing depends on which event it is.

If "sees" only ever occurs as ∃e. see(e) ∧ subject(e, x) ∧ object(e, y), that is just a relation
between x and y, and models of relations are much easier to find. A model of the relations gives a
model of the events: add one new event for each related tuple.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from reasoner.logic.terms import (
    And,
    Apply,
    Constant,
    Equals,
    Exists,
    ForAll,
    Implies,
    Term,
    Variable,
    conjuncts,
    map_children,
    subterms,
)
from reasoner.logic.types import ENTITY, EVENT, TRUTH, function_type
from reasoner.prover.formulas import is_event

_Frame = tuple[Constant, ...]
_Participants = dict[Term, dict[Constant, list[tuple[Term, ...]]]]
_PROPERTY, _ROLE = function_type(EVENT, TRUTH), function_type(EVENT, ENTITY, TRUTH)


def as_relations(formulas: Sequence[Term]) -> tuple[Sequence[Term], list[Term]]:
    """Rewrite formulas, and give the axioms that relate named events to the new relations.

    Any subset is satisfiable just if it was. If that cannot be ensured, nothing is changed.
    """
    frames: dict[_Frame, Constant] = {}

    def rewrite(term: Term) -> Term:
        if not (atoms := _event_atoms(term)):
            return map_children(term, rewrite)
        participants = [each for arguments in atoms.values() for each in arguments]
        name = "∃ " + " ".join(repr(predicate.name) for predicate in atoms)
        relation = Constant(name, function_type(*[ENTITY] * len(participants), TRUTH))
        return frames.setdefault(tuple(atoms), relation)(*participants)

    rewritten = list(map(rewrite, formulas))
    parts = [part for formula in rewritten for part in subterms(formula)]
    uses = Counter(predicate for frame in frames for predicate in frame)
    each_has_its_own_verb = all(any(uses[each] == 1 for each in frame) for frame in frames)
    if not each_has_its_own_verb or any(isinstance(p, Variable) and is_event(p) for p in parts):
        return formulas, []
    named = _named_events(parts)
    axioms = (_axioms(frame, relation, named) for frame, relation in frames.items())
    return rewritten, [axiom for each in axioms for axiom in each]


def _event_atoms(term: Term) -> dict[Constant, list[Term]] | None:
    """What a formula says of the one event that it says exists, if it says nothing else."""
    if not isinstance(term, Exists) or len(term.variables) != 1:
        return None
    atoms = {}
    for atom in conjuncts(term.body):
        match atom:
            case Apply(Constant() as predicate, (event, *others)) if (
                (event,) == term.variables
                and predicate.type in (_PROPERTY, _ROLE)
                and predicate not in atoms
                and all(isinstance(x, Constant | Variable) and not is_event(x) for x in others)
            ):
                atoms[predicate] = others
            case _:
                return None
    return dict(sorted(atoms.items(), key=lambda item: item[0].name))


def _named_events(parts: Sequence[Term]) -> _Participants | None:
    """Who takes each role in each event. None if that cannot be read off the formulas."""
    named: _Participants = defaultdict(lambda: defaultdict(list))
    for part in parts:
        match part:
            case Equals(left, right) if is_event(left) or is_event(right):
                return None
            case Apply(Constant(type=kind) as role, arguments) if kind in (_PROPERTY, _ROLE):
                if not all(isinstance(each, Constant) for each in arguments):
                    return None
                if arguments not in (known := named[arguments[0]][role]):
                    known.append(arguments)
    return named


def _axioms(frame: _Frame, relation: Constant, named: _Participants | None) -> Iterator[Term]:
    """An event of this kind relates its participants. Z3 does far better with ground instances."""
    if named is None:
        yield _general_axiom(frame, relation)
        return
    for roles in named.values():
        for chosen in product(*(roles[each] for each in frame)):
            participants = [each for _, *others in chosen for each in others]
            yield Implies(And(tuple(map(Apply, frame, chosen))), relation(*participants))


def _general_axiom(frame: _Frame, relation: Constant) -> Term:
    event = Variable("e", EVENT)
    roles = {each: Variable(f"x{i}") for i, each in enumerate(frame) if each.type == _ROLE}
    atoms = tuple(each(event, roles[each]) if each in roles else each(event) for each in frame)
    return ForAll((event, *roles.values()), Implies(And(atoms), relation(*roles.values())))
