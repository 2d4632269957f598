"""From facts to a text that says them all, and nothing else."""

from __future__ import annotations

from collections.abc import Iterable

from reasoner.english.realisation import sentence
from reasoner.generation.agreement import agreeing
from reasoner.generation.combination import combined, possessed
from reasoner.generation.facts import Description, Fact, Sentence
from reasoner.generation.messages import messages_of
from reasoner.generation.planning import Step, plan
from reasoner.generation.references import References
from reasoner.generation.templates import Model


def describe(facts: Iterable[Fact], model: Model | None = None) -> Description:
    """Say each fact once. Where no template of the model fits, its predicate's label is used."""
    context, model = tuple(facts), model or Model()
    references = References(context, model)
    sentences = []
    for steps, messages in plan(messages_of(context, model.pools), context, model):
        steps = [Step(join, agreeing(clause, context)) for join, clause in steps]
        parts, first = combined(steps, references.relative_for), steps[0].clause
        if first.parts[0] != first.topic and references.continues(first.topic):
            parts[: len(first.parts)] = possessed(first)
        words = references.worded(parts, first.topic, [message.subject for message in messages])
        said = tuple(fact for message in messages for fact in (*message.facts, *message.implied))
        sentences.append(Sentence(sentence(words), said))
    return Description(tuple(sentences))
