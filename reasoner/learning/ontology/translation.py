"""From one read definition to OWL DL axioms, and to rules for what OWL cannot say.

This is step 4 of Allen et al., "Automatically Deriving Event Ontologies for a CommonSense Knowledge
Base" (2013), with two changes. A filler that must exist gets an existential restriction. And where
two roles share a filler, the way from one to the other gets properties of its own, which act as
Skolem functions: a rule can then speak of *the* dying that a killing implies, and of no other.

    kill ⊑ cause ⊓ ∃kill-effect.die     kill-effect ⊑ effect
    kill(x) ∧ kill-effect(x, y) ∧ object(x, z) → subject(y, z)

Whatever cannot be said exactly is weakened, so that each axiom follows from its definition.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from reasoner.learning.definitions.meanings import (
    CONTENT,
    EFFECT,
    MANNER,
    OBJECT,
    RESULT,
    SUBJECT,
    Argument,
    Definition,
    Junction,
    Meaning,
    Not,
    Phrase,
    Role,
)
from reasoner.learning.ontology.expressions import (
    AND,
    INVERSE,
    NOT,
    ONLY,
    SOME,
    all_of,
    any_of,
    operands,
)
from reasoner.learning.ontology.names import (
    Names,
    part_of,
    role_property,
    upper_class,
    upper_property,
)
from reasoner.owl.dl.syntax import THING, Construct, Entity, Node, Sort

_STATE = upper_class("State")
_SUBJECT, _OBJECT = role_property(SUBJECT), role_property(OBJECT)
_PARAPHRASE, _ANY_ROLE = upper_property("paraphrase"), upper_property("role")
_TYPICAL = {
    Argument.SUBJECT: upper_property("typicalSubject"),
    Argument.OBJECT: upper_property("typicalObject"),
}
_ROOT = "x"


class Atom(NamedTuple):
    predicate: Entity
    variables: tuple[str, ...]


class Rule(NamedTuple):
    conditions: tuple[Atom, ...]
    conclusion: Atom


@dataclass
class Translation:
    axioms: list[Construct] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    kinds: list[Entity] = field(default_factory=list)
    """The named classes that the definition puts its word under, which may include its own."""
    states: dict[Entity, Entity] = field(default_factory=dict)
    """Each class of states that the axioms use, and the class that its subject is in."""


class _Referent(NamedTuple):
    """A variable, and the conditions that find it."""

    variable: str
    conditions: tuple[Atom, ...] = ()


class _Place(NamedTuple):
    """The thing that a part of a definition describes."""

    variable: str
    path: tuple[Atom, ...]
    arguments: Mapping[Argument, _Referent]

    def holds(self, argument: Meaning | None) -> bool:
        referent = self.arguments.get(argument) if isinstance(argument, Argument) else None
        return referent is not None and referent.variable == self.variable

    def as_host(self) -> _Place:
        return self._replace(arguments={**self.arguments, Argument.HOST: _Referent(self.variable)})


_Describer: TypeAlias = Callable[[Meaning, _Place], Node]


def translate(definition: Definition, names: Names) -> Translation:
    return _Translator(definition, names).result


def state_axioms(state: Entity, quality: Entity) -> list[Construct]:
    """An adjective is a class of things, as it is in a text, so its state is a class apart."""
    return [("SubClassOf", state, _STATE), ("SubClassOf", state, (ONLY, _SUBJECT, quality))]


class _Translator:
    def __init__(self, definition: Definition, names: Names) -> None:
        self._names = names
        self._class = names(definition.word)
        self._uses: Counter[str] = Counter()
        self._links: list[Construct] = []
        self._inexact = 0
        """How many times something was weakened, or left to a rule."""
        self.result = Translation()

        path = (Atom(self._class, (_ROOT,)),)
        if definition.word.pos == "v":
            arguments = {
                Argument.SUBJECT: _Referent("subject", (Atom(_SUBJECT, (_ROOT, "subject")),)),
                Argument.OBJECT: _Referent("object", (Atom(_OBJECT, (_ROOT, "object")),)),
            }
            meaning = self._event(definition.meaning, _Place(_ROOT, path, arguments))
            usual = [(ONLY, _TYPICAL[a], names(c)) for a, c in definition.classes if a in _TYPICAL]
        else:
            place = _Place(_ROOT, path, {Argument.SUBJECT: _Referent(_ROOT)})
            describe = self._thing if definition.word.pos == "n" else self._said_of
            meaning, usual = describe(definition.meaning, place), []
        members = operands(AND, [meaning, *usual])
        self.result.kinds = [each for each in members if isinstance(each, Entity)]
        parts = (each for each in members if each != self._class)
        self.result.axioms = [*(("SubClassOf", self._class, each) for each in parts), *self._links]

    def _event(self, meaning: Meaning, place: _Place) -> Node:
        """Describe an event or state. An adjective or noun here is said of its subject."""
        if not isinstance(meaning, Phrase):
            return self._compound(meaning, place, self._event)
        if place.variable == _ROOT and _changes_sides(meaning):
            return self._linked(_PARAPHRASE, "paraphrase", meaning, place, self._event)
        kind = self._names(meaning.word)
        if meaning.word.pos == "a" or (meaning.word.pos == "n" and meaning.filler(SUBJECT)):
            quality, kind = kind, part_of(kind, Sort.CLASS, "state")
            self.result.states[kind] = quality
        return all_of([kind, *self._details(meaning, place)])

    def _thing(self, meaning: Meaning, place: _Place) -> Node:
        if not isinstance(meaning, Phrase):
            return self._compound(meaning, place, self._thing)
        if meaning.filler(SUBJECT) and not place.holds(meaning.filler(SUBJECT)):
            return self._event(meaning, place)
        roles = tuple(each for each in meaning.roles if each.name != SUBJECT)
        return all_of(
            [self._names(meaning.word), *self._details(replace(meaning, roles=roles), place)]
        )

    def _said_of(self, meaning: Meaning, place: _Place) -> Node:
        """Describe a thing by a modifier, or by an event in which it takes part."""
        if not isinstance(meaning, Phrase):
            return self._compound(meaning, place, self._said_of)
        subject = meaning.filler(SUBJECT)
        own = next((each for each in meaning.roles if place.holds(each.filler)), None)
        if meaning.word.pos != "v" and (place.holds(subject) or not (subject or own)):
            return self._thing(meaning, place)
        if own and own.exists:
            rest = replace(meaning, roles=tuple(each for each in meaning.roles if each is not own))
            return self._linked((INVERSE, role_property(own.name)), "in", rest, place, self._event)
        if not any(map(place.holds, _arguments(meaning))):
            return self._weakened()
        self._inexact += 1
        return self._linked(_ANY_ROLE, "in", meaning, place, self._event)

    def _details(self, phrase: Phrase, place: _Place) -> Iterator[Node]:
        for role in phrase.roles:
            yield self._role(role, role.filler, place)
        for modifier in phrase.modifiers:
            yield self._said_of(modifier, place)
        for clause in phrase.clauses:
            yield self._said_of(clause, place.as_host())

    def _role(self, role: Role, filler: Meaning, place: _Place) -> Node:
        property_ = role_property(role.name)
        if isinstance(filler, Argument):
            return self._share(property_, filler, place) if role.exists else self._weakened()
        if isinstance(filler, Junction) and filler.operator == "and":
            # "Mix oil and water" has two objects, and nothing that is both.
            return all_of([self._role(role, each, place) for each in filler.parts])
        describe = self._event if role.name in (EFFECT, RESULT, CONTENT, MANNER) else self._thing
        exists = role.exists and role.name != CONTENT
        return self._linked(property_, role.name, filler, place, describe, exists=exists)

    def _linked(
        self,
        property_: Node,
        name: str,
        filler: Meaning,
        place: _Place,
        describe: _Describer,
        *,
        exists: bool = True,
    ) -> Node:
        """Restrict a property, or one of this definition's own if not every value is meant."""
        self._uses[name] += 1
        suffix = name if self._uses[name] == 1 else f"{name} {self._uses[name]}"
        own = part_of(self._class, Sort.OBJECT_PROPERTY, suffix)
        variable = f"y{len(place.path)}"
        path = (*place.path, Atom(own, (place.variable, variable)))
        rules = len(self.result.rules)
        described = describe(filler, _Place(variable, path, place.arguments))
        is_shared = len(self.result.rules) > rules
        if exists and not is_shared:
            return SOME, property_, described
        if not exists and described == THING:
            del self.result.rules[rules:]
            return self._weakened()
        self._inexact += 1
        self._links.append(("SubObjectPropertyOf", own, property_))
        return SOME if exists else ONLY, own, described

    def _share(self, property_: Entity, argument: Argument, place: _Place) -> Node:
        if (referent := place.arguments.get(argument)) is None:
            return self._weakened()
        conclusion = Atom(property_, (place.variable, referent.variable))
        if conclusion in referent.conditions:
            return THING
        self.result.rules.append(Rule((*place.path, *referent.conditions), conclusion))
        return self._weakened()

    def _compound(
        self, meaning: Junction | Not | Argument, place: _Place, describe: _Describer
    ) -> Node:
        match meaning:
            case Junction("and", parts):
                return all_of([describe(each, place) for each in parts])
            case Junction(_, parts):
                return self._either(parts, place, describe)
            case Not(part):
                # To deny less than was meant is to claim more, so it is all or nothing.
                inexact, rules, links = self._inexact, len(self.result.rules), len(self._links)
                denied = describe(part, place)
                if self._inexact == inexact and denied != THING:
                    return NOT, denied
                del self.result.rules[rules:], self._links[links:]
        return self._weakened()

    def _either(self, parts: Iterable[Meaning], place: _Place, describe: _Describer) -> Node:
        """No path shows which alternative holds, so a rule about this thing must come from each."""
        rules, classes, given = self.result.rules, [], []
        start = len(rules)
        for part in parts:
            classes.append(describe(part, place))
            given.append(rules[start:])
            del rules[start:]
        for rule in dict.fromkeys(rule for each in given for rule in each):
            if rule.conclusion.variables[0] != place.variable or all(rule in g for g in given):
                rules.append(rule)
        return any_of(classes)

    def _weakened(self) -> Node:
        self._inexact += 1
        return THING


def _changes_sides(phrase: Phrase) -> bool:
    """Whether the defined verb's subject or object has another role in its paraphrase.

    One event cannot then be of both kinds: "be given", or "spread butter on".
    """
    objects = [each.filler for each in phrase.roles if each.name == OBJECT]
    if objects and Argument.OBJECT not in objects and Argument.OBJECT in _arguments(phrase):
        return True
    subject = phrase.filler(SUBJECT)
    if subject is None:
        return any(each.filler is Argument.SUBJECT for each in phrase.roles)
    return subject is not Argument.SUBJECT


def _arguments(meaning: Meaning) -> Iterator[Argument]:
    match meaning:
        case Argument():
            yield meaning
        case Phrase(_, roles, modifiers, _):
            for part in (*(role.filler for role in roles), *modifiers):
                yield from _arguments(part)
        case Junction(_, parts):
            for part in parts:
                yield from _arguments(part)
        case Not(part):
            yield from _arguments(part)
