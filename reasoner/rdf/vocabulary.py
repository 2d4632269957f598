"""The namespaces that the reasoners use."""

from reasoner.rdf.terms import PREFIXES, Term


class Namespace:
    """Makes a term of any attribute.

    >>> R.memberOf
    '<urn:reasoner:memberOf>'
    >>> R.memberOf in R
    True
    """

    def __init__(self, address: str) -> None:
        self._start = f"<{address}"

    def __getattr__(self, name: str) -> Term:
        if name.startswith("_"):
            raise AttributeError(name)
        return f"{self._start}{name}>"

    def __contains__(self, term: Term) -> bool:
        return term.startswith(self._start)


DCTERMS = Namespace(PREFIXES["dcterms"])
NIF = Namespace(PREFIXES["nif"])
OWL = Namespace(PREFIXES["owl"])
R = Namespace(PREFIXES["r"])
RDF = Namespace(PREFIXES["rdf"])
RDFS = Namespace(PREFIXES["rdfs"])
SKOS = Namespace(PREFIXES["skos"])
TIME = Namespace(PREFIXES["time"])
UCCA = Namespace(PREFIXES["ucca"])
XSD = Namespace(PREFIXES["xsd"])
