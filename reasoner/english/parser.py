"""From a sentence to its dependency trees, best first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reasoner.english.chart import Chart
from reasoner.english.grammar import first_impossible_word
from reasoner.english.lexicon import is_punctuation, lattice
from reasoner.english.scores import score
from reasoner.english.syntax import Tree, Word
from reasoner.english.tokens import Token, tokenize
from reasoner.errors import InputError, LimitError

MOST_TOKENS = 200

# A parse that the scores find this much less probable than their own best guess is a misreading.
_TOLERANCE, _TOLERANCE_PER_TOKEN = 22.0, 0.4
_WRONG_MOOD = 6.0
_SKIP_COSTS = {",": 1.0, "(": 4.0, ")": 4.0, ";": 6.0, ":": 4.0, "-": 2.0, "/": 4.0}
_ALTERNATIVES_PER_PHRASE = 4
_MOST_TOKENS_TO_DIAGNOSE = 16


def parse(text: str) -> Iterator[Tree]:
    """Yield the trees of a sentence, best first. Raise InputError if it has none."""
    tokens = tokenize(text)
    if len(tokens) > MOST_TOKENS:
        message = f"a sentence may have at most {MOST_TOKENS} words and marks"
        raise LimitError(message, column=tokens[MOST_TOKENS].start + 1, text=text)
    if all(is_punctuation(token.text) for token in tokens):
        raise InputError("there are no words to read", text=text)
    scores = score([token.text for token in tokens])
    words = lattice(tokens, scores)
    skips = {
        index: _SKIP_COSTS.get(token.text, 0.0)
        for index, token in enumerate(tokens)
        if is_punctuation(token.text)
    }
    chart = Chart(words, scores, skips)
    within = _TOLERANCE + _TOLERANCE_PER_TOKEN * len(tokens)
    questions = -_WRONG_MOOD if tokens[-1].text == "?" else _WRONG_MOOD
    seen = set()
    # Most callers want only the first tree, and the search for it alone is much quicker.
    for per_phrase in (1, _ALTERNATIVES_PER_PHRASE):
        for found in chart.parses(per_phrase=per_phrase, within=within, questions=questions):
            if found.root not in seen:
                seen.add(found.root)
                yield Tree(text, tuple(tokens), *found)
            if per_phrase == 1:
                break
        if not seen:
            raise _failure(text, tokens, words, skips)


def _failure(
    text: str, tokens: Sequence[Token], words: Sequence[tuple[Word, float]], skips: dict[int, float]
) -> InputError:
    """Name the word where reading stopped."""
    likely = [
        (
            {word.category for word, cost in words if word.first == index and cost < 6},
            index in skips or any(word.first < index <= word.last for word, _ in words),
        )
        for index in range(min(len(tokens), _MOST_TOKENS_TO_DIAGNOSE))
    ]
    index = first_impossible_word(likely)
    if index is None or index == len(likely):
        index = max(set(range(len(likely))) - skips.keys(), default=0)
        message = f'no reading of the whole was found; reading stopped at "{tokens[index].text}"'
    else:
        message = f'reading stopped at "{tokens[index].text}"'
    return InputError(message, column=tokens[index].start + 1, text=text)
