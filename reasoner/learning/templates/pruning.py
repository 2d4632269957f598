"""Deleting what a template's facts do not license, by its parse (Duma and Klein 2013)."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace
from itertools import accumulate, pairwise

from reasoner.english.parsing.parser import parse
from reasoner.english.realisation import indefinite
from reasoner.english.syntax import Node, Tree
from reasoner.errors import ReasonerError
from reasoner.generation.templates import Slot, Template

_OPTIONAL = frozenset(
    {
        "amod",
        "advmod",
        "compound",
        "nummod",
        "nmod",
        "obl",
        "acl",
        "relcl",
        "appos",
        "advcl",
        "conj",
    }
)
# Without one of these, what is left would say the opposite.
_DENIALS = frozenset({"not", "n't", "never", "no", "neither", "nor", "without", "almost", "nearly"})
_STAND_INS = {"date": "4 May 1901", "year": "1901", "number": "250", "amount": "250 metres"}
_NAMES = ("Anna", "Berlin", "Paris", "London", "Boston", "Vienna")
_MARKS = frozenset({",", ";", ":", "(", ")", "-", "–"})


def pruned(template: Template, unlicensed: Set[int]) -> Template | None:
    """Delete some words, each with its phrase. None if a slot or the verb would go too."""
    if not _DENIALS.isdisjoint(template.parts) or not (parsed := _parsed(template)):
        return None
    tree, places = parsed

    def places_of(node: Node) -> set[int]:
        return {places[at] for word in node.words for at in range(word.first, word.last + 1)}

    gone = {at for at in unlicensed if template.parts[at] in _MARKS}
    for node in tree.root.walk():
        if places[node.word.first] in unlicensed and node.role in _OPTIONAL:
            gone |= places_of(node)
    if not unlicensed <= gone or any(isinstance(template.parts[at], Slot) for at in gone):
        return None
    parts = _tidied([part for at, part in enumerate(template.parts) if at not in gone])
    return replace(template, parts=parts)


def is_sentence(template: Template) -> bool:
    """Whether the parser finds a subject for the main verb."""
    parsed = _parsed(template)
    return bool(parsed and parsed[0].root.first("nsubj") and not parsed[0].is_question)


def _parsed(template: Template) -> tuple[Tree, list[int]] | None:
    """The tree of a template with stand-ins for its slots, and the part that each token is of."""
    words = [
        part
        if isinstance(part, str)
        else _STAND_INS.get(part.kind, _NAMES[part.number % len(_NAMES)])
        for part in template.parts
    ]
    text = " ".join(words)
    ends = [*accumulate(len(word) + 1 for word in words)]
    try:
        tree = next(parse(f"{text[0].upper()}{text[1:]}."))
    except ReasonerError:
        return None
    last = len(words) - 1
    return tree, [min(sum(end <= token.start for end in ends), last) for token in tree.tokens]


def _tidied(parts: list[str | Slot]) -> tuple[str | Slot, ...]:
    kept: list[str | Slot] = []
    for part in parts:
        while part in (",", ";", ")") and kept[-1:] in ([","], [";"]):
            kept.pop()
        if part == ")" and kept[-1:] == ["("]:
            kept.pop()
        elif part not in (",", ";") or kept[-1:] not in ([], ["("], ["a"], ["an"], ["the"]):
            kept.append(part)
    while kept[-1] in (",", ";"):
        kept.pop()
    for at, (article, word) in enumerate(pairwise(kept)):
        if article in ("a", "an") and isinstance(word, str):
            kept[at] = indefinite(word).split()[0]
    return tuple(kept)
