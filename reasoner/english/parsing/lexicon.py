"""The categories that each word of a sentence may have, and what each choice costs."""

from __future__ import annotations

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from reasoner.english import dates
from reasoner.english.parsing.homographs import settled
from reasoner.english.parsing.scores import TAGS, Scores
from reasoner.english.segmentation.tokens import Token
from reasoner.english.syntax import Word
from reasoner.english.tables import listed
from reasoner.english.words.morphology import possible_tags
from reasoner.resources import GRAMMARS

# Costs are in nats, like the scores.
_MOST_FOR_A_LISTED_WORD = 5.0
_AGAINST_THE_DICTIONARY = 9.0
_MOST_FOR_AN_OPEN_WORD = 14.0
_AGAINST_ITS_CAPITALS = 6.0
_APART_FROM_ITS_PARTNER, _AS_ONE_WORD = 6.0, 4.0
_LONGEST_TITLE = 10
_APART_FROM_ITS_EXPRESSION, _APART_FROM_A_LOOSE_ONE = 15.0, 2.0

_PARTNERS = {"EITHER": "OR", "NEITHER": "NOR", "BOTH": "AND"}
_VERB_KINDS = ("VERB", "BE", "DO", "GET", "HAVE", "MODAL")
_TAG_INDEX = {tag: index for index, tag in enumerate(TAGS)}
_DIGITS = re.compile(r"[-+−]?\.?\d[\d,.:/]*")


@dataclass(frozen=True)
class Lexicon:
    tags: dict[str, list[str]]
    """For each category, the tags that score it."""
    closed: dict[str, list[str]]
    """For each listed word, its categories."""
    open_categories: list[str]
    never_open: frozenset[str]
    never_names: frozenset[str]
    loose: frozenset[str]
    complex_prepositions: dict[str, str]
    numbers: dict[str, int]
    multipliers: dict[str, int]
    roles: dict[str, list[str]]

    @property
    def terminals(self) -> set[str]:
        return {part for category in self.tags for part in category.split()}

    def relations(self, role: str) -> list[str]:
        """The relations of Universal Dependencies that a role stands for."""
        return self.roles.get(role, [role])


@cache
def lexicon() -> Lexicon:
    data = tomllib.loads((GRAMMARS / "lexicon.toml").read_text(encoding="utf-8"))
    tags = data["categories"] | {
        f"{kind} {form}": tags for kind in _VERB_KINDS for form, tags in data["forms"].items()
    }
    closed = defaultdict(list, {",": ["_COMMA"]})
    for category, words in data["words"].items():
        for word in listed(words):
            closed[word].append(category)
    for word in data["numbers"] | data["multipliers"]:
        closed[word].append("NUMBER")
    return Lexicon(
        tags={category: names.split() for category, names in tags.items()},
        closed=dict(closed),
        open_categories=data["open"]["categories"],
        never_open=frozenset(listed(data["open"]["except"])),
        never_names=frozenset(listed(data["open"]["never_names"])),
        loose=frozenset(listed(data["loose"]["expressions"])),
        complex_prepositions=data["complex_prepositions"],
        numbers=data["numbers"],
        multipliers=data["multipliers"],
        roles={role: names.split() for role, names in data["roles"].items()},
    )


def is_punctuation(text: str) -> bool:
    return not any(char.isalnum() or char in "$£€¥%&+=<>#@" for char in text)


def is_lettered(text: str) -> bool:
    """Whether a word is like "X-ray", whose capital makes no name."""
    return text[1:2] == "-" and text[2:].islower()


def lattice(tokens: Sequence[Token], scores: Scores) -> list[tuple[Word, float]]:
    """List every reading of every word, with its cost."""
    costs = (scores.tags.max(axis=1, keepdims=True) - scores.tags).tolist()
    words = [
        reading
        for index, token in enumerate(tokens)
        for reading in _readings(token.text, index, costs[index])
    ]
    apart = {}
    for first, last, category in _expressions(tokens):
        position = outermost(first, last, scores)
        spelling = " ".join(token.text for token in tokens[first : last + 1])
        tag = lexicon().tags[category][0]
        words.append((Word(first, last, position, spelling, category, tag), 0.0))
        # "At all" is one expression where no noun follows it, but not in "at all times".
        is_last = last + 1 == len(tokens) or tokens[last + 1].text in ".,;?!"
        is_loose = spelling.lower() in lexicon().loose and not is_last
        apart[last] = _APART_FROM_A_LOOSE_ONE if is_loose else _APART_FROM_ITS_EXPRESSION
    words = [(w, cost + apart.get(w.last, 0.0) * (w.first == w.last)) for w, cost in words]
    for index, category, tag, _ in settled([token.text for token in tokens]):
        words = [(word, cost) for word, cost in words if not word.first <= index <= word.last]
        words.append((Word(index, index, index, tokens[index].text, category, tag), 0.0))
    return [*_with_correlatives_paired(words), *_hyphenated(tokens, scores)]


def _with_correlatives_paired(words: Sequence[tuple[Word, float]]) -> Iterator[tuple[Word, float]]:
    """An "or" is a second half only after "either", which is then unlikely to be anything else."""
    halves = [word for word, _ in words if word.category in _PARTNERS.values()]
    pairs = [
        (word, half)
        for word, _ in words
        for half in halves
        if _PARTNERS.get(word.category) == half.category and word.last < half.first
    ]
    paired = {word for pair in pairs for word in pair}
    openers = {word.first for word, _ in pairs if word.category != "BOTH"}
    for word, cost in words:
        if word in paired:
            yield word, min(cost, 1.0)
        elif word.category not in ("OR", "AND"):
            is_opener = word.first in openers and word.category != "NAME"
            yield word, cost + _APART_FROM_ITS_PARTNER * is_opener


