"""A clause for any predicate, from the grammatical shape of its label."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from reasoner.generation.facts import Fact
from reasoner.generation.values import listed, name


@dataclass(frozen=True, slots=True)
class DefaultClause:
    """The words after a subject: "was | born in | Graz", or "has | | 250 | employees"."""

    verb: str
    """Finite, and agreeing with the grammatical subject."""
    lead: str
    objects: str
    tail: str = ""
    attribute: str = ""
    """If there is one, the grammatical subject is "the capital of" the thing, or "its capital"."""

    @property
    def verb_phrase(self) -> str:
        return " ".join(filter(None, (self.verb, self.lead, self.objects, self.tail)))

    def about(self, subject: str, determiner: str | None = None) -> str:
        """The whole clause. A `determiner` such as "its" stands for the subject of an attribute."""
        if not self.attribute:
            return f"{subject} {self.verb_phrase}"
        if determiner:
            return f"{determiner} {self.attribute} {self.verb_phrase}"
        return f"the {self.attribute} of {subject} {self.verb_phrase}"


def default_clause(facts: Sequence[Fact], context: Sequence[Fact] = ()) -> DefaultClause:
    """Word facts that share a subject and a predicate.

    The `context` is all the facts of the text. It tells, for instance, that the subject has died.
    """
    objects = listed([name(fact.object, fact.predicate) for fact in facts])
    return DefaultClause("is", "", objects, attribute=facts[0].predicate.label)
