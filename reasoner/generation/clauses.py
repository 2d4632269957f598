"""The clauses that could say some messages: from templates, or else from labels."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import TypeAlias

from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.realisation import listed
from reasoner.english.words.gazetteer import is_place
from reasoner.english.words.morphology import possible_tags
from reasoner.generation.facts import Fact, Predicate, Thing
from reasoner.generation.labels import default_clause
from reasoner.generation.messages import Message, key_of, sort_of
from reasoner.generation.names import bare_name, name
from reasoner.generation.persons import is_kind_of, pronoun
from reasoner.generation.templates import Edge, Model, Slot, Template

COPULAS = frozenset({"is", "was", "are", "were"})
RELATIVES = frozenset({"which", "who", "whose", "where", "that", "whom"})

_AUXILIARIES = COPULAS | {"has", "had", "have", "can"}
_SCORE_OF_A_DEFAULT = -6.0


@dataclass(frozen=True, slots=True)
class Mention:
    """A place for one thing, or a list of them."""

    things: tuple[Thing, ...]
    predicate: Predicate | None = None
    words: str | None = None
    """Its wording, where that is fixed."""

    @property
    def key(self) -> str | None:
        return key_of(self.things[0]) if len(self.things) == 1 else None


Part: TypeAlias = str | Mention


class Shape(Enum):
    PREDICATION = auto()
    """As in "X was born in Y"."""
    ATTRIBUTE = auto()
    """As in "the capital of X is Y"."""
    ATTACHMENT = auto()
    """As in "X, in Y", which is no sentence."""
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Clause:
    parts: tuple[Part, ...]
    said: tuple[int, ...]
    """The indexes of its messages, in the order in which it says them."""
    score: float
    shape: Shape
    topic: Mention
    """The first thing that it names."""
    is_learnt: bool = False

    @property
    def ends_in_an_address(self) -> bool:
        match self.parts:
            case (*_, Mention(), ",", Mention()):
                return True
        return False

    @property
    def is_simple(self) -> bool:
        """Whether a verb after "and" could have no subject but this clause's."""
        return RELATIVES.isdisjoint(self.parts) and not any(
            part in ("and", ";") and not (isinstance(after, str) and is_finite(after))
            for part, after in zip(self.parts, self.parts[1:], strict=False)
        )


@cache
def is_finite(word: str) -> bool:
    """Whether a word after a subject is its verb."""
    is_open = word not in lexicon().never_open
    return word in _AUXILIARIES or (is_open and bool({"VBZ", "VBD"} & possible_tags(word)))


def candidates(messages: Sequence[Message], context: Sequence[Fact], model: Model) -> list[Clause]:
    """The best clause of each shape, for each run of messages that something can say."""
    by_pool: dict[str, list[int]] = {}
    for index, message in enumerate(messages):
        by_pool.setdefault(message.pool, []).append(index)
    subjects = {message.subject for message in messages if model.templates}
    classes = {key_of(each): {*each.classes, sort_of(each, context)} for each in subjects}
    found: dict[object, Clause] = {}
    for pool in by_pool:
        for template in model.starting_with(pool):
            if all(edge.predicate in by_pool for edge in template.edges):
                for said in _matches(template, messages, by_pool, classes):
                    clause = _filled(template, said, messages)
                    if _repeats_a_name(clause, context, model):
                        continue
                    ends_open = isinstance(clause.parts[-1], Mention)
                    found.setdefault((said, clause.shape, clause.topic.key, ends_open), clause)
    worded = {
        each.said[0]
        for each in found.values()
        if len(each.said) == 1 and each.shape is not Shape.ATTACHMENT
    }
    unworded = (index for index in range(len(messages)) if index not in worded)
    return [*found.values(), *(_default(messages[each], each, context) for each in unworded)]


def _repeats_a_name(clause: Clause, context: Sequence[Fact], model: Model) -> bool:
    """Whether "{0} began {0}'s career" has no pronoun to fall back on."""
    is_twice = clause.parts.count(clause.topic) > 1
    return is_twice and pronoun_of(clause.topic.things[0], context, model) is None


def pronoun_of(thing: Thing, context: Sequence[Fact], model: Model) -> str | None:
    learnt = model.names.get(key_of(thing))
    return thing.gender or (learnt and learnt.pronoun) or pronoun(thing, context)


