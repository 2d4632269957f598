"""A text as sentences in which each mention of a value has become a reference to it."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.segmentation.sentences import split
from reasoner.english.segmentation.tokens import Token, tokenize
from reasoner.english.words.morphology import possible_tags
from reasoner.generation.clauses import is_finite
from reasoner.generation.facts import Predicate, Thing
from reasoner.generation.messages import Message, key_of
from reasoner.learning.templates.spotting import Fit, Span, fold, spot

Ref: TypeAlias = frozenset[str]
"""The key of a thing, or those of all the values of one message."""
Item: TypeAlias = str | Ref

_SUBJECTS = {"he": "he", "she": "she", "it": "it", "him": "he"}
_OWNERS = {"his": "he", "her": "she", "its": "it"}
_WORD = re.compile(r"\w+")
_FIGURE = re.compile(r"\d+(?:\.\d+)*")
_QUOTES = frozenset({'"', "'", "``", "''"})
_SEPARATORS = ([","], ["and"], [",", "and"], ["as", "well", "as"], [",", "as", "well", "as"])


class Link(NamedTuple):
    """A message, or one of its facts, as a text may express it."""

    subject: Ref
    object: Ref
    message: int


@dataclass
class Aligned:
    sentences: list[list[Item]] = field(default_factory=list)
    names: list[tuple[str, str]] = field(default_factory=list)
    """Each thing's key, and what it was first called."""
    pronouns: list[tuple[str, str]] = field(default_factory=list)


def links_of(messages: Sequence[Message]) -> list[Link]:
    links = []
    for index, message in enumerate(messages):
        keys = [*map(key_of, message.objects)]
        groups = dict.fromkeys([frozenset(keys), *(frozenset([key]) for key in keys)])
        links += [Link(frozenset([key_of(message.subject)]), group, index) for group in groups]
    return [link for link in links if link.subject != link.object]


def align(text: str, messages: Sequence[Message]) -> Aligned:
    values: dict[str, tuple[Thing, Predicate | None]] = {
        key_of(message.subject): (message.subject, None) for message in messages
    }
    for fact in (fact for message in messages for fact in message.facts):
        values[key_of(fact.object)] = fact.object, fact.predicate
    tokens, links = tokenize(text), links_of(messages)
    spans = spot(tokens, values)
    aligned = Aligned()
    for items in _sentences(text, tokens, spans, values, aligned):
        aligned.sentences.append(_resolved(_with_lists(items, links), links, aligned))
    return aligned


def _sentences(
    text: str,
    tokens: Sequence[Token],
    spans: Sequence[Span],
    values: dict[str, tuple[Thing, Predicate | None]],
    aligned: Aligned,
) -> Iterator[list[Item]]:
    starts = {start for start, _ in split(text)}
    by_start, named = {span.start: span for span in spans}, set()
    items: list[Item] = []
    at = 0
    while at < len(tokens):
        token, span = tokens[at], by_start.get(at)
        if token.start in starts and items:
            yield items
            items = []
        if span and (span.fit is not Fit.SURNAME or (span.key in named and not items)):
            words = text[token.start : tokens[span.end - 1].end]
            following = tokens[span.end].text if span.end < len(tokens) else "."
            if items[-1:] == ["the"] and not _continues_a_noun_phrase(following):
                words = f"{items.pop()} {words}"
            is_plain = span.fit >= Fit.SHORTENED and words.count("(") == words.count(")")
            if span.key not in named and is_plain:
                is_cased = items or token.text[:1] == values[span.key][0].label[:1]
                aligned.names += [
                    (span.key, _as_labelled(words, values[span.key][0].label))
                ] * bool(is_cased)
            named.add(span.key)
            items.append(frozenset([span.key]))
            at = span.end
            continue
        if token.text == "'" and items and not isinstance(items[-1], str) and "'" not in items:
            is_owner = tokens[at - 1].text.endswith("s") and text.count("'") == 1
            items += ["'s"] * is_owner
        elif token.text not in _QUOTES and token.text != ".":
            items.append(token.text if items and token.text != "The" else token.text.lower())
        at += 1
    if items:
        yield items


def _as_labelled(words: str, label: str) -> str:
    """Put back the accents that writers leave out, and the marks that have a meaning."""
    article, bare = words[:4] * words.startswith("the "), words.removeprefix("the ")
    has_lost_marks = any(label.count(mark) > bare.count(mark) for mark in ",/(+")
    has_lost_marks |= _FIGURE.findall(label) != _FIGURE.findall(bare)
    if (has_lost_marks or re.search(r"\b[A-Z] ", bare)) and fold(bare) == fold(label):
        return article + label
    accented = {fold(word): word for word in _WORD.findall(label) if not word.isascii()}
    words = _WORD.sub(lambda word: accented.get(fold(word[0]), word[0]), words)
    return words + "." * label.endswith(f"{words.split()[-1]}.")


def _continues_a_noun_phrase(word: str) -> bool:
    """Whether "the" is the article of the word after a name, as in "the Danish language"."""
    is_noun = word not in lexicon().never_open and bool({"NN", "NNS"} & possible_tags(word))
    return is_noun and not is_finite(word)


def _with_lists(items: list[Item], links: Sequence[Link]) -> list[Item]:
    for group in (link.object for link in links if len(link.object) > 1):
        places = [at for at, item in enumerate(items) if not isinstance(item, str) and item < group]
        gaps = (items[a + 1 : b] for a, b in itertools.pairwise(places))
        is_whole = len({items[at] for at in places}) == len(places) == len(group)
        if is_whole and all(gap in _SEPARATORS for gap in gaps):
            items[places[0] : places[-1] + 1] = [group]
    return items


def _resolved(items: list[Item], links: Sequence[Link], aligned: Aligned) -> list[Item]:
    """Take a pronoun for the one subject that the sentence lacks, or else for its first name."""
    if not any(item in _SUBJECTS or item in _OWNERS for item in items):
        return items
    refs = [item for item in items if not isinstance(item, str)]
    explained = {link.object for link in links if link.subject in refs}
    missing = {link.subject for link in links if link.object in {*refs} - explained} - {*refs}
    subjects = {link.subject for link in links}
    resolved: list[Item] = []
    for item in items:
        earlier = [each for each in resolved if each in subjects]
        known = [*dict.fromkeys(earlier)] or [*missing]
        if not isinstance(item, str) or item not in _SUBJECTS | _OWNERS or len(known) != 1:
            resolved.append(item)
            continue
        resolved += [known[0], *["'s"] * (item in _OWNERS)]
        aligned.pronouns += [(key, (_SUBJECTS | _OWNERS)[item]) for key in known[0]]
    return resolved
