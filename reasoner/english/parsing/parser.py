"""From a sentence to its dependency trees, best first."""

from __future__ import annotations

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, pairwise

from reasoner.english import dates
from reasoner.english.parsing.asides import citations, gaps
from reasoner.english.parsing.chart import Chart, Parse
from reasoner.english.parsing.foreign import is_foreign
from reasoner.english.parsing.grammar import first_impossible_word
from reasoner.english.parsing.homographs import as_scored
from reasoner.english.parsing.lexicon import is_lettered, is_punctuation, lattice, lexicon
from reasoner.english.parsing.preferences import Preferences
from reasoner.english.parsing.priming import Prime
from reasoner.english.parsing.scores import TAGS, Scores, score
from reasoner.english.segmentation.tokens import Token, tokenize
from reasoner.english.syntax import Tree, Word
from reasoner.english.words.morphology import possible_tags
from reasoner.errors import InputError, LimitError

MOST_TOKENS = 200

# A parse that the scores find this much less probable than their own best guess is a misreading.
_TOLERANCE, _TOLERANCE_PER_TOKEN = 24.0, 0.5
_WRONG_MOOD, _TIGHT_HYPHEN = 6.0, 7.0
_FEWEST_TO_TELL_A_LANGUAGE = 4
_SKIP_COSTS = {
    ",": 1.0,
    "(": 6.0,
    ")": 6.0,
    "[": 6.0,
    "]": 6.0,
    ";": 6.0,
    ":": 4.0,
    "-": 2.0,
    "/": 4.0,
}
_ALTERNATIVES_PER_PHRASE = 4
_PLAIN_WORDS = {"VBP": "have", "VBZ": "has", "VBD": "took", "NN": "thing", "NNS": "things"}
_DOUBTFUL, _NO_CLAUSE, _REANALYSIS, _TOLERANCE_FOR_A_REANALYSIS = 10.0, 3.5, 4.0, 10.0
_MOST_REANALYSES, _MOST_TOKENS_TO_REANALYSE = 3, 40
_MOST_TOKENS_TO_DIAGNOSE, _UNLIKELY = 12, 6.0

_INVERTED_DENIAL = re.compile(r"(?:At|Under|In|On) no \w+ .+\.")
"""As in "At no point did it ring.", which has a question's order of words."""


def parse(text: str, primed: frozenset[Prime] = frozenset()) -> Iterator[Tree]:
    """Yield the trees of a sentence, best first. Raise InputError if it has none."""
    search, seen = _best_search(text, primed), set()
    # Most callers want only the first tree, and the search for it alone is much quicker.
    for found in chain([search.best], search.parses(_ALTERNATIVES_PER_PHRASE)):
        if found and found.root not in seen:
            seen.add(found.root)
            is_question = found.is_question and not _INVERTED_DENIAL.fullmatch(text)
            yield Tree(text, tuple(search.tokens), found.root, is_question, found.cost)


def try_parse(text: str) -> Tree | None:
    """The best tree of a sentence, or None if it has none."""
    try:
        return next(parse(text), None)
    except InputError:
        return None


@lru_cache(maxsize=2)
def _best_search(text: str, primed: frozenset[Prime]) -> _Search:
    tokens = tokenize(text)
    if len(tokens) > MOST_TOKENS:
        message = f"a sentence may have at most {MOST_TOKENS} words and marks"
        raise LimitError(message, column=tokens[MOST_TOKENS].start + 1, text=text)
    if span := dates.impossible(tokens):
        start, end = tokens[span[0]].start, tokens[span[1]].end
        raise InputError(
            f'there is no such day as "{text[start:end]}"', column=start + 1, text=text
        )
    cited = citations(tokens)
    skips = _skips(tokens) | dict.fromkeys(cited, 0.0)
    if len(skips) == len(tokens):
        raise InputError("there are no words to read", text=text)
    if not looks_english([token.text for token in tokens]):
        raise InputError("it does not seem to be English", text=text)
    search = _Search(tokens, [token.text for token in tokens], skips, cited, primed)
    searches = sorted(_with_reanalyses(search), key=lambda each: each.doubt)
    if searches[0].best is None:
        index = _stumbling_block(tokens, search.words, skips)
        index = search.chart.reach if index is None else index
        token = next((t for t in tokens[index:] if not is_punctuation(t.text)), tokens[index])
        raise InputError(f'reading stopped at "{token.text}"', column=token.start + 1, text=text)
    return searches[0]


@dataclass
class _Search:
    """The search for a sentence's trees, under the scores that `shown` gets in its place."""

    tokens: Sequence[Token]
    shown: list[str]
    skips: dict[int, float]
    cited: set[int]
    primed: frozenset[Prime]
    handicap: float = 0.0

    def __post_init__(self) -> None:
        self.scores = _scores(as_scored(self.shown))
        words = lattice(self.tokens, self.scores)
        self.words = [(word, cost) for word, cost in words if word.first not in self.cited]
        self.chart = Chart(
            [*self.words, *gaps(self.tokens, self.scores)],
            self.scores,
            self.skips,
            Preferences(self.words, self.primed),
        )
        self.best = next(self.parses(1), None)

    def parses(self, per_phrase: int) -> Iterator[Parse]:
        within = _TOLERANCE + _TOLERANCE_PER_TOKEN * len(self.tokens)
        questions = -_WRONG_MOOD if self.tokens[-1].text == "?" else _WRONG_MOOD
        if self.handicap:
            within = _TOLERANCE_FOR_A_REANALYSIS
        return self.chart.parses(per_phrase=per_phrase, within=within, questions=questions)

    @property
    def doubt(self) -> float:
        """What the best tree costs, and more if it has a full stop but no subject."""
        if self.best is None:
            return math.inf
        is_clause = self.best.root.first("nsubj", "csubj", "expl")
        is_odd = self.tokens[-1].text == "." and not is_clause
        return self.best.cost + self.handicap + _NO_CLAUSE * is_odd


