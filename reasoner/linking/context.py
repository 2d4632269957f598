"""Evidence from what the text says that a thing is."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import product, starmap, takewhile

from reasoner.english.words import gazetteer
from reasoner.english.words.wordnet import Link, Sense, senses
from reasoner.linking import weights
from reasoner.linking.names import parts, plain_words
from reasoner.linking.options import Option
from reasoner.linking.passages import Passage, Span
from reasoner.linking.words import is_common_noun, is_function_word, singular
from reasoner.owl.labels import words_of
from reasoner.rdf import Term

_NEARBY = 12
_USUAL_SENSES = 3
_LONGEST_DESCRIPTION = 5
_COPULAS = ("is", "was", "are", "were")
_ARTICLES = ("a", "an", "the")
_KINDS = {
    "noun.person": "person",
    "noun.location": "place",
    "noun.object": "place",
    "noun.communication": "work",
    "noun.group": "group",
    "noun.animal": "animal",
    "noun.food": "food",
}
"""WordNet's files of nouns whose things are never those of another kind here."""


def context_evidence(
    passage: Passage, option: Option, classes: Collection[Term]
) -> Iterator[float]:
    qualifier = parts(option.candidate.label).qualifier
    if said := [*_descriptions(passage, option.span)]:
        is_a_class = qualifier.rpartition(" ")[2].islower()  # "1928 film", but not "Texas"
        heads = map(_head, [*map(words_of, classes), qualifier * is_a_class])
        kinds = {head for head in heads if head and not gazetteer.is_listed(head, "widest_classes")}
        pairs = [*product(said, kinds)]
        if any(starmap(_agree, pairs)):
            yield weights.TYPE_AGREES
        elif _differ(said, [class_ for _, class_ in pairs]):
            yield weights.TYPE_DIFFERS
    if share := _share_nearby(passage, option.span, qualifier):
        yield weights.QUALIFIER_NEARBY * share


def _share_nearby(passage: Passage, span: Span, qualifier: str) -> float:
    wanted = {singular(word) for word in plain_words(qualifier) if not is_function_word(word)}
    if not wanted:
        return 0
    nearby = passage.words[max(0, span.first - _NEARBY) : span.stop + _NEARBY]
    return len(wanted.intersection(singular(word.plain) for word in nearby)) / len(wanted)


def _descriptions(passage: Passage, span: Span) -> Iterator[str]:
    """The nouns in "the band X", "the city of X", "Dr X", "X, a band" and "X is a band"."""
    words = passage.words
    if passage.continues(span.first) and words[span.first].gap in ("", '"', "“"):
        before = words[span.first - 1]
        if gazetteer.is_listed(before.plain, "titles"):
            yield "person"
        elif is_common_noun(before.plain) and singular(before.plain) == before.plain:
            yield before.plain
        elif before.plain == "of" and passage.continues(span.first - 1):
            noun = words[span.first - 2].plain
            if gazetteer.is_listed(noun, "settlements", "territories"):
                yield noun
    if not passage.continues(span.stop):
        return
    is_predicate = words[span.stop].plain in _COPULAS
    article = span.stop + is_predicate
    if not passage.continues(article) or words[article].plain not in _ARTICLES:
        return
    if is_predicate or words[article].gap == ",":
        following = range(article + 1, article + 1 + _LONGEST_DESCRIPTION)
        phrase = takewhile(lambda at: _is_in_noun_phrase(passage, at), following)
        yield from [singular(words[at].plain) for at in phrase if _is_noun(passage, at)][-1:]


def _is_in_noun_phrase(passage: Passage, index: int) -> bool:
    if not passage.continues(index):
        return False
    return not passage.words[index].is_function and passage.words[index].gap in ("", "-")


def _is_noun(passage: Passage, index: int) -> bool:
    return passage.words[index].text.islower() and is_common_noun(passage.words[index].plain)


@lru_cache(maxsize=1 << 12)
def _head(phrase: str) -> str | None:
    words = [*takewhile(lambda word: not is_function_word(word), plain_words(phrase))]
    return singular(words[-1]) if words and _senses(singular(words[-1])) else None


@lru_cache(maxsize=1 << 14)
def _agree(said: str, class_: str) -> bool:
    """Whether one noun is a kind of the other."""
    one, other = _senses(said), _senses(class_)
    return any(a == b or a in b.ancestors() or b in a.ancestors() for a in one for b in other)


def _differ(said: Iterable[str], classes: Iterable[str]) -> bool:
    one, other = ({kind for noun in nouns for kind in _kinds(noun)} for nouns in (said, classes))
    return bool(one and other) and one.isdisjoint(other)


def _kinds(noun: str) -> set[str]:
    """The kinds of a noun's senses, or none if the first is of no clear kind."""
    if noun in ("person", "location", "group", "animal", "food"):  # filed above their own kinds
        return {_KINDS[f"noun.{noun}"]}
    kinds = [_KINDS.get(sense.category) for sense in _senses(noun)]
    return {*filter(None, kinds)} if kinds and kinds[0] else set()


@lru_cache(maxsize=1 << 14)
def _senses(noun: str) -> tuple[Sense, ...]:
    common = (each for each in senses(noun, "n") if not each.related(Link.INSTANCE_HYPERNYM))
    return tuple(common)[:_USUAL_SENSES]
