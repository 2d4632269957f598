"""The regular rules of English inflection, for words that no dictionary lists."""

import re

_ENDINGS = {
    "NNS": "s",
    "NNPS": "s",
    "VBZ": "s",
    "VBD": "ed",
    "VBN": "ed",
    "VBG": "ing",
    "JJR": "er",
    "RBR": "er",
    "JJS": "est",
    "RBS": "est",
}
_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]*|s?qu)[aeiou][bdgklmnprtv]")
_CONSONANT_AND_Y = re.compile(r"[^aeiou]y$")
_SIBILANT = re.compile(r"(?:[sxz]|[cs]h)$")
_TAKES_ES = re.compile(r"(?:ss|[^aeiou]us|[^aeiou][aeiou][^aeiou]+[ai]s|x|zz|tz|[cs]h)es$")
_LOST_E = re.compile(r"(?:[cuv]|[^z]z|[^s]s|[dlr]g|[bcdfgkptz]l|[^aeo]at|[^aeiou][aiou][bdkr])$")


def add_ending(lemma: str, tag: str) -> str:
    """Inflect a lemma for a Penn tag.

    >>> add_ending("frobby", "NNS"), add_ending("glim", "VBD"), add_ending("snarfle", "VBG")
    ('frobbies', 'glimmed', 'snarfling')
    """
    ending = _ENDINGS.get(tag)
    if ending is None:
        return lemma
    if ending != "ing" and _CONSONANT_AND_Y.search(lemma):
        return lemma[:-1] + ("ies" if ending == "s" else "i" + ending)
    if ending == "s":
        return lemma + ("es" if _SIBILANT.search(lemma) else "s")
    if ending == "ing" and lemma.endswith("ie"):
        return lemma[:-2] + "ying"
    if ending == "ing" and lemma.endswith(("ee", "oe", "ye")):
        return lemma + ending
    if _SHORT_SYLLABLE.fullmatch(lemma):
        return lemma + lemma[-1] + ending
    return lemma.removesuffix("e") + ending


def remove_ending(word: str, tag: str) -> str:
    """Guess the lemma of a word with a Penn tag.

    >>> remove_ending("blorpuses", "NNS"), remove_ending("glimmed", "VBD")
    ('blorpus', 'glim')
    """
    ending = _ENDINGS.get(tag)
    if ending is None or not word.endswith(ending) or len(word) < len(ending) + 2:
        return word
    stem = word.removesuffix(ending)
    if ending == "s":
        if word.endswith(("ss", "us")):
            return word
        if word.endswith("ies") and len(word) > 4:
            return word[:-3] + "y"
        return word[:-2] if _TAKES_ES.search(word) else stem
    if ending != "ing" and stem.endswith("i"):
        return stem[:-1] + "y"
    if stem[-1] == stem[-2] and stem[-1] in "bdgkmnprtv":
        return stem[:-1]
    return stem + "e" if _SHORT_SYLLABLE.fullmatch(stem) or _LOST_E.search(stem) else stem