def _matches(
    template: Template,
    messages: Sequence[Message],
    by_pool: dict[str, list[int]],
    classes: dict[str, set[str]],
) -> Iterator[tuple[int, ...]]:
    """Yield a message for each edge, such that each slot has one filler, and each filler a slot."""

    def extend(said: tuple[int, ...], bound: dict[int, object]) -> Iterator[tuple[int, ...]]:
        if len(said) == len(template.edges):
            if len({*bound.values()}) == len(bound):
                yield said
            return
        edge = template.edges[len(said)]
        for index in by_pool[edge.predicate]:
            message = messages[index]
            ends = {
                edge.subject: (key_of(message.subject),),
                edge.object: tuple(map(key_of, message.objects)),
            }
            agrees = all(bound.get(slot, keys) == keys for slot, keys in ends.items())
            own = classes.get(key_of(message.subject), ())
            is_barred = edge.subject == 0 and template.only_for and template.only_for not in own
            is_barred = is_barred or (edge in template.addresses and "place" not in own)
            if agrees and not is_barred and index not in said and _fits(template, edge, message):
                yield from extend((*said, index), bound | ends)

    return extend((), {})


def _fits(template: Template, edge: Edge, message: Message) -> bool:
    if not all(each.label for each in message.objects):
        return False  # a thing with no name has its own article
    if edge in template.nouns and any(is_place(each.label) for each in message.objects):
        return False
    if edge in template.classings and not all(map(_is_a_kind, message.objects)):
        return False
    if edge in template.posts and not all(map(_is_a_post, message.objects)):
        return False
    kind = template.kinds[edge.object]
    if kind == message.kind:
        return kind != "name" or edge not in template.plurals or _reads_as_many(message.objects[0])
    # A list may stand for a last name that no verb or noun agrees with: "plays for A and B".
    *_, before, last = template.parts
    is_free = COPULAS.isdisjoint([before]) and before not in ("a", "an", ",", "the", "as")
    return (
        (kind, message.kind) == ("name", "list")
        and last == Slot(edge.object)
        and template.parts[0] == Slot(edge.subject)
        and len(template.edges) == 1
        and is_free
        and not template.is_attached
        and {"a", "an", "the", "'s"}.isdisjoint(template.parts)
    )


def _is_a_post(thing: Thing) -> bool:
    return is_kind_of(bare_name(thing).lower(), "person")


def _is_a_kind(thing: Thing) -> bool:
    """Whether "a" can go before it: "Test pilot" and "Mayor of Graz", but not "Stars League"."""
    return (
        not bare_name(thing).rpartition(" ")[2].istitle()
        or " " not in bare_name(thing)
        or _is_a_post(thing)
    )


def _reads_as_many(thing: Thing) -> bool:
    return thing.label.endswith("s") or " and " in thing.label or "," in thing.label


def _filled(template: Template, said: tuple[int, ...], messages: Sequence[Message]) -> Clause:
    fillers: dict[int, Mention] = {}
    for edge, index in zip(template.edges, said, strict=True):
        message = messages[index]
        fillers.setdefault(edge.subject, Mention((message.subject,)))
        fillers[edge.object] = Mention(message.objects, message.facts[0].predicate)
    parts = tuple(
        fillers[each.number] if isinstance(each, Slot) else each for each in template.parts
    )
    topic = next(part for part in parts if isinstance(part, Mention))
    shape = Shape.ATTACHMENT if template.is_attached else _shape(parts, topic)
    if shape is Shape.PREDICATION and all(messages[i].subject not in topic.things for i in said):
        shape = Shape.OTHER
    return Clause(parts, said, template.score, shape, topic, is_learnt=True)


def _shape(parts: tuple[Part, ...], topic: Mention) -> Shape:
    at = parts.index(topic)
    after = parts[at + 1] if at + 1 < len(parts) else ""
    if at == 0 and isinstance(after, str) and is_finite(after):
        return Shape.PREDICATION
    if at == 0 and after == "'s":
        return Shape.ATTRIBUTE
    is_attribute = at > 2 and parts[0] == "the" and parts[at - 1] == "of" and after in COPULAS
    is_plain = lexicon().never_open.isdisjoint(parts[1 : at - 1])
    return Shape.ATTRIBUTE if is_attribute and is_plain else Shape.OTHER


def _default(message: Message, index: int, context: Sequence[Fact]) -> Clause:
    words = default_clause(message.facts, context)
    subject, predicate = Mention((message.subject,)), message.facts[0].predicate
    is_named = words.objects == listed([name(each, predicate) for each in message.objects])
    objects = Mention(message.objects, predicate, None if is_named else words.objects)
    rest: list[Part] = [*words.verb.split(), *words.lead.split()]
    rest += [*[objects] * bool(words.objects), *words.tail.split()]
    if words.attribute:
        parts = ("the", *words.attribute.split(), "of", subject, *rest)
        return Clause(parts, (index,), _SCORE_OF_A_DEFAULT, Shape.ATTRIBUTE, subject)
    return Clause((subject, *rest), (index,), _SCORE_OF_A_DEFAULT, Shape.PREDICATION, subject)
