"""The standard UCCA score (Hershcovich et al., SemEval-2019 Task 1): edges matched by span."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import zip_longest
from typing import TypeAlias

from reasoner.errors import InputError
from reasoner.evidence import Source
from reasoner.measures import Tally
from reasoner.ucca.categories import Category
from reasoner.ucca.nodes import Edge, Node, Unit
from reasoner.ucca.passage import Passage
from reasoner.ucca.scoring.draft import Draft
from reasoner.ucca.scoring.normalisation import first_label, normalise

KINDS = ("primary", "remote", "implicit")
_UNSCORED = (
    Category.PUNCTUATION,
    Category.TERMINAL,
    Category.LINK_RELATION,
    Category.LINK_ARGUMENT,
)
_QUOTED_WORDS = 24

_Span: TypeAlias = tuple[tuple[int, int], ...]
"""Runs of token positions, each from its start up to its stop."""


class EdgeTally(Tally):
    """By UCCA's convention, a ratio with nothing to count is 1."""

    @property
    def precision(self) -> float:
        return super().precision if self.proposed else 1.0

    @property
    def recall(self) -> float:
        return super().recall if self.wanted else 1.0


@dataclass(frozen=True)
class Mismatch:
    """A span with no label in common. A side that lacks the span has no labels and no source."""

    kind: str
    words: str
    gold_labels: tuple[str, ...]
    system_labels: tuple[str, ...]
    gold: Source | None
    system: Source | None


@dataclass
class Score:
    """Tallies by kind of edge: "primary", "remote" or "implicit". `+=` gives the micro-average."""

    labelled: dict[str, EdgeTally] = field(
        default_factory=lambda: dict.fromkeys(KINDS, EdgeTally())
    )
    unlabelled: dict[str, EdgeTally] = field(
        default_factory=lambda: dict.fromkeys(KINDS, EdgeTally())
    )
    by_category: dict[tuple[str, str], EdgeTally] = field(default_factory=dict)
    """Under a kind and a label."""
    mismatches: list[Mismatch] = field(default_factory=list)

    def __iadd__(self, other: Score) -> Score:
        for kind in KINDS:
            self.labelled[kind] += other.labelled[kind]
            self.unlabelled[kind] += other.unlabelled[kind]
        for key, tally in other.by_category.items():
            self.by_category[key] = self.by_category.get(key, EdgeTally()) + tally
        self.mismatches += other.mismatches
        return self

    @property
    def measures(self) -> dict[str, Tally]:
        """Every tally, under a name such as "remote", "remote-unlabelled" or "remote-A"."""
        categories = sorted(self.by_category, key=lambda key: (KINDS.index(key[0]), key[1]))
        return {
            **self.labelled,
            **{f"{kind}-unlabelled": tally for kind, tally in self.unlabelled.items()},
            **{"-".join(key): self.by_category[key] for key in categories},
        }


def score(gold: Passage | None, system: Passage | None) -> Score:
    """Compare two annotations of the same tokens, changing neither. `None` annotates nothing."""
    if gold and system:
        _check_tokens(gold, system)
    passages = [passage or Passage("") for passage in (gold, system)]
    wanted, found = (_Side(passage) for passage in passages)
    for span in wanted.functions.keys() & found.functions.keys():
        for side in (wanted, found):
            side.lift(side.functions[span])
    result = Score()
    for kind, ours, theirs in zip(KINDS, wanted.scored_edges(), found.scored_edges(), strict=True):
        expected, given = _labels(ours), _labels(theirs)
        shared = expected.keys() & given.keys()
        agreed = {span for span in shared if expected[span] & given[span]}
        result.labelled[kind] = EdgeTally(len(agreed), len(given), len(agreed), len(expected))
        result.unlabelled[kind] = EdgeTally(len(shared), len(given), len(shared), len(expected))
        for label in set[str]().union(*expected.values(), *given.values()):
            result.by_category[kind, label] = _tally_of(label, expected, given)
        for span in sorted((expected.keys() | given.keys()) - agreed):
            words = (wanted if span in expected else found).words(span)
            result.mismatches.append(
                Mismatch(
                    kind,
                    words,
                    tuple(sorted(expected.get(span, ()))),
                    tuple(sorted(given.get(span, ()))),
                    wanted.source(ours[span][0], words) if span in ours else None,
                    found.source(theirs[span][0], words) if span in theirs else None,
                )
            )
    return result


