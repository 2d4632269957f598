"""A model of templates as JSON that a person can edit: one template a line."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from reasoner.errors import InputError
from reasoner.generation.templates import (
    KINDS,
    Edge,
    Model,
    Name,
    Slot,
    Succession,
    Template,
    parts_of,
)
from reasoner.learning import files

_KIND, _FORMAT = "templates", 1
_SECTIONS = ("templates", "pools", "names", "order")
_FIELDS = ("text", "facts", "score", "attached", "class")
_EDGE = re.compile(r"\s*\{(\d{1,2})\}\s+(\S+)\s+\{(\d{1,2})\}\s*")
_MOST_FACTS, _LARGEST_NUMBER = 8, 10**9
_SCORE_OF_A_NEW_TEMPLATE = 50.0


def dumps(model: Model) -> bytes:
    names = {key: [*filter(None, name)] for key, name in model.names.items()}
    sections = [
        f'"model": "{_KIND}"',
        f'"format": {_FORMAT}',
        _block("templates", "[]", (_json(_row(template)) for template in model.templates)),
        _block("pools", "{}", _members(model.pools)),
        _block("names", "{}", _members(names)),
        _block("order", "{}", _members(model.order)),
    ]
    return ("{\n" + ",\n".join(sections) + "\n}\n").encode()


def load(path: str | os.PathLike[str]) -> Model:
    return loads(files.read(path), os.fspath(path))


def loads(data: bytes, file: str) -> Model:
    content = files.loads(data, file, _KIND, _FORMAT)
    try:
        _check_keys(content, ("model", "format", *_SECTIONS))
        if not isinstance(rows := content.get("templates"), list):
            raise ValueError('"templates" must be a list')
        return Model(
            tuple(_numbered_template(row, number) for number, row in enumerate(rows, 1)),
            {key: _pool(key, value) for key, value in _section(content, "pools").items()},
            {key: _successions(key, value) for key, value in _section(content, "order").items()},
            {key: _name(key, value) for key, value in _section(content, "names").items()},
        )
    except ValueError as error:
        raise InputError(f"the model is broken: {error}", file=file) from None


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _members(table: Mapping[str, object]) -> list[str]:
    return [f"{_json(key)}: {_json(table[key])}" for key in sorted(table)]


def _block(name: str, brackets: str, rows: Iterable[str]) -> str:
    body = ",".join(f"\n  {row}" for row in rows)
    return f'"{name}": {brackets[0]}{body}\n{brackets[1]}'


def _row(template: Template) -> dict[str, object]:
    facts = [f"{{{edge.subject}}} {edge.predicate} {{{edge.object}}}" for edge in template.edges]
    row: dict[str, object] = {"text": template.text, "facts": facts, "score": template.score}
    optional = {"attached": template.is_attached, "class": template.only_for}
    return row | {key: value for key, value in optional.items() if value}


def _check_keys(table: Mapping[str, object], known: tuple[str, ...]) -> None:
    if unknown := [key for key in table if key not in known]:
        raise ValueError(f'"{unknown[0]}" is not one of {", ".join(known)}')


def _section(content: Mapping[str, Any], name: str) -> dict[str, Any]:
    if not isinstance(section := content.get(name, {}), dict):
        raise ValueError(f'"{name}" must be an object')
    return section


def _numbered_template(row: object, number: int) -> Template:
    try:
        return _template(row)
    except ValueError as error:
        text = row.get("text") if isinstance(row, dict) else None
        quoted = f' ("{text[:60]}")' if isinstance(text, str) else ""
        raise ValueError(f"template {number}{quoted}: {error}") from None


def _template(row: object) -> Template:
    if not isinstance(row, dict) or not isinstance(text := row.get("text"), str):
        raise ValueError('expected an object with a "text" and its "facts"')
    _check_keys(row, _FIELDS)
    if not isinstance(facts := row.get("facts"), list) or not 0 < len(facts) <= _MOST_FACTS:
        raise ValueError(f'"facts" must be a list of 1 to {_MOST_FACTS} facts')
    score = row.get("score", _SCORE_OF_A_NEW_TEMPLATE)
    if not isinstance(score, int | float) or not abs(score) < _LARGEST_NUMBER:
        raise ValueError('"score" must be a number')
    is_attached, only_for = row.get("attached", False), row.get("class")
    if not isinstance(is_attached, bool):
        raise ValueError('"attached" must be true or false')
    if not isinstance(only_for, str | None):
        raise ValueError('"class" must be the label of a class')
    parts = parts_of(text.strip().removesuffix("."))
    if parts and isinstance(parts[0], str) and parts[0] in ("The", "A", "An"):
        parts = (parts[0].lower(), *parts[1:])
    template = Template(parts, tuple(map(_edge, facts)), score, is_attached, only_for)
    _check_slots(template)
    return template


def _edge(fact: object) -> Edge:
    if not isinstance(fact, str) or not (match := _EDGE.fullmatch(fact)):
        raise ValueError(f'a fact is written "{{0}} IRI {{1}}", not {_json(fact)[:80]}')
    if match[1] == match[3]:
        raise ValueError("a fact needs two different slots")
    return Edge(int(match[1]), match[2].removeprefix("<").removesuffix(">"), int(match[3]))


def _check_slots(template: Template) -> None:
    """A text that left out a slot would leave out a fact."""
    if not {"{", "}"}.isdisjoint(template.parts):
        raise ValueError("a slot is written {1} or {1:date}")
    needed = {slot for edge in template.edges for slot in (edge.subject, edge.object)}
    for number in sorted(needed ^ template.kinds.keys()):
        place = "the text" if number in needed else "any of the facts"
        raise ValueError(f"{{{number}}} is not in {place}")
    for slot in template.parts:
        if isinstance(slot, Slot) and slot.kind not in KINDS:
            raise ValueError(f'"{slot.kind}" is not one of {", ".join(KINDS)}')
    if template.is_attached and not isinstance(template.parts[0], Slot):
        raise ValueError("an attached text must start with a slot")


def _pool(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f'the pool of "{key}" must be the IRI of a predicate')
    return value


def _name(key: str, value: object) -> Name:
    match value:
        case str(text) | [str(text)] if text.strip():
            return Name(text)
        case [str(text), "he" | "she" | "it" | "they" as pronoun] if text.strip():
            return Name(text, pronoun)
    raise ValueError(f'the name of "{key}" must be ["text"] or ["text", "he|she|it|they"]')


def _successions(first: str, row: object) -> dict[str, Succession]:
    if not isinstance(row, dict):
        raise ValueError(f'the order after "{first}" must be an object')
    found = {}
    for second, counts in row.items():
        match counts:
            case [int(earlier), int(adjacent), int(joined)] if (
                0 <= joined <= adjacent <= earlier < _LARGEST_NUMBER
            ):
                found[second] = Succession(earlier, adjacent, joined)
            case _:
                pair = f'"{first}" and "{second}"'
                raise ValueError(f"the order of {pair} must be three counts, each within the last")
    return found
