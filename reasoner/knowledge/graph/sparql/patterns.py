"""From the text of a query to its algebra.

This reads rdflib's parse tree, since rdflib's own translation loses filters and escapes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import count, pairwise
from typing import Any, TypeAlias

from pyparsing import ParseResults
from rdflib import XSD, BNode, Literal, URIRef, Variable
from rdflib.plugins.sparql import parser
from rdflib.plugins.sparql.parserutils import CompValue

from reasoner.knowledge.graph.sparql.algebra import (
    Alias,
    Bindings,
    Description,
    EachGraph,
    Filter,
    Join,
    Node,
    Pattern,
    Probe,
    Repeat,
    Sample,
    Scope,
    Stay,
    Summary,
    Terms,
    Union,
    Values,
    either,
    is_variable,
    meet,
)
from reasoner.rdf import Term, literal
from reasoner.rdf.canonical import canonical, is_typed

_Tree: TypeAlias = Any

_QUERY = parser.Query.copy().parse_with_tabs()
_LONE_RETURN = re.compile(r"\r(?!\n)")  # it ends a comment for Oxigraph, and not for rdflib
_ABSOLUTE = re.compile(r"[A-Za-z][\w+.-]*:")
_EXISTS = ("Builtin_EXISTS", "Builtin_NOTEXISTS")
_OPERATIONS = ("ConditionalOr", "ConditionalAnd", "Relational", "Additive", "Multiplicative")
_WRAPPERS = frozenset(f"{each}Expression" for each in _OPERATIONS)


def algebra_of(sparql: str, prefixes: Mapping[str, str], *, is_merged: bool = False) -> Node | None:
    """Translate a valid query, or give None in any doubt about what it says.

    `is_merged` says that the default graph is made of named ones, as it is under FROM.

    >>> algebra_of("SELECT * { ?x ^ex:p 01 }", {"ex": "urn:"}).terms
    ('"1"^^<http://www.w3.org/2001/XMLSchema#integer>', '<urn:p>', '?x')
    """
    if _LONE_RETURN.search(sparql):
        return None
    try:
        prologue, query = _QUERY.parse_string(sparql, parse_all=True)
        return _Translator(prologue, prefixes, is_merged or bool(query.datasetClause)).query(query)
    except Exception:  # rdflib raises even the base class for what it cannot read
        return None


class _Translator:
    def __init__(self, prologue: _Tree, prefixes: Mapping[str, str], is_merged: bool) -> None:
        declared = {d.prefix or "": str(d.iri) for d in prologue if d.name == "PrefixDecl"}
        self._prefixes = {**prefixes, **declared}
        self._has_base = any(each.name == "Base" for each in prologue)
        self._numbers = count()
        self._is_merged = is_merged

    def query(self, tree: _Tree) -> Node:
        if tree.name == "DescribeQuery":
            names = tree.var or _variables(tree)
            about = [Description(self._term(each), self._graph(None)) for each in names]
            # What is described may be unbound in some solutions, or there may be none.
            given = [each for each in about if not is_variable(each.term)]
            found = [each for each in about if each not in given]
            return Summary((Probe(self._solutions(tree, None), tuple(found)), *given))
        node = self._solutions(tree, None)
        size = _sample_size(tree)
        return Sample(node, size) if isinstance(node, Pattern) and size is not None else node

    def _solutions(self, tree: _Tree, graph: Term | None) -> Node:
        where = self._group(tree.where, graph) if tree.where else Join(())
        modifiers = [tree.projection, tree.groupby, tree.having, tree.orderby]
        tests = self._tests(modifiers, graph)
        if tree.groupby or any(each.name.startswith("Aggregate_") for each in _nodes(modifiers)):
            conditions = tree.groupby.condition if tree.groupby else ()
            keys = frozenset(each.n3() for each in conditions if isinstance(each, Variable))
            keys -= _assigned(modifiers)
            return Scope(where, keys, keys) if keys and not tests else _summary(where, *tests)
        if tree.valuesClause:
            where = Join((where, self._values(tree.valuesClause)))
        return Probe(where, tests) if tests else where

    def _subquery(self, tree: _Tree, graph: Term | None) -> Node:
        names = [each.var for each in tree.projection or () if each.var]
        exported = frozenset(each.n3() for each in (names if tree.projection else _variables(tree)))
        inner = self._solutions(tree, self._fresh() if graph and is_variable(graph) else graph)
        return Scope(inner, frozenset() if tree.limitoffset else exported, exported)

    def _group(self, tree: _Tree, graph: Term | None) -> Node:
        if tree.name == "SubSelect":
            return self._subquery(tree, graph)
        parts: list[Node] = []
        for part in tree.part or ():
            match part.name:
                case "OptionalGraphPattern" | "MinusGraphPattern":
                    parts = [Probe(_join(parts), (self._group(part.graph, graph),))]
                case "Bind":
                    main = _probed(_join(parts), self._tests(part.expr, graph))
                    parts = [Alias(main, part.var.n3(), self._term(_bare(part.expr)))]
                case "Filter":
                    pass
                case _:
                    parts += self._joined(part, graph)
        node = _join(parts)
        if filters := [part.expr for part in tree.part or () if part.name == "Filter"]:
            allowed = reduce(meet, map(self._allowed, filters))
            node = _probed(Filter(node, allowed), self._tests(filters, graph))
        names = (part.term for part in tree.part or () if part.name == "GraphGraphPattern")
        variable = next((each for each in names if isinstance(each, Variable)), None)
        return EachGraph(node, variable.n3()) if variable else node

    def _joined(self, tree: _Tree, graph: Term | None) -> Iterator[Node]:
        match tree.name:
            case "TriplesBlock":
                for terms in map(list, tree.triples):
                    for s, path, o in zip(terms[::3], terms[1::3], terms[2::3], strict=True):
                        yield self._path(self._term(s), path, self._term(o), graph)
            case "GroupOrUnionGraphPattern":
                first, *others = (self._group(each, graph) for each in tree.graph)
                yield Union((first, *others)) if others else first
            case "GraphGraphPattern":
                yield self._group(tree.graph, self._term(tree.term))
            case "InlineData":
                yield self._values(tree)
            case unknown:
                raise ValueError(unknown)

    def _path(self, start: Term, tree: _Tree, end: Term, graph: Term | None) -> Node:
        match tree.name if isinstance(tree, CompValue) else None:
            case "PathAlternative":
                first, *others = (self._path(start, each, end, graph) for each in tree.part)
                return Union((first, *others)) if others else first
            case "PathSequence":
                stops = pairwise([start, *(self._fresh() for _ in tree.part[1:]), end])
                steps = zip(stops, tree.part, strict=True)
                return _join([self._path(a, each, b, graph) for (a, b), each in steps])
            case "PathEltOrInverse":
                return self._path(end, tree.part, start, graph)
            case "PathElt":
                node = self._path(start, tree.part, end, graph)
                if tree.mod in ("+", "*"):
                    tail, head = self._fresh(), self._fresh()
                    node = Repeat(start, end, self._path(tail, tree.part, head, graph), tail, head)
                stay = Stay(start, end, self._graph(graph))
                return Union((node, stay)) if tree.mod in ("?", "*") else node
            case "PathNegatedPropertySet":
                names = [getattr(each, "name", None) for each in tree.part or [None]]
                ways = {(end, start) if name == "InversePath" else (start, end) for name in names}
                return Union(
                    tuple(self._pattern(a, self._fresh(), b, graph) for a, b in sorted(ways))
                )
        return self._pattern(start, self._term(tree), end, graph)

    def _pattern(self, s: Term, p: Term, o: Term, graph: Term | None) -> Pattern:
        return Pattern((s, p, o, name) if (name := self._graph(graph)) else (s, p, o))

    def _graph(self, graph: Term | None) -> Term | None:
        return graph or (self._fresh() if self._is_merged else None)

    def _values(self, tree: _Tree) -> Values:
        rows = [each if isinstance(each, ParseResults) else [each] for each in tree.value or ()]
        columns = {
            name.n3(): [self._term(row[place]) for row in rows]
            for place, name in enumerate(tree.var or ())
        }
        # A variable that is UNDEF in some row is not bound.
        known = {name: terms for name, terms in columns.items() if not any(map(is_variable, terms))}
        return Values({name: frozenset(terms) for name, terms in known.items()})

    def _tests(self, expression: _Tree, graph: Term | None) -> tuple[Node, ...]:
        """The patterns under EXISTS. Each sees the variables around it, unless it sets them."""
        tests = (each.graph for each in _nodes(expression) if each.name in _EXISTS)
        return tuple(
            Scope(
                self._group(each, graph),
                frozenset(name.n3() for name in _variables(each)) - _assigned(each),
                frozenset(),
            )
            for each in tests
        )

    def _allowed(self, expression: _Tree) -> Bindings:
        """What variables must be for an expression to be true."""
        tree = _bare(expression)
        match tree.name if isinstance(tree, CompValue) else None:
            case "ConditionalAndExpression":
                return reduce(meet, map(self._allowed, [tree.expr, *tree.other]))
            case "ConditionalOrExpression":
                return reduce(either, map(self._allowed, [tree.expr, *tree.other]))
            case "RelationalExpression" if tree.op == "IN":
                options: _Tree = tree.other if isinstance(tree.other, ParseResults) else []
                return self._among(tree.expr, *options)
            case "RelationalExpression" if tree.op == "=":
                return meet(self._among(tree.expr, tree.other), self._among(tree.other, tree.expr))
            case "Builtin_sameTerm":
                return meet(self._among(tree.arg1, tree.arg2), self._among(tree.arg2, tree.arg1))
        return {}

    def _among(self, variable: _Tree, *options: _Tree) -> dict[Term, Terms]:
        name, terms = _bare(variable), [self._term(_bare(each)) for each in options]
        # A typed literal equals others that are not the same term: 1 = 1.0.
        is_exact = not any(is_variable(each) or is_typed(each) for each in terms)
        return {name.n3(): frozenset(terms)} if isinstance(name, Variable) and is_exact else {}

    def _term(self, tree: _Tree) -> Term:
        """What is computed, or is in doubt, becomes a new variable, and so can be anything."""
        match tree:
            case Variable():
                return f"?{tree}"
            case BNode():
                return f"?_:{tree}"
            case URIRef() if _ABSOLUTE.match(tree) and not (self._has_base and "/." in tree):
                return f"<{tree}>"
            case Literal() if tree.datatype in (XSD.integer, XSD.boolean):
                return literal(str(tree), datatype=f"<{tree.datatype}>")
            case CompValue(name="pname"):
                local = (tree.localname or "").replace("\\", "")
                return self._term(URIRef(self._prefixes[tree.prefix or ""] + local))
            case CompValue(name="literal"):
                datatype = self._term(tree.datatype) if tree.datatype else None
                if not (datatype and is_variable(datatype)):
                    term = literal(str(tree.string), datatype=datatype, language=tree.lang)
                    return canonical([term]).get(term, term)
        return self._fresh()

    def _fresh(self) -> Term:
        return f"?#{next(self._numbers)}"


def _join(parts: list[Node]) -> Node:
    flat = [each for part in parts for each in (part.parts if isinstance(part, Join) else [part])]
    return flat[0] if len(flat) == 1 else Join(tuple(flat))


def _probed(main: Node, tests: tuple[Node, ...]) -> Node:
    return Probe(main, tests) if tests else main


def _summary(*parts: Node) -> Node:
    return Scope(Summary(parts), frozenset(), frozenset())


def _sample_size(tree: _Tree) -> int | None:
    """How many solutions a query needs, if it does not mind which."""
    limits = tree.limitoffset
    if tree.orderby or tree.having or tree.modifier or (limits and limits.offset is not None):
        return None
    return 1 if tree.name == "AskQuery" else int(limits.limit) if limits else None


def _bare(tree: _Tree) -> _Tree:
    """Strip from an expression the levels of precedence that have no operator."""
    while isinstance(tree, CompValue) and tree.name in _WRAPPERS and [*tree] == ["expr"]:
        tree = tree.expr
    return tree


def _walk(tree: _Tree, *, into_tests: bool) -> Iterator[_Tree]:
    yield tree
    if isinstance(tree, CompValue):
        tree = [*tree.values()] if into_tests or tree.name not in _EXISTS else []
    if isinstance(tree, list | ParseResults):
        yield from (each for child in tree for each in _walk(child, into_tests=into_tests))


def _nodes(tree: _Tree, *, into_tests: bool = False) -> Iterator[CompValue]:
    return (each for each in _walk(tree, into_tests=into_tests) if isinstance(each, CompValue))


def _variables(tree: _Tree) -> list[Variable]:
    return sorted({each for each in _walk(tree, into_tests=True) if isinstance(each, Variable)})


def _assigned(tree: _Tree) -> set[Term]:
    """The variables that follow an AS."""
    nodes = _nodes(tree, into_tests=True)
    names = (each.var if each.name in ("Bind", "GroupAs") else each.evar for each in nodes)
    return {each.n3() for each in names if each}
