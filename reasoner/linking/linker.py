"""From a text to its linked mentions."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass

from reasoner.errors import LimitError
from reasoner.linking.context import context_evidence
from reasoner.linking.directory import Candidate, Directory
from reasoner.linking.loose import LooseMatcher
from reasoner.linking.options import Option, looked_up
from reasoner.linking.passages import Passage, passages
from reasoner.linking.ranking import Choice, ranked
from reasoner.linking.spelling import fragment_evidence, spelling_evidence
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
    named = {index for each in found for index in range(*each.span)}
    known = {each.term for each in earlier}
    options = [*_weighed(passage, found, directory, named)]
    choices = _sure(passage, options, directory, known)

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
    if not loose:
        return choices
    return _sure(passage, [*options, *_weighed(passage, loose, directory, named)], directory, known)


def _weighed(
    passage: Passage, options: Sequence[Option], directory: Directory, named: Collection[int]
) -> Iterator[Option]:
    types = directory.types({each.candidate.term for each in options}) if options else {}
    for option in options:
        evidence = (
            *spelling_evidence(passage, option),
            *fragment_evidence(passage, option, named),
            *context_evidence(passage, option, types.get(option.candidate.term, ())),
        )
        yield option._replace(weight=option.weight + sum(evidence))


def _sure(
    passage: Passage, options: Sequence[Option], directory: Directory, earlier: set[Term]
) -> list[Choice]:
    terms = earlier | {each.candidate.term for each in options}
    connections = directory.connections(terms) if options and len(terms) > 1 else ()
    choices = ranked(passage, options, connections, earlier)
    return [choice for choice in choices if choice.probability >= LEAST_SCORE]
