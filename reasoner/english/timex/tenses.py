"""Whether a time expression is in the past or the future, by the clause that it is in."""

from collections.abc import Sequence
from itertools import pairwise

from reasoner.english.segmentation.tokens import Token
from reasoner.english.timex.expressions import Tense
from reasoner.english.timex.patterns import Match, has_cue
from reasoner.english.timex.sketches import FINITE, Sketch, sketch

_LEAD = 6
"""How many words before an expression can be a cue."""


def tense_at(tokens: Sequence[Token], match: Match) -> Tense | None:
    """Take the tense of the verb that the expression hangs from, or of the nearest above that."""
    lead = _lead(tokens, match)
    before = lead[-1] if lead else ""
    if has_cue("looking_back", before):
        return "past"
    is_arranged = before == "for" and has_cue("arranging", *lead)
    is_deferred = before in ("until", "till", "through") and has_cue("deferring", *lead)
    if (
        is_arranged
        or is_deferred
        or has_cue("prospects", *lead[-2:])
        or lead[-2:] == ["ahead", "of"]
    ):
        return "future"
    sentence = sketch(tokens)
    tags = sentence.tags
    if not tags or ("quarter" in match.fields and not has_cue("placing", before)):
        return None  # "will report a third-quarter loss"
    if match.first and tags[match.first - 1] == "VBD":
        return "past"  # "said Monday that it will"
    tense = _tense_above(match.last, sentence)
    is_modifier = tags[match.last + 1 : match.last + 2] in (["NN"], ["NNS"], ["POS"])
    if tense != "past" and _dates_a_mishap(match, sentence, is_modifier=is_modifier):
        return "past"  # "will be tried for the 7 May raid"
    if is_modifier and tense != "past":
        return None
    return None if tense == "past" and has_cue("looking_ahead", before) else tense


def likely_tense(tokens: Sequence[Token], match: Match) -> Tense | None:
    """Add the guesses that hold of news, though not of rules: "an order placed on Monday ships"."""
    tense, lead, sentence = tense_at(tokens, match), _lead(tokens, match), sketch(tokens)
    if tense != "future" and lead[-2:] in (["of", "record"], ["as", "of"]):
        return None
    if tense == "future" and (("had", "been") in pairwise(lead) or has_cue("formerly", *lead)):
        return None  # "had been due on Monday"
    if has_cue("fixtures", *sentence.words[match.last + 1 : match.last + 3]):
        if tense == "past" and "day" in match.fields and has_cue("awaiting", *lead[-2:]):
            return None  # "campaigned for the 7 May election"
        if not tense and _tense_above(match.last, sentence) == "future":
            return "future"  # "Friday's summit will be brief"
    return tense if has_cue("prospects", *lead) else _tense_of_phrase(match, tense, sentence)


def _lead(tokens: Sequence[Token], match: Match) -> list[str]:
    return [token.text.lower() for token in tokens[max(match.first - _LEAD, 0) : match.first]]


def _dates_a_mishap(match: Match, sentence: Sketch, *, is_modifier: bool) -> bool:
    """Whether it says when "the fire" was, which no one schedules."""
    words, _, heads = sentence
    span = range(match.first, match.last + 1)
    above = next((heads[at] for at in span if heads[at] not in span), len(words))
    if is_modifier:
        above = match.last + 1 + (words[match.last + 1] == "'s")
    is_definite = not {"the", "'s"}.isdisjoint(words[max(min(above, match.first) - 3, 0) : above])
    return has_cue("mishaps", *words[above : above + 1]) and (is_definite or is_modifier)


def _tense_above(start: int, sentence: Sketch) -> Tense | None:
    words, tags, heads = sentence
    is_infinitive = False
    for at in sentence.climb(start):
        leaders = sentence.leaders(at)
        verb = next((each for each in reversed(leaders) if tags[each] in FINITE), at)
        if (is_infinitive and has_cue("intentions", words[at])) or has_cue("prospects", words[at]):
            return "future"
        for to in (each for each in leaders if tags[each] == "TO"):
            is_infinitive = True
            if words[to + 1] == "have" and tags[at] == "VBN":
                return "past"  # "is thought to have left"
            if verb == to - 1 and words[verb] in ("was", "were"):
                return "future"  # "was to leave on Monday"
        if tags[verb] == "MD":
            return _tense_of_modal(words[verb : at + 1], is_main=heads[at] >= len(words))
        if tags[verb] == "VBD" or (verb != at and has_cue("perfects", words[verb])):
            return "past"
        if tags[verb] in FINITE:
            return "future" if is_infinitive else "present"
    return "past" if "VBD" in tags else None


def _tense_of_modal(group: list[str], *, is_main: bool) -> Tense | None:
    if "have" in group[:-1]:
        return None
    if is_main and group[0] in ("could", "would") and group[1:2] in (["not"], ["n't"]):
        return "past"  # "could not be reached on Monday"
    return "future" if has_cue("future_modals", group[0]) else "present"


def _tense_of_phrase(match: Match, tense: Tense | None, sentence: Sketch) -> Tense | None:
    """A phrase with no tense of its own is often earlier than its clause."""
    words, tags, _ = sentence
    before = words[match.first - 1] if match.first else ""
    for at in sentence.climb(match.last):
        leaders = sentence.leaders(at)
        if any(tags[each] in (*FINITE, "TO") for each in (*leaders, at)):
            break
        is_outside = not match.first <= at <= match.last
        is_sequel = is_outside and has_cue("sequels", *(words[each] for each in leaders))
        if is_sequel and tense == "present":
            return "past"  # "is in hospital after a fall on Monday"
        if tags[at] == "VBN" and not (at and tags[at - 1].startswith("VB")):
            is_limit = before == "for" or has_cue("looking_ahead", before)
            return tense if is_limit else "past"  # "a poll released on Monday shows"
        if tags[at] == "VBG" and tense != "future":
            if has_cue("blaming", *words[max(at - 2, 0) : at]):
                return "past"  # "is accused of lying in May"
            if tense == "present" and has_cue("reporting", words[at]):
                return None  # "speaking on Monday, he says"
    return tense
