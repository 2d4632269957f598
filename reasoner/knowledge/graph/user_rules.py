"""Users' rules, with their names resolved against a graph, as rules for the engine."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from reasoner import rdf
from reasoner.errors import InputError
from reasoner.evidence import Finding, Severity, Statement
from reasoner.knowledge.graph.turtle import read_term
from reasoner.logic.horn import Clause
from reasoner.logic.terms import Apply, Constant, Term, Variable
from reasoner.logic.types import Function
from reasoner.owl import Rule
from reasoner.owl.datatypes import IllTypedError, value_of
from reasoner.owl.labels import LABELS
from reasoner.owl.rules import CONFLICT
from reasoner.rdf import PREFIXES, RDF, Document, Triple
from reasoner.rdf.terms import local_name

if TYPE_CHECKING:
    from reasoner.formats.rules import RuleFile, WrittenRule

_WORD = re.compile(r"(?!true$|false$)[^\W\d][\w.]*")
_LISTED_NAMESAKES = 5


def compile_rules(
    files: Sequence[RuleFile], documents: Iterable[Document]
) -> tuple[list[Rule], list[Finding]]:
    """The rules whose names are all understood, and a finding for each of the others."""
    names = _Names(files, documents)
    rules: list[Rule] = []
    findings: list[Finding] = []
    for file in files:
        for written in file.rules:
            reason = Statement(written.text, written.text, written.source)
            resolve = partial(names.resolve, file=file)
            try:
                own = [rule_of(each, resolve, reason) for each in written.clauses]
            except InputError as error:
                findings.append(names.refusal(written, error))
            else:
                rules += own
                findings += names.doubts(written, own)
    return rules, findings


def rule_of(
    clause: Clause, resolve: Callable[[Constant], rdf.Term], reason: Statement[Any]
) -> Rule:
    """Restate a clause about classes and properties as one about triples."""

    def term(each: Term) -> rdf.Term:
        assert isinstance(each, Variable | Constant)
        return f"?{each.name}" if isinstance(each, Variable) else resolve(each)

    def pattern(atom: Term) -> Triple:
        assert isinstance(atom, Apply)
        predicate, subject, *others = map(term, (atom.function, *atom.arguments))
        if rdf.is_literal(subject) or rdf.is_literal(predicate):
            raise InputError("a literal can only be the second argument of a property")
        return (subject, predicate, others[0]) if others else (subject, RDF.type, predicate)

    body = tuple(map(pattern, clause.body))
    name = str(reason.source or reason.claim)
    if clause.head:
        return Rule(name, "the rule applies", body, pattern(clause.head), reason)
    culprit = body[0][0]
    who = f"{{{culprit[1:]}}}" if culprit.startswith("?") else local_name(culprit)
    return Rule(name, f"{who} breaks a rule", body, (culprit, CONFLICT, rdf.literal(name)), reason)


class _Names:
    """What the names in rules stand for. The graph is searched only if a rule needs it."""

    def __init__(self, files: Sequence[RuleFile], documents: Iterable[Document]) -> None:
        self._files = files
        self._documents = sorted(documents, key=lambda document: document.file)
        declared = (document.prefixes.items() for document in reversed(self._documents))
        self._prefixes = dict(chain(*declared, PREFIXES.items()))

    def resolve(self, constant: Constant, file: RuleFile) -> rdf.Term:
        name = constant.name
        if _WORD.fullmatch(name):
            return self._only(name, self._find(name))
        term = _parsed(name, {**self._prefixes, **file.prefixes})
        if rdf.is_literal(term) and _is_predicate(constant):
            return self._only(name, self._find(rdf.value(term)))
        if rdf.is_literal(term):
            try:
                value_of(term)
            except IllTypedError as error:
                raise InputError(str(error)) from None
        return term

    def refusal(self, rule: WrittenRule, error: InputError) -> Finding:
        # With no graph, as when a file is validated alone, no name can be expected to resolve.
        severity = Severity.ERROR if self._documents else Severity.WARNING
        message = f"the rule is not applied: {error.message}"
        return Finding.at(rule.source, "rules/bad-name", severity, message, [rule.source])

    def doubts(self, written: WrittenRule, rules: Sequence[Rule]) -> Iterator[Finding]:
        """Warn of a condition that nothing can meet, which is most often a slip."""
        conditions = {pattern for rule in rules for pattern in rule.body if self._documents}
        for message in sorted({doubt for each in conditions for doubt in self._doubts(each)}):
            source = written.source
            yield Finding.at(source, "rules/never-met", Severity.WARNING, message, [source])

    def _doubts(self, condition: Triple) -> Iterator[str]:
        short = partial(rdf.shorten, prefixes=self._prefixes)
        usual = tuple(f"<{namespace}" for namespace in PREFIXES.values())
        for term in filter(rdf.is_iri, condition):
            if term not in self._resources and not term.startswith(usual):
                yield f"{short(term)} is in no source, and no rule concludes it"
        _, p, o = condition
        properties, classes = self._uses
        if p == RDF.type and o in properties - classes:
            yield f"{short(o)} is a property, but has one argument"
        elif p in classes - properties:
            yield f"{short(p)} is a class, but has two arguments"

    def _find(self, name: str) -> set[rdf.Term]:
        """The resources of just this name, or else of its words in any case."""
        found = self._by_words.get(_folded(name), {})
        return {term for term, spellings in found.items() if name in spellings} or set(found)

    def _only(self, name: str, found: set[rdf.Term]) -> rdf.Term:
        if len(found) == 1:
            return min(found)
        if not found:
            raise InputError(
                f"nothing in the graph is called {name}; "
                "a new name needs a prefix, and a variable needs ∀ or ?"
            )
        listed = (rdf.shorten(each, self._prefixes) for each in sorted(found)[:_LISTED_NAMESAKES])
        raise InputError(f"{name} could be any of {', '.join(listed)}")

    @cached_property
    def _resources(self) -> set[rdf.Term]:
        """The IRIs in the graph, and those that rules bring into it."""
        terms = set(chain.from_iterable(chain(*self._documents)))
        for file in self._files:
            heads = (clause.head for rule in file.rules for clause in rule.clauses)
            parts = (x for h in heads if isinstance(h, Apply) for x in (h.function, *h.arguments))
            for name in {each.name for each in parts if isinstance(each, Constant)}:
                with suppress(InputError):
                    terms.add(_parsed(name, {**self._prefixes, **file.prefixes}))
        return set(filter(rdf.is_iri, terms))

    @cached_property
    def _uses(self) -> tuple[set[rdf.Term], set[rdf.Term]]:
        """The properties and the classes that are said of something."""
        type_ = RDF.type
        used = {(p, o if p == type_ else "") for _, p, o in chain(*self._documents)}
        return {p for p, _ in used}, {o for _, o in used}

    @cached_property
    def _by_words(self) -> Mapping[str, Mapping[rdf.Term, set[str]]]:
        labels = (t for t in chain(*self._documents) if t[1] in LABELS and rdf.is_literal(t[2]))
        names = chain(
            ((term, local_name(term)) for term in self._resources),
            ((s, rdf.value(o)) for s, _, o in labels),
        )
        index: dict[str, dict[rdf.Term, set[str]]] = defaultdict(dict)
        for term, name in names:
            index[_folded(name)].setdefault(term, set()).add(name)
        return index


def _is_predicate(constant: Constant) -> bool:
    return isinstance(constant.type, Function)


def _folded(name: str) -> str:
    return "".join(name.replace("_", " ").split()).casefold()


def _parsed(name: str, prefixes: Mapping[str, str]) -> rdf.Term:
    term = read_term(name, prefixes)
    if term is None or rdf.is_blank(term):
        raise InputError(f"{name} is not an IRI, a literal or a name with a known prefix")
    return term
