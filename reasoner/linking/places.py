"""What WordNet knows of places: their other names, and where they are."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from reasoner.english.words.gazetteer import bearer, homelands, is_instance, lies_in, places
from reasoner.english.words.wordnet import Sense, senses
from reasoner.linking import weights
from reasoner.linking.names import key, parts
from reasoner.linking.passages import Passage, Span, Word
from reasoner.linking.words import is_function_word

_LONGEST_NAME = 4
_LONGEST_CODE = 3
_STATES = ("american state", "canadian province", "australian state")


def other_names(name: str, words: Sequence[Word]) -> Sequence[tuple[str, float]]:
    """What else to look up for "UK" or "Danish", each with its weight."""
    first, last = words[0], words[-1]
    is_title = not first.is_function and first.is_capitalised and last.is_capitalised
    if not is_title or len(words) > _LONGEST_NAME or (len(words) == 1 and _is_stray_code(first)):
        return ()
    return _other_names(name)


def is_placed_elsewhere(passage: Passage, span: Span, label: str) -> bool:
    """Whether the text has "Paris, Texas", and the label is that of another Paris."""
    if not passage.continues(span.stop) or passage.words[span.stop].gap != ",":
        return False
    ends = (end for end in (span.stop + 2, span.stop + 1) if end <= len(passage.words))
    following = (passage.name(Span(span.stop, end)) for end in ends)
    region = next((each for each in following if each.istitle() and _is_region(each)), None)
    name, qualifier = parts(label)
    if region is None or _is_region(name):  # regions in a row are a list
        return False
    known = qualifier if _is_region(qualifier) else name
    if len(places(known)) != 1 or places(known)[0] in places(region):
        return False
    return not lies_in(known, region) and not lies_in(region, known)


def _is_stray_code(word: Word) -> bool:
    """The "MA" of "Salem, MA" is a state. Elsewhere, two letters stand for a country at most."""
    if len(word.plain) > 2 or (word.gap == "," and word.text.isalpha()):
        return False
    place = bearer(word.plain.upper())
    return not (place and word.text.isupper() and _is_country(place))


@lru_cache(maxsize=1 << 14)
def _other_names(name: str) -> tuple[tuple[str, float], ...]:
    place = bearer(name) or (bearer(key(name)) if name.isupper() else None)
    if place is None:
        names = dict.fromkeys(sorted(homelands(name)), weights.DEMONYM)
    elif place in senses(name, "n")[:1] or _is_country(place):  # "Charles" is seldom the river
        usual, *others = place.lemmas
        names = {usual: weights.SYNONYM} | dict.fromkeys(others, weights.RARE_SYNONYM)
    else:
        return ()
    # A graph is likely to use a code for something else.
    wanted = (each for each in names if key(each) != key(name) and len(key(each)) > _LONGEST_CODE)
    return tuple((_titled(each), names[each]) for each in wanted)


def _titled(name: str) -> str:
    return " ".join(word if is_function_word(word) else word.title() for word in name.split())


@lru_cache(maxsize=1 << 12)
def _is_region(name: str) -> bool:
    return any(_is_country(place) or is_instance(place, *_STATES) for place in places(name))


def _is_country(place: Sense) -> bool:
    # "Country" alone is also a word for any area.
    is_state = any({"country", "state"} <= {*each.lemmas} for each in place.ancestors())
    return is_state or is_instance(place, "kingdom")
