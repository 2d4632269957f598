"""A learnt ontology as Turtle that people can read, and its rules as a `.rules` file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from reasoner.evidence import Source
from reasoner.learning.ontology.classification import UPPER_FILE
from reasoner.learning.ontology.expressions import AND, INVERSE, NOT, ONLY, OR, SOME
from reasoner.learning.ontology.names import LEXINFO, PREPOSITIONS, WORDNET
from reasoner.learning.ontology.translation import Atom, Rule
from reasoner.owl.dl.syntax import Construct, Entity, Node, nodes
from reasoner.rdf import PREFIXES, Term, iri, literal, shorten

BANNER = "# Learnt from definitions by reasoner"
_FIRST_LINE = f"{BANNER}, in format 1."
_CREDIT = "# Senses under wn: are from WordNet 3.0, Copyright 2006 by Princeton University."

_PREDICATES = {
    "SubClassOf": "rdfs:subClassOf",
    "SubObjectPropertyOf": "rdfs:subPropertyOf",
    AND: "owl:intersectionOf",
    OR: "owl:unionOf",
    SOME: "owl:someValuesFrom",
    ONLY: "owl:allValuesFrom",
}
_ANNOTATIONS = ("dcterms:source", "skos:definition", "skos:altLabel", "lexinfo:partOfSpeech")
_IS_CIRCUMSTANCE = "a owl:ObjectProperty ; rdfs:subPropertyOf r:circumstance"
_PLAIN_NAME = re.compile(r"\w*:[A-Za-z][\w-]*", re.ASCII)
"""What the older parsers of the OWL API take."""


@dataclass
class Section:
    """All that is written about one class."""

    class_: Entity
    annotations: list[tuple[str, Term]]
    """Each has a prefixed name for its property."""
    source: Source | str
    """The definition behind the axioms and rules, or else what they are taken from."""
    axioms: list[Construct] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    inferred: list[Construct] = field(default_factory=list)


class Writer:
    def __init__(self, namespace: str) -> None:
        self._namespace = namespace
        self._prefixes: Mapping[str, str] = {
            "": namespace,
            **{name: PREFIXES[name] for name in ("dcterms", "owl", "r", "rdfs", "skos")},
            "lexinfo": LEXINFO,
            "prep": PREPOSITIONS,
            "wn": WORDNET,
        }
        self._blanks = count(1)

    def ontology(self, sections: Sequence[Section]) -> str:
        upper = UPPER_FILE.read_text(encoding="utf-8").rpartition("@prefix")[2].partition("\n")[2]
        used = {
            node
            for section in sections
            for axiom in section.axioms
            for node in nodes(axiom)
            if isinstance(node, Entity)
        }
        used.update(rule.conclusion.predicate for each in sections for rule in each.rules)
        prepositions = sorted(each for each in used if each.term.startswith(f"<{PREPOSITIONS}"))
        blocks = [
            f"{_FIRST_LINE}\n{_CREDIT}",
            self._declarations(self._prefixes),
            f"{iri(self._namespace.rstrip('#'))} a owl:Ontology .",
            "\n".join(f"{each} a owl:AnnotationProperty ." for each in _ANNOTATIONS),
            upper.strip(),
            "\n".join(f"{self._name(each.term)} {_IS_CIRCUMSTANCE} ." for each in prepositions),
            *("\n".join(self._section(each)) for each in sections),
        ]
        return "\n\n".join(filter(None, blocks)) + "\n"

    def rules(self, sections: Iterable[Section]) -> str:
        blocks = [
            f"{_FIRST_LINE}\n"
            "# Where two roles have one filler, which OWL cannot say. Load it with the ontology.",
            self._declarations(("", "prep", "r", "wn")),
        ]
        for section in (each for each in sections if each.rules):
            lines = (
                f"{' & '.join(map(self._atom, conditions))} -> {self._atom(conclusion)}"
                for conditions, conclusion in section.rules
            )
            blocks.append("\n".join([_comment(section.source), *lines]))
        return "\n\n".join(blocks) + "\n"

    def _declarations(self, prefixes: Iterable[str]) -> str:
        return "\n".join(f"@prefix {each}: <{self._prefixes[each]}> ." for each in prefixes)

    def _section(self, section: Section) -> Iterator[str]:
        if isinstance(section.source, Source):
            yield _comment(section.source)
        notes = "".join(f" ;\n    {p} {self._name(o)}" for p, o in section.annotations)
        yield f"{self._name(section.class_.term)} a owl:Class{notes} ."
        for axiom in section.axioms:
            yield from self._axiom(axiom, str(section.source))
        for axiom in section.inferred:
            yield from self._axiom(axiom, "inferred by HermiT")

    def _axiom(self, axiom: Construct, citation: str) -> Iterator[str]:
        """An axiom is annotated by a second copy of its triple, which shares any blank node."""
        name, lower, upper = axiom
        subject, predicate = self._name(lower.term), _PREDICATES[name]
        is_named = isinstance(upper, Entity)
        target = self._node(upper) if is_named else f"_:b{next(self._blanks)}"
        declaration = " a owl:ObjectProperty ;" * (name == "SubObjectPropertyOf")
        yield f"{subject}{declaration} {predicate} {target} ."
        if not is_named:
            yield f"{target} {self._expression(upper)} ."
        yield (
            f"    [ a owl:Axiom ; owl:annotatedSource {subject} ; owl:annotatedProperty {predicate}"
            f" ; owl:annotatedTarget {target} ; dcterms:source {literal(citation)} ] ."
        )

    def _node(self, node: Node) -> str:
        assert not isinstance(node, str)
        return f"[ {self._expression(node)} ]" if isinstance(node, tuple) else self._name(node.term)

    def _expression(self, node: Construct) -> str:
        name, *parts = node
        written = [*map(self._node, parts)]
        if name == INVERSE:
            return f"owl:inverseOf {written[0]}"
        if name == NOT:
            return f"a owl:Class ; owl:complementOf {written[0]}"
        if name in (AND, OR):
            return f"a owl:Class ; {_PREDICATES[name]} ( {' '.join(written)} )"
        return f"a owl:Restriction ; owl:onProperty {written[0]} ; {_PREDICATES[name]} {written[1]}"

    def _atom(self, atom: Atom) -> str:
        return f"{self._name(atom.predicate.term)}({', '.join(f'?{v}' for v in atom.variables)})"

    def _name(self, term: Term) -> str:
        short = shorten(term, self._prefixes)
        return short if _PLAIN_NAME.fullmatch(short) else term


def _comment(source: Source | str) -> str:
    text = f"{source}  {source.text or ''}" if isinstance(source, Source) else source
    return f"# {' '.join(text.split())}"
