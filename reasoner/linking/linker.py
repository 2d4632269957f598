"""From a text to its linked mentions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass

from reasoner.errors import LimitError
from reasoner.linking import weights
from reasoner.linking.context import context_evidence
from reasoner.linking.directory import Candidate, Directory
from reasoner.linking.fragments import fragment_evidence
from reasoner.linking.loose import LooseMatcher
from reasoner.linking.options import Option, looked_up
from reasoner.linking.passages import Passage, Span, passages
from reasoner.linking.places import is_placed_elsewhere
from reasoner.linking.ranking import Choice, ranked
from reasoner.linking.spelling import spelling_evidence
from reasoner.rdf import Term, value

MAX_CHARACTERS = 20_000_000
LEAST_SCORE = 0.6
_REMEMBERED = 30
"""How many of the resources last linked are context for the next passage."""


@dataclass(frozen=True, slots=True)
class Mention:
    """A name, and the resource that it stands for. `text` is the whole text's `[start:end]`."""

    text: str
    start: int
    end: int
    iri: str
    score: float
    """The resource's share of the odds, against its namesakes and against no link."""

    def to_json(self) -> dict[str, object]:
        return asdict(self)


def link(text: str, directory: Directory) -> list[Mention]:
    """Link the names in a text, in order. One that is unknown or ambiguous is left out.

    >>> from reasoner.linking import LocalDirectory
    >>> places = LocalDirectory([
    ...     ("<urn:Paris,_Texas>", "<urn:in>", "<urn:Lamar_County>"),
    ...     ("<urn:Paris,_Maine>", "<urn:in>", "<urn:Oxford_County>"),
    ... ])
    >>> [each.iri for each in link("Paris is the seat of Lamar County.", places)]
    ['urn:Paris,_Texas', 'urn:Lamar_County']
    >>> link("Paris is small.", places)
    []
    """
    if len(text) > MAX_CHARACTERS:
        raise LimitError(f"a text may have {MAX_CHARACTERS:,} characters; split this one")
    mentions = []
    earlier: dict[Term, Candidate] = {}
    for passage in passages(text):
        for span, candidate, probability in _choices(passage, directory, [*earlier.values()]):
            start, end = passage.offsets(span)
            iri = value(candidate.term)
            mentions.append(Mention(text[start:end], start, end, iri, round(probability, 3)))
            earlier[candidate.term] = earlier.pop(candidate.term, candidate)
        earlier = dict([*earlier.items()][-_REMEMBERED:])
    return mentions


def _choices(passage: Passage, directory: Directory, earlier: Sequence[Candidate]) -> list[Choice]:
    """Rank what is found by name. Then look for the neighbours of the links, and rank again."""
    found = [*looked_up(passage, directory)]
    contest = _Contest(passage, directory, {e.span for e in found}, {e.term for e in earlier})
    choices = contest.winners_with(found)

    linked = {*earlier, *(choice.candidate for choice in choices)}
    neighbours = directory.neighbours({each.term for each in linked}) if linked else {}
    matcher = LooseMatcher(passage)
    seen = {(each.span, each.candidate.term) for each in found if each.is_verbatim}
    loose = [
        option
        for candidate in sorted(linked.union(*neighbours.values()))
        for option in matcher.options(candidate)
        if (option.span, candidate.term) not in seen
    ]
    return contest.winners_with(loose) if loose else choices


class _Contest:
    """The options for the names of one passage, each with its evidence weighed."""

    def __init__(
        self, passage: Passage, directory: Directory, named: set[Span], earlier: set[Term]
    ) -> None:
        self._passage = passage
        self._directory = directory
        self._named = named
        self._earlier = earlier
        self._options: list[Option] = []

    def winners_with(self, more: Sequence[Option]) -> list[Choice]:
        if not more:
            return []
        terms = self._earlier | {each.candidate.term for each in (*self._options, *more)}
        connected: defaultdict[Term, set[Term]] = defaultdict(set)
        for s, _, o in self._directory.connections(terms) if len(terms) > 1 else ():
            if s != o:
                connected[s].add(o)
                connected[o].add(s)
        types = self._directory.types({each.candidate.term for each in more})
        for option in more:
            term = option.candidate.term
            tied = (each.span for each in more if each.candidate.term in connected[term])
            weight = option.weight + sum(self._evidence(option, types.get(term, ()), tied))
            self._options.append(option._replace(weight=weight))
        choices = ranked(self._passage, self._options, connected, self._earlier)
        return [choice for choice in choices if choice.probability >= LEAST_SCORE]

    def _evidence(
        self, option: Option, classes: Collection[Term], tied: Iterable[Span]
    ) -> Iterator[float]:
        """`tied` has the places of the options that are connected to this one."""
        yield from spelling_evidence(self._passage, option)
        yield from fragment_evidence(self._passage, option, self._named)
        yield from context_evidence(self._passage, option, classes)
        is_elsewhere = is_placed_elsewhere(self._passage, option.span, option.candidate.label)
        # The graph knows better than WordNet where its own places are.
        if is_elsewhere and all(span.first != option.span.stop for span in tied):
            yield weights.OTHER_REGION
