"""Graphs to passages."""

from __future__ import annotations

import json
import re
from bisect import bisect_left
from itertools import pairwise

from reasoner.errors import InputError, LimitError
from reasoner.evidence import Finding, Severity
from reasoner.formats.decoding import decode
from reasoner.formats.ucca.mrp import fields, supplement
from reasoner.formats.ucca.mrp.fields import Fields, ShapeError, Span, get, items, without
from reasoner.formats.ucca.tokens import default_attributes, is_punctuation
from reasoner.ucca import Category, Passage, Unit
from reasoner.ucca.nodes import PUNCTUATION, PUNCTUATION_UNIT

_BLANK = re.compile(r"\s*")
_UNBROKEN = re.compile(r"\S+")


def loads(data: bytes, file: str) -> list[Passage]:
    """Read every graph. One that has been laid out over several lines is read too."""
    text, decoder = decode(data, file), json.JSONDecoder()
    passages: list[Passage] = []
    line, start, end = 1, 0, 0
    while (blank := _BLANK.match(text, end)) and blank.end() < len(text):
        line, start = line + text.count("\n", start, blank.end()), blank.end()
        try:
            graph, end = decoder.raw_decode(text, start)
            passages.append(read(graph, file, line))
        except json.JSONDecodeError as error:
            raise _locate(error, text, file, line) from None
        except (ShapeError, ValueError) as error:
            raise InputError(f"not a UCCA graph in MRP: {error}", file=file, line=line) from None
        except RecursionError:
            raise LimitError("the JSON is nested too deeply", file=file, line=line) from None
    return passages


def read(graph: object, file: str, line: int | None) -> Passage:
    if not isinstance(graph, dict) or "id" not in graph:
        raise ShapeError('each line must be an object with an "id"')
    if (framework := get(graph, "framework", str, "ucca")).lower() != "ucca":
        raise ShapeError(f"its framework is {json.dumps(framework)}")
    return _Reader(graph, Passage(str(graph["id"]), file, line)).read()


def _locate(error: json.JSONDecodeError, text: str, file: str, line: int) -> InputError:
    lines, column = text.split("\n"), error.colno
    if error.lineno > line and lines[line - 1].strip() != "{":  # it was cut short
        message, column = "the line ends too soon", len(lines[line - 1]) + 1
    else:
        message, line = error.msg.lower().removesuffix(" at"), error.lineno
    return InputError(
        f"not JSON: {message}", file=file, line=line, column=column, text=lines[line - 1]
    )


class _Reader:
    def __init__(self, graph: Fields, passage: Passage) -> None:
        self._graph, self._passage = graph, passage
        self._text: str = get(graph, "input", str, "")
        self._supplement: Fields = get(graph, fields.SUPPLEMENT, dict, {})
        self._nodes: dict[int, Fields] = {}
        self._anchors: dict[int, list[Span]] = {}
        self._units: dict[int, Unit] = {}

    def read(self) -> Passage:
        passage, graph = self._passage, self._graph
        for node in items(graph, "nodes"):
            if self._nodes.setdefault(number := get(node, "id", int), node) is not node:
                self._fault("ucca/duplicate-id", f'the id "{number}" is used twice')
        self._anchors = {number: self._spans(node) for number, node in self._nodes.items()}
        self._add_units(self._add_tokens())
        self._add_edges()
        self._classify()
        kept = without(graph, "nodes", "edges", fields.SUPPLEMENT)
        if isinstance(kept["id"], str):
            del kept["id"]
        passage.extra = fields.as_note(kept)
        for part in passage.nodes.values():
            part.line = passage.line
        for edge in passage.edges:
            edge.line = passage.line
        if self._supplement:
            supplement.apply(self._supplement, passage, self._units)
        return passage

    def _spans(self, node: Fields) -> list[Span]:
        spans = []
        for each in items(node, "anchors"):
            try:
                spans.append(fields.span(each, self._text))
            except ShapeError as error:
                self._fault("ucca/bad-anchor", f"in node {node['id']}, {error}")
        return spans

    def _add_tokens(self) -> list[Span]:
        """Unless the tokens are given, each ends at white space or at the end of an anchor."""
        text = self._text
        if "tokens" in self._supplement:
            spans = [fields.span(each, text) for each in items(self._supplement, "tokens")]
        else:
            cuts = {at for spans in self._anchors.values() for span in spans for at in span}
            pieces = pairwise(sorted({0, len(text), *cuts}))
            spans = [word.span() for piece in pieces for word in _UNBROKEN.finditer(text, *piece)]
        for start, end in spans:
            token = self._passage.add_token(text[start:end])
            token.attributes = default_attributes(token)
        return spans

    def _add_units(self, spans: list[Span]) -> None:
        """The top comes first, since other tools take unit 1.1 for the root."""
        passage, tops = self._passage, items(self._graph, "tops", int)
        for top in tops:
            if top not in self._nodes:
                self._fault("ucca/dangling-id", f'no node has the top\'s id "{top}"')
        for number in dict.fromkeys([*filter(self._nodes.__contains__, tops), *self._nodes]):
            node, covered = self._nodes[number], set[int]()
            for start, end in (anchors := self._anchors[number]):
                at = bisect_left(spans, (start, start))
                while at < len(spans) and spans[at][1] <= end:
                    covered.add(at)
                    at += 1
            tokens = [passage.tokens[at] for at in sorted(covered)]
            is_implicit = fields.is_flagged(node, "implicit")
            self._units[number] = unit = passage.add_unit(
                None, tokens=tokens, is_implicit=is_implicit
            )
            is_usual = bool(anchors) and anchors == [spans[at] for at in sorted(covered)]
            unit.extra = fields.as_note(without(node, "anchors") if is_usual else node)

    def _add_edges(self) -> None:
        """Parallel edges are one edge with several labels."""
        groups: dict[tuple[int, int, bool], list[Fields]] = {}
        for each in items(self._graph, "edges"):
            ends = get(each, "source", int), get(each, "target", int)
            groups.setdefault((*ends, fields.is_flagged(each, "remote")), []).append(each)
        for (source, target, is_remote), group in groups.items():
            if missing := [end for end in (source, target) if end not in self._units]:
                self._fault("ucca/dangling-id", f'no node has the id "{missing[0]}"')
                continue
            labels = (get(each, "label", str) for each in group)
            parent, child = self._units[source], self._units[target]
            edge = self._passage.add_edge(parent, child, *labels, is_remote=is_remote)
            rests = [without(each, "source", "target", "label") for each in group]
            if any(rest != fields.flag("attributes", "remote", is_remote) for rest in rests):
                edge.extra = fields.as_note({"edges": rests})

    def _classify(self) -> None:
        """Tell implicit units and punctuation, which a graph need not mark."""
        is_anchored = any(token.incoming for token in self._passage.tokens)
        for unit in self._units.values():
            unit.is_implicit |= is_anchored and bool(unit.incoming) and not unit.outgoing
            if any(edge.has(Category.PUNCTUATION) for edge in unit.incoming):
                unit.kind = PUNCTUATION_UNIT
        for token in filter(is_punctuation, self._passage.tokens):
            token.kind = PUNCTUATION

    def _fault(self, code: str, message: str) -> None:
        passage = self._passage
        passage.faults.append(Finding(code, Severity.ERROR, message, passage.file, passage.line))
