"""The W3C OWL 2 conformance tests that hold under the RDF-based semantics."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from benchmarks.conformance import peer
from benchmarks.conformance.functional_syntax import to_turtle
from reasoner.formats import rdf
from reasoner.owl import Closure, entails
from reasoner.rdf import OWL, RDF, Document, Term, Triple, is_blank, value
from reasoner.rdf.vocabulary import Namespace

TEST = Namespace("http://www.w3.org/2007/OWL/testOntology#")


class Kind(StrEnum):
    POSITIVE = "PositiveEntailment"
    NEGATIVE = "NegativeEntailment"
    CONSISTENT = "Consistency"
    INCONSISTENT = "Inconsistency"


class Case(NamedTuple):
    name: str
    kind: Kind
    premises: list[Document]
    conclusion: Document | None

    def is_passed_by(self, reasoner: "Reasoner") -> bool:
        proved = reasoner(self.premises, self.conclusion)
        return proved == (self.kind in (Kind.POSITIVE, Kind.INCONSISTENT))


Reasoner = Callable[[Sequence[Document], Document | None], bool]
"""Says whether premises give a conclusion or, if there is none, a contradiction."""

_CONCLUSIONS = {Kind.POSITIVE: "Conclusion", Kind.NEGATIVE: "NonConclusion"}
_UNREADABLE = {"FS2RDF-literals-ar"}  # Our parser refuses the rdf:RDF in its XML literal.


class Suite:
    def __init__(self, corpora: Path) -> None:
        path = corpora / "graphs" / "owl2-tests" / "all.rdf"
        self._about: dict[Term, dict[Term, list[Term]]] = {}
        for s, p, o in rdf.loads(path.read_bytes(), path.name):
            self._about.setdefault(s, {}).setdefault(p, []).append(o)

    def cases(self, *, in_rl: bool = True) -> Iterator[Case]:
        """The tests tagged RL; or else the others, as far as they are given in RDF."""
        for _, test in sorted(self._about.items()):
            if getattr(TEST, "RDF-BASED") not in test.get(TEST.semantics, ()):
                continue
            if (TEST.RL in test.get(TEST.profile, ())) != in_rl:
                continue
            is_translated = in_rl and TEST.fsPremiseOntology in test
            if TEST.rdfXmlPremiseOntology not in test and not is_translated:
                continue
            if (name := value(test[TEST.identifier][0])) in _UNREADABLE:
                continue
            premises = [_read(test, "Premise")]
            if any(p == OWL.imports for _, p, _ in premises[0]):
                imported = test.get(TEST.importedOntology, ())
                premises += [_read(self._about[each], "Input") for each in imported]
            for kind in Kind:
                if getattr(TEST, f"{kind}Test") in test[RDF.type]:
                    role = _CONCLUSIONS.get(kind)
                    yield Case(name, kind, premises, _read(test, role) if role else None)


def _read(test: dict[Term, list[Term]], role: str) -> Document:
    if found := test.get(getattr(TEST, f"rdfXml{role}Ontology")):
        return rdf.loads(value(found[0]).strip().encode(), f"{role}.rdf")
    return Document(to_turtle(value(test[getattr(TEST, f"fs{role}Ontology")][0])), f"{role}.ttl")


def with_entails(premises: Sequence[Document], conclusion: Document | None) -> bool:
    if conclusion is None:
        return not Closure(premises).is_consistent
    return entails(premises, conclusion)


def with_closure(premises: Sequence[Document], conclusion: Document | None) -> bool:
    closure = Closure(premises)
    return not closure.is_consistent or _holds(closure, conclusion)


def with_owlrl(premises: Sequence[Document], conclusion: Document | None) -> bool:
    closure = peer.close(chain(*premises))
    return bool(closure.errors) or _holds(closure.triples, conclusion)


def _holds(closure: Iterable[Triple], conclusion: Document | None) -> bool:
    """Match a conclusion, less its header, in a closure. rdflib judges both engines alike."""
    if conclusion is None:
        return False
    patterns = (
        " ".join(f"?{value(term)}" if is_blank(term) else term for term in triple)
        for triple in conclusion
        if triple[1:] != (RDF.type, OWL.Ontology)
    )
    return bool(peer.to_graph(closure).query(f"ASK {{ {' . '.join(patterns)} }}"))
