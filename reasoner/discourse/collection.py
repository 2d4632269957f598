"""Many texts, and the part of them that one question is put to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from reasoner.discourse.concordance import Concordance
from reasoner.discourse.documents import Document
from reasoner.discourse.events.occasions import within_their_incidents
from reasoner.discourse.formulas import constants_in
from reasoner.discourse.names.aliases import aliases, plain_spelling, without_title
from reasoner.discourse.reference import identity
from reasoner.discourse.reference.matching import same_things
from reasoner.discourse.referents import Individual
from reasoner.discourse.sets.groups import across_sources
from reasoner.discourse.time.states import States, in_force
from reasoner.discourse.witnesses.passages import Passage
from reasoner.english import dates
from reasoner.english.parsing.priming import Prime
from reasoner.evidence import Source, Statement
from reasoner.logic.substitution import constants
from reasoner.logic.terms import And, Constant, Equals, Term

MOST_SEARCHED_WHOLE = 100
"""Up to this many sentences, a question is put to them all."""
ATOMS = 200
"""Beyond that, how much of them it is put to: about twenty sentences."""


@dataclass(frozen=True)
class Excerpt:
    statements: Sequence[Statement[Term]]
    matches: Sequence[Statement[Term]]
    """Assumptions that join what different sources mention."""
    uniqueness: Sequence[Statement[Term]]
    states: Sequence[States]
    individuals: dict[Constant, Individual]
    overruled: set[Statement[Term]] = field(default_factory=set)
    """Guesses that the excerpt would suggest, but that only the whole can judge."""
    extent: str | None = None
    """How much was searched, if not all."""
    is_thorough: bool = True
    """Whether it has all that is said of the claim's individuals, and the rules with its words."""

    def stated(self, tense: Constant | None) -> list[Statement[Term]]:
        return [*in_force(self.statements, self.states, tense), *self.matches]


class Collection(list[Document]):
    """Documents that no longer change, and are indexed once for all questions."""

    def __init__(self, documents: Iterable[Document], breadth: int = 1) -> None:
        """`breadth` multiplies how much is searched."""
        super().__init__(documents)
        self._breadth = breadth

    @cached_property
    def primes(self) -> frozenset[Prime]:
        return frozenset[Prime]().union(*(document.primes for document in self))

    @cached_property
    def whole(self) -> Excerpt:
        histories = [document.history for document in self]
        return Excerpt(
            [*within_their_incidents(self)],
            [*same_things(histories), *across_sources(histories)],
            [each for document in self for each in document.uniqueness],
            [document.states for document in self],
            {each.constant: each for document in self[::-1] for each in document.individuals},
        )

    @cached_property
    def passages(self) -> dict[Source | None, Passage]:
        return {
            each.source: Passage(each.source, each.tree, each.referents, document.history)
            for document in self
            for each in document.sentences
            if each.tree
        }

    def about(self, claim: Term, named: Iterable[Individual]) -> Excerpt:
        """What bears on a claim, in which these individuals are named."""
        if len(self._sentences) <= MOST_SEARCHED_WHOLE * self._breadth:
            return self.whole
        known = self.whole.individuals
        new = [each for each in named if each.is_name and each.constant not in known]
        bridges = [each for name in new for each in self._bearers(name)]
        claim = And((claim, *(each.content for each in bridges)))
        found = self._concordance.near(claim, ATOMS * self._breadth)
        statements = [each for place in found.places for each in self._sentences[place]]
        mentioned = _constants([claim, *(each.content for each in statements)])
        paths = (self._aliases[each].reasons for each in mentioned if each in self._aliases)
        inside = {*statements}
        matches = [*dict.fromkeys(x for path in (bridges, *paths) for x in path if x not in inside)]
        mentioned += _constants(each.content for each in matches)
        individuals = {each: known[each] for each in mentioned if each in known}
        names = [each for each in (*individuals.values(), *new) if each.is_name]
        sources = dict.fromkeys(each.source for each in statements)
        return Excerpt(
            statements,
            matches,
            [each for source in sources for each in self._uniqueness.get(source, ())],
            [States(self._states.past & inside, self._states.denied_now & inside)],
            individuals,
            set(aliases(sorted(names, key=lambda each: each.constant.name))),
            f"only {len(found.places)} of {len(self._sentences):,} sentences were searched",
            found.is_thorough,
        )

    def _bearers(self, name: Individual) -> list[Statement[Term]]:
        """Match a name that only the question has against every name that could be its rival."""
        alike = {each: None for key in _spellings(name) for each in self._spelt.get(key, ())}
        return [
            each for each in aliases([*alike, name]) if name.constant in constants(each.content)
        ]

    @cached_property
    def _sentences(self) -> list[list[Statement[Term]]]:
        sentences: defaultdict[Source | None, list[Statement[Term]]] = defaultdict(list)
        source = None
        links = (each for each in self.whole.matches if not isinstance(each.content, Equals))
        for statement in (*self.whole.statements, *links):
            sentences[source := statement.source or source].append(statement)
        return [*sentences.values()]

    @cached_property
    def _concordance(self) -> Concordance:
        # A date is no subject: what bears on March need not mention it.
        dated = {each.constant for each in self._names if dates.period(each.label)}
        nows = {document.history.now for document in self}

        def key(constant: Constant) -> str | None:
            if constant not in self.whole.individuals or constant in dated or constant in nows:
                return None
            alias = self._aliases.get(constant)
            return (alias.representative if alias else constant).name

        formulas = (And(tuple(each.content for each in said)) for said in self._sentences)
        return Concordance(formulas, key)

    @cached_property
    def _names(self) -> list[Individual]:
        names = (each for each in self.whole.individuals.values() if each.is_name)
        return sorted(names, key=lambda each: each.constant.name)

    @cached_property
    def _spelt(self) -> dict[str, list[Individual]]:
        found = defaultdict(list)
        for name in self._names:
            for key in _spellings(name):
                found[key].append(name)
        return found

    @cached_property
    def _aliases(self) -> dict[Constant, identity.Alias]:
        whole, names = self.whole, {each.constant for each in self._names}
        equations = (*whole.statements, *whole.matches, *aliases(self._names))
        return identity.aliases(equations, lambda each: each not in names)

    @cached_property
    def _uniqueness(self) -> dict[Source | None, list[Statement[Term]]]:
        found = defaultdict(list)
        for statement in self.whole.uniqueness:
            found[statement.source].append(statement)
        return found

    @cached_property
    def _states(self) -> States:
        past = {each for document in self for each in document.states.past}
        return States(past, {each for document in self for each in document.states.denied_now})


def collected(documents: Sequence[Document]) -> Collection:
    return documents if isinstance(documents, Collection) else Collection(documents)


def _constants(formulas: Iterable[Term]) -> list[Constant]:
    return sorted(constants_in(formulas), key=lambda each: each.name)


def _spellings(name: Individual) -> list[str]:
    """What it has in common with any other form of itself: a word, or its initials."""
    words = without_title(name.label)
    initials = "".join(word[0] for word in words if word[0].isupper())
    return sorted({*map(plain_spelling, [*words, initials] if initials[2:] else words)} - {""})
