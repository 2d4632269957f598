"""The tense of the clause that a time expression is in, from the tagger's best guesses."""

from collections.abc import Sequence
from functools import lru_cache

from reasoner.english.timex.expressions import Tense
from reasoner.english.timex.patterns import Match, word_list
from reasoner.english.tokens import Token

_FINITE = "MD", "VBD", "VBZ", "VBP"


def tense_at(tokens: Sequence[Token], match: Match) -> Tense | None:
    """Take the tense of the verb that the expression hangs from, or of the nearest above that."""
    words = [token.text.lower() for token in tokens]
    before = words[match.first - 1] if match.first else ""
    if before in word_list("looking_back"):
        return "past"
    if not word_list("prospects").isdisjoint(words[max(match.first - 2, 0) : match.first]):
        return "future"
    tags, heads = _tags_and_heads(tuple(token.text for token in tokens))
    if not tags or ("quarter" in match.fields and before not in word_list("placing")):
        return None  # "will report a third-quarter loss"
    if match.first and tags[match.first - 1] == "VBD":
        return "past"  # "said Monday that it will"
    tense = _tense_above(match.last, words, tags, heads)
    is_modifier = tags[match.last + 1 : match.last + 2] in (["NN"], ["NNS"])
    if tense == "future" and is_modifier:
        return None  # "will be tried for the 7 May raid"
    return None if tense == "past" and before in word_list("looking_ahead") else tense


def _tense_above(at: int, words: list[str], tags: list[str], heads: list[int]) -> Tense | None:
    seen, is_infinitive = set[int](), False
    while at < len(words) and at not in seen:
        seen.add(at)
        dependents = [each for each in range(at) if heads[each] == at]
        verb = next((each for each in reversed(dependents) if tags[each] in _FINITE), at)
        if words[at] in word_list("prospects") or (is_infinitive and words[at] == "set"):
            return "future"
        if tags[verb] == "MD":
            if "have" in words[verb:at]:
                return None
            return "future" if words[verb] in word_list("future_modals") else "present"
        if tags[verb] == "VBD" or (verb != at and words[verb] in word_list("perfects")):
            return "past"
        if tags[verb] in _FINITE:
            return "future" if is_infinitive else "present"
        is_infinitive |= any(tags[each] == "TO" for each in dependents)
        at = heads[at]
    return "past" if "VBD" in tags else None


@lru_cache(maxsize=1)
def _tags_and_heads(words: tuple[str, ...]) -> tuple[list[str], list[int]]:
    from reasoner.english.scores import MAX_WORDS, TAGS, score

    if len(words) > MAX_WORDS:
        return [], []
    scores = score(words)
    return [TAGS[best] for best in scores.tags.argmax(axis=1)], scores.arcs.argmax(axis=1).tolist()