class _Side:
    """One of the two annotations, normalised."""

    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._draft = normalise(passage)
        self._roots = self._draft.roots
        spans = _spans(self._draft)
        self.functions = {
            spans[unit]: edge
            for unit in self._draft.units
            if (edge := unit.edge) and first_label(edge) == Category.FUNCTION
        }

    def lift(self, function: Edge) -> None:
        """Where a Function is attached is arbitrary, so one that both sides have is set apart."""
        self._draft.move(function, self._roots[0], Category.FUNCTION)

    def scored_edges(self) -> Iterable[dict[_Span, list[Edge]]]:
        """For each kind in turn, its edges by span."""
        spans = _spans(self._draft)
        primary, remote, implicit = (defaultdict[_Span, list[Edge]](list) for _ in KINDS)
        for edge in (edge for unit in self._draft.units for edge in unit.outgoing):
            if not isinstance(edge.child, Unit) or edge.has(*_UNSCORED):
                continue
            if not edge.child.is_implicit:
                (remote if edge.is_remote else primary)[spans[edge.child]].append(edge)
            elif not edge.is_remote:
                implicit[spans[edge.parent]].append(edge)
        return primary, remote, implicit

    def words(self, span: _Span) -> str:
        """Quote a span with its inner punctuation, and "…" for each gap or a long middle."""
        if not span:
            return ""
        tokens, first, last = self._passage.tokens, span[0][0], span[-1][1]
        half = _QUOTED_WORDS // 2
        shown: Iterable[int | None] = range(first, last)
        if last - first > _QUOTED_WORDS:
            shown = [*range(first, first + half), None, *range(last - half, last)]
        words: list[str] = []
        for at in shown:
            if at is not None and (
                any(start <= at < stop for start, stop in span)
                or (tokens[at].is_punctuation and words[-1] != "…")
            ):
                words.append(tokens[at].text)
            elif words[-1] != "…":
                words.append("…")
        return " ".join(words)

    def source(self, edge: Edge, words: str) -> Source:
        return Source(self._passage.file, edge.line or self._passage.line, edge.column, words)


def _spans(draft: Draft) -> dict[Node, _Span]:
    """The words under each unit, through primary edges."""
    spans: dict[Node, _Span] = {
        token: () if token.is_punctuation else ((at, at + 1),)
        for at, token in enumerate(draft.tokens)
    }
    below: dict[Node, list[Node]] = {
        unit: [edge.child for edge in unit.outgoing if not edge.is_remote] for unit in draft.units
    }
    for node in TopologicalSorter(below).static_order():
        if node not in spans:
            spans[node] = tuple(_joined(run for child in below[node] for run in spans[child]))
    return spans


def _joined(runs: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    current = None
    for run in sorted(runs):
        if current and run[0] <= current[1]:
            current = (current[0], max(current[1], run[1]))
        else:
            if current:
                yield current
            current = run
    if current:
        yield current


def _labels(edges: dict[_Span, list[Edge]]) -> dict[_Span, set[str]]:
    return {
        span: {str(label) for edge in group for label in edge.labels}
        for span, group in edges.items()
    }


def _tally_of(label: str, gold: dict[_Span, set[str]], system: dict[_Span, set[str]]) -> EdgeTally:
    wanted, found = ({span for span in side if label in side[span]} for side in (gold, system))
    correct = len(wanted & found)
    return EdgeTally(correct, len(found), correct, len(wanted))


def _check_tokens(gold: Passage, system: Passage) -> None:
    for at, (wanted, found) in enumerate(zip_longest(gold.tokens, system.tokens), 1):
        if wanted is None or found is None or wanted.text != found.text:
            ours, theirs = (f'"{each.text}"' if each else "missing" for each in (wanted, found))
            raise InputError(
                f"the tokens of passage {system.id} differ: token {at:,} is {theirs} here and"
                f" {ours} in {gold.file}. Only annotations of the same tokens can be scored",
                file=system.file,
                line=(found and found.line) or system.line,
            )
