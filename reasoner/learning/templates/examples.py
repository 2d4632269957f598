"""What templates are learnt from: WebNLG's entries, or abstracts with their triples."""

from __future__ import annotations

from dataclasses import dataclass
from urllib.parse import unquote

from reasoner.errors import InputError
from reasoner.formats import jsonlines, rdf, webnlg
from reasoner.formats.decoding import head_of
from reasoner.formats.unzipping import unzipped
from reasoner.generation.facts import Fact
from reasoner.generation.graphs import Graph
from reasoner.generation.selection import select
from reasoner.rdf import Term, is_iri, value

LONGEST_TEXT = 100_000


@dataclass(frozen=True, slots=True)
class Example:
    """Some facts, and texts that each express some of them. A text may say more."""

    facts: tuple[Fact, ...]
    texts: tuple[str, ...]

    @classmethod
    def about(cls, entity: Term, graph: Graph, text: str) -> Example:
        """Pair a text with the facts that a description of its topic would have."""
        return cls(tuple(select(entity, graph)[0]), (" ".join(text.split()),))


def read_examples(data: bytes, file: str) -> list[Example]:
    """Read WebNLG's XML or JSON Lines, told apart by their first character."""
    data = unzipped(data, file)
    opening = head_of(data).lstrip()[:1]
    if opening not in ("<", "{", ""):
        message = 'expected WebNLG\'s XML, or JSON Lines with "text" and "turtle"'
        raise InputError(message, file=file, line=1)
    if opening == "<":
        return [Example(entry.facts, entry.references) for entry in webnlg.loads(data, file)]
    return [*jsonlines.records(data, file, _abstract)]


def _abstract(row: object) -> Example:
    match row:
        case {"text": str(text), "turtle": str(turtle), **rest}:
            if len(text) > LONGEST_TEXT:
                raise ValueError(f'"text" may have at most {LONGEST_TEXT:,} characters')
            try:
                graph = Graph(rdf.loads(turtle.encode(errors="replace"), "turtle.ttl"))
            except InputError as error:
                place = f" at its line {error.line}" if error.line else ""
                raise ValueError(f'"turtle" has a fault{place}: {error.message}') from None
            return Example.about(_topic(rest.get("entity"), graph), graph, text)
    raise ValueError('expected an object with "text" and "turtle", which are strings')


def _topic(entity: object, graph: Graph) -> Term:
    """The subject that `entity` names, by its IRI or the end of it, or else the first subject."""
    subjects = [*filter(is_iri, graph.subjects())]
    if entity is None and subjects:
        return subjects[0]
    if not isinstance(entity, str) or not subjects:
        raise ValueError('"entity" must be a string' if subjects else '"turtle" has no subject')
    name = unquote(entity).replace(" ", "_")
    for subject in subjects:
        iri = unquote(value(subject))
        if iri == name or iri.endswith((f"/{name}", f"#{name}", f":{name}")):
            return subject
    raise ValueError(f'"turtle" says nothing of the entity "{entity}"')