def _with_reanalyses(search: _Search) -> Iterator[_Search]:
    """Where no tree is good, try each word that may be a verb taken for a noun, or the reverse.

    One such mistake spoils the scores of the whole sentence, as in "dogs that like water splash
    people", so it is scored afresh with an unmistakable word in that word's place.
    """
    yield search
    if search.doubt < _DOUBTFUL or len(search.tokens) > _MOST_TOKENS_TO_REANALYSE:
        return
    for cost, index, tag in sorted(_possible_mistakes(search))[:_MOST_REANALYSES]:
        shown = [*search.shown[:index], _PLAIN_WORDS[tag], *search.shown[index + 1 :]]
        other = replace(search, shown=shown, handicap=_REANALYSIS + cost / 3)
        words = other.best.root.words if other.best else []
        if any(word.first == index and word.tag[:2] == tag[:2] for word in words):
            yield other


def _possible_mistakes(search: _Search) -> Iterator[tuple[float, int, str]]:
    """Yield the tags that the dictionary allows but the scores pass over, each with its cost."""
    for index, (word, row) in enumerate(zip(search.shown, search.scores.tags, strict=True)):
        chosen = TAGS[row.argmax()]
        listed = lexicon().closed.get(word, ["NOUN"])
        is_open = word.islower() and not {"NOUN", "VERB PARTICIPLE"}.isdisjoint(listed)
        if is_open and chosen[0] in "NJVM":
            for tag in _PLAIN_WORDS.keys() & possible_tags(word):
                if tag.startswith("V") == (chosen[0] in "NJ") and chosen != "VBG":
                    yield float(row.max() - row[TAGS.index(tag)]), index, tag


def _skips(tokens: Sequence[Token]) -> dict[int, float]:
    """What it costs to pass over each mark. A hyphen between two words is hard to ignore."""
    tight = {
        after
        for before, after in pairwise(tokens)
        if after.text == "-" and before.end == after.start
    }
    return {
        index: _TIGHT_HYPHEN if token in tight else _SKIP_COSTS.get(token.text, 0.0)
        for index, token in enumerate(tokens)
        if is_punctuation(token.text)
    }


def looks_english(words: list[str]) -> bool:
    """Any word may be unknown, but a sentence has some that are not."""
    if not any(char.isascii() and char.isalnum() for word in words for char in word):
        return False
    if is_foreign(words):
        return False
    common = [word for word in words if word.islower()]
    known = sum(word in lexicon().closed or bool(possible_tags(word)) for word in common)
    return len(common) < _FEWEST_TO_TELL_A_LANGUAGE or known > len(common) / 3


def _scores(words: list[str]) -> Scores:
    """Score a sentence as if its adjectives had no commas between them, as in "cold, wet days".

    Such commas change nothing in the tree, but the scorer takes them for the end of a phrase.
    """
    commas = [index for index in range(1, len(words) - 2) if _joins_adjectives(words, index)]
    kept = [index for index in range(len(words)) if index not in commas]
    scores = score([_familiar(words[index]) for index in kept])
    if not commas:
        return scores
    rows = [bisect_left(kept, index) for index in range(len(words))]
    columns, tags = [*rows, len(kept)], scores.tags[rows]
    for index in commas:
        tags[index, TAGS.index(",")] = tags[[index - 1, index + 1], TAGS.index("JJ")] = 0.0
    return Scores(tags, scores.arcs[rows][:, columns], scores.relations[rows][:, columns])


def _familiar(word: str) -> str:
    """The scorer saw too little of "eleven" or "plc" to know that they are like "ten" and "Ltd"."""
    if word.islower() and "NAME" in lexicon().closed.get(word, ()):
        return "Ltd"
    if is_lettered(word):
        return word[2:]
    if lexicon().numbers.get(word.lower(), 0) <= 10:
        return word
    return "ten" if word.islower() else "Ten"


def _joins_adjectives(words: list[str], index: int) -> bool:
    first, comma, second, following = (word.lower() for word in words[index - 1 : index + 3])
    if comma != "," or not lexicon().never_open.isdisjoint((first, second)):
        return False
    opens_phrase = index == 1 or "DETERMINER" in lexicon().closed.get(words[index - 2].lower(), ())
    precedes_noun = following not in lexicon().never_open and {"NN", "NNS"} & possible_tags(
        following
    )
    are_adjectives = all("JJ" in possible_tags(word) for word in (first, second))
    return opens_phrase and are_adjectives and bool(precedes_noun) and not first.endswith("ly")


def _stumbling_block(
    tokens: Sequence[Token], words: Sequence[tuple[Word, float]], skips: dict[int, float]
) -> int | None:
    """Find the first word that no sentence could have there, if the sentence is short enough."""
    if len(tokens) > _MOST_TOKENS_TO_DIAGNOSE:
        return None
    likely = [
        (
            {word.category for word, cost in words if word.first == index and cost < _UNLIKELY},
            index in skips or any(word.first < index <= word.last for word, _ in words),
        )
        for index in range(len(tokens))
    ]
    index = first_impossible_word(likely)
    return max({*range(len(tokens))} - skips.keys()) if index == len(tokens) else index
