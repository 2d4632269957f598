"""Temporal Linkers as constraints between the Scenes that they join."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from reasoner.evidence import Standing, Statement
from reasoner.knowledge.passages import words
from reasoner.knowledge.passages.scenes import Scene, Scenes
from reasoner.temporal import Constraint, Relation
from reasoner.ucca import Category, Unit


class _Meaning(NamedTuple):
    """How the main Scene stands to the other: for certain, and most likely."""

    stated: Relation | None
    assumed: Relation | None = None


_WORDING = {
    Relation.BEFORE: "is before",
    Relation.AFTER: "is after",
    Relation.OLDER: "starts before",
    Relation.PRECEDES: "ends by the start of",
    Relation.SUCCEEDS: "starts no earlier than the end of",
    Relation.CONTEMPORARY: "shares some time with",
    Relation.DIED_AFTER_BIRTH: "ends after the start of",
}


def constraints(scenes: Scenes) -> Iterator[Statement[Constraint]]:
    """Yield constraints between the ids of actual Scenes, each citing its Linker."""
    for row in scenes.rows:
        for place, linker in enumerate(row):
            if Category.LINKER not in linker.labels:
                continue
            main, other = (scenes.by_unit.get(u) if u else None for u in _ends(scenes, row, place))
            if not (main and other) or main.context or other.context:
                continue
            source = scenes.passage.source(linker)
            meaning = _meaning(scenes.phrase(linker), main, other)
            firmest = Standing.ASSUMED if main.is_presumed or other.is_presumed else Standing.STATED
            for relation, standing in zip(meaning, (firmest, Standing.ASSUMED), strict=True):
                if relation:
                    claim = f'"{main.unit.text}" {_WORDING[relation]} "{other.unit.text}"'
                    rule = "stated" if standing is Standing.STATED else "reading"
                    content = Constraint(main.unit.id, relation, other.unit.id)
                    yield Statement(content, claim, source, standing, rule)


def _ends(scenes: Scenes, row: list[Unit], place: int) -> tuple[Unit | None, Unit | None]:
    """The main Scene and the one that a Linker introduces, where their order leaves no doubt."""
    sentence = scenes.sentence(row[place])

    def at(offset: int, *, anywhere: bool = False) -> Unit | None:
        unit = row[place + offset] if 0 <= place + offset < len(row) else None
        if unit and Category.PARALLEL_SCENE in unit.labels:
            return unit if anywhere or scenes.sentence(unit) == sentence else None
        return None

    if scenes.phrase(row[place]) in words.THEN:
        follows_and = place > 1 and scenes.phrase(row[place - 1]) in ("and", "but")
        return at(-1 - follows_and, anywhere=True), at(1)
    before, after = at(-1), at(2)
    return (None if before and after else before or after), at(1)


def _meaning(linker: str, main: Scene, other: Scene) -> _Meaning:
    """A state or a progressive can outlast the time that its Linker gives."""
    is_ongoing = main.is_ongoing or other.is_ongoing
    if linker in words.BEFORE:
        return _Meaning(Relation.OLDER if main.is_ongoing else Relation.BEFORE)
    if linker in words.AFTER:
        return _Meaning(Relation.DIED_AFTER_BIRTH if is_ongoing else Relation.AFTER)
    if linker in words.UNTIL:
        return _Meaning(Relation.OLDER, None if other.is_ongoing else Relation.PRECEDES)
    if linker in words.THEN:
        # What comes next may follow an earlier Scene than the last, if that is a flashback.
        if is_ongoing or "had" in main.own or "had" in other.own:
            return _Meaning(None)
        is_close = main.sentence == other.sentence
        return _Meaning(Relation.BEFORE) if is_close else _Meaning(None, Relation.BEFORE)
    if linker in words.WHILE:
        is_contrast = all(each.unit.children(Category.STATE) for each in (main, other))
        return (
            _Meaning(None, Relation.CONTEMPORARY)
            if is_contrast
            else _Meaning(Relation.CONTEMPORARY)
        )
    if linker in words.WHEN:
        if _is_perfect(main) != _is_perfect(other):
            return _Meaning(Relation.OLDER if _is_perfect(main) else Relation.DIED_AFTER_BIRTH)
        if is_ongoing:
            return _Meaning(None, Relation.CONTEMPORARY)
        return _Meaning(Relation.DIED_AFTER_BIRTH, Relation.SUCCEEDS)
    return _Meaning(None)


def _is_perfect(scene: Scene) -> bool:
    return "had" in scene.own and "VBN" in scene.tags and scene.verb != "have"