def _hyphenated(tokens: Sequence[Token], scores: Scores) -> Iterator[tuple[Word, float]]:
    """Offer "how-to" and "all-in-one" as single words, as no rule puts their parts together."""
    links = [
        "-" if token.text == "-" and before.end == token.start and token.end == after.start else "w"
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
    ]
    for match in re.finditer(r"w(-w)+", f"w{''.join(links)}w"):
        first, last = match.start(), match.end() - 1
        parts = [token.text for token in tokens[first : last + 1]]
        is_plural = "NNS" in possible_tags(parts[-1])
        is_label = parts[0].isdigit() and (is_plural or _counts_down(parts))  # "3-pointers", "9-5"
        if is_label or not lexicon().never_open.isdisjoint(parts):
            span = (first, last, outermost(first, last, scores), "".join(parts))
            noun = ("NOUNS", "NNS") if is_plural else ("NOUN", "NN")
            yield Word(*span, "ADJECTIVE", "JJ"), _AS_ONE_WORD
            yield Word(*span, *noun), _AS_ONE_WORD


def _counts_down(parts: Sequence[str]) -> bool:
    first, last = parts[0], parts[-1]
    return last.isdigit() and (len(first), first) > (len(last), last)


def outermost(first: int, last: int, scores: Scores) -> int:
    """The token of a span that is most likely to depend on one outside it."""
    outside = [*range(first), *range(last + 1, len(scores.arcs) + 1)]
    return first + int(scores.arcs[first : last + 1][:, outside].max(axis=1).argmax())


def _expressions(tokens: Sequence[Token]) -> Iterator[tuple[int, int, str]]:
    forms = [token.text.lower() for token in tokens]
    for first in range(len(forms)):
        for last in range(first + 1, min(first + 4, len(forms))):
            for category in lexicon().closed.get(" ".join(forms[first : last + 1]), ()):
                if category != "BOUND" or _is_number(forms[last + 1 :]):
                    yield first, last, category
    for first, (article, number) in enumerate(pairwise(forms)):
        if (
            article == "a"
            and number in lexicon().multipliers
            and "of" not in forms[first + 2 :][:1]
        ):
            yield first, first + 1, "NUMBER"
    for first, last in (*dates.find(tokens), *_titles(tokens)):
        yield first, last, "NAME"


def _titles(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Find quoted words in title case, such as "Heron at Dusk", which are one name."""
    quotes = [index for index, token in enumerate(tokens) if token.text == '"']
    for opening, closing in zip(quotes[::2], quotes[1::2], strict=False):
        inside = [index for index in range(opening + 1, closing) if tokens[index].text not in ",."]
        words = [tokens[index].text for index in inside]
        is_title = all(not word.islower() or word in lexicon().never_open for word in words)
        if (
            1 < len(words) <= _LONGEST_TITLE
            and is_title
            and words[0].istitle()
            and not words[-1].islower()
        ):
            yield inside[0], inside[-1]


def _is_number(forms: Sequence[str]) -> bool:
    if forms[1:] and forms[0] == "a" and forms[1] in lexicon().multipliers:
        return True
    kinds = lexicon().closed.get(forms[0], []) if forms else []
    return bool(forms) and (bool({"NUMBER", "CURRENCY"} & {*kinds}) or forms[0][0].isdigit())


def _readings(text: str, index: int, costs: list[float]) -> Iterator[tuple[Word, float]]:
    words, form = lexicon(), text.lower()
    closed = ["NUMBER"] if _DIGITS.fullmatch(text) else words.closed.get(form, [])
    for category in closed:
        cost, tag = min((costs[_TAG_INDEX[tag]], tag) for tag in words.tags[category])
        yield Word(index, index, index, text, category, tag), min(cost, _MOST_FOR_A_LISTED_WORD)
    if is_punctuation(text) or (closed == ["NUMBER"] and form not in words.multipliers):
        return
    is_capitalised = not text.islower() and not (index == 0 and text.isalpha() and text.istitle())
    is_capitalised &= not is_lettered(text)
    is_opening_conjunction = (
        index == 0 and "SUBORDINATOR" in closed and form.endswith(("ed", "ing"))
    )
    if (form in words.never_open and not is_capitalised) or is_opening_conjunction:
        return
    allowed = possible_tags(form)
    for category in words.open_categories:
        cost, tag = min(
            (costs[_TAG_INDEX[tag]] + _AGAINST_THE_DICTIONARY * _is_odd(text, tag, allowed), tag)
            for tag in words.tags[category]
            if tag != "MD"
        )
        if category == "NAME" and (is_lettered(text) or form in words.never_names):
            continue
        if is_capitalised and category == "NAME":
            cost = min(cost, 3.0 if allowed else 1.0)
        elif is_capitalised and category != "ADJECTIVE":
            cost += _AGAINST_ITS_CAPITALS / (2 if allowed else 1)
        if cost < _MOST_FOR_AN_OPEN_WORD and category not in closed:
            yield Word(index, index, index, text, category, tag), cost


def _is_odd(text: str, tag: str, allowed: frozenset[str]) -> bool:
    if tag.startswith("NNP"):
        is_false_plural = tag == "NNPS" and not text.lower().endswith(("s", "men"))
        return is_false_plural or (text.isalpha() and text.islower())
    if tag in ("ADD", "FW"):
        return bool(allowed) and text.islower()
    return bool(allowed) and tag[0] in "NVJR" and tag not in allowed
