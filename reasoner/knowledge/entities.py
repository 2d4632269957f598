"""From what a user calls an entity to a description of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from urllib.parse import unquote

from reasoner import generation
from reasoner.english.realisation import listed
from reasoner.errors import InputError
from reasoner.generation import Description, Fact, Model
from reasoner.generation.future import as_of
from reasoner.generation.graphs import Graph
from reasoner.generation.selection import select
from reasoner.linking import Directory, Route
from reasoner.linking.directory import REDIRECTS
from reasoner.linking.names import DBPEDIA, address_of, key, name_in
from reasoner.rdf import Term, is_iri, shorten, value

_MOST_NAMED = 5


def description_of(
    entity: Term, graph: Graph, model: Model | None, date: str | None
) -> Description:
    facts, omitted = select(entity, graph)
    facts = as_of(date, facts) if date else facts
    # The planner starts from what nothing points to, so others' facts are a text of their own.
    parts: tuple[list[Fact], list[Fact]] = [], []
    for fact in facts:
        parts[bool(fact.subject.label) and fact.subject != graph.thing(entity)].append(fact)
    texts = (generation.describe(part, model) for part in parts if part)
    return Description(tuple(each for text in texts for each in text.sentences), tuple(omitted))


def find_entity(
    given: str,
    graph: Graph,
    prefixes: Mapping[str, str],
    directory: Callable[[], Directory],
    holder: str = "the RDF sources have",
) -> Term:
    """Take an IRI, a prefixed name or a name. The directory is built only for a name."""
    given, prefixes = given.strip(), {**DBPEDIA, **prefixes}
    address = address_of(given, prefixes)
    for term in (f"<{address}>", f"<{unquote(address)}>") if address else ():
        if term in graph:
            return next(iter(graph.values(term, REDIRECTS)), term)
    name = name_in(f"<{address}>") if address else given
    found = [] if address else _named(name, graph, directory())
    if len(found) == 1:
        return found[0]
    if found:
        choices = _shown(found, prefixes)
        raise InputError(f'several resources are called "{given}"; give one of {choices}')
    near = [each.term for each in directory().near(name, _MOST_NAMED)]
    hint = f"; did you mean {_shown(near, prefixes)}?" if near else ""
    raise InputError(f'{holder} nothing called "{given}"{hint}')


def _named(name: str, graph: Graph, directory: Directory) -> list[Term]:
    candidates = directory.candidates([name]).get(name, ())
    exact = [each for each in candidates if each.route in (Route.LABEL, Route.REDIRECT)]
    found: Iterable[Term] = [each.term for each in exact or candidates]
    if not found and key(name):  # a directory has no classes, properties or blank nodes
        names = ((term, graph.label(term) or name_in(term)) for term in graph.subjects())
        found = (term for term, each in names if key(each) == key(name))
    return sorted({*found})


def _shown(terms: Sequence[Term], prefixes: Mapping[str, str]) -> str:
    names = [shorten(term, prefixes) for term in terms]
    return listed([value(each) if is_iri(each) else each for each in names], "or", most=_MOST_NAMED)
