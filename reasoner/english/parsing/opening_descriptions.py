"""A description before the pronoun that it describes: "A native of Leeds, she moved to Hull"."""

from __future__ import annotations

import re

from reasoner.english.words import animacy
from reasoner.english.words.morphology import possible_tags

_OPENING = re.compile(
    r"(?P<phrase>(?:An?|The) (?:[\w-]+ ){0,3}?(?P<head>[a-z-]+)(?: (?:of|from|at|in|by) [^,;:]+)?),"
    r" (?P<pronoun>s?he) (?P<rest>(?:[a-z]+ly |later |soon |never |also )?(?P<verb>[a-z]+) .+\.)"
)
_CHILDREN = ("eldest", "oldest", "youngest")


def as_predicate(text: str) -> str:
    """Give "She was a native of Leeds, and she moved to Hull"."""
    found = _OPENING.fullmatch(text)
    if not found or not (animacy.must_be_person(found["head"]) or found["head"] in _CHILDREN):
        return text
    tags = possible_tags(found["verb"])
    # "The baby in her arms" describes nobody, and "a student in 1960" nobody now.
    is_apart = re.search(r"\b(?:in|at|by) (?:his|her)\b", found["phrase"])
    is_over = "VBZ" in tags and re.search(r"\d{4}", found["phrase"])
    if tags.isdisjoint(("VBD", "VBZ")) or is_apart or is_over:
        return text
    phrase = found["phrase"][0].lower() + found["phrase"][1:]
    pronoun, copula = found["pronoun"], "is" if "VBZ" in tags else "was"
    return f"{pronoun.title()} {copula} {phrase}, and {pronoun} {found['rest']}"
