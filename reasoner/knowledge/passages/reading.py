"""A passage as premises: its sentences through the English reader, held to the annotation.

The reader's events are identified with Scenes by sentence and verb. A sentence on which the two
disagree is dropped, and each actual Scene that is left without an event is read on its own.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from reasoner.discourse import Document, read
from reasoner.discourse.formulas import conjunction
from reasoner.english.vocabulary import CONTENT, SUBJECT, verb
from reasoner.evidence import Source, Standing, Statement, Unread
from reasoner.knowledge.graph.time.intervals import to_formula
from reasoner.knowledge.iris import scope_of
from reasoner.knowledge.passages import words
from reasoner.knowledge.passages.damage import damage
from reasoner.knowledge.passages.linkers import constraints
from reasoner.knowledge.passages.scenes import Scene, Scenes
from reasoner.knowledge.passages.sentences import is_english, word, written
from reasoner.logic.substitution import constants
from reasoner.logic.terms import Apply, Constant, Term, conjuncts
from reasoner.temporal import Constraint
from reasoner.ucca import Category, Passage, Token, Unit
from reasoner.ucca.spans import Spans


class PassageReading:
    def __init__(self, passage: Passage) -> None:
        self.documents: list[Document] = []
        self.unread: list[Unread] = []
        self._passage = passage
        self._events: dict[Unit, Term] = {}
        if faults := damage(passage):
            self.unread += (
                Unread(Source(f.file, f.line, f.column), f.message, True) for f in faults
            )
            return
        if not is_english(passage):
            reason = f"passage {passage.id} does not seem to be English"
            self.unread.append(Unread(Source(passage.file, passage.line), reason, relevant=True))
            return
        self._scenes = scenes = Scenes(passage, Spans(passage))
        self._scope = scope_of([passage.id, passage.text])
        sources = [self._source(each) for each in scenes.sentences]
        self._whole = whole = read(sources, self._scope)
        self.documents.append(whole)
        said, annotated = defaultdict(list), defaultdict(list)
        for statement in whole.statements:
            said[statement.source].append(statement)
        for scene in scenes.by_unit.values():
            annotated[scene.sentence].append(scene)
        for number, source in enumerate(sources):
            self._align(source, said[source], annotated[number])
        whole.statements += self._order()
        self.unread += whole.unread

    def _source(self, tokens: list[Token]) -> Source:
        return replace(self._passage.source(tokens[0]), text=written(tokens))

    def _align(self, source: Source, said: list[Statement[Term]], scenes: list[Scene]) -> None:
        if disputed := self._disputed(scenes, said, self._whole):
            self._drop(source, disputed)
            said = []
        self._events |= {s.unit: event for s, event in _events(scenes, _atoms(said)).items()}
        known = _symbols(said)
        for scene in scenes:
            is_read = verb(scene.verb) in known if scene.verb else said
            if not (is_read or scene.context or scene.is_presumed):
                self._read_alone(scene)
        for statement in said:
            if not statement.is_assumed:
                self._presume(statement, [each for each in scenes if each.is_presumed])

    def _presume(self, statement: Statement[Term], scenes: list[Scene]) -> None:
        """What the reader has as fact after "before" is an assumption, as it is in the graph."""
        certain, guesses = [*conjuncts(statement.content)], []
        for scene in scenes:
            about = {scene.verb and verb(scene.verb), self._events.get(scene.unit)}
            if likely := [each for each in certain if not about.isdisjoint(constants(each))]:
                certain = [each for each in certain if each not in likely]
                claim, content = f'"{scene.unit.text}" did happen', conjunction(likely)
                guess = Statement(content, claim, statement.source, Standing.ASSUMED, "reading")
                guesses.append(guess)
        if guesses:
            place = self._whole.statements.index(statement)
            rest = replace(statement, content=conjunction(certain))
            self._whole.statements[place : place + 1] = [rest, *guesses]

    def _disputed(
        self, scenes: list[Scene], said: list[Statement[Term]], document: Document
    ) -> Scene | None:
        atoms, known = _atoms(said), _symbols(said)
        for scene, event in _events(scenes, atoms).items():
            doers = (
                a.arguments[1] for a in atoms if (a.function, a.arguments[0]) == (SUBJECT, event)
            )
            individuals = document.history.individuals
            names = [
                individuals[d].label for d in doers if isinstance(d, Constant) and d in individuals
            ]
            if self._escapes(scene, known) or self._disagrees(scene, names):
                return scene
        return None

    def _escapes(self, scene: Scene, known: set[Constant]) -> bool:
        """Whether the reader has as fact what is annotated inside a report or a condition."""
        unit = scene.unit
        while (parent := unit.parent) and Category.PARALLEL_SCENE in unit.labels:
            linkers = map(self._scenes.phrase, parent.linkers)
            if unit is not scene.unit and not words.CONDITIONS.isdisjoint(linkers):
                return True
            unit = parent
        # The complement of "knew" is a fact too, but then the reader has it in both places.
        is_held = any(each.name == f"{scene.verb}.v@" for each in known)
        return Category.PARTICIPANT in unit.labels and CONTENT in known and not is_held

    def _disagrees(self, scene: Scene, doers: list[str]) -> bool:
        """Whether the reader has as fact what a Scene denies, or gives it another's name."""
        phrase, unit = self._scenes.phrase, scene.unit
        if any(phrase(each) in words.NEGATIONS for each in unit.adverbials):
            return True
        named = {each for part in unit.participants for each in phrase(part).split()}
        if not named or not named.isdisjoint(words.PRONOUNS):
            return False
        sentence = {*map(word, self._scenes.sentences[scene.sentence])}
        names = ({*each.lower().split()} - words.ENGLISH for each in doers)
        return any(name and name <= sentence and named.isdisjoint(name) for name in names)

    def _drop(self, source: Source, scene: Scene) -> None:
        whole = self._whole
        for statements in (whole.statements, whole.uniqueness):
            statements[:] = [s for s in statements if all(p.source != source for p in s.support())]
        reason = f'its reading disagrees with the annotation of "{scene.unit.text}"'
        whole.unread.append(Unread(source, reason))

    def _read_alone(self, scene: Scene) -> None:
        """In a document of its own, a Scene's pronouns cannot find a wrong antecedent."""
        if not (tokens := self._clause(scene)):
            return
        text = written(tokens)
        source = replace(self._passage.source(scene.unit), text=f"{text[0].upper()}{text[1:]}.")
        document = read([source], scope_of([self._scope, scene.unit.id]))
        by_unit = self._scenes.by_unit
        inner = [by_unit[n] for n in scene.unit.walk() if isinstance(n, Unit) and n in by_unit]
        if not document.unread and not self._disputed(inner, document.statements, document):
            self.documents.append(document)
            if event := _event(scene, _atoms(document.statements)):
                self._events[scene.unit] = event

    def _clause(self, scene: Scene) -> list[Token]:
        """A Scene's words, after its remote Participant if that must be its subject."""
        tokens = scene.unit.tokens
        while tokens and tokens[-1].is_punctuation:
            tokens.pop()
        if not (scene.is_past or scene.is_present) or scene.unit.is_discontiguous:
            return []
        remote = [edge for edge in scene.unit.outgoing if edge.is_remote]
        if self._scenes.has_subject(scene):
            return [] if remote else tokens
        match remote:
            case [edge] if edge.has(Category.PARTICIPANT) and isinstance(edge.child, Unit):
                # "was arrested and charged" shares an auxiliary that the second Scene lacks.
                first = edge.child.parent and self._scenes.by_unit.get(edge.child.parent)
                if first and words.BE.isdisjoint(first.own) and "VBD" in scene.tags:
                    return [*edge.child.tokens, *tokens]
        return []

    def _order(self) -> Iterator[Statement[Term]]:
        events = {unit.id: event for unit, event in self._events.items()}
        for link in constraints(self._scenes):
            first, relation, second = link.content
            if first in events and second in events:
                formula = to_formula(Constraint(first, relation, second), events.__getitem__)
                yield Statement(formula, link.claim, link.source, link.standing, link.rule)


def _atoms(statements: Iterable[Statement[Term]]) -> list[Apply]:
    stated = (each for each in statements if not each.is_assumed)
    return [part for each in stated for part in conjuncts(each.content) if isinstance(part, Apply)]


def _symbols(statements: Iterable[Statement[Term]]) -> set[Constant]:
    return {each for statement in statements for each in constants(statement.content)}


def _events(scenes: list[Scene], atoms: list[Apply]) -> dict[Scene, Term]:
    verbs = Counter(scene.verb for scene in scenes)
    return {s: event for s in scenes if verbs[s.verb] == 1 and (event := _event(s, atoms))}


def _event(scene: Scene, atoms: list[Apply]) -> Term | None:
    """The one actual event that has a Scene's verb."""
    predicate = verb(scene.verb) if scene.verb else None
    found = {each.arguments[0] for each in atoms if each.function == predicate}
    return found.pop() if len(found) == 1 else None
