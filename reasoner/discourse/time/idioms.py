"""The many ways to say that a happening began, went on or ended, put into those three verbs."""

from __future__ import annotations

import re

from reasoner.english.composition.time.aspect import is_happening
from reasoner.english.words.morphology import inflect

_SUBJECT = (
    r"(?P<subject>\b(?:[Tt]he|[Hh]is|[Hh]er|[Tt]heir) (?:[\w-]+ ){0,2}?(?P<noun>[a-z]+)|\b[Ii]t)"
)
_WENT_ON = r"(?:went on|carried on|continued|lasted|ran)"
_LENGTH = r"(?:[\w-]+ ){1,3}(?:minute|hour|day|week|month|year)s?"
_BOUND = r"(?:(?:more|less|longer) than|over|under|at least|at most)"
_UNDER_WAY = r"(?:in progress|under ?way|ongoing)"
_IDIOMS = {
    r"(?:came|drew) to (?:an end|a close)": "ended",
    r"(?:come|draw) to (?:an end|a close)": "end",
    r"got under ?way": "began",
    r"was still open (?=when )": "was still going on ",
    r"(?P<verb>began|started|ended|finished) following ": r"\g<verb> after ",
    rf"was (?P<still>still |already |){_UNDER_WAY}"
    r"(?= when | at \d|,|\.$)": r"was \g<still>going on",
    r"(?:was not|wasn['’]t) over (?=until |till )": "did not end ",
    r"was over (?=by |before )": "had ended ",
    r"was over (?=at \d)": "ended ",
    rf"{_WENT_ON} (?:until|till) (?=(?:\w+ )?after )": "ended ",
    rf"(?:went on|carried on|continued) for (?:another )?(?={_LENGTH} after )": "ended ",
}
_PATTERNS = [
    (
        re.compile(rf"^Was {_SUBJECT} (?P<still>still |){_UNDER_WAY}(?= (?:when|at|on|in) )"),
        r"Was \g<subject> \g<still>going on",
    ),
    *((re.compile(f"{_SUBJECT} {old}"), rf"\g<subject> {new}") for old, new in _IDIOMS.items()),
    (re.compile(rf"(?<=later) {_SUBJECT} was over(?=\.$)"), r" \g<subject> ended"),
    (re.compile(rf"(?<=later,) {_SUBJECT} was over(?=\.$)"), r" \g<subject> ended"),
    (
        re.compile(rf"^Did {_SUBJECT} (?:continue|persist|run|go on|carry on) for (?={_BOUND} )"),
        r"Did \g<subject> last ",
    ),
]
_HAD_YET_TO = re.compile(r"\bhad yet to (?!be\b)([a-z]+)")
_AND_WAS_OVER = re.compile(r"(\b(?:began|started) [^,]+ and) was over (by|at) (?=\d)")
_MIDWAY = re.compile(r"\b(?:mid|half|part)-?way through (?=(?:the|his|her|its) )", re.IGNORECASE)
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NTH_DAY = re.compile(
    rf"\b[Oo]n the (?P<place>{'|'.join(_ORDINALS)}) day of "
    r"(?=(?:the |his |her |its )?(?P<noun>[a-z]+)\b)(?!the (?:week|month|year)\b)"
)


def in_plain_phases(text: str) -> str:
    for pattern, plain in _PATTERNS:
        match = pattern.search(text)
        # A road may come to an end too, and an engine may run.
        if match and (is_happening(match["noun"]) if match["noun"] else " ran " not in match[0]):
            text = text[: match.start()] + match.expand(plain) + text[match.end() :]
    text = _HAD_YET_TO.sub(lambda match: f"had not yet {inflect(match[1], 'VBN')}", text)
    return _AND_WAS_OVER.sub(r"\1 ended \2 ", text)


def placed_within(text: str) -> str:
    """Say less, but plainly, of a time inside a happening. Only a source may be read so."""
    text = _MIDWAY.sub(_during, text)
    return _NTH_DAY.sub(_days_after_the_start, text)


def _during(match: re.Match[str]) -> str:
    phrase = match.string[match.end() :].split()[1:3]
    if not any(is_happening(word.strip(",.")) for word in phrase):
        return match[0]  # "halfway through the tunnel"
    return "During " if match[0][0].isupper() else "during "


def _days_after_the_start(match: re.Match[str]) -> str:
    days = _ORDINALS.index(match["place"]) + 1
    plain = f"{days} day{'s' * (days > 1)} after the start of "
    return plain if is_happening(match["noun"]) else match[0]
