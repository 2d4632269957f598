"""The tense of the clause that a time expression is in, from the tagger's best guesses."""

from collections.abc import Sequence
from functools import lru_cache

from reasoner.english.segmentation.tokens import Token
from reasoner.english.timex.expressions import Tense
from reasoner.english.timex.patterns import Match, word_list
from reasoner.english.words.morphology import possible_tags

_FINITE = "MD", "VBD", "VBZ", "VBP"


def tense_at(tokens: Sequence[Token], match: Match) -> Tense | None:
    """Take the tense of the verb that the expression hangs from, or of the nearest above that."""
    words = [token.text.lower() for token in tokens]
    before = words[match.first - 1] if match.first else ""
    if before in word_list("looking_back"):
        return "past"
    if not word_list("prospects").isdisjoint(words[max(match.first - 2, 0) : match.first]):
        return "future"
    if before == "for" and not word_list("arranging").isdisjoint(words[: match.first][-6:]):
        return "future"
    tags, heads = _tags_and_heads(tuple(token.text for token in tokens))
    if not tags or ("quarter" in match.fields and before not in word_list("placing")):
        return None  # "will report a third-quarter loss"
    if match.first and tags[match.first - 1] == "VBD":
        return "past"  # "said Monday that it will"
    tense = _tense_above(match.last, words, tags, heads)
    is_modifier = tags[match.last + 1 : match.last + 2] in (["NN"], ["NNS"], ["POS"])
    if tense != "past" and _dates_a_mishap(match, words, heads, is_modifier=is_modifier):
        return "past"  # "will be tried for the 7 May raid"
    if is_modifier and tense != "past":
        return None
    return None if tense == "past" and before in word_list("looking_ahead") else tense


def _dates_a_mishap(match: Match, words: list[str], heads: list[int], *, is_modifier: bool) -> bool:
    """Whether it says when "the fire" was, which no one schedules."""
    span = range(match.first, match.last + 1)
    above = next((heads[at] for at in span if heads[at] not in span), len(words))
    if is_modifier:
        above = match.last + 1 + (words[match.last + 1] == "'s")
    is_definite = not {"the", "'s"}.isdisjoint(words[max(min(above, match.first) - 3, 0) : above])
    is_mishap = above < len(words) and words[above] in word_list("mishaps")
    return is_mishap and (is_definite or is_modifier)


def _tense_above(at: int, words: list[str], tags: list[str], heads: list[int]) -> Tense | None:
    seen, is_infinitive = set[int](), False
    while at < len(words) and at not in seen:
        seen.add(at)
        dependents = [each for each in range(at) if heads[each] == at]
        verb = next((each for each in reversed(dependents) if tags[each] in _FINITE), at)
        is_intended = is_infinitive and words[at] in word_list("intentions")
        if is_intended or words[at] in word_list("prospects"):
            return "future"
        is_infinitive |= any(tags[each] == "TO" for each in dependents)
        if tags[verb] == "MD":
            if "have" in words[verb:at]:
                return None
            return "future" if words[verb] in word_list("future_modals") else "present"
        if tags[verb] == "VBD" or (verb != at and words[verb] in word_list("perfects")):
            return "past"
        if tags[verb] in _FINITE:
            return "future" if is_infinitive else "present"
        at = heads[at]
    return "past" if "VBD" in tags else None


@lru_cache(maxsize=1)
def _tags_and_heads(words: tuple[str, ...]) -> tuple[list[str], list[int]]:
    from reasoner.english.parsing.scores import MAX_WORDS, TAGS, score

    if len(words) > MAX_WORDS:
        return [], []
    scores = score(words)
    tags = [TAGS[best] for best in scores.tags.argmax(axis=1)]
    for at in range(1, len(tags)):
        is_singular = tags[at - 1] == "NNP" or words[at - 1].lower() in ("he", "she", "it")
        if is_singular and tags[at] == "VBP" and "VBD" in possible_tags(words[at]):
            tags[at] = "VBD"  # "Bo quit" lacks the -s of the present
    return tags, scores.arcs.argmax(axis=1).tolist()
