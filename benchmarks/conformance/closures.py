"""Closures of real ontologies, and the kinds of triple in which they differ from owlrl's."""

from collections import Counter
from pathlib import Path

from reasoner.formats import rdf
from reasoner.rdf import OWL, RDF, RDFS, XSD, Document, Term, Triple, is_literal

UNEXPLAINED = "unexplained"

_REFLEXIVE = (RDFS.subClassOf, RDFS.subPropertyOf, OWL.equivalentClass, OWL.equivalentProperty)


def brick(corpora: Path) -> list[Document]:
    """The schema and two buildings, which are moved to the schema's versioned namespace."""
    paths = sorted((corpora / "graphs" / "brick").glob("*.ttl"))
    moved = (path.read_bytes().replace(b"/schema/Brick", b"/schema/1.1.0/Brick") for path in paths)
    return [rdf.loads(data, path.name) for data, path in zip(moved, paths, strict=True)]


def brick_without_copies(corpora: Path) -> list[Document]:
    """Brick with one node for each restriction, which it writes out afresh at every use.

    The copies mean the same, but the rules relate each two, and owlrl cannot keep up.
    """
    triples = [triple for document in brick(corpora) for triple in document]
    properties = {s: o for s, p, o in triples if p == OWL.onProperty}
    first: dict[tuple[Term, Term], Term] = {}
    kept = {s: first.setdefault((properties[s], o), s) for s, p, o in triples if p == OWL.hasValue}
    lines = (f"{kept.get(s, s)} {p} {kept.get(o, o)} .\n" for s, p, o in triples)
    return [Document("".join(lines), "brick.nt")]


def dbpedia(corpora: Path) -> list[Document]:
    names = ("ontology.ttl", "esbm.nt")
    return [rdf.loads((corpora / "dbpedia" / name).read_bytes(), name) for name in names]


def differences(ours: set[Triple], theirs: set[Triple]) -> Counter[tuple[str, str]]:
    """Count the triples that only one closure has, by who has them and their kind."""
    equated: dict[Term, set[Term]] = {}
    for s, p, o in theirs:
        if p == OWL.sameAs and is_literal(s):
            equated.setdefault(o, set()).add(s)

    def kind_of_theirs(s: Term, p: Term, o: Term) -> str:
        if is_literal(s):
            return "a literal as the subject"
        if p == OWL.sameAs and s == o:
            return "x owl:sameAs x"
        if _is_built_in(s) and _is_built_in(o):
            return "about the built-in vocabulary"
        if any((s, p, other) in ours for other in equated.get(o, ())):
            return "from equating two different values"
        return UNEXPLAINED

    def kind_of_ours(s: Term, p: Term, o: Term) -> str:
        return "a class or property includes itself" if s == o and p in _REFLEXIVE else UNEXPLAINED

    return Counter(
        [("owlrl", kind_of_theirs(*triple)) for triple in theirs - ours]
        + [("reasoner", kind_of_ours(*triple)) for triple in ours - theirs]
    )


def _is_built_in(term: Term) -> bool:
    return any(term in namespace for namespace in (OWL, RDF, RDFS, XSD))
