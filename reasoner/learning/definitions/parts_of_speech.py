"""Whether an entry defines a noun, a verb or an adjective, where its glossary does not say."""

import re
from functools import lru_cache

from reasoner.english.parsing.lexicon import lexicon
from reasoner.english.words.morphology import readings
from reasoner.english.words.wordnet import PartOfSpeech, senses
from reasoner.formats.glossary import Entry


def part_of_speech(entry: Entry) -> PartOfSpeech:
    """The entry's own, or else the one that its term and its definition's first words suggest."""
    given = entry.part_of_speech
    return given or _guessed_part_of_speech(entry.term.lower(), entry.definition.lower())


@lru_cache(maxsize=1 << 12)
def _guessed_part_of_speech(term: str, definition: str) -> PartOfSpeech:
    first, second, *_ = [*re.findall(r"[\w'-]+", re.sub(r"\(.*?\)", "", definition)), "", ""]
    if first in ("to", "be", "become") or term.startswith("to "):
        return "v"
    if first in ("not", "of", "having", "being", "able"):
        return "a"
    kinds = lexicon().closed.get(first, ())
    if {"DETERMINER", "PRONOUN", "NUMBER"}.intersection(kinds):
        return "n"
    tags = {each.tag for each in readings(first)}
    # "Cause to die" and "make larger" go on as no noun phrase does, and "cold water" as one does.
    goes_on_as_noun = second in ("of", "that", "which", "who") or (
        second not in lexicon().closed and bool({"NN", "NNS"} & {r.tag for r in readings(second)})
    )
    is_gerund = second.endswith("ing") and any(r.tag == "VBG" for r in readings(second))
    fits: dict[PartOfSpeech, float] = {
        "n": 1 + goes_on_as_noun if tags & {"NN", "NNS"} or goes_on_as_noun or not tags else 0,
        "v": 1.5 * ("VB" in tags)
        + ("VB" in tags and (second in ("a", "an", "the", "to") or is_gerund)),
        "a": 1.25 * bool(tags & {"JJ", "VBN", "VBG", "RB"} or "PREPOSITION" in kinds),
    }
    return max(fits, key=lambda pos: fits[pos] + 2 * bool(fits[pos] and senses(term, pos)))
