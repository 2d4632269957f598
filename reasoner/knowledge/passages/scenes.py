"""Which Scenes of an English passage are said to happen, from the annotation and no parse."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from reasoner.english.words.morphology import lemma, possible_tags
from reasoner.knowledge.passages import words
from reasoner.knowledge.passages.sentences import sentences, word
from reasoner.ucca import Category, Passage, Token, Unit
from reasoner.ucca.spans import Spans

_DENIED = "it is denied"
_EMBEDDED = "it is part of another unit"
_POSSIBLE = "it is only possible, planned or required"
_REPORTED = "it is only reported"
_UNDATED = "it is not said to happen at any one time"
_UNSAID = "it is not a statement"
_FORMS = ("VBD", "VBN", "VBG", "VBZ", "VBP", "VB")


@dataclass(eq=False)
class Scene:
    unit: Unit
    head: Token | None
    """The main relation's chief word."""
    sentence: int
    own: list[str]
    """The words of its main relation, Functions, Adverbials and Times."""
    context: str | None = None
    """Why it is not known to happen."""
    is_presumed: bool = False
    """Whether it is only likely, as in "they caught the crooks before they robbed us"."""

    @cached_property
    def tags(self) -> frozenset[str]:
        return possible_tags(self.head.text) if self.head else frozenset()

    @cached_property
    def verb(self) -> str | None:
        """The lemma of its Process, if that can be a verb."""
        if self.head and self.unit.children(Category.PROCESS):
            return next((lemma(self.head.text, tag) for tag in _FORMS if tag in self.tags), None)
        return None

    @property
    def is_ongoing(self) -> bool:
        """Whether it may have begun before the time spoken of, and go on after it."""
        is_progressive = "VBG" in self.tags and not words.BE.isdisjoint(self.own)
        return is_progressive or bool(self.unit.children(Category.STATE))

    @property
    def is_past(self) -> bool:
        if not words.PAST_OR_PERFECT.isdisjoint(self.own) and self.head:
            return word(self.head) != "have"
        # "They cut" may be a habit, and "is served" is one.
        is_simple = "VBD" in self.tags and words.BE.isdisjoint(self.own)
        return is_simple and self.head is not None and word(self.head) != self.verb

    @property
    def is_present(self) -> bool:
        return self.is_ongoing and not words.PRESENT.isdisjoint(self.own)


