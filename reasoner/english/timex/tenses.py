"""The tense of the clause that a time expression is in, from the tagger's best tags."""

from collections.abc import Sequence

from reasoner.english.timex.expressions import Tense
from reasoner.english.timex.patterns import Match
from reasoner.english.tokens import Token

_FUTURE_MODALS = frozenset(["will", "shall", "'ll", "wo", "would", "must", "should"])
_PROSPECTS = frozenset(
    "due scheduled expected expects expect slated planned plans payable going".split()  # noqa: SIM905
)
_PERFECTS = frozenset(["has", "have", "'ve"])
_LOOKING_BACK = frozenset(["since", "ended"])


def tense_at(tokens: Sequence[Token], match: Match) -> Tense | None:
    """Take the tense of the verb that the expression hangs from, or of the nearest above that."""
    from reasoner.english.scores import MAX_WORDS, TAGS, score

    if match.first and tokens[match.first - 1].text.lower() in _LOOKING_BACK:
        return "past"
    if len(tokens) > MAX_WORDS:
        return None
    scores = score([token.text for token in tokens])
    words = [token.text.lower() for token in tokens]
    tags = [TAGS[best] for best in scores.tags.argmax(axis=1)]
    heads = [int(head) for head in scores.arcs.argmax(axis=1)]
    at, seen = match.last, set()
    while at < len(words) and at not in seen:
        seen.add(at)
        helpers = [
            each
            for each in range(at)
            if heads[each] == at and tags[each] in ("MD", "VBD", "VBZ", "VBP")
        ]
        verb = helpers[-1] if helpers else at
        if words[at] in _PROSPECTS and tags[verb] != "VBD":
            return "future"
        if tags[verb] == "MD":
            is_perfect = "have" in words[verb:at]
            return "future" if words[verb] in _FUTURE_MODALS and not is_perfect else "present"
        if tags[verb] == "VBD" or (helpers and words[verb] in _PERFECTS):
            return "past"
        if tags[verb] in ("VBZ", "VBP"):
            return "present"
        at = heads[at]
    return "past" if "VBD" in tags else None
