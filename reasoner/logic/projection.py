"""From projective DRSs to ordinary ones (Venhuizen, Bos and Brouwer 2013), and on to formulas.

A presupposition that mentions a bound variable is trapped (van der Sandt 1992): it is
accommodated where that variable is bound, together with the referents that it describes.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import count

from reasoner.logic.limits import bounded_depth
from reasoner.logic.substitution import free_variables, rebind, renamer, variables
from reasoner.logic.terms import (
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
    subterms,
)
from reasoner.logic.translation import translate

_NO_LABEL = -1


@bounded_depth()
def project(box: Box) -> Box:
    """Move every referent and condition of a reduced box into the box that it points to.

    Free and implicated material goes to the top, or as near to it as its variables allow.
    """
    return _Projection(box).result


@bounded_depth()
def to_formula(term: Term) -> Term:
    """The first-order translation of a reduced term of type t."""
    if isinstance(term, Apply) and all(isinstance(e, Constant | Variable) for e in children(term)):
        return term
    box = term if isinstance(term, Box) else Box(_NO_LABEL, (), (Pointed(_NO_LABEL, term),))
    return translate(project(box))


@dataclass(eq=False)
class _Site:
    """A place where material can land: a box, or the body of a binder."""

    label: int | None
    depth: int
    referents: list[Variable] = field(default_factory=list)
    conditions: list[_Item] = field(default_factory=list)


_Path = tuple[_Site, ...]
"""The sites that are accessible from a place, outermost first."""


@dataclass(eq=False)
class _Item:
    """A referent or a condition, with the site that it has been given so far."""

    term: Term
    pointer: int | None
    path: _Path
    site: _Site

    def sink_to(self, site: _Site) -> bool:
        """Move down to a site, if that lies between here and where the item was written."""
        if moved := self.site.depth < site.depth and site in self.path:
            self.site = site
        return moved


@dataclass(frozen=True, slots=True)
class _Slot(Term):
    """Stands for a site until its contents are known. `body` is that of a binder."""

    site: _Site
    body: Term | None = None


class _Projection:
    def __init__(self, box: Box) -> None:
        self._binders: dict[Variable, _Item] = {}
        self._referents: list[Variable] = []
        self._conditions: list[tuple[_Item, list[Variable]]] = []
        labels = [part.label for part in subterms(box) if isinstance(part, Box)]
        self._new_labels = count(max(0, *labels) + 1)
        self._used_labels: set[int] = set()

        top = self._collect(_with_unique_binders(box), ())[1][0]
        self._trap()
        for referent in self._referents:
            self._binders[referent].site.referents.append(referent)
        for condition, _ in self._conditions:
            condition.site.conditions.append(condition)
        self.result = self._assemble(top)

    def _collect(self, term: Term, path: _Path) -> tuple[Term, _Path]:
        """Take the boxes out of a term. Also return the path that a consequent would see."""
        match term:
            case Box():
                path = (*path, _Site(term.label, len(path)))
                for referent in term.referents:
                    self._referents.append(referent.item)
                    self._binders[referent.item] = _pointed_item(referent, path)
                for condition in term.conditions:
                    item = _pointed_item(condition, path)
                    item.term = self._collect(condition.item, path)[0]
                    self._conditions.append((item, list(variables(condition.item))))
                return _Slot(path[-1]), path
            case Implies():
                antecedent, inner = self._collect(term.antecedent, path)
                return Implies(antecedent, self._collect(term.consequent, inner)[0]), path
            case Count() | Exists() | ForAll() | Lambda():
                return replace(term, body=self._collect_body(term, path)), path
            case Merge():
                raise ValueError("a term must be reduced before it is projected")
        return map_children(term, lambda child: self._collect(child, path)[0]), path

    def _collect_body(self, binder: Count | Exists | ForAll | Lambda, path: _Path) -> Term:
        if isinstance(binder.body, Box):
            body, inner = self._collect(binder.body, path)
        else:
            inner = (*path, _Site(None, len(path)))
            body = _Slot(inner[-1], self._collect(binder.body, inner)[0])
        bound = binder.variables if isinstance(binder, Exists | ForAll) else (binder.variable,)
        for variable in bound:
            self._binders[variable] = _Item(variable, None, inner, inner[-1])
        return body

    def _trap(self) -> None:
        """Lower conditions to their variables, and referents to their own descriptions."""
        moved = True
        while moved:
            moved = False
            for condition, mentioned in self._conditions:
                for binder in filter(None, map(self._binders.get, mentioned)):
                    moved |= condition.sink_to(binder.site)
                    if binder.pointer == condition.pointer:
                        moved |= binder.sink_to(condition.site)

    def _assemble(self, site: _Site, *body: Term) -> Box:
        label = site.label
        if label is None or label in self._used_labels:
            label = next(self._new_labels)
        self._used_labels.add(label)
        conditions = [*(condition.term for condition in site.conditions), *body]
        return Box(
            label,
            tuple(Pointed(label, referent) for referent in site.referents),
            tuple([Pointed(label, self._fill(condition)) for condition in conditions]),
        )

    def _fill(self, term: Term) -> Term:
        if not isinstance(term, _Slot):
            return map_children(term, self._fill)
        if term.body is None:
            return self._assemble(term.site)
        if term.site.referents or term.site.conditions:
            return self._assemble(term.site, term.body)
        return self._fill(term.body)


def _pointed_item(pointed: Pointed[Term], path: _Path) -> _Item:
    target = next((site for site in reversed(path) if site.label == pointed.pointer), path[0])
    return _Item(pointed.item, pointed.pointer, path, target)


def _with_unique_binders(term: Term) -> Term:
    """Rename each binder that repeats a name, since its scope may be about to grow."""
    # A projected referent does bind what looked free: it is accessible from where it lands.
    projected = {
        referent.item
        for box in subterms(term)
        if isinstance(box, Box)
        for referent in box.referents
        if referent.pointer != box.label
    }
    seen = {variable.name for variable in free_variables(term) - projected}
    rename = renamer(term)

    def unique(variable: Variable) -> Variable:
        if variable.name in seen:
            return rename(variable)
        seen.add(variable.name)
        return variable

    return rebind(term, unique)
