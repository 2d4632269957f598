"""Turtle for the few W3C tests that are given only in OWL's functional syntax.

It knows just the constructs that the tests of OWL 2 RL use, and raises KeyError for any other.
"""

import re

from reasoner.rdf import PREFIXES

_PREFIX = re.compile(r"Prefix\(\s*(\w*):\s*=\s*(<.*?>)\s*\)")
_INNERMOST = re.compile(r"(\w+)\(([^()]*)\)")
_ARGUMENT = re.compile(r'"[^"]*"\S*|\S+')
_TURTLE = {
    "Ontology": "{all}",
    "Declaration": "{0}",
    "Class": "{0} a owl:Class .",
    "NamedIndividual": "{0} a owl:NamedIndividual .",
    "ObjectProperty": "{0} a owl:ObjectProperty .",
    "DataProperty": "{0} a owl:DatatypeProperty .",
    "ClassAssertion": "{1} a {0} .",
    "DataPropertyAssertion": "{1} {0} {2} .",
    "SubClassOf": "{0} rdfs:subClassOf {1} .",
    "DisjointClasses": "[] a owl:AllDisjointClasses ; owl:members ({all}) .",
    "DisjointObjectProperties": "[] a owl:AllDisjointProperties ; owl:members ({all}) .",
    "ObjectPropertyDomain": "{0} rdfs:domain {1} .",
    "ObjectPropertyRange": "{0} rdfs:range {1} .",
    "DataPropertyRange": "{0} rdfs:range {1} .",
    "FunctionalDataProperty": "{0} a owl:FunctionalProperty .",
    "TransitiveObjectProperty": "{0} a owl:TransitiveProperty .",
    "SubObjectPropertyOf": "{1} {0} .",
    "ObjectPropertyChain": "owl:propertyChainAxiom ({all})",
    "ObjectOneOf": "[ owl:oneOf ({all}) ]",
    "DataHasValue": "[ owl:onProperty {0} ; owl:hasValue {1} ]",
}


def to_turtle(text: str) -> str:
    prefixes = {name: f"<{address}>" for name, address in PREFIXES.items()}
    prefixes.update(_PREFIX.findall(text))
    translated: dict[str, str] = {}

    def set_aside(call: re.Match[str]) -> str:
        arguments = [translated.get(word, word) for word in _ARGUMENT.findall(call[2])]
        key = f"#{len(translated)}"
        translated[key] = _TURTLE[call[1]].format(*arguments, all=" ".join(arguments))
        return f" {key} "

    text = _PREFIX.sub("", text)
    while _INNERMOST.search(text):
        text = _INNERMOST.sub(set_aside, text)
    header = "".join(f"@prefix {name}: {address} .\n" for name, address in prefixes.items())
    return header + translated[text.strip()]
