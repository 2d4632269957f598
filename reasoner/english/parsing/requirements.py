"""What must be so for something to be granted: "To qualify, members must live in Wales"."""

from __future__ import annotations

import re

from reasoner.english.words.morphology import inflect, possible_tags

_GOAL = (
    r"(?P<goal>(?:qualify|receive|obtain|get"
    r"|be (?:eligible|entitled|valid|considered|admitted|accepted|approved|paid))\b[^,;]*)"
)
_SUBJECT = r"(?P<subject>(?i:an? (?:[\w-]+ ){0,2}[\w-]+|(?:[\w-]+ ){0,2}[\w-]+))"
_ORDERS = (
    re.compile(rf"(?:To|In order to) {_GOAL}, {_SUBJECT} must (?P<needed>[^;]+)\."),
    re.compile(rf"{_SUBJECT} must (?P<needed>[^,;]+?) (?:in order )?to (?=qualify|be el){_GOAL}\."),
)
_BE = re.compile(r"(?:^|(?<=\band )|(?<=\bor )|(?<=, ))be\b")


def as_necessary_condition(text: str) -> str:
    """Give "Members qualify only if they live in Wales"."""
    found = next(filter(None, (each.fullmatch(text) for each in _ORDERS)), None)
    if not found or re.search(r"\b(?:not|must|may|should|if|unless)\b", found["needed"]):
        return text
    subject, (verb, _, rest) = found["subject"], found["goal"].partition(" ")
    words = subject.lower().split()
    if words[0] in ("a", "an"):
        verb = inflect(verb, "VBZ")
    elif "NNS" in possible_tags(words[-1]) and words[0] != "the":
        verb = "are" if verb == "be" else verb
    else:
        return text
    claim = " ".join(filter(None, (subject[0].upper() + subject[1:], verb, rest)))
    return f"{claim} only if they {_BE.sub('are', found['needed'])}."
