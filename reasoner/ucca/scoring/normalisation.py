"""Levels the differences between annotations that the standard score overlooks.

The rules are those of SemEval-2019 Task 1's evaluation, and docs/ucca-scoring.md states them.
"""

from __future__ import annotations

from collections.abc import Iterator

from reasoner.ucca.categories import Category
from reasoner.ucca.nodes import NO_NOTES, ORDINARY_UNIT, PUNCTUATION_UNIT, WORD, Edge, Token, Unit
from reasoner.ucca.passage import Passage
from reasoner.ucca.scoring.draft import Draft

_A, _C, _F, _H = Category.PARTICIPANT, Category.CENTER, Category.FUNCTION, Category.PARALLEL_SCENE
_OUTSIDE_SCENES = frozenset("HLGU")
_BETWEEN_SCENES = frozenset("HLGUFRN")
_NEVER_SHARED = (*"HLFNU", Category.TERMINAL)
_COORDINATED = "Coordinated_Main_Rel."


def normalise(passage: Passage) -> Draft:
    draft = Draft(passage)
    _strip_punctuation(draft)
    _place_punctuation(draft)
    for visited in draft.descend():
        if visited.kind != ORDINARY_UNIT:
            continue
        _wrap_scene(draft, visited)
        _split_scene(draft, visited)
        unit: Unit | None = visited
        # Each of these returns the unit, or its parent if the unit is gone.
        for flatten in (_flatten_center, _flatten_functions, _flatten_participants):
            unit = unit and flatten(draft, unit)
        if unit:
            _flatten_scenes(draft, unit)
    _strip_punctuation(draft)
    return draft


def _strip_punctuation(draft: Draft) -> None:
    for unit in draft.units:
        if unit.kind == PUNCTUATION_UNIT:
            draft.delete(unit)


def _place_punctuation(draft: Draft) -> None:
    """Punctuation is never scored, but a unit that holds some has no only child."""
    roots = draft.roots
    for marks, neighbours in _punctuation_runs(draft.tokens):
        if (holder := _lowest_over(neighbours) or next(iter(roots), None)) is None:
            continue
        for mark in marks:
            unit = draft.add_unit(holder, Category.PUNCTUATION, PUNCTUATION_UNIT)
            draft.attach(Edge(unit, mark, (Category.TERMINAL,)))


def _punctuation_runs(tokens: list[Token]) -> Iterator[tuple[list[Token], list[Token]]]:
    """Yield each run of loose punctuation, with the words on either side."""
    marks: list[Token] = []
    before: list[Token] = []
    for token in tokens:
        if token.kind == WORD:
            if marks:
                yield marks, [*before, token]
            marks, before = [], [token]
        elif not token.incoming:
            marks.append(token)
    if marks:
        yield marks, before


def _lowest_over(words: list[Token]) -> Unit | None:
    """The lowest unit over two words, or over a lone word's own unit."""
    match words:
        case [left, right]:
            over_right = set(_ancestors(right))
            return next((unit for unit in _ancestors(left) if unit in over_right), None)
        case [word]:
            return next((unit for unit in _ancestors(word) if not _count_tokens(unit)), None)
    return None


def _ancestors(token: Token) -> Iterator[Unit]:
    """Nearest first, through remote edges too."""
    queue = [edge.parent for edge in token.incoming]
    seen: set[Unit] = set()
    for unit in queue:
        if unit not in seen:
            seen.add(unit)
            yield unit
            queue += [edge.parent for edge in unit.incoming]


def _wrap_scene(draft: Draft, unit: Unit) -> None:
    """A Scene's parts that lie at the top, or beside Parallel Scenes, become one of those."""
    if (not unit.incoming or unit.children(_H)) and (unit.is_scene or unit.participants):
        # A part with H as any of its labels stays outside, or the wrapping would never end.
        parts = [
            edge
            for edge in unit.outgoing
            if first_label(edge) not in _OUTSIDE_SCENES and not edge.has(_H)
        ]
        scene = draft.add_unit(unit, _H)
        for edge in parts:
            draft.move(edge, scene)


