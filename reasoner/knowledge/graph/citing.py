"""Statements that stand for triples, and whose proofs are looked up only if they are cited.

Finding a triple's line or derivation takes milliseconds, and few of a slice's triples are needed.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, TypeVar

from reasoner.evidence import Source, Standing, Statement
from reasoner.owl import Closure
from reasoner.rdf import RDF, Term, Triple, is_blank

_Content = TypeVar("_Content")


@dataclass(frozen=True, slots=True)
class _Reference:
    closure: Closure
    triples: tuple[Triple, ...]
    claim: str | None


def deferred(
    content: _Content, closure: Closure, *triples: Triple, claim: str | None = None
) -> Statement[_Content]:
    """Restate triples of a closure in another form. `claim` replaces the words of the first."""
    reference = Statement(_Reference(closure, triples, claim), "", standing=Standing.DERIVED)
    return Statement(content, " ".join(triples[0]), premises=(reference,))


def is_deferred(statement: Statement[Any]) -> bool:
    return bool(statement.premises) and isinstance(statement.premises[0].content, _Reference)


def renamed(statement: Statement[_Content], old: Term, new: Term) -> Statement[_Content]:
    """Make a deferred statement cite the triples that have one resource in place of another."""
    if not is_deferred(statement):
        return statement
    reference: _Reference = statement.premises[0].content
    triples = ((new if s == old else s, p, new if o == old else o) for s, p, o in reference.triples)
    return deferred(statement.content, reference.closure, *triples)


def worded(statement: Statement[_Content]) -> Statement[_Content]:
    """Give a deferred statement its words and line, for a reasoner that quotes them."""
    if not is_deferred(statement):
        return statement
    proof = _proofs(statement)[0]
    return replace(statement, claim=proof.claim, source=proof.source)


def grounds(statement: Statement[Any]) -> list[Statement[Any]]:
    """The proofs of all the triples that a statement restates, or else its own."""
    return _proofs(statement) if is_deferred(statement) else [resolve(statement)]


def sources(statement: Statement[Any]) -> list[Source]:
    """The lines that a statement rests on."""
    if not is_deferred(statement):
        return [each.source for each in resolve(statement).support() if each.source]
    reference: _Reference = statement.premises[0].content
    return [each for triple in reference.triples for each in reference.closure.sources(triple)]


def resolve(conclusion: Statement[Any]) -> Statement[Any]:
    """Put the closure's own proofs in place of the deferred statements in a proof."""
    if not conclusion.premises:
        return conclusion
    done: dict[Statement[Any], list[Statement[Any]]] = {}
    stack = [conclusion]
    while stack:
        if is_deferred(step := stack[-1]):
            done[stack.pop()] = _proofs(step)
        elif waiting := [premise for premise in step.premises if premise not in done]:
            stack += waiting
        else:
            premises = tuple(each for premise in step.premises for each in done[premise])
            done[stack.pop()] = [replace(step, premises=_without_cells(premises))]
    return done[conclusion][0]


def _without_cells(premises: tuple[Statement[Any], ...]) -> tuple[Statement[Any], ...]:
    """An axiom's words spell out its list, so a cell is cited only for the sake of its line."""
    cells = {*filter(_is_cell, premises)}
    if not cells:
        return premises
    first: dict[tuple[str, int | None], Statement[Any]] = {}
    # Other premises go first, then a cell's item, then its link to the next.
    for each in sorted(premises, key=lambda each: each.content[1] if each in cells else ""):
        if each.source:
            first.setdefault((each.source.file, each.source.line), each)
    spare = cells - {*first.values()}
    return tuple(each for each in premises if each not in spare)


def _is_cell(statement: Statement[Any]) -> bool:
    match statement.content:
        case (str(cell), RDF.first | RDF.rest, _):
            return is_blank(cell) and statement.source is not None
    return False


def _proofs(statement: Statement[Any]) -> list[Statement[Any]]:
    reference: _Reference = statement.premises[0].content
    proofs = map(reference.closure.explain, reference.triples)
    kept: list[Statement[Any]] = []
    for triple, proof in zip(reference.triples, proofs, strict=True):
        # The first triple's words describe its blank nodes, whose own triples only add lines.
        is_part = is_blank(triple[0]) and proof and proof.source in {each.source for each in kept}
        if proof and not (is_part and proof.source):
            kept.append(resolve(proof))
    return [replace(kept[0], claim=reference.claim), *kept[1:]] if reference.claim else kept