class Scenes:
    """A Scene is actual only if nothing in or around it could make it otherwise."""

    def __init__(self, passage: Passage, spans: Spans) -> None:
        self.passage = passage
        self.sentences = [*sentences(passage)]
        self._spans = spans
        self._sentence_of = {t: n for n, each in enumerate(self.sentences) for t in each}
        self._quoted = {*_quoted(passage.tokens)}
        self.by_unit = {unit: self._scene(unit) for unit in passage.scenes}
        self.rows: list[list[Unit]] = []
        """The Parallel Scenes and Linkers under each unit that is no part of a Scene, in order."""
        self._groups: dict[int, list[Unit]] = defaultdict(list)
        self._find_rows()
        for number, units in self._groups.items():
            self._judge(number, sorted(units, key=self._start))

    def phrase(self, unit: Unit) -> str:
        return " ".join(word(each) for each in self._spans.tokens(unit) if not each.is_punctuation)

    def sentence(self, unit: Unit) -> int:
        tokens = self._spans.tokens(unit)
        return self._sentence_of[tokens[0]] if tokens else -1

    def _start(self, unit: Unit) -> int:
        return self._spans.of(unit).start

    def _scene(self, unit: Unit) -> Scene:
        parts = unit.children("P", "S", "F", "D", "T", "Q")
        own = [word(token) for part in parts for token in self._spans.tokens(part)]
        core, seen = unit.main_relation, set()
        while core and core not in seen and len(centers := core.centers) == 1:
            seen.add(core)
            core = centers[0]
        tokens = self._spans.tokens(core) if core and not core.centers else []
        return Scene(unit, next(iter(tokens), None), self.sentence(unit), own, _EMBEDDED)

    def _find_rows(self) -> None:
        if not self.passage.units:
            return
        waiting = [root := self.passage.root]
        seen = {root}
        while waiting:
            if (unit := waiting.pop()).is_scene:
                self._groups[self.sentence(unit)].append(unit)
                continue
            edges = (each for each in unit.outgoing if each.is_primary and each.has(*"HLGD"))
            row = [e.child for e in edges if isinstance(e.child, Unit) and e.child not in seen]
            seen.update(row)
            self.rows.append(sorted(filter(self._spans.tokens, row), key=self._start))
            for child in self.rows[-1]:
                if Category.PARALLEL_SCENE in child.labels:
                    waiting.append(child)
                else:
                    self._groups[self.sentence(child)].append(child)

    def _judge(self, number: int, units: list[Unit]) -> None:
        """Settle the Scenes of one sentence, given with its Linkers and Grounds."""
        scenes = [self.by_unit[u] for u in units if u.is_scene and not {*"LGD"} & {*u.labels}]
        linking = {*units} - {each.unit for each in scenes}
        doubt = self._doubt(number, [each for each in units if each in linking])
        is_narrative = self._is_narrative(scenes)
        is_timed = any(self.phrase(each) in words.SUBORDINATING for each in linking)
        linker, carried, purpose, is_presumed = "", None, None, False
        for unit in units:
            if unit in linking:
                linker = self.phrase(unit)
                if linker in words.PURPOSES:
                    purpose = f'it depends on "{linker}"'
                continue
            scene = self.by_unit[unit]
            context = self._own_context(scene) or doubt
            if not self.has_subject(scene):
                # "may have eaten and left", "did not leave after eating"
                is_continued = unit.participants and scene is not scenes[0]
                is_anchored = linker in words.SUBORDINATING or is_continued
                context = context or carried or purpose or (None if is_anchored else _UNSAID)
            elif linker in words.PURPOSES:
                context = context or purpose
            if not _is_dated(scene, linker, is_narrative=is_narrative, is_timed=is_timed):
                context = context or _UNDATED
            # "before they robbed us and fled"
            is_presumed = linker in words.FORESTALLING or (is_presumed and bool(linker))
            scene.context, scene.is_presumed, linker = context, is_presumed, ""
            carried = carried or (context if context != _UNSAID else None)
        self._spread(scenes)
        self._attribute(units, scenes)

    def _is_narrative(self, scenes: list[Scene]) -> bool:
        """Whether a sentence tells what someone did, and denies or hedges none of its Scenes."""
        is_told = any(each.is_past and self.has_subject(each) for each in scenes)
        return is_told and not any(map(self._own_context, scenes))

    def _attribute(self, units: list[Unit], scenes: list[Scene]) -> None:
        """A report may be annotated beside its content, as in "Max resigned, Ann claimed"."""
        for previous, unit in pairwise(units):
            tag = self.by_unit.get(unit)
            is_bare = previous.is_scene and len(unit.participants) < 2
            if tag and is_bare and tag.verb in words.REPORTING:
                for scene in scenes:
                    if scene is not tag:
                        scene.context = scene.context or _REPORTED

    def _spread(self, scenes: list[Scene]) -> None:
        """No rain need fall for "Bo would leave when it rained" to be true."""
        reasons = {_POSSIBLE, _UNDATED, _UNSAID}
        if not any(each.context in reasons for each in scenes):
            return
        for scene in scenes:
            start = self._start(scene.unit)
            if start and word(self.passage.tokens[start - 1]) in words.SUBORDINATING:
                scene.context = scene.context or "it gives the time of what may not happen"

    def _doubt(self, number: int, linking: list[Unit]) -> str | None:
        if number < 0 or any("?" in token.text for token in self.sentences[number]):
            return _UNSAID
        safe = words.FACTUAL_LINKERS | words.PURPOSES | words.FACTUAL_MODIFIERS
        unsafe = next((text for each in linking if (text := self.phrase(each)) not in safe), None)
        return unsafe and f'it depends on "{unsafe}"'

    def _own_context(self, scene: Scene) -> str | None:
        unit = scene.unit
        around = {*scene.own, *self._participants_words(scene)}
        if around & words.NEGATIONS:
            return _DENIED
        if not words.MODALS.isdisjoint(scene.own):
            return _POSSIBLE
        if around & words.QUANTIFIERS or not {"seldom", "rarely"}.isdisjoint(scene.own):
            return "it is no one particular event"
        for modifier in unit.children(Category.ADVERBIAL, Category.GROUND):
            if (text := self.phrase(modifier)) not in words.FACTUAL_MODIFIERS and not (
                text and words.FACTUAL_MODIFIERS.issuperset(text.split())
            ):
                return f'it depends on "{text}"' if text else "it has an implicit modifier"
        if scene.head is None or scene.head in self._quoted:
            return "it is quoted" if scene.head else _UNSAID
        if self.phrase(unit).startswith(("had ", "were ")) and self.has_subject(scene):
            return "it is a condition"
        if any(self.phrase(each).startswith("according to") for each in unit.participants):
            return _REPORTED
        return None

    def _participants_words(self, scene: Scene) -> Iterator[str]:
        """Leave out a complement clause, but not the determiner of "got no help"."""
        for part in scene.unit.participants:
            found = self.phrase(part).split()
            if part.is_scene and scene.head and self._start(part) > scene.head.position:
                found = [each for each in found[:2] if each in words.DETERMINERS]
            yield from found

    def has_subject(self, scene: Scene) -> bool:
        edges = (e for e in scene.unit.outgoing if e.is_primary and e.has("A", "F"))
        starts = (
            self._spans.of(e.child)
            for e in edges
            if isinstance(e.child, Unit) and (e.has("A") or self.phrase(e.child) in ("it", "there"))
        )
        return any(span and scene.head and span.start < scene.head.position for span in starts)


def _quoted(tokens: list[Token]) -> Iterator[Token]:
    is_open = False
    for token in tokens:
        if token.text in ('"', "“", "”", "``", "''"):
            is_open = not is_open if token.text == '"' else token.text in ("“", "``")
        elif is_open:
            yield token


def _is_dated(scene: Scene, linker: str, *, is_narrative: bool, is_timed: bool) -> bool:
    """Whether a Scene is past or under way. `is_timed` says that its sentence has a time clause."""
    if scene.is_past:
        return True
    if linker in words.SUBORDINATING:
        # "After eating" and "during the storm" are as actual as their sentence.
        return is_narrative and bool(scene.tags & {"VBG", "NN", "NNS"})
    return scene.is_present and not is_timed
