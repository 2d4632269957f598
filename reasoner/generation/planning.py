"""Which clauses a text has, in what order, and how each is joined to the one before.

A beam search over the order that Duma and Klein 2013 choose greedily. As Nikitina and Padó 2013
found, clauses with one subject are coordinated, and a clause about another's object goes under it.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from reasoner.generation.clauses import Clause, Mention, Shape, candidates
from reasoner.generation.facts import Fact
from reasoner.generation.labels import RDF_TYPE
from reasoner.generation.messages import Message, key_of
from reasoner.generation.templates import Model


class Join(Enum):
    SENTENCE = auto()
    VERB_PHRASE = auto()
    """As in "… and died in Graz"."""
    CLAUSE = auto()
    """As in "… and its capital is Graz"."""
    RELATIVE = auto()
    """As in "… Graz, which is in Styria"."""


class Step(NamedTuple):
    join: Join
    clause: Clause


# How much each count of a model's order weighs, and the bonus for each join. They were tuned on a
# tenth of WebNLG's training set, and are in the units of a template's score.
_PRECEDENCE, _ADJACENCY, _JOINING = 2.4, 1.0, 1.5
_ATTACHMENT, _LATE_TOPIC, _UNINTRODUCED, _CROWDING = 4.0, -1.0, -4.0, -3.0
# A model has the coordinations that its texts like as templates of several facts.
_EXTRA_FACT, _VERB_PHRASE, _LEARNT_VERB_PHRASE = 10.0, 2.0, -1.0
_BEAM, _MESSAGES_AT_ONCE, _EASY_SENTENCE = 8, 8, 3
_SUBJECT_FIRST = (Shape.PREDICATION, Shape.ATTRIBUTE)


class _Draft(NamedTuple):
    score: float
    steps: tuple[Step, ...]
    left: frozenset[int]
    named: frozenset[str]
    load: int
    """How many values its last sentence has."""


def plan(
    messages: Sequence[Message], context: Sequence[Fact], model: Model
) -> Iterator[tuple[list[Step], list[Message]]]:
    """Yield the steps of each sentence, with the messages that it says."""
    ordered = _outline(messages, model)
    for first in range(0, len(ordered), _MESSAGES_AT_ONCE):
        part = ordered[first : first + _MESSAGES_AT_ONCE]
        steps = _Search(part, model).best(candidates(part, context, model))
        starts = [at for at, step in enumerate(steps) if step.join is Join.SENTENCE]
        for start, end in pairwise([*starts, len(steps)]):
            sentence = [*steps[start:end]]
            yield sentence, [part[index] for step in sentence for index in step.clause.said]


def _outline(messages: Sequence[Message], model: Model) -> list[Message]:
    """Each subject's messages together, its class first, and then those about what they name."""
    about: dict[str, list[Message]] = {}
    for message in messages:
        about.setdefault(key_of(message.subject), []).append(message)
    objects = {key_of(each) for message in messages for each in message.objects}
    pending = sorted(about, key=lambda key: key in objects)[::-1]
    ordered: list[Message] = []
    while pending:
        own = about.pop(pending.pop(), [])
        pools = {message.pool for message in own if message.pool in model.order}
        lead = {a: sum(_precedes(model, a, b, 0.5) - 0.5 for b in sorted(pools)) for a in pools}
        own.sort(key=lambda each: (each.pool != RDF_TYPE, -lead.get(each.pool, 0.0)))
        ordered += own
        pending += reversed([key_of(each) for message in own for each in message.objects])
    return ordered


def _precedes(model: Model, first: str, second: str, prior: float) -> float:
    ahead, behind = model.succession(first, second).earlier, model.succession(second, first).earlier
    return (ahead + 2 * prior) / (ahead + behind + 2)


