"""Which axioms, and which kinds of triple, bear on some classes and properties.

Axioms that cannot matter are dropped first, as in a locality module (Cuenca Grau, Horrocks,
Kazakov and Sattler 2008). The rest are searched from the question, forwards from what it supposes
and backwards from what it wants, noting from which end each property is followed, as magic sets
do (Beeri and Ramakrishnan 1991). What the rule engine has derived is not derived again.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from reasoner.knowledge.graph.slices.axioms import (
    Axiom,
    axioms,
    from_rule,
    predicate_of,
    schema_triples,
)
from reasoner.logic.terms import TRUE, Apply, Constant
from reasoner.owl import Rule
from reasoner.owl.mapping import Schema
from reasoner.rdf import OWL, RDF, Document, Term, Triple

SUBJECT, OBJECT = 0, 2
SAME = OWL.sameAs

_TYPE = RDF.type
_DEFINING = {OWL.equivalentClass, OWL.intersectionOf}
_Index = Mapping[Term, Sequence[Axiom]]


class Need(NamedTuple):
    """The triples of a class or property that have a known individual at one end, or else all."""

    predicate: Term
    is_class: bool
    end: int | None


class _Supposition(NamedTuple):
    """That a class or property has a new member, which may be far from any known individual."""

    predicate: Term
    is_anywhere: bool = False


class Theory:
    """All the axioms of a graph."""

    def __init__(
        self, documents: Sequence[Document], facts: Iterable[Triple], rules: Iterable[Rule]
    ) -> None:
        stated = schema_triples(chain(*documents))
        first_order = (r for r in rules if "?" not in {predicate_of(t)[0] for t in _atoms(r)})
        found = [*axioms(stated), *map(from_rule, first_order)]
        self.axioms = [each for each in found if not _limits_the_universe(each)]
        self.populated = {o if p == _TYPE else p for _, p, o in chain(facts, *documents)}
        """The classes and properties that are said of something, and the axioms' individuals."""
        self.populated.update(*(each.individuals for each in self.axioms))
        self.listed_apart: dict[Term, list[tuple[Triple, Triple]]] = defaultdict(list)
        """Each owl:AllDifferent that lists an individual, with the triple that lists it."""
        schema = Schema(stated)
        for s, p, o in sorted(stated):
            is_list = p == _TYPE and o == OWL.AllDifferent
            if members := is_list and schema.only(s, OWL.members, OWL.distinctMembers):
                for cell in schema.cells(members[2]) or ():
                    self.listed_apart[cell.item].append((members, cell.first))


class Demand:
    """The axioms that a search has reached so far, and the triples that they need."""

    def __init__(
        self,
        candidates: Sequence[Axiom],
        populated: Collection[Term],
        named: Collection[Term],
        goals: Collection[Term],
    ) -> None:
        """The question may speak of the `named` predicates. New facts about `goals` matter."""
        given = {*populated, *named}
        usable = possible(candidates, given)
        while blocked := _blocked(usable, given, named):
            usable = possible([each for each in usable if each not in blocked], given)
        self._by_body = _index(usable, lambda axiom: axiom.body)
        self._by_head = _index(usable, lambda axiom: axiom.heads)
        self._useful = self._leading_to(goals, usable)
        self._open = self._led_to([each for each in usable if not each.is_applied])
        equating = {predicate_of(atom) for a in self._by_head.get(SAME, ()) for atom in a.body}
        self._equating = _spread(equating, self._by_head, lambda axiom: axiom.body)
        self._wanted: set[Need] = set()
        self._supposed: set[_Supposition] = set()
        self._pending: list[Need | _Supposition] = []
        self.axioms: dict[Axiom, None] = {}
        self.needs: set[Need] = set()
        self.joined: set[Term] = set()
        """The predicates whose triples some axiom needs."""

    @property
    def merges(self) -> bool:
        """Whether two individuals could turn out to be one."""
        return any(each.predicate == SAME for each in self._supposed)

    @property
    def counts(self) -> bool:
        """Whether it matters which individuals differ."""
        return self.merges or any(each.predicate == SAME for each in self._wanted)

    def is_moved_by(self, need: Need) -> bool:
        """Whether a new fact of some kind could lead to anything that matters."""
        return any(each in self._useful for each in self._by_body.get(need.predicate, ()))

    def enumerations(self) -> Iterator[Axiom]:
        """The axioms by which something is one of some named individuals."""
        equating = self._by_head.get(SAME, ())
        return (a for a in equating if any(p == SAME and o[0] != "?" for _, p, o in a.heads))

    def extend(
        self,
        supposed: Iterable[Term] = (),
        wanted: Iterable[Need] = (),
        applied: Iterable[Axiom] = (),
    ) -> None:
        self.needs.update(wanted := list(wanted))
        self._pending += [*map(_Supposition, sorted(supposed)), *wanted]
        for axiom in applied:
            self._use(axiom, None, {"?x"}, is_forward=True)
        while self._pending:
            if isinstance(item := self._pending.pop(), Need):
                self._want(item)
            else:
                self._suppose(item)

    def _suppose(self, supposition: _Supposition) -> None:
        if supposition in self._supposed:
            return
        self._supposed.add(supposition)
        predicate, is_anywhere = supposition
        for axiom in self._by_body.get(predicate, ()) if predicate != SAME else ():
            for atom in axiom.body if axiom in self._useful else ():
                if predicate_of(atom) == predicate:
                    self._use(
                        axiom, atom, set() if is_anywhere else set(atom[::2]), is_forward=True
                    )

    def _want(self, need: Need) -> None:
        if need in self._wanted:
            return
        self._wanted.add(need)
        for axiom in self._by_head.get(need.predicate, ()):
            if axiom.is_applied and self._open.isdisjoint(map(predicate_of, axiom.body)):
                continue
            for atom in axiom.heads:
                if predicate_of(atom) == need.predicate:
                    known = set() if need.end is None else {atom[need.end]}
                    self._use(axiom, atom, known, is_forward=False)

    def _use(self, axiom: Axiom, entry: Triple | None, known: set[Term], is_forward: bool) -> None:
        """Take in an axiom that was reached by one atom, some of whose terms are known."""
        self.axioms[axiom] = None
        others = [each for each in axiom.body if not (is_forward and each == entry)]
        needs = [*_sideways(others, axiom.heads, known)]
        if any(p == SAME for _, p, _ in axiom.heads):
            # Either of two things that may be one can be the thing that was asked about.
            needs += [
                n._replace(end=end) for n in needs if _is_link(n) for end in (SUBJECT, OBJECT)
            ]
        if is_forward or not (axiom.is_applied and len(others) == 1):
            self.needs.update(needs)
            self.joined.update(each.predicate for each in needs)
        self._pending += (each for each in needs if each.predicate != SAME or not axiom.is_applied)
        results = {predicate_of(each) for each in axiom.heads if is_forward or each != entry}
        # Whatever else a definite axiom gives is found from the other side, if it is wanted.
        if axiom.is_definite and not is_forward:
            results &= self._equating
        is_anywhere = not known and not (axiom.required and others)
        self._pending += (_Supposition(each, is_anywhere) for each in sorted(results))

    def _leading_to(self, goals: Collection[Term], usable: Sequence[Axiom]) -> set[Axiom]:
        found = {each for each in usable if each.can_be_broken}
        start = {*goals, *(predicate_of(atom) for each in found for atom in each.body)}
        reached = _spread(start, self._by_head, lambda axiom: axiom.body)
        return found.union(*(self._by_head.get(each, ()) for each in reached))

    def _led_to(self, unapplied: Sequence[Axiom]) -> set[Term]:
        start = {predicate_of(atom) for each in unapplied for atom in each.heads}
        return _spread(start - {SAME}, self._by_body, lambda axiom: axiom.heads)


