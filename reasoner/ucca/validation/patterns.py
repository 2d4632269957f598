"""The restrictions on the labels of a unit's children, which the table states as patterns."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from reasoner.evidence import Severity
from reasoner.ucca.nodes import FOUNDATIONAL_LAYER, ORDINARY_UNIT, Edge, Node, Token, Unit
from reasoner.ucca.restrictions import RESTRICTIONS, Pattern, Profile, Restriction
from reasoner.ucca.validation.report import Report, role
from reasoner.ucca.validation.structure import CATEGORIES, Structure

_Labels: TypeAlias = tuple[str, ...]
_Children: TypeAlias = tuple[tuple[_Labels, bool], ...]
"""Each child's labels, and whether it is remote."""

_PATTERNS = [(rule, rule.pattern) for rule in RESTRICTIONS.values() if rule.pattern]
_INHERITED = frozenset(label for _, pattern in _PATTERNS for label in pattern.below)


class _Match(NamedTuple):
    rule: Restriction
    pattern: Pattern
    culprits: list[int]
    others: list[int]
    """The children that they may not stand beside."""


def check_labels(structure: Structure, report: Report) -> None:
    blamed = structure.blamed
    # For each unit, the edge above it that a `below` condition asks about.
    inherited: dict[Node, Edge] = {}
    for unit in structure.units:
        if unit.kind != ORDINARY_UNIT:
            continue
        edges = unit.outgoing
        if len(edges) == 1 and isinstance(edges[0].child, Token) and unit is not structure.root:
            continue  # half of all units are one word, in which no pattern finds fault
        if blamed:
            edges = [edge for edge in edges if edge not in blamed]
        is_whole = report.is_whole and len(edges) == len(unit.outgoing)
        above = inherited.get(unit)
        own: _Labels = ("root",) if unit is structure.root else ()
        for edge in unit.incoming:
            if edge not in blamed and edge.parent.layer == FOUNDATIONAL_LAYER:
                own += edge.labels
        children = tuple([(each.labels, each.is_remote) for each in edges])
        below = above.labels if above else ()
        for match in _matches(report.profile, own, below, children, is_whole):
            culprits = [edges[index] for index in match.culprits]
            if words := match.pattern.words:
                culprits = [each for each in culprits if _word(each.child) in words]
            if culprits:
                others = [edges[index] for index in match.others]
                what = _describe(report, unit, match.pattern, culprits, others, above)
                report.add(match.rule.code, culprits[0], what)
                if match.rule.severity is Severity.ERROR:
                    blamed.update(culprits)
        for each in edges:
            if each not in blamed:
                if not _INHERITED.isdisjoint(each.labels):
                    inherited[each.child] = each
                elif above and not each.is_remote:
                    inherited[each.child] = above


@lru_cache(maxsize=4096)
def _matches(
    profile: Profile | None, own: _Labels, below: _Labels, children: _Children, is_whole: bool
) -> list[_Match]:
    """Only labels are looked at, and a corpus has few arrangements of them, so this is cached."""
    parts = [
        (index, label)
        for index, (labels, _) in enumerate(children)
        for label in labels
        if label in CATEGORIES
    ]
    found = []
    for rule, pattern in _PATTERNS:
        if (
            not rule.holds_in(profile)
            or (pattern.under and pattern.under.isdisjoint(own))
            or (pattern.below and pattern.below.isdisjoint(below))
            or (pattern.without and (not is_whole or any(p[1] in pattern.without for p in parts)))
        ):
            continue
        culprits = [*_fitting(pattern, parts, children)]
        others = [part for part in parts if part[1] in pattern.beside]
        if pattern.beside and pattern.beside == pattern.child:
            culprits, others = culprits[1:], others[:1]
        elif pattern.beside and len(others) < len(culprits) and rule.severity is Severity.ERROR:
            culprits, others = others, culprits
        if culprits and (others or not pattern.beside):
            indexes = dict.fromkeys(index for index, _ in culprits)
            rest = dict.fromkeys(index for index, _ in others if index not in indexes)
            found.append(_Match(rule, pattern, [*indexes], [*rest]))
            if rule.severity is Severity.ERROR:
                # A child with the wrong label may be the very one that is missing.
                parts, is_whole = [part for part in parts if part[0] not in indexes], False
    return found


def _fitting(
    pattern: Pattern, parts: list[tuple[int, str]], children: _Children
) -> Iterator[tuple[int, str]]:
    for index, label in parts:
        fits = label in pattern.child if pattern.child else label not in pattern.child_not
        if fits and (children[index][1] or not pattern.remote):
            yield index, label


def _word(node: Node) -> str | None:
    """The text of a unit that holds one token and nothing else."""
    if isinstance(node, Unit) and len(node.outgoing) == 1:
        token = node.outgoing[0].child
        return token.text.lower() if isinstance(token, Token) else None
    return None


def _describe(
    report: Report,
    unit: Unit,
    pattern: Pattern,
    culprits: list[Edge],
    others: list[Edge],
    above: Edge | None,
) -> str:
    name = report.name(unit)
    if "root" in pattern.under:
        name = "the root"
    elif roles := [edge for edge in unit.incoming if edge.has(*pattern.under)]:
        name = f"{role(roles[0])} {name}"
    what = f"{name} has {report.parts(culprits)}"
    if others:
        return f"{what} beside {report.parts(others)}"
    if pattern.without:
        return f"{what} but no {' or '.join(sorted(pattern.without))}"
    return f"{what} within {report.parts([above])}" if pattern.below and above else what
