"""Training data in JSON Lines: labelled pairs, or the documents of TNE (Elazar et al. 2022)."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, TypeAlias

from reasoner.formats import jsonlines

Offsets: TypeAlias = tuple[int, int]

_RELATIONS = ("member", "subset", "none")
_MOST_OCCURRENCES = 50


@dataclass(frozen=True)
class Annotation:
    """A text, the entities that it mentions, and which of them are in which."""

    text: str
    entities: Mapping[Offsets, str]
    """What each annotated noun phrase refers to."""
    links: frozenset[tuple[str, str]]
    """Each set, with a member or subset of it."""
    only: tuple[str, str] | None = None
    """The one pair that was judged, unless all were."""


def loads(data: bytes, file: str) -> Iterator[Annotation]:
    return jsonlines.records(data, file, _annotation)


def _annotation(row: object) -> Annotation:
    match row:
        case {"text": str(text), "nps": list(phrases), "np_relations": list(links), **rest}:
            try:
                return _document(text, phrases, links, rest.get("coref", ()))
            except (KeyError, TypeError, OverflowError):
                raise ValueError('"nps", "np_relations" or "coref" is not as in TNE') from None
        case {"text": str(text), "set": str(whole), "item": str(item), "relation": relation}:
            if relation not in _RELATIONS:
                raise ValueError('"relation" must be "member", "subset" or "none"')
            entities = dict(zip(_placed(text, whole, item), ("set", "item"), strict=True))
            links = [("set", "item")] * (relation != "none")
            return Annotation(text, entities, frozenset(links), ("set", "item"))
    raise ValueError('expected "text", "set", "item" and "relation", or a document of TNE')


def _document(text: str, phrases: list[Any], links: list[Any], clusters: Any) -> Annotation:
    cluster = {member: str(each["id"]) for each in clusters for member in each["members"]}
    entity = {each["id"]: cluster.get(each["id"], str(each["id"])) for each in phrases}
    return Annotation(
        text,
        {(int(e["first_char"]), int(e["last_char"])): entity[e["id"]] for e in phrases},
        frozenset(
            (entity[each["complement"]], entity[each["anchor"]])
            for each in links
            if each["preposition"] == "member(s) of"
        ),
    )


def _placed(text: str, whole: str, item: str) -> tuple[Offsets, Offsets]:
    """Find two phrases. Of several occurrences, take the two that are nearest to each other."""
    found = []
    for phrase in (whole, item):
        spans = [each.span() for each in re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", text)]
        if not spans or not phrase.strip():
            raise ValueError(f'"{phrase}" is not in the text')
        found.append(spans[:_MOST_OCCURRENCES])
    if not (pairs := [(a, b) for a, b in product(*found) if a != b]):
        raise ValueError("the set and the item are the same phrase")
    return min(pairs, key=lambda pair: abs(pair[0][0] - pair[1][0]))