def _atoms(rule: Rule) -> tuple[Triple, ...]:
    return *rule.body, rule.head


def _limits_the_universe(axiom: Axiom) -> bool:
    """English speaks of groups and times too, and literals are individuals to the prover."""
    return axiom.condition == TRUE and any(p == SAME and s == "?x" for s, p, _ in axiom.heads)


def _index(found: Iterable[Axiom], atoms: Callable[[Axiom], Iterable[Triple]]) -> _Index:
    index = defaultdict(list)
    for axiom in found:
        for predicate in dict.fromkeys(map(predicate_of, atoms(axiom))):
            index[predicate].append(axiom)
    return index


def _spread(
    start: set[Term], index: _Index, atoms: Callable[[Axiom], Iterable[Triple]]
) -> set[Term]:
    reached, pending = set(start), list(start)
    while pending:
        for axiom in index.get(pending.pop(), ()):
            pending += (new := set(map(predicate_of, atoms(axiom))) - reached)
            reached |= new
    return reached


def possible(found: Sequence[Axiom], given: Collection[Term]) -> list[Axiom]:
    """Leave out the axioms that hold anyway if all that need have no members has none."""
    waiting: dict[Term, list[Axiom]] = defaultdict(list)
    pending, kept, populated = list(found), set(), set(given)
    while pending:
        axiom = pending.pop()
        if missing := axiom.required - populated:
            waiting[min(missing)].append(axiom)
            continue
        kept.add(axiom)
        populated |= axiom.offered
        for term in axiom.offered:
            pending += waiting.pop(term, ())
    return [each for each in found if each in kept]


def _blocked(
    found: Sequence[Axiom], given: Collection[Term], named: Collection[Term]
) -> set[Axiom]:
    """The axioms about a class that nothing else reads, or that nothing else fills.

    The other half of the class's own definition does not count.
    """
    readers = _index(found, lambda axiom: axiom.body)
    fillers = _index(found, lambda axiom: axiom.heads)

    def is_alone(axiom: Axiom, others: Sequence[Axiom]) -> bool:
        is_definition = bool(axiom.triples) and axiom.triples[0][1] in _DEFINING
        return all(is_definition and each.triples is axiom.triples for each in others)

    def is_blocked(axiom: Axiom) -> bool:
        match axiom.condition:
            case Apply(Constant(name), (_,)) if name not in given:
                if is_alone(axiom, fillers.get(name, ())):
                    return True
        match axiom.conclusion:
            case Apply(Constant(name)) if name not in named and axiom.heads:
                return is_alone(axiom, readers.get(name, ()))
        return False

    return set(filter(is_blocked, found))


def _sideways(atoms: Sequence[Triple], heads: Sequence[Triple], known: set[Term]) -> Iterator[Need]:
    """Follow each atom from an end that is known, after which its other end is known too."""
    known = {each for each in known if each[0] == "?"}
    left = [*atoms, *(each for each in heads if each not in atoms)]
    while left:
        ways = ((atom, end) for end in (SUBJECT, OBJECT) for atom in left if atom[end] in known)
        atom, end = next(ways, (left[0], None))
        left.remove(atom)
        if end is not None:
            known.update(each for each in atom[::2] if each[0] == "?")
        if atom in atoms:
            is_ground = "?" not in (atom[0][0], atom[2][0])
            yield Need(predicate_of(atom), atom[1] == _TYPE, SUBJECT if is_ground else end)


def _is_link(need: Need) -> bool:
    return need.end is not None and not need.is_class
