"""The spelling that Oxigraph gives a typed literal, and by which it matches one."""

from collections.abc import Iterable

import pyoxigraph

from reasoner.rdf.terms import Term


def is_typed(term: Term) -> bool:
    """Whether a term is a literal other than a string, with or without a language."""
    return term[0] == '"' and term[-1] == ">"


def canonical(terms: Iterable[Term]) -> dict[Term, Term]:
    """Map the terms that Oxigraph would spell otherwise to its spelling.

    >>> [*canonical(['"01"^^<http://www.w3.org/2001/XMLSchema#int>', '"01"']).values()]
    ['"1"^^<http://www.w3.org/2001/XMLSchema#integer>']
    """
    if not (typed := [*filter(is_typed, terms)]):
        return {}
    text = "".join(f"_:{place} <urn:p> {term} .\n" for place, term in enumerate(typed))
    store = pyoxigraph.Store()
    store.extend(pyoxigraph.parse(text, pyoxigraph.RdfFormat.N_TRIPLES, lenient=True))
    forms = ((typed[int(str(quad.subject)[2:])], str(quad.object)) for quad in store)
    return {term: form for term, form in forms if term != form}