def _split_scene(draft: Draft, unit: Unit) -> None:
    """A Scene whose main relation is marked as coordinated becomes one for each conjunct."""
    main = next((edge for edge in unit.outgoing if edge.attributes.get(_COORDINATED)), None)
    if not (main and isinstance(relation := main.child, Unit) and (centers := relation.centers)):
        return
    centers.sort(key=draft.rank)
    parts, top = [edge for edge in unit.outgoing if edge is not main], unit
    if (above := unit.edge) and above.has(_H):
        top = above.parent
        draft.detach(above)
    first, *others = scenes = [draft.add_unit(top, _H) for _ in centers]
    for scene, center in zip(scenes, centers, strict=True):
        draft.attach(main, parent=scene, child=center).attributes = NO_NOTES
    for edge in parts:
        is_relator = edge.has(Category.RELATOR)
        for scene in () if is_relator or edge.has(*_NEVER_SHARED) else others:
            draft.attach(edge, parent=scene, is_remote=True)
        draft.move(edge, top if is_relator else first)
    for edge in relation.outgoing:
        if not edge.has(_C):
            parent = top if _BETWEEN_SCENES.issuperset(edge.labels) else first
            label = Category.LINKER if edge.has(Category.CONNECTOR) else None
            draft.attach(edge, parent=parent, label=label)
    _redirect_remotes(draft, relation, centers[0])
    draft.delete(relation)


def _flatten_center(draft: Draft, unit: Unit) -> Unit | None:
    if len(centers := unit.centers) != 1:
        return unit
    if (above := unit.edge) and first_label(above) == _C and len(above.parent.centers) == 1:
        _redirect_remotes(draft, unit, centers[0])
        for edge in list(unit.outgoing):
            draft.move(edge, above.parent)
        draft.delete(unit)
        return above.parent
    if len(unit.outgoing) == 1:
        return _yield_to(draft, unit, centers[0], is_remote=unit.outgoing[0].is_remote)
    return unit


def _flatten_functions(draft: Draft, unit: Unit) -> Unit | None:
    if not unit.incoming:
        return unit
    for function in unit.children(_F):
        if len(function.outgoing) > _count_tokens(function):
            for edge in list(function.outgoing):
                label = first_label(edge)
                draft.move(edge, unit, _F if label == _C else label)
            draft.delete(function)
    if len(unit.outgoing) == 1 and (functions := unit.children(_F)):
        return _yield_to(draft, unit, functions[0])
    return unit


def _flatten_participants(draft: Draft, unit: Unit) -> Unit | None:
    participants = unit.participants
    if participants and len(unit.outgoing) == 1 and len(participants[0].labels) == 1:
        return _yield_to(draft, unit, participants[0])
    if not unit.is_scene:
        for participant in participants:
            if participant.is_implicit:
                draft.delete(participant)
    return unit


def _flatten_scenes(draft: Draft, unit: Unit) -> None:
    for scene in unit.children(_H):
        if scene.outgoing and all(edge.has(*_BETWEEN_SCENES) for edge in scene.outgoing):
            for edge in list(scene.outgoing):
                draft.move(edge, unit)
            draft.delete(scene)


def _yield_to(draft: Draft, unit: Unit, child: Unit, *, is_remote: bool = False) -> Unit | None:
    """Put an only child in its parent's place, under the parent's labels."""
    parent = unit.parent
    for edge in unit.incoming:
        draft.attach(edge, child=child, is_remote=is_remote)
    draft.delete(unit)
    return parent


def _redirect_remotes(draft: Draft, unit: Unit, center: Unit) -> None:
    for edge in unit.incoming:
        if edge.is_remote:
            draft.attach(edge, child=center)


def _count_tokens(unit: Unit) -> int:
    return sum(edge.has(Category.TERMINAL) for edge in unit.outgoing)


def first_label(edge: Edge) -> str:
    return next(iter(edge.labels), "")
