"""Putting dates in the place of "yesterday", "on Monday" and "at 02:10 that day".

A sentence is parsed with a plain date standing in for each, and that date is then renamed, so
that a proof can say which words it was and whether it is a guess.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from reasoner.discourse.time.calendar import Calendar, Expression, expressions
from reasoner.discourse.time.idioms import placed_within
from reasoner.discourse.time.phrasing import plainly
from reasoner.english import dates
from reasoner.english.composition import Reading
from reasoner.english.mentions import Mention
from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.segmentation.tokens import Token
from reasoner.english.words.morphology import possible_tags
from reasoner.errors import InputError
from reasoner.logic.substitution import substitute
from reasoner.logic.terms import Constant

_LOCATING = ("in", "on", "at", "during")
_BOUNDING = ("before", "after", "by", "since", "until", "till", "from", "to", "between", "through")
_DEICTIC = ("yesterday", "today", "tomorrow", "tonight", "last", "next", "this", "that", "the")
_ADVERBIAL = (*_DEICTIC, "earlier", "later", "early", "late")
_NOT_BEFORE_AN_ADVERB = {"DETERMINER", "PREPOSITION", "POSSESSIVE_PRONOUN"}
_TAKING_A_TIME = ("is", "was", "spent", "spend", "spends", "than", "as", "like")


class _Change(NamedTuple):
    start: int
    end: int
    stand_in: str
    preposition: str
    label: str


class Dated(NamedTuple):
    reading: Reading
    restored: Callable[[str], str]
    """Puts the words as they were written back into a phrase of the reading."""


def in_source(text: str, calendar: Calendar, interpret: Callable[[str], Reading]) -> Reading:
    text = plainly(placed_within(text))
    return _read(text, calendar.tell(expressions(text)), interpret).reading


def in_claim(
    text: str, calendars: Sequence[Calendar], interpret: Callable[[str], Reading]
) -> Dated:
    joint, text = Calendar.of_all(calendars), plainly(text)
    return _read(text, [(each, joint.ask(each)) for each in expressions(text)], interpret)


def _read(
    text: str, labels: Iterable[tuple[Expression, str | None]], interpret: Callable[[str], Reading]
) -> Dated:
    changes = [change for each, label in labels if label and (change := _change(each, label))]
    plain = text
    for change in reversed(changes):
        plain = plain[: change.start] + change.preposition + change.stand_in + plain[change.end :]
    try:
        reading = interpret(plain)
    except InputError:
        if plain == text:
            raise
        return Dated(interpret(text), str)

    def restored(phrase: str) -> str:
        for each in changes:
            phrase = phrase.replace(each.preposition + each.stand_in, text[each.start : each.end])
        return phrase

    def renamed(mention: Mention) -> Mention:
        head = names.get(mention.head, mention.head)
        return replace(mention, head=head, words=restored(mention.words))

    if not (names := {each.stand_in: each.label for each in changes}):
        return Dated(reading, str)
    term = substitute(reading.term, {Constant(old): Constant(new) for old, new in names.items()})
    mentions = tuple(map(renamed, reading.mentions))
    return Dated(replace(reading, term=term, mentions=mentions), restored)


def _change(expression: Expression, label: str) -> _Change | None:
    """Plan to replace an expression, if it says when. In "Monday's vote" it does not."""
    tokens, first, last = expression.tokens, expression.timex.first, expression.timex.last
    forms = ["", *(token.text.lower() for token in tokens), ""]
    before, opening, after = forms[first], forms[first + 1], forms[last + 2]
    if after in ("'s", "-") or not (stand_in := dates.stand_in(label)):
        return None
    if _modifies_a_noun(tokens[first : last + 1], after):
        return None
    is_bound = before in (*_BOUNDING, "throughout") or (before == "for" and opening != "the")
    is_bound |= before == "and" and "between" in forms[:first]
    if before in _LOCATING or is_bound:
        is_clear = not is_bound or expression.is_sharp
        preposition = "" if is_clear else None
    elif _is_adverb(tokens, first, last):
        preposition = "at " if ":" in stand_in else "on " if stand_in.count(" ") == 2 else "in "
        preposition = preposition if first else preposition.title()
    else:
        preposition = None
    if preposition is None:
        return None
    return _Change(tokens[first].start, tokens[last].end, stand_in, preposition, label)


def _modifies_a_noun(date: Sequence[Token], after: str) -> bool:
    """In "the 3 May ruling", the article is the noun's."""
    article, *words = (each.text for each in date)
    is_bare = bool(words) and all(each[0].isdigit() or not each.islower() for each in words)
    if article.lower() != "the" or not is_bare:
        return False
    if words[-1][0].isdigit() and words[-1].endswith(("st", "nd", "rd", "th", "s")):
        return False  # "on the 3rd police came", "in the 1990s prices rose"
    return after not in lexicon().closed and bool(possible_tags(after) & {"NN", "NNS", "JJ"})


def _is_adverb(tokens: Sequence[Token], first: int, last: int) -> bool:
    forms = [token.text.lower() for token in tokens]
    before, after = forms[first - 1] if first else "", " ".join(forms[last + 1 : last + 2])
    is_weekday = forms[first].endswith("day") and not after.isalpha()
    if not (forms[first] in _ADVERBIAL or forms[last] == "ago" or is_weekday):
        return False
    if forms[first] == "the" and last == first + 1:  # "the year"
        return False
    kinds = set(lexicon().closed.get(before, ()))
    is_particle = "PARTICLE" in kinds and before != "of"  # "shut down last year"
    if before in _TAKING_A_TIME or (kinds & _NOT_BEFORE_AN_ADVERB and not is_particle):
        return False
    tags = possible_tags(after) if after.isalpha() else set()
    is_subject = after in ("is", "was", "has", "had", "will") or bool({"VBD"} & tags)
    return not (is_subject and before in ("", ",", "that", "and", "but"))
