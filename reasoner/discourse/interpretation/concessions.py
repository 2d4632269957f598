"""Phrases that only say what makes no difference: "regardless of age", "no matter how far"."""

from __future__ import annotations

import re

from reasoner.english.meanings import word_class

_OPENERS = "|".join(sorted(word_class("indifferent")))
_LIST = r"(?:(?:, [\w-]+(?: [\w-]+)?){1,5},? (?:or|and) [\w-]+(?: [\w-]+)?(?=[,.]))?"
_PHRASE = rf"(?P<phrase>(?:{_OPENERS}) [^,;:()]{{1,120}}?{_LIST})"
_PLACES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (rf"^{_PHRASE}, ", rf",? {_PHRASE}(?=\.$)", rf", {_PHRASE},(?= )")
]
_EVEN = re.compile(r", even (?:in|on|at|during) [^,;:()]{1,60}(?=\.$)")
_NEVER = re.compile(r"\b(?:never|cannot|(?:do|does|is|are|may|must) not)\b")
_OPERATORS = ("negating", "denying", "conditional", "excepting")


def without_concession(text: str) -> str:
    """A statement holds without such a phrase, whose words the grammar would often misplace."""
    if _NEVER.search(text) and (even := _EVEN.search(text)):  # "never swims, even in June"
        return text[: even.start()] + "."
    for pattern in _PLACES if text.endswith(".") else ():
        if not (found := pattern.search(text)):
            continue
        before, after = text[: found.start()], text[found.end() :]
        inside = found["phrase"].split(maxsplit=1)[1]
        # "Bo is not paid regardless of results" may deny only that results make no difference.
        is_bound = found[0].startswith(" ") and (
            _has_operator(before) or " whatever " in found[0] or " however " in found[0]
        )
        if not is_bound and not _has_operator(inside.replace("or not", "")):
            return before + after if before else after[:1].upper() + after[1:]
    return text


def _has_operator(words: str) -> bool:
    spaced = f" {words.lower().replace('’', chr(39))} ".replace("n't", " n't")
    operators = {"unless", "cannot", "although"}.union(*map(word_class, _OPERATORS))
    return any(f" {each} " in spaced for each in operators)
