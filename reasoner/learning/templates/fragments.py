"""The parts of an aligned sentence that could stand alone, or hang from a name."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.words import wordnet
from reasoner.english.words.morphology import lemma, possible_tags
from reasoner.generation.clauses import COPULAS, RELATIVES, is_finite
from reasoner.learning.templates.alignment import Item, Link, Ref

_AUXILIARIES = COPULAS | {"has", "have", "had", "can"}
_SUBORDINATORS = frozenset({"while", "when", "after", "before", "because", "although"})
_MOST_ITEMS = 80
_TRANSITIVE_FRAMES = frozenset({8, 9, 10, 11, 21})


class Fragment(NamedTuple):
    items: tuple[Item, ...]
    is_attached: bool


class _Cut(NamedTuple):
    """A place where one fragment may end and another start."""

    end: int
    start: int
    opening: tuple[Item, ...] = ()
    """What the second needs in front of it."""
    is_attached: bool = False


def fragments(sentence: Sequence[Item], links: Sequence[Link]) -> Iterator[Fragment]:
    items = _with_commas(sentence[:_MOST_ITEMS])
    related = {(link.subject, link.object) for link in links}
    cuts = [_Cut(0, 0), *_cuts(items, related), *_participles(items)]
    ends = {cut.end for cut in cuts} | ({len(items)} if len(sentence) <= _MOST_ITEMS else set())
    found = (
        Fragment((*cut.opening, *items[cut.start : end]), cut.is_attached)
        for cut in cuts
        for end in sorted(ends)
        if end > cut.start
    )
    return (each for each in dict.fromkeys(found) if is_complete(each))


def is_complete(fragment: Fragment) -> bool:
    """Whether a sentence has a main verb, or an attachment has none."""
    items = fragment.items
    if items.count("(") != items.count(")") or items[-1] in (",", ";", "and"):
        return False
    verbs = sum(is_verb_at(items, at) for at in range(len(items)))
    spare = verbs - sum(item in RELATIVES | _SUBORDINATORS for item in items)
    return spare == 0 if fragment.is_attached else spare > 0


def is_verb_at(items: Sequence[Item], at: int) -> bool:
    """Whether a finite verb is here. "Located" after a comma is not one, nor "the plays"."""
    word = items[at] if at < len(items) else ""
    if not at or not isinstance(word, str) or not is_finite(word):
        return False
    before, after = items[at - 1], items[at + 1] if at + 1 < len(items) else ""
    if word in _AUXILIARIES:
        return before != "to"
    is_adverb = (
        isinstance(before, str)
        and before not in lexicon().never_open
        and "RB" in possible_tags(before)
    )
    if (
        is_adverb
        and at > 1
        and not isinstance(items[at - 2], str)
        and (at == 2 or items[at - 3] == ",")
    ):
        return True  # "{0} first opened"
    if not isinstance(before, str) and at > 1 and items[at - 2] in _AUXILIARIES | {"a", "an"}:
        return False  # "has {1} floors"
    if "NNS" in possible_tags(word) and after in ("", ",", "and"):
        return False
    if "VBN" in possible_tags(word) and (before in (",", "(") or after == "by"):
        return False
    if before == "and" and "VBN" in possible_tags(word) and not COPULAS.isdisjoint(items[:at]):
        return not isinstance(after, str) or not _takes_an_object(word)
    return not isinstance(before, str) or before in ("which", "who", "that", "and", ",", ")")


def _takes_an_object(verb: str) -> bool:
    """Whether it could be a passive: "was born in A and raised in B", but not "and died in B"."""
    usual = wordnet.senses(lemma(verb, "VBN"), "v")[:1]
    return any(sense.frames & _TRANSITIVE_FRAMES for sense in usual)


def _with_commas(items: Sequence[Item]) -> list[Item]:
    """A name needs no restricting, so a relative clause after one is set off."""
    found: list[Item] = []
    for at, item in enumerate(items):
        follows_name = at > 1 and not isinstance(items[at - 1], str)
        if follows_name and item in RELATIVES - {"that"} and _has_verb(items[:at]):
            found.append(",")
        found.append(item)
    return found


def _has_verb(items: Sequence[Item]) -> bool:
    return any(is_verb_at(items, at) for at in range(len(items)))


def _cuts(items: Sequence[Item], related: set[tuple[Ref, Ref]]) -> Iterator[_Cut]:
    since = items.index(",") + 1 if _is_participle(items[0]) and "," in items[:-2] else 0
    subject = items[since]
    for at in range(1, len(items) - 1):
        if items[at - 1] in (",", ";"):
            continue
        start = at + (items[at] in (",", ";", "(")) + (items[at : at + 2] == [",", "and"])
        start += items[at] == "and"
        if start > at and is_verb_at(items, start):
            is_clear = not isinstance(subject, str) and items[since + 1] != "'s"
            is_clear = is_clear and RELATIVES.isdisjoint(items[since:at])
            yield _Cut(at, start, (subject,)) if is_clear else _Cut(at, len(items))
        elif {"and", ";"} & {*items[at:start]} and _opens_clause(items, start):
            subject, since = items[start], start
            yield _Cut(at, start)
        elif not isinstance(host := items[at - 1], str) and start < len(items):
            yield from _hanging(items, at, start, host, related)


def _participles(items: Sequence[Item]) -> Iterator[_Cut]:
    """Make "X is made in Y" of "X is a wine made in Y", and part "Made in Y, X sells well"."""
    if len(items) < 5:
        return
    is_classing = items[1] in COPULAS and items[2] in ("a", "an") and not isinstance(items[0], str)
    for at in range(4, len(items) - 2) if is_classing else ():
        if items[at] in RELATIVES or items[at] == "and":
            break
        if _is_participle(items[at]) and items[at + 1] in ("by", "from", "in", "at", "on", "with"):
            yield _Cut(at - (items[at - 1] == ","), at, (items[0], items[1]))
            break
    if _is_participle(items[0]) and "," in items:
        comma = items.index(",")
        if _has_verb(items[comma + 1 :][:4]) and not isinstance(items[comma + 1], str):
            yield _Cut(comma, comma + 1)


def _is_participle(word: Item) -> bool:
    return isinstance(word, str) and "VBN" in possible_tags(word)


def _opens_clause(items: Sequence[Item], start: int) -> bool:
    if start + 2 >= len(items):
        return False
    if not isinstance(items[start], str):
        return is_verb_at(items, start + 1) or items[start + 1] == "'s"
    return items[start] == "the" and not COPULAS.isdisjoint(items[start : start + 7])


def _hanging(
    items: Sequence[Item], at: int, start: int, host: Ref, related: set[tuple[Ref, Ref]]
) -> Iterator[_Cut]:
    word = items[start]
    is_placed = word == "in" and any((host, it) in related for it in items[start + 1 : start + 2])
    if items[at] == "(":
        yield from _bracketed(items, at, host)
    elif word in RELATIVES:
        yield _Cut(at, start, (host, ","), is_attached=True)
        if word in ("which", "who") and is_verb_at(items, start + 1):
            yield _Cut(at, start + 1, (host,))
    elif is_placed or (items[at] == "," and ((host, word) in related or _opens_aside(word))):
        yield _Cut(at, at, (host,), is_attached=True)


def _opens_aside(word: Item) -> bool:
    return word in ("a", "an", "part") or _is_participle(word)


def _bracketed(items: Sequence[Item], at: int, host: Ref) -> Iterator[_Cut]:
    """Make "X was born on D" of "X (Korean: …; born D) is …"."""
    close = items.index(")", at) if ")" in items[at:] else at
    for place in range(at + 1, close - 1):
        word, is_first = items[place], items[place - 1] in ("(", ";", ",")
        if is_first and _is_participle(word):
            yield _Cut(close, place, (host, "was"))
