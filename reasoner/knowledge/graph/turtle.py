"""One term, as a user writes it in a rule or gives it to `explain`."""

from collections.abc import Mapping

import pyoxigraph

from reasoner.rdf import Term


def read_term(written: str, prefixes: Mapping[str, str]) -> Term | None:
    """Read a term as Turtle does, or give None if it is not one.

    >>> read_term("ex:atlas", {"ex": "urn:x:"}), read_term("Atlas", {})
    ('<urn:x:atlas>', None)
    """
    used = ((prefix, iri) for prefix, iri in prefixes.items() if f"{prefix}:" in written)
    declarations = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in used)
    try:
        [quad] = pyoxigraph.parse(
            f"{declarations}<urn:s> <urn:p> {written} .", pyoxigraph.RdfFormat.TURTLE
        )
    except (SyntaxError, ValueError):
        return None
    return str(quad.object)
