"""Lemmas and inflections, from a dictionary where it has the word and by rule where not."""

from functools import cache, lru_cache
from typing import NamedTuple

from reasoner.english.tables import Table
from reasoner.english.words import wordnet
from reasoner.english.words.spelling import add_ending, remove_ending
from reasoner.resources import GRAMMARS

FORMS_FILE = GRAMMARS / "wordnet-forms.tsv"
FORMS_HEADER = "reasoner word forms 1"
IRREGULARS_FILE = GRAMMARS / "wordnet-irregulars.tsv"
IRREGULARS_HEADER = "reasoner irregular forms 1"

_CONTRACTIONS = {
    ("n't", "RB"): "not",
    ("'s", "VBZ"): "be",
    ("'re", "VBP"): "be",
    ("'m", "VBP"): "be",
    ("'ve", "VBP"): "have",
    ("'ve", "VB"): "have",
    ("'d", "VBD"): "have",
    ("'d", "MD"): "would",
    ("'ll", "MD"): "will",
    ("wo", "MD"): "will",
    ("ca", "MD"): "can",
    ("sha", "MD"): "shall",
}
_DEGREES = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}
_UNINFLECTED = {"NN", "VB", "VBP"}
_INFLECTED = {"NNS", "VBD", "VBG", "VBN", "VBZ", *_DEGREES}


class Reading(NamedTuple):
    """One way to take a word. `frequency` counts the lemma in WordNet's sense-tagged texts."""

    tag: str
    lemma: str
    frequency: int


@lru_cache(maxsize=1 << 16)
def readings(word: str) -> tuple[Reading, ...]:
    """List what the dictionary says that a word can be, most frequent lemma first."""
    word = word.lower()
    fields = (field.split(" ") for field in _forms().get(word))
    return tuple(
        Reading(tag, base or word, int(frequency))
        for tags, base, frequency in fields
        for tag in tags.split(",")
    )


def possible_tags(word: str) -> frozenset[str]:
    """Find the open-class Penn tags that the dictionary allows. An unknown word has none."""
    return frozenset(reading.tag for reading in readings(word))


@lru_cache(maxsize=1 << 16)
def lemma(word: str, tag: str) -> str:
    """Find the lower-case lemma of a word with a Penn tag.

    The forms of an unknown noun or verb all reach one lemma. As "frobbies" may come from "frobby"
    or "frobbie", that lemma is not always spelt as the uninflected word is.

    >>> lemma("saw", "VBD"), lemma("People", "NNS"), lemma("blorpuses", "NNS")
    ('see', 'person', 'blorpus')
    """
    word = word.lower()
    tag = "NNS" if tag == "NNPS" else tag
    if (word, tag) in _CONTRACTIONS or tag not in _INFLECTED | _UNINFLECTED:
        return _CONTRACTIONS.get((word, tag), word)
    if listed := _listed_lemma(word, tag):
        return listed
    prefix, hyphen, last = word.rpartition("-")
    if not last.isalpha():
        return word
    return prefix + hyphen + (_listed_lemma(last, tag) or _guessed_lemma(last, tag))


def inflect(lemma: str, tag: str) -> str:
    """Give the form of a lemma for a Penn tag.

    >>> inflect("see", "VBN"), inflect("glim", "NNS"), inflect("careful", "JJR")
    ('seen', 'glims', 'more careful')
    """
    prefix, hyphen, last = ("", "", lemma) if _irregulars().get(lemma) else lemma.rpartition("-")
    irregular = dict(field.split(" ", 1) for field in _irregulars().get(last))
    form = irregular.get("NNS" if tag == "NNPS" else tag) or add_ending(last, tag)
    if tag in _DEGREES and readings(last) and tag not in possible_tags(form):
        return f"{_DEGREES[tag]} {lemma}"
    return prefix + hyphen + form


def _listed_lemma(word: str, tag: str) -> str | None:
    """Take the reading with this tag, or else another of the same part of speech."""
    alike = [each for each in readings(word) if each.tag[:2] == tag[:2] and each.tag != "NNP"]
    if not alike:
        return None
    is_inflected = tag in _INFLECTED

    def fit(it: Reading) -> tuple[bool, ...]:
        is_spelt_alike = ("-" in it.lemma) == ("-" in word)  # "rebound" is not of "re-bind"
        return it.tag == tag, (it.tag in _INFLECTED) == is_inflected, is_spelt_alike

    best = max(alike, key=fit)
    tied = (it for it in alike if fit(it) == fit(best) and it.frequency == best.frequency)
    return next((it for it in tied if _is_usual_spelling(it.lemma, best.lemma)), best).lemma


def _is_usual_spelling(verb: str, other: str) -> bool:
    """Whether WordNet has two verbs in one sense, and has met this one, if only as a noun."""
    if verb == other or {*wordnet.senses(verb, "v")}.isdisjoint(wordnet.senses(other, "v")):
        return False
    ours, theirs = (sum(it.frequency for it in readings(each)) for each in (verb, other))
    return ours > theirs


def _guessed_lemma(word: str, tag: str) -> str:
    base = _stem(word, tag)
    is_verb = tag.startswith("VB")
    if readings(base) or not (is_verb or base.endswith(("e", "z"))):
        return base
    # An ending hides whether the lemma had a final "e", so let the inflected form decide.
    hiding = "VBD" if is_verb else "NNS"
    return _stem(add_ending(base, hiding), hiding)


def _stem(word: str, tag: str) -> str:
    """Remove an ending, preferring a stem that is listed under another part of speech."""
    guess = remove_ending(word, tag)
    for stem in (guess, guess + "e", guess.removesuffix("e")):
        if add_ending(stem, tag) == word and readings(stem):
            return stem
    return guess


@cache
def _forms() -> Table:
    return Table(FORMS_FILE, FORMS_HEADER)


@cache
def _irregulars() -> Table:
    return Table(IRREGULARS_FILE, IRREGULARS_HEADER)
