"""The tagger's best guesses at a sentence, which cost far less than a parse."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from reasoner.english.segmentation.tokens import Token
from reasoner.english.words.morphology import possible_tags

FINITE = "MD", "VBD", "VBZ", "VBP"


class Sketch(NamedTuple):
    """A sentence that is too long has no tags or heads. The root's head is past the end."""

    words: list[str]
    tags: list[str]
    heads: list[int]

    def climb(self, at: int) -> Iterator[int]:
        """Go from a word up to the root, or until the guesses form a cycle."""
        seen = set[int]()
        while at < len(self.heads) and at not in seen:
            seen.add(at)
            yield at
            at = self.heads[at]

    def leaders(self, at: int) -> list[int]:
        """List a word's dependents that come before it."""
        return [each for each in range(at) if self.heads[each] == at]


def sketch(tokens: Sequence[Token]) -> Sketch:
    return _sketch(tuple(token.text for token in tokens))


@lru_cache(maxsize=1)
def _sketch(forms: tuple[str, ...]) -> Sketch:
    from reasoner.english.parsing.scores import MAX_WORDS, TAGS, score

    words = [form.lower() for form in forms]
    if len(forms) > MAX_WORDS:
        return Sketch(words, [], [])
    scores = score(forms)
    tags = [TAGS[best] for best in scores.tags.argmax(axis=1)]
    for at in range(1, len(tags)):
        is_singular = tags[at - 1] == "NNP" or words[at - 1] in ("he", "she", "it")
        if is_singular and tags[at] == "VBP" and "VBD" in possible_tags(forms[at]):
            tags[at] = "VBD"  # "Bo quit" lacks the -s of the present
    return Sketch(words, tags, scores.arcs.argmax(axis=1).tolist())
