"""RDF from one syntax to another."""

from reasoner.evidence import Source
from reasoner.formats import rdf
from reasoner.formats.losses import Losses
from reasoner.formats.rdf import rdfxml
from reasoner.formats.syntaxes import Syntax
from reasoner.rdf import PREFIXES


def rewritten(quads: rdf.Quads, to: Syntax, losses: Losses) -> bytes:
    whole = Source(quads.document.file)
    if not to.has_graphs:
        for _ in {each[3] for each in quads.statements if len(each) > 3}:
            losses.add("a named graph is merged into the default graph", whole)
    if any(f"<{quads.base}" in term for each in quads.statements for term in each):
        losses.add(f"relative IRIs are resolved against <{quads.base}>; declare a base", whole)
    kept = []
    for each in quads.statements:
        triple = each[0], each[1], each[2]
        if to is Syntax.RDFXML and (what := rdfxml.obstacle(triple)):
            source = quads.document.source(triple) if triple in quads.document else whole
            losses.add(f"a triple is dropped, since RDF/XML cannot hold {what}", source)
        else:
            kept.append(each)
    return rdf.dumps(kept, to, {**PREFIXES, **quads.document.prefixes})
