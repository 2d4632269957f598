"""The parts of a graph's JSON that reading and writing share."""

from __future__ import annotations

import json
from typing import Any, TypeAlias

from reasoner.ucca.nodes import NO_NOTES, Notes

Fields: TypeAlias = dict[str, Any]
Span: TypeAlias = tuple[int, int]

SUPPLEMENT = "ucca"
NOTE = "mrp"
_KINDS = {str: "a string", list: "a list", dict: "an object", int: "an integer", bool: "a boolean"}


class ShapeError(Exception):
    """JSON that is not what MRP has in that place."""


def get(fields: Fields, key: str, kind: type, default: object = None) -> Any:
    """A value of some type. With no default, it must be there."""
    value = default if fields.get(key) is None else fields[key]
    if type(value) is not kind:
        found = json.dumps(fields[key])[:40] if key in fields else "missing"
        raise ShapeError(f'"{key}" must be {_KINDS[kind]}, and is {found}')
    return value


def items(fields: Fields, key: str, kind: type = dict) -> list[Any]:
    return [get({f"{key}[]": each}, f"{key}[]", kind) for each in get(fields, key, list, [])]


def notes(fields: Fields, key: str) -> Notes:
    found = get(fields, key, dict, {})
    return {name: get(found, name, str) for name in found} or NO_NOTES


def span(anchor: Fields, text: str) -> Span:
    start, end = get(anchor, "from", int), get(anchor, "to", int)
    if not 0 <= start <= end <= len(text):
        raise ShapeError(
            f'the anchor {start}-{end} is not inside the {len(text):,} characters of "input"'
        )
    return start, end


def anchor(where: Span) -> Fields:
    return {"from": where[0], "to": where[1]}


def is_flagged(fields: Fields, name: str) -> bool:
    """Whether a node or edge has a true value. Edges had "properties" before "attributes"."""
    names = items(fields, "attributes", str) or items(fields, "properties", str)
    values = dict(zip(names, get(fields, "values", list, []), strict=False))
    return values.get(name) in (True, "true", "True")


def flag(key: str, name: str, is_set: bool) -> Fields:
    return {key: [name], "values": [True]} if is_set else {}


def without(fields: Fields, *keys: str) -> Fields:
    return {key: value for key, value in fields.items() if key not in keys}


def as_note(fields: Fields) -> Notes:
    return {NOTE: json.dumps(fields, ensure_ascii=False, sort_keys=True)} if fields else NO_NOTES


def from_note(extra: Notes) -> Fields:
    try:
        found = json.loads(extra.get(NOTE, "{}"))
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}