class _Search:
    def __init__(self, messages: Sequence[Message], model: Model) -> None:
        self._messages, self._model = messages, model
        self._subjects = [key_of(message.subject) for message in messages]
        self._objects = [frozenset(map(key_of, message.objects)) for message in messages]
        indexes = range(len(messages))
        self._odds = [[self._odds_of(a, b) for b in indexes] for a in indexes]

    def _odds_of(self, a: int, b: int) -> tuple[float, float, float]:
        """The scores for saying b at some point after a, next in a new sentence, or in a's."""
        first, second = self._messages[a].pool, self._messages[b].pool
        seen = self._model.succession(first, second)
        is_chain = self._subjects[b] in self._objects[a]
        is_related = is_chain or self._subjects[a] == self._subjects[b]
        prior = (
            0.95 if first == RDF_TYPE else 0.05 if second == RDF_TYPE else 0.65 if a < b else 0.35
        )
        if self._subjects[a] != self._subjects[b]:
            prior = 0.9 if is_chain else 0.1 if self._subjects[a] in self._objects[b] else 0.5
        precedence = math.log(_precedes(self._model, first, second, prior))
        adjacent = (seen.adjacent + (1.4 if is_chain else 1 if is_related else 0.3)) / (
            seen.earlier + 2
        )
        joined = (seen.joined + (1.3 if is_related else 0.3)) / (seen.adjacent + 2)
        adjacency = _ADJACENCY * math.log(adjacent)
        return (
            _PRECEDENCE * precedence,
            adjacency + _JOINING * math.log(1 - joined),
            adjacency + _JOINING * math.log(joined),
        )

    def best(self, clauses: Sequence[Clause]) -> tuple[Step, ...]:
        count = len(self._messages)
        roots = frozenset(self._subjects).difference(*self._objects) or frozenset(
            self._subjects[:1]
        )
        beams: list[dict[object, _Draft]] = [{} for _ in range(count + 1)]
        beams[0][None] = _Draft(0.0, (), frozenset(range(count)), roots, 0)
        for beam in beams[:-1]:
            for draft in nlargest(_BEAM, beam.values(), key=lambda each: each.score):
                for number, clause in enumerate(clauses):
                    if draft.left.issuperset(clause.said):
                        for new in self._continuations(draft, clause):
                            state = new.left, number, new.steps[-1].join, new.load
                            rivals = beams[count - len(new.left)]
                            if state not in rivals or rivals[state].score < new.score:
                                rivals[state] = new
        return max(beams[-1].values(), key=lambda each: each.score).steps

    def _continuations(self, draft: _Draft, clause: Clause) -> Iterator[_Draft]:
        score = draft.score + clause.score + _EXTRA_FACT * (len(clause.said) - 1)
        left, named = draft.left, draft.named
        for index in clause.said:
            left -= {index}
            score += sum(self._odds[index][other][0] for other in left)
            named |= self._objects[index]
        subjects = {self._subjects[index] for index in clause.said}
        score += _UNINTRODUCED * subjects.isdisjoint(draft.named)
        score += sum(self._odds[a][b][2] for a, b in pairwise(clause.said))
        size = sum(min(len(self._objects[index]), 2) for index in clause.said)
        for join, bonus in _joins(draft.steps, clause):
            is_joined = join is not Join.SENTENCE
            load = size + draft.load * is_joined
            if draft.steps:
                bonus += self._odds[draft.steps[-1].clause.said[-1]][clause.said[0]][1 + is_joined]
            if is_joined and load > _EASY_SENTENCE:
                bonus += _CROWDING * (load - _EASY_SENTENCE) ** 2
            steps = (*draft.steps, Step(join, clause))
            yield _Draft(score + bonus, steps, left, named | subjects, load)


def _joins(steps: Sequence[Step], clause: Clause) -> Iterator[tuple[Join, float]]:
    """The ways to add a clause that leave no doubt what it is about."""
    if not steps:
        if clause.shape is not Shape.ATTACHMENT:
            yield Join.SENTENCE, 0.0
        return
    topic, end = clause.topic.key, steps[-1].clause.parts[-1]
    if clause.shape is not Shape.ATTACHMENT:
        yield Join.SENTENCE, _LATE_TOPIC * (clause.shape is not Shape.PREDICATION)
    is_at_hand = isinstance(end, Mention) and topic and end.key == topic and not end.words
    # In "Graz, Austria, where …" the clause would seem to be about Graz.
    if is_at_hand and (_only_places(clause) or not steps[-1].clause.ends_in_an_address):
        if clause.shape is Shape.ATTACHMENT:
            yield Join.RELATIVE, _ATTACHMENT
        elif clause.shape in _SUBJECT_FIRST:
            yield Join.RELATIVE, 0.0
    # "X is in A, B and serves C" is clear, as "X is in A, which is in B and serves C" is not.
    main = next(step for step in reversed(steps) if not _is_bare(step))
    has_same_topic = topic is not None and topic == main.clause.topic.key
    if has_same_topic and main.clause.is_simple and main.join is not Join.RELATIVE:
        is_open = main.join is not Join.CLAUSE and main.clause.shape in _SUBJECT_FIRST
        if clause.shape is main.clause.shape is Shape.PREDICATION and is_open:
            yield Join.VERB_PHRASE, _LEARNT_VERB_PHRASE if clause.is_learnt else _VERB_PHRASE
        elif clause.shape in _SUBJECT_FIRST and is_open and main.join is Join.SENTENCE:
            is_short = "and" not in (*main.clause.parts, *clause.parts)
            # The "it" of "its capital is Graz and it is …" would seem to be Graz.
            is_clear = clause.shape is Shape.ATTRIBUTE or main.clause.shape is Shape.PREDICATION
            if is_short and is_clear:
                yield Join.CLAUSE, 0.0


def _only_places(clause: Clause) -> bool:
    return all(isinstance(part, Mention) or part in (",", "in") for part in clause.parts)


def _is_bare(step: Step) -> bool:
    return step.clause.shape is Shape.ATTACHMENT and step.clause.is_simple
